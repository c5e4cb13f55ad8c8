/* Stands in for the NetCDF code in a build without the library. */
#include "io/sums_folder.h"
#include "io/wrfout.h"

wsm5_status wrfout_available(const char *path, wsm5_error *error)
{
    return wsm5_fail(error, WSM5_UNAVAILABLE,
                     "%s needs NetCDF, which this build lacks; install libnetcdf-dev and build "
                     "again",
                     path);
}

wsm5_status wrfout_open(const char *path, wrfout_file *file, wsm5_error *error)
{
    *file = (wrfout_file){0};
    return wrfout_available(path, error);
}

void wrfout_close(wrfout_file *file)
{
    (void)file;
}

void wrfout_date(const wrfout_file *file, int64_t time, char date[DATE_SIZE])
{
    (void)file, (void)time;
    *date = '\0';
}

wsm5_status wrfout_read_input(const char *path, const read_options *options, dataset *data,
                              wsm5_error *error)
{
    (void)options;
    *data = (dataset){0};
    return wrfout_available(path, error);
}

wsm5_status wrfout_write(const dataset *data, dataset_kind kind, int64_t time, output_file *output,
                         wsm5_error *error)
{
    (void)data, (void)kind, (void)time;
    return wrfout_available(output->name, error);
}

wsm5_status wrfout_perturb(const char *source, output_file *copy, uint64_t seed, int64_t *moved,
                           wsm5_error *error)
{
    (void)copy, (void)seed;
    *moved = 0;
    return wrfout_available(source, error);
}

wsm5_status sums_write_netcdf(const sums_domain *domain, output_file *output, wsm5_error *error)
{
    (void)domain;
    return wrfout_available(output->name, error);
}
