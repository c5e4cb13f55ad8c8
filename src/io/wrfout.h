/* NetCDF files. In a build without NetCDF every function answers WSM5_UNAVAILABLE. */
#pragma once

#include "io/files.h"
#include "io/pool.h"
#include "io/variables.h"

/* Of our output, where no wrfout gives it one. */
#define TITLE_FROM_SNAPSHOT "OUTPUT FROM WSM5"

/* Any NetCDF file, open for reading. A zeroed one is closed. */
typedef struct wrfout_file {
    variable_set set;
    pool memory;
    int id;
    double dx, dy;   /* metres, or 0 */
    char title[128]; /* the file's own text, or "" */
} wrfout_file;

wsm5_status wrfout_available(const char *path, wsm5_error *error);

wsm5_status wrfout_open(const char *path, wrfout_file *file, wsm5_error *error);
void wrfout_close(wrfout_file *file);
/* From WRF's Times or MPAS's xtime, or "". */
void wrfout_date(const wrfout_file *file, int64_t time, char date[DATE_SIZE]);

/* One time as an input, by the rules of io/wrf_input.h. */
wsm5_status wrfout_read_input(const char *path, const read_options *options, dataset *data,
                              wsm5_error *error);

/* Time 0 makes the file. Each later one is added to it, and must come from the same wrfout. */
wsm5_status wrfout_write(const dataset *data, dataset_kind kind, int64_t time, output_file *output,
                         wsm5_error *error);

/* In a copy of the file at `source`, which the messages name. */
wsm5_status wrfout_perturb(const char *source, output_file *copy, uint64_t seed, int64_t *moved,
                           wsm5_error *error);
