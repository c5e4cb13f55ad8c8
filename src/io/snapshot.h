/* The arrays of a snapshot, whole or by rows. */
#pragma once

#include "io/output_file.h"
#include "io/snapshot_layout.h"

/* Makes a dataset of `row_count` rows, which may be 0, from `first_row` on (counted from 0), and
 * reads no other row's data. Its bounds stay those of the whole file. */
wsm5_status snapshot_read_rows(const byte_file *file, const snapshot_layout *layout,
                               int64_t first_row, int64_t row_count, wsm5_precision precision,
                               dataset *rows, wsm5_error *error);

/* Writes a dense state, in the layout's precision, as the rows from `first_row` on. Exactly one
 * writer of a file also writes its frame: the header and the records' lengths. The offsets only
 * rise, and leave no gaps where one writer has the frame and all rows. */
wsm5_status snapshot_write_rows(const byte_file *file, const snapshot_layout *layout,
                                const wsm5_state *rows, int64_t first_row, bool with_frame,
                                wsm5_error *error);

/* A whole file, as dataset_draft and dataset_write but without NetCDF on the link line. */
wsm5_status snapshot_write_to(const dataset *data, dataset_kind kind, output_file *output,
                              wsm5_error *error);
wsm5_status snapshot_write(const dataset *data, dataset_kind kind, const char *path,
                           wsm5_error *error);
