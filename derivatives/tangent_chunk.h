/* The tangent of a chunk of columns, on the CPU. */
#pragma once

#include "derivatives/copies.h"
#include "derivatives/steps.h"

enum { LEVEL_STRIDE = sizeof(lane) / sizeof(real) };

LANE_FN void *view_of(derived_array *array, lane *copies)
{
    return copies + array->first_copy;
}

LANE_FN slope slope_of_coefficient(const derivative_job *job, int n)
{
    return spread((real)job->coefficient_slopes[n]);
}

LANE_FN void derive_group(const derivative_job *job, const all_coefficients *c, const columns *at,
                          lane *copies, int64_t column)
{
    const place places[] = {place_of(job, column, false), place_of(job, column, true)};
    FOR_EACH_ARRAY (array, here, places)
        for (int k = 0; k < array->levels; k++) {
            const value x = fetch_value(array, here, k);
            const value change = array->read ? fetch_slope(array, here, k) : spread(0);
            copies[array->first_copy + k] = {x, above_floor(job, array, x, change)};
        }
    aim_ahead(job, column, at->ahead);
    step_copies(job, c, at);
    FOR_EACH_ARRAY (array, here, places)
        for (int k = 0; array->written && k < array->levels; k++) {
            deliver(array->values, &here->of_values, k * array->values_stride, here->count,
                    copies[array->first_copy + k].v);
            deliver_slope(array, here, k, copies[array->first_copy + k].d);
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
