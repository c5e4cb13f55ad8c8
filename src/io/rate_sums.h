/* The rates of many steps, summed in double: for a model, the drivers and Python alike. */
#pragma once

#include "base/rate_marks.h"
#include "io/dataset.h"
#include "io/pool.h"

typedef enum sum_kind {
    SUM_CELLS,   /* times the seconds; under den the layer's mass, and under delz its height */
    SUM_COLUMNS, /* in kg/m2, with each step's own mass of air; under rainncv what landed */
    SUM_REVERSE, /* the part of that which ran backwards; of falls, what was lost at the top */
    SUM_KINDS
} sum_kind;

/* A zeroed one is closed. */
typedef struct rate_sums {
    wsm5_scheme scheme;
    wsm5_state grid;
    const rate_marks *marks; /* or NULL; with them, adding sets the rates to 0 again */
    double seconds[2];
    /* Dense, or NULL. For rates in double, a second half holds what rounding took from the first.
     */
    double *of[SUM_KINDS][FIELD_COUNT];
    double *mass, *spare; /* for the row in hand: of each cell, and two for each column */
    pool memory;
} rate_sums;

/* For the rates that the state has. Close it after a failure too. */
wsm5_status rate_sums_open(const wsm5_state *state, wsm5_scheme scheme, bool with_cells,
                           rate_sums *sums, wsm5_error *error);
/* After a step of a state in host memory. `denr` is the host's density of water. */
void rate_sums_add(rate_sums *sums, const wsm5_state *stepped, double dt, double denr);
void rate_sums_clear(rate_sums *sums);
void rate_sums_close(rate_sums *sums);

/* Over all columns; 0 for what is not summed. */
double rate_sums_total(const rate_sums *sums, sum_kind kind, field_id field);
/* Fills a dense array of the rates' precision: with the mean over time of cells, or with the sum of
 * columns. */
void rate_sums_get(const rate_sums *sums, sum_kind kind, field_id field, void *values);

/* What users call one of them. Files hold this as it is. */
typedef struct summed_variable {
    char name[32], units[16], meaning[136];
    int64_t has_levels;
} summed_variable;

/* False for what is not summed, or not shown. */
bool rate_sums_describe(const rate_sums *sums, sum_kind kind, field_id field, summed_variable *its);

#define FOR_EACH_SUM(kind, field)                                                                  \
    for (sum_kind kind = 0; (kind) < SUM_KINDS; (kind)++)                                          \
        for (field_id field = 0; (field) < FIELD_COUNT; (field)++)
