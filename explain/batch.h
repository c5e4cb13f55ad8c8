/* Some columns of a subject side by side in double, to be stepped many times.
 *
 * An array of `length` values holds all that a step writes: for each field its levels, and for each
 * level the columns. */
#pragma once

#include <math.h>

#include "explain/explain.h"
#include "io/pool.h"

enum { MOST_IN_BATCH = 256 };

typedef struct batch {
    const subject *of;
    pool *memory; /* also for the work on it */
    int count, levels;
    int64_t columns[MOST_IN_BATCH]; /* i + j * ni */
    double weights[MOST_IN_BATCH];  /* how many of the domain's each stands for */

    int length, starts[FIELD_COUNT], rows[FIELD_COUNT]; /* no rows for a field that is absent */
    int whole_length;                                   /* with the fields that are only read */
    double *input, *spare;
    double *result, *base; /* theirs and ours */
    double *floor;         /* rounding stays under it */
} batch;

/* With room for MOST_IN_BATCH columns. */
wsm5_status batch_open(const subject *of, pool *memory, batch *made, wsm5_error *error);
/* Gives a pointer that is NULL one more such array. */
#define BATCH_ROOM(columns, array)                                                                 \
    POOL_ROOM((columns)->memory, array, (columns)->whole_length / (columns)->count * MOST_IN_BATCH)

/* Once `count` and `columns` are set: gathers them, steps the base and sets the floors. */
wsm5_status batch_fill(batch *columns, wsm5_error *error);

/* In place. What a step only reads lies in `read`, at its place in a whole array. */
wsm5_status batch_advance(const batch *columns, const lever_set *levers, double dt,
                          wsm5_precision precision, void *written, void *read, wsm5_error *error);

static inline int batch_index(const batch *columns, field_id field, int k, int column)
{
    return columns->starts[field] + k * columns->count + column;
}

/* Also where the result is not finite. */
static inline bool is_over(const batch *columns, const double *ours, int n)
{
    return !(fabs(columns->result[n] - ours[n]) <= columns->floor[n]);
}

/* How many of the domain's columns are beyond rounding of these values. */
double columns_over(const batch *columns, const double *ours);

#define FOR_EACH_RESULT_FIELD(field, columns)                                                      \
    for (field_id field = 0; (field) < FIELD_COUNT; (field)++)                                     \
        if ((columns)->of->result[field].data)
