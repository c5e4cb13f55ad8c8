/* Where the water went over a run. */
#pragma once

#include <stdio.h>

#include "io/dataset.h"

/* Sums over the columns, so that parts of a domain add up. */
typedef enum budget_sum {
    BUDGET_COLUMNS,
    BUDGET_AIR_BEFORE, /* kg/m2, like the next three */
    BUDGET_CLIPPED,    /* gained when the step sets negative hydrometeors to 0 */
    BUDGET_AIR_AFTER,
    BUDGET_GROUND,
    BUDGET_PRECIPITATION, /* mm, like the next */
    BUDGET_FROZEN,
    BUDGET_MOVED, /* kg/m2 for each field that is a rate, where that is positive, */
    BUDGET_MOVED_BACK = BUDGET_MOVED + FIELD_COUNT,       /* and where it is negative */
    BUDGET_LOST_AT_TOP = BUDGET_MOVED_BACK + FIELD_COUNT, /* of what a fall takes */
    BUDGET_SUM_COUNT = BUDGET_LOST_AT_TOP + FIELD_COUNT
} budget_sum;

typedef struct water_budget {
    double sums[BUDGET_SUM_COUNT];
    double heaviest; /* the most precipitation in one column, in mm */
    int threads;
    const scheme_descriptor *scheme;
    dataset before; /* holds the totals while the budget is open */
} water_budget;

/* Call these before and after the steps. They add to a budget that starts zeroed, and closing frees
 * what opening took. */
wsm5_status budget_open(const dataset *data, wsm5_scheme scheme, int threads, water_budget *budget,
                        wsm5_error *error);
void budget_close(const dataset *data, int64_t steps, water_budget *budget);

void budget_print(FILE *stream, const water_budget *budget);
void budget_print_processes(FILE *stream, const water_budget *budget);
/* As members of an object. */
void budget_write_json(FILE *stream, const water_budget *budget);
