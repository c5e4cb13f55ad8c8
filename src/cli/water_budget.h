/* Where the water went over a run. */
#pragma once

#include <stdio.h>

#include "io/rate_sums.h"

/* Sums over the columns, so that parts of a domain add up. */
typedef enum budget_sum {
    BUDGET_COLUMNS,
    BUDGET_AIR_BEFORE, /* kg/m2, like the next four */
    BUDGET_CLIPPED,    /* gained when the step sets negative hydrometeors to 0 */
    BUDGET_FORCED,     /* brought in between the steps */
    BUDGET_AIR_AFTER,
    BUDGET_GROUND,
    BUDGET_PRECIPITATION, /* mm, like the next */
    BUDGET_FROZEN,
    BUDGET_MOVED,                                /* for each field, its SUM_COLUMNS */
    BUDGET_REVERSE = BUDGET_MOVED + FIELD_COUNT, /* and its SUM_REVERSE */
    BUDGET_LOST_AT_TOP = BUDGET_REVERSE + FIELD_RAINNCV,
    BUDGET_SUM_COUNT = BUDGET_REVERSE + FIELD_COUNT
} budget_sum;

typedef struct water_budget {
    double sums[BUDGET_SUM_COUNT];
    double heaviest; /* the most precipitation in one column, in mm */
    int threads;
    wsm5_scheme scheme;
    dataset before; /* holds the totals while the budget is open */
} water_budget;

/* Call these before and after the steps. They add to a budget that starts zeroed, and closing frees
 * what opening took. */
wsm5_status budget_open(const wsm5_state *state, wsm5_scheme scheme, int threads,
                        water_budget *budget, wsm5_error *error);
void budget_close(const wsm5_state *state, double denr, water_budget *budget);
/* Before and after a change to the state that is no step. */
void budget_weigh_forcing(const wsm5_state *state, bool is_after, water_budget *budget);
void budget_add_rates(const rate_sums *rates, water_budget *budget);

void budget_print(FILE *stream, const water_budget *budget);
void budget_print_processes(FILE *stream, const water_budget *budget);
/* As members of an object. */
void budget_write_json(FILE *stream, const water_budget *budget);
