/* Where everything lies in a snapshot, a Fortran sequential file. The bytes come and go through
 * callbacks, so that a file, MPI-IO and memory all serve. */
#pragma once

#include "io/records.h"
#include "io/snapshot_forms.h"

/* It holds no pointer, so that MPI can pass it on. */
typedef struct snapshot_layout {
    record_format format;
    snapshot_form form;
    wsm5_precision precision;
    grid_bounds bounds;
    int64_t ni, nk, nj;
    double scalars[SCALAR_COUNT + 1]; /* of an input only; the last is dens, in a named one */
    int64_t offsets[FIELD_COUNT];     /* of each array's record */
    int64_t file_size;
} snapshot_layout;

/* Whether the first record is that of a snapshot. */
bool snapshot_starts(const byte_file *file, int64_t file_size);

/* Reads the header and checks every record's length against it. Allocates nothing. */
wsm5_status snapshot_read_layout(const byte_file *file, int64_t file_size, snapshot_layout *layout,
                                 wsm5_error *error);

/* The layout that we write, big-endian with 4-byte lengths, for the whole tile of `data->bounds`.
 * The dataset may hold only some of its rows. */
snapshot_layout snapshot_layout_for(const dataset *data, dataset_kind kind);
snapshot_layout snapshot_layout_in(record_format format, const dataset *data, dataset_kind kind);

/* The records before the arrays. */
wsm5_status snapshot_write_header(const byte_file *file, const snapshot_layout *layout,
                                  wsm5_error *error);

/* The bytes of one row of a field: all its columns and levels. */
int64_t snapshot_row_size(const snapshot_layout *layout, field_id field);
