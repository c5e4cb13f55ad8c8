/* A snapshot of which each rank reads or writes its own rows, with MPI-IO. All ranks call these
 * functions together, and all get the same status. */
#pragma once

#include "io/files.h"

/* Refuses an output that ranks cannot share. For the root alone. */
wsm5_status shared_snapshot_check_output(const char *path, file_format format, wsm5_error *error);

/* The bounds stay those of the whole file. */
wsm5_status shared_snapshot_read(const char *path, const read_options *options, dataset *rows,
                                 wsm5_error *error);

/* Writes under a temporary name. Only the root's `output` is opened; it commits or discards it. */
wsm5_status shared_snapshot_write(const dataset *rows, dataset_kind kind, const char *path,
                                  output_file *output, wsm5_error *error);
