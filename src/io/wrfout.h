/* WRF's NetCDF files. In a build without NetCDF every function answers WSM5_UNAVAILABLE. */
#ifndef WSM5_IO_WRFOUT_H
#define WSM5_IO_WRFOUT_H

#include "io/files.h"

/* The texts are the file's own, and may hold any bytes. */
typedef struct wrfout_summary {
    int64_t time_count;
    double dx, dy;   /* metres, or 0 */
    char title[128]; /* or "" */
    char date[32];   /* of the time asked for, from Times, or "" */
} wrfout_summary;

wsm5_status wrfout_available(const char *path, wsm5_error *error);

wsm5_status wrfout_summarise(const char *path, int64_t time, wrfout_summary *summary,
                             wsm5_error *error);

/* One time as an input, by the rules of io/wrf_variables.h. */
wsm5_status wrfout_read_input(const char *path, const read_options *options, dataset *data,
                              wsm5_error *error);

/* One time of the variables in wrf_outputs, as stored, in a state's order: no defaults, no folding,
 * and `th` is T, without its 300 K. Absent ones are NULL, perhaps all. The precision is double if
 * any of them is. Refuses fill values, and leaves NaN and infinity to the caller. */
wsm5_status wrfout_read_stored(const char *path, int64_t time, dataset *data, wsm5_error *error);

wsm5_status wrfout_write(const dataset *data, dataset_kind kind, output_file *output,
                         wsm5_error *error);

#endif
