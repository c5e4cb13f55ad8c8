/* The arrays as the adjoint's physics sees them. A member of its state points to a derived_array,
 * and an offset is a level. Only what will be read again after it has changed has a copy. */
#pragma once

#include "derivatives/copies.h"

struct group_in_hand {
    place cells;
    lane *copies, *next_cell;
};
#define my_group (*of_thread<group_in_hand>())

struct views {
    wsm5_state state;
    derived_array arrays[MOST_ARRAYS];
};

LANE_FN void make_views(const derivative_job *job, views *seen)
{
    seen->state = {};
    seen->state.stride_k = 1;
    for (int n = 0; n < job->array_count; n++)
        member_for(&seen->state, &job->arrays[n]) = &(seen->arrays[n] = job->arrays[n]);
}

LANE_FN note note_of_input(const derived_array *array, int k)
{
    return (FIRST_INPUT_NOTE + array->first_input + k) * NOTE;
}

LANE_FN lane load(const void *field, int64_t k)
{
    const derived_array *array = (const derived_array *)field;
    if (array->is_copied)
        return copy_of(my_group.copies, array->first_copy + (int)k);
    return {fetch(array->values, &my_group.cells.of_values, k * array->values_stride),
            slope_of(note_of_input(array, (int)k))};
}

LANE_FN void store(void *field, int64_t k, lane x)
{
    copy_of(my_group.copies, ((derived_array *)field)->first_copy + (int)k) = x;
}
