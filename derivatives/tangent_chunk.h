/* The tangent of a chunk of columns, on the CPU. */
#pragma once

#include "derivatives/copies.h"

LANE_FN slope slope_of_coefficient(const derivative_job *job, int n)
{
    return spread((real)job->coefficient_slopes[n]);
}

LANE_FN void derive_group(const derivative_job *job, const all_coefficients *c, const columns *at,
                          lane *copies, int64_t column)
{
    const place own_place = place_of(job, column), *here = &own_place;
    FOR_EACH_ARRAY (array)
        for (int k = 0; k < array->levels; k++) {
            const value x = fetch_value(array, here, k);
            const value change = array->read ? fetch_slope(array, here, k) : spread(0);
            copies[array->first_lane + k] = {x, above_floor(job, array, x, change)};
        }
    aim_ahead(job, here, at->ahead);
    step_copies(job, c, at);
    FOR_EACH_ARRAY (array)
        for (int k = 0; array->written && k < array->levels; k++) {
            deliver(array->values, &here->of_values, array->levels > 1, k,
                    copies[array->first_lane + k].v);
            deliver_slope(array, here, k, copies[array->first_lane + k].d);
        }
}

LANE_FN void derive_chunk(const derivative_job *job, const all_coefficients *c, const columns *at,
                          lane *copies, int chunk)
{
    const int64_t in_chunk = job->groups_in_chunk * WIDTH, first = chunk * in_chunk;
    for (int64_t column = first; column < first + in_chunk && column < job->columns;
         column += WIDTH)
        derive_group(job, c, at, copies, column);
}
