/* What a kernel of either derivative is given. A GPU gets it as one copy. */
#pragma once

#include "base/field_rows.h"
#include "physics/coefficient_table.h"

typedef struct derived_array {
    void *values, *slopes; /* either may be NULL */
    field_id field;
    int member; /* offset of its pointer in wsm5_state */
    int levels, first_lane;
    bool read, written, is_hydrometeor;
    bool has_change; /* or else the slopes are only room for those of the results */
} derived_array;

typedef struct array_strides {
    int64_t k, j, surface_j;
} array_strides;

/* Columns count along i and then j. A kernel takes them in groups of its width, and neighbouring
 * groups make a chunk. The adjoint reports on each chunk in a row of doubles. */
enum { GROUPS_DONE, RAN_OUT, FIRST_SUM };

enum { SPARE_NOTES = 16 }; /* past the end of a tape, where a rewind may read */

typedef struct derivative_job {
    coefficient_table table;
    /* The tangent's change of each coefficient. The adjoint sums a gradient where this is not 0. */
    double coefficient_slopes[COEFFICIENT_ROOM];
    int slope_count;

    derived_array arrays[FIELD_COUNT];
    int array_count, levels;
    bool diagnose;
    int64_t ni, columns;
    array_strides of_values, of_slopes;
    double floor;

    int64_t groups_in_chunk;
    int chunks, workers, claimed;
    double *reports;

    /* A worker's room has its copies of the arrays, then each column's scratch and kept cells, and
     * then the tape. */
    char *rooms;
    size_t room_bytes, to_tape;
    int array_lanes, scratch_lanes, column_lanes, notes;
} derivative_job;

typedef struct derivative_kernel {
    int width, lane_bytes, note_bytes;             /* of a group, or 0 if it needs no room */
    void (*work)(derivative_job *job, int worker); /* on the CPU */
    /* On a GPU, for all workers. It returns the cause of a failure, or NULL. */
    const char *(*launch)(const derivative_job *job, derivative_job *on_device, void *stream);
    int (*most_workers)(size_t room_bytes, size_t in_all); /* on a GPU, if they need rooms */
} derivative_kernel;
