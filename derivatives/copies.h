/* A group of columns in the host's arrays, and in a worker's copies. Include it after the back end
 * has defined `place`, `fetch_if`, `deliver` and THREADS_ACROSS. */
#pragma once

#include "column/call.h"

/* With the group's place in it, from those without and with levels. Both are copies, which no store
 * can alias. */
#define FOR_EACH_ARRAY(array, here, places)                                                        \
    ROLLED                                                                                         \
    for (int number = 0; number < job->array_count; number++)                                      \
        for (derived_array own = job->arrays[number], *array = &own; array; array = NULL)          \
            for (const place its = own.levels > 1 ? (places)[1] : (places)[0], *here = &its; here; \
                 here = NULL)

/* A thread's copies lie between those of the threads beside it. */
LANE_FN lane &copy_of(lane *copies, int number)
{
    return *in_global(copies + number * THREADS_ACROSS);
}

LANE_FN void *&member_for(wsm5_state *state, const derived_array *array)
{
    return *(void **)((char *)state + array->member);
}

/* These are stored lanes. The rest of a column's scratch is in one piece. */
LANE_FN int lanes_in_fall(const derivative_job *job)
{
    return LANES_IN(fall_per_column) + job->levels * (int)(sizeof(layer) / sizeof(stored_lane));
}

LANE_FN value fetch_value(const derived_array *array, const place *here, int k)
{
    return fetch_if(array->read, array->values, &here->of_values, k * array->values_stride);
}

LANE_FN value fetch_slope(const derived_array *array, const place *here, int k,
                          bool is_wanted = true)
{
    return fetch_if(is_wanted && array->slopes, array->slopes, &here->of_slopes,
                    k * array->slopes_stride);
}

/* Without the sign of a zero, which depends on the work that was skipped. */
LANE_FN void deliver_slope(const derived_array *array, const place *here, int k, value x)
{
    if (array->slopes)
        deliver(array->slopes, &here->of_slopes, k * array->slopes_stride, here->count,
                x + spread(0));
}

LANE_FN value above_floor(const derivative_job *job, const derived_array *array, value x,
                          value change)
{
    return array->is_hydrometeor ? on::isa_where(on::isa_above(x, spread((real)job->floor)), change)
                                 : change;
}

LANE_FN void step_group(const derivative_job *job, const all_coefficients *c, const columns *at)
{
    step_columns(&c->step, at, job->table.substeps);
    if (job->diagnose)
        diagnose_columns(c, at);
}
