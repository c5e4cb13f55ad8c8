#define _GNU_SOURCE /* for RTLD_DEFAULT */
#include "io/netcdf_file.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/threads.h"

static pthread_mutex_t library_lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local int lock_depth;

void netcdf_lock(void)
{
    if (lock_depth++ == 0)
        pthread_mutex_lock(&library_lock);
}

void netcdf_unlock(void)
{
    if (--lock_depth == 0)
        pthread_mutex_unlock(&library_lock);
}

/* A fork waits for a file that another thread has open, or the child would wait for ever. */
__attribute__((constructor)) static void hold_lock_across_fork(void)
{
    /* The reader needs the locks of LLVM's OpenMP, so a fork must take ours first. It takes last
     * those that were registered first, and this starts OpenMP. */
    (void)threads_for(0);
    pthread_atfork(netcdf_lock, netcdf_unlock, netcdf_unlock);
}

/* NetCDF looks for what a file may lack, and tells HDF5 not to print each miss, but only for the
 * first thread that uses it. It offers no way to do so for the others, and may be without HDF5. */
static void silence_hdf5_in_this_thread(void)
{
    int (*set_error_printer)(int64_t stack, void *printer, void *data);
    *(void **)&set_error_printer = dlsym(RTLD_DEFAULT, "H5Eset_auto2");
    if (set_error_printer)
        set_error_printer(0, NULL, NULL);
}

wsm5_status netcdf_open(const char *path, int mode, int *id, wsm5_error *error)
{
    /* A resolved path cannot be taken for a URL. */
    char resolved[PATH_MAX];
    if (!realpath(path, resolved))
        return wsm5_cannot("read", path, error);
    netcdf_lock();
    silence_hdf5_in_this_thread();
    const int code = nc__open(resolved, mode, &(size_t){NETCDF_BLOCK_SIZE}, id);
    if (code != NC_NOERR) {
        netcdf_unlock();
        return wsm5_fail(error, WSM5_BAD_FILE, "%s is cut off, damaged or still being written (%s)",
                         path, nc_strerror(code));
    }
    const wsm5_status status = classic_check_size(*id, path, error);
    if (status != WSM5_OK)
        netcdf_close(*id);
    return status;
}

int netcdf_close(int id)
{
    const int code = nc_close(id);
    netcdf_unlock();
    return code;
}

double netcdf_number(int id, int varid, const char *name, double otherwise)
{
    size_t length;
    double value;
    const bool found = nc_inq_attlen(id, varid, name, &length) == NC_NOERR && length == 1 &&
                       nc_get_att_double(id, varid, name, &value) == NC_NOERR;
    return found ? value : otherwise;
}

void netcdf_text(int id, int varid, const char *name, char *text, size_t size)
{
    nc_type type;
    size_t length;
    *text = '\0';
    if (nc_inq_att(id, varid, name, &type, &length) != NC_NOERR)
        return;
    char *whole = NULL;
    if (type == NC_CHAR) {
        whole = calloc(length + 1, 1);
        if (whole && nc_get_att_text(id, varid, name, whole) == NC_NOERR)
            snprintf(text, size, "%s", whole);
        free(whole);
    } else if (type == NC_STRING && length == 1 &&
               nc_get_att_string(id, varid, name, &whole) == NC_NOERR) {
        snprintf(text, size, "%s", whole ? whole : "");
        nc_free_string(1, &whole);
    }
}

static wsm5_status unlock_written(const output_file *output, int code, wsm5_error *error)
{
    netcdf_unlock();
    return code == NC_NOERR ? WSM5_OK
                            : wsm5_fail(error, WSM5_BAD_FILE, "cannot write %s: %s", output->name,
                                        nc_strerror(code));
}

/* Every reader knows the classic format, and it survives a full disk, which HDF5 may not. */
wsm5_status netcdf_begin_writing(const output_file *output, bool is_new, double cells, int *id,
                                 wsm5_error *error)
{
    if (!output->temporary)
        return wsm5_fail(error, WSM5_BAD_FILE, "cannot write %s: NetCDF needs a regular file",
                         output->name);
    const int oldest_format =
        cells * sizeof(double) < UINT32_MAX - 3 ? NC_64BIT_OFFSET : NC_64BIT_DATA;
    char resolved[PATH_MAX];
    size_t block = NETCDF_BLOCK_SIZE;
    if (!realpath(output->temporary, resolved))
        return wsm5_cannot("write", output->name, error);
    netcdf_lock();
    const int code = is_new ? nc__create(resolved, NC_CLOBBER | oldest_format, 0, &block, id)
                            : nc__open(resolved, NC_WRITE, &block, id);
    return code == NC_NOERR ? WSM5_OK : unlock_written(output, code, error);
}

wsm5_status netcdf_end_writing(const output_file *output, int id, int code, wsm5_error *error)
{
    code = code == NC_NOERR ? nc_sync(id) : code;
    const int closed =
        nc_close(id); /* not nc_abort, which keeps the file open when the disk is full */
    return unlock_written(output, code != NC_NOERR ? code : closed, error);
}
