/* The arrays as the tangent's physics sees them. A member of its state points to a view, whose
 * values and slopes have the same strides. Include it after a scheme. */
#pragma once

#include "column/columns.h"

/* The slopes of what is only read may be NULL. */
struct alignas(16) view {
    real *values, *slopes;
};

LANE_FN lane load(const void *field, int64_t offset)
{
    const view array = *(const view *)field;
    return {plain::lane_load(in_global(array.values) + offset),
            array.slopes ? plain::lane_load(in_global(array.slopes) + offset) : spread(0)};
}

/* Without the sign of a zero, which depends on the work that was skipped. */
LANE_FN void store(void *field, int64_t offset, lane x)
{
    const view array = *(const view *)field;
    plain::lane_store(array.values + offset, x.v);
    plain::lane_store(array.slopes + offset, x.d + spread(0));
}
