/* The tangent of a chunk of columns, on the CPU. A group works on the host's arrays where it lies
 * side by side in them, and otherwise on copies. */
#pragma once

#include "derivatives/copies.h"
#include "derivatives/steps.h"
#include "derivatives/tangent_arrays.h"

struct views {
    wsm5_state state;
    view arrays[MOST_ARRAYS];
};

LANE_FN void make_views(const derivative_job *job, views *seen)
{
    seen->state = {};
    for (int n = 0; n < job->array_count; n++)
        member_for(&seen->state, &job->arrays[n]) = &seen->arrays[n];
}

LANE_FN slope slope_of_coefficient(const derivative_job *job, int n)
{
    return spread((real)job->coefficient_slopes[n]);
}

LANE_FN view view_in_place(const derived_array *array, const place *here)
{
    return {(real *)array->values + here->of_values.of[0],
            array->slopes ? (real *)array->slopes + here->of_slopes.of[0] : NULL};
}

enum { STRIDE_OF_COPIES = sizeof(lane) / sizeof(real) };

LANE_FN view view_of_copy(const derived_array *array, const place *here, lane *copies)
{
    lane *const own = copies + array->first_copy;
    for (int k = 0; k < array->levels; k++)
        own[k] = {fetch_value(array, here, k), fetch_slope(array, here, k, array->read)};
    return {(real *)&own->v, (real *)&own->d};
}

LANE_FN void deliver_copy(const derived_array *array, const place *here, const lane *copies)
{
    const lane *const own = copies + array->first_copy;
    for (int k = 0; k < array->levels; k++) {
        deliver(array->values, &here->of_values, k * array->values_stride, here->count, own[k].v);
        deliver_slope(array, here, k, own[k].d);
    }
}

/* The change that the step starts from, which is also the result at a level that it passes over.
 * Most are there already, and their lines then need not go back to memory. */
LANE_FN void settle_changes(const derivative_job *job, const derived_array *array, view own,
                            int64_t stride)
{
    for (int k = 0; k < array->levels; k++) {
        const lane x = load(&own, k * stride);
        const value change = above_floor(job, array, x.v, x.d) + spread(0);
        if (plain::any_bit_set(plain::from_bits(plain::bits_of(change) ^ plain::bits_of(x.d))))
            plain::lane_store(own.slopes + k * stride, change);
    }
}

LANE_FN void derive_group(const derivative_job *job, const all_coefficients *c, const columns *at,
                          views *seen, lane *copies, int64_t column)
{
    const place places[] = {place_of(job, column, false), place_of(job, column, true)};
    const bool in_place = job->slopes_mirror_values && places[1].of_values.side_by_side;
    seen->state.stride_k = in_place ? job->of_values.k : (int64_t)STRIDE_OF_COPIES;
    FOR_EACH_ARRAY (array, here, places) {
        view *its_view = (view *)member_for(&seen->state, array);
        *its_view = in_place && array->levels > 1 ? view_in_place(array, here)
                                                  : view_of_copy(array, here, copies);
        if (array->read && array->written)
            settle_changes(job, array, *its_view, seen->state.stride_k);
    }
    aim_ahead(job, column, at->ahead);
    step_group(job, c, at);
    FOR_EACH_ARRAY (array, here, places)
        if (array->written && !(in_place && array->levels > 1))
            deliver_copy(array, here, copies);
}

LANE_FN void derive_chunk(const derivative_job *job, const all_coefficients *c, const columns *at,
                          views *seen, lane *copies, int chunk)
{
    const int64_t in_chunk = job->groups_in_chunk * WIDTH, first = chunk * in_chunk;
    for (int64_t column = first; column < first + in_chunk && column < job->columns;
         column += WIDTH)
        derive_group(job, c, at, seen, copies, column);
}
