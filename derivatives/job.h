/* What a kernel of either derivative is given. A GPU gets it as one copy. */
#pragma once

#include "base/field_rows.h"
#include "physics/coefficient_table.h"

typedef struct derived_array {
    void *values, *slopes; /* either may be NULL */
    field_id field;
    int member;                           /* offset of its pointer in wsm5_state */
    int64_t values_stride, slopes_stride; /* from level to level */
    int levels;
    int first_input, first_copy; /* among the levels of all arrays, and of the copied ones */
    bool read, written, is_hydrometeor;
    bool is_copied;
    bool has_change; /* or else the slopes are only room for those of the results */
} derived_array;

#define UNLESS_RATE(id, member, role, quantity, meaning)                                           \
    +(ROLE_##role != ROLE_RATE) /* NOLINT(bugprone-macro-parentheses) */
enum { MOST_ARRAYS = FOR_EACH_FIELD(UNLESS_RATE) };

typedef struct array_strides {
    int64_t k, of_rows[2]; /* first in those without levels */
} array_strides;

/* Columns count along i and then j. A kernel takes them in groups of its width, and neighbouring
 * groups make a chunk. The adjoint reports on each chunk in a row of doubles. */
enum { GROUPS_DONE, RAN_OUT, FIRST_SUM };

/* A tape starts with the notes of the constants, the coefficients and the inputs, which have only
 * weights. */
enum { FIRST_INPUT_NOTE = 1 + COEFFICIENT_ROOM };

typedef struct derivative_job {
    coefficient_table table;
    /* The tangent's change of each coefficient. The adjoint sums a gradient where this is not 0. */
    double coefficient_slopes[COEFFICIENT_ROOM];
    int slope_count;

    derived_array arrays[MOST_ARRAYS];
    int array_count, levels;
    bool diagnose, slopes_mirror_values;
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
    int input_lanes, copy_lanes, scratch_lanes, column_lanes, notes;
} derivative_job;

typedef struct derivative_kernel {
    int width;
    int lane_bytes, stored_bytes, note_bytes;      /* of a group, or 0 if it needs no room */
    void (*work)(derivative_job *job, int worker); /* on the CPU */
    /* On a GPU, for all workers. It returns the cause of a failure, or NULL. */
    const char *(*launch)(const derivative_job *job, derivative_job *on_device, void *stream);
    /* On a GPU, if workers need rooms. It also tells what the driver sets aside for their stacks.
     */
    int (*most_workers)(size_t *stack_bytes);
} derivative_kernel;
