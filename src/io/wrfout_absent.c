/* Stands in for the NetCDF code in a build without the library. */
#include "io/wrfout.h"

wsm5_status wrfout_available(const char *path, wsm5_error *error)
{
    return wsm5_fail(error, WSM5_UNAVAILABLE,
                     "%s needs NetCDF, which this build lacks; install libnetcdf-dev and build "
                     "again",
                     path);
}

wsm5_status wrfout_summarise(const char *path, int64_t time, wrfout_summary *summary,
                             wsm5_error *error)
{
    (void)time;
    *summary = (wrfout_summary){0};
    return wrfout_available(path, error);
}

wsm5_status wrfout_read_input(const char *path, const read_options *options, dataset *data,
                              wsm5_error *error)
{
    (void)options;
    return wrfout_read_stored(path, 0, data, error);
}

wsm5_status wrfout_read_stored(const char *path, int64_t time, dataset *data, wsm5_error *error)
{
    (void)time;
    *data = (dataset){0};
    return wrfout_available(path, error);
}

wsm5_status wrfout_write(const dataset *data, dataset_kind kind, output_file *output,
                         wsm5_error *error)
{
    (void)data;
    (void)kind;
    return wrfout_available(output->name, error);
}
