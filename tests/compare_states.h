/* The whole comparison of two states, for the caller to free. */
#pragma once

#include "compare/file_comparison.h"

static inline wsm5_status wsm5_compare_states(const wsm5_state *result, const wsm5_state *reference,
                                              field_set fields, wsm5_tolerance tolerance,
                                              wsm5_comparison *comparison, wsm5_error *error)
{
    const file_request request = {
        .states = {result, reference}, .tolerance = tolerance, .fields = &fields};
    file_comparison compared;
    const wsm5_status status = compare_files(&request, &compared, error);
    *comparison = file_comparison_take(&compared);
    return status;
}
