#define _GNU_SOURCE /* for RTLD_DEFAULT */
#include <dlfcn.h>
#include <stdlib.h>

#include "io/netcdf_file.h"
#include "io/perturb.h"
#include "io/wrf_variables.h"
#include "io/wrfout.h"

static int write_time(const variable *vapour, int64_t time, int copy, const void *values)
{
    size_t start[MOST_DIMENSIONS] = {0}, count[MOST_DIMENSIONS] = {0};
    netcdf_slab(vapour, time, start, count);
    return nc_put_vara(copy, vapour->id, start, count, values);
}

static wsm5_status perturb_times(const variable_set *set, const variable *vapour, output_file *copy,
                                 uint64_t seed, int64_t *moved, wsm5_error *error)
{
    const wsm5_precision precision =
        vapour->coding.type == STORED_DOUBLE ? WSM5_DOUBLE : WSM5_SINGLE;
    if (!is_stored_in(&vapour->coding, precision) || is_packed(&vapour->coding))
        return wsm5_fail(error, WSM5_BAD_FILE, "%s is packed, so its last bit is no rounding error",
                         vapour->name);
    int id, code = NC_NOERR;
    WSM5_TRY(netcdf_open(copy->temporary, NC_WRITE, &id, error));
    const double cells = cells_in(vapour);
    void *values = cells < 0x1p40 ? calloc((size_t)cells + 1, real_size(precision)) : NULL;
    wsm5_status status =
        values ? WSM5_OK
               : wsm5_fail(error, WSM5_OUT_OF_MEMORY, "out of memory for %s", vapour->name);
    const int64_t times = dimension_on(vapour, AXIS_TIME) ? set->time_count : 1;
    for (int64_t time = 0; status == WSM5_OK && code == NC_NOERR && time < times; time++) {
        status = set->fetch(vapour, time, values, error);
        *moved += perturb_values(values, precision, (int64_t)cells, seed, time * (int64_t)cells);
        code = write_time(vapour, time, id, values);
    }
    free(values);
    const int closed = netcdf_close(id);
    if (status != WSM5_OK || (code == NC_NOERR && closed == NC_NOERR))
        return status;
    return wsm5_fail(error, WSM5_BAD_FILE, "cannot write %s: %s", copy->name,
                     nc_strerror(code != NC_NOERR ? code : closed));
}

/* After a write has failed, HDF5 crashes in its own clean-up at exit. It must be told to leave that
 * out before its first use, and NetCDF may be without it. */
static void forgo_hdf5s_clean_up(void)
{
    int (*dont_at_exit)(void);
    *(void **)&dont_at_exit = dlsym(RTLD_DEFAULT, "H5dont_atexit");
    if (dont_at_exit)
        dont_at_exit();
}

wsm5_status wrfout_perturb(const char *source, output_file *copy, uint64_t seed, int64_t *moved,
                           wsm5_error *error)
{
    wrfout_file file;
    forgo_hdf5s_clean_up();
    WSM5_TRY(wrfout_open(source, &file, error));
    const variable *vapour = wrf_find_field(&file.set, FIELD_Q);
    const wsm5_status status =
        vapour ? perturb_times(&file.set, vapour, copy, seed, moved, error)
               : wsm5_fail(error, WSM5_BAD_FILE, "missing variable QVAPOR, or MPAS's qv");
    wrfout_close(&file);
    return in_file(source, status, error);
}
