/* One variable, read as doubles whatever its precision and strides. */
#pragma once

#include "base/fields.h"

typedef struct field_view {
    const void *data;
    wsm5_precision precision;
    int64_t ni, nk, nj; /* nk is 1 for a 2-D field */
    int64_t stride_k, stride_j;
} field_view;

static inline field_view view_of(const wsm5_state *state, field_id field)
{
    const wsm5_state strided = wsm5_with_strides(state);
    const bool has_levels = wsm5_fields[field].has_levels;
    return (field_view){.data = wsm5_field(state, field),
                        .precision = state->precision,
                        .ni = state->ni,
                        .nk = has_levels ? state->nk : 1,
                        .nj = state->nj,
                        .stride_k = strided.stride_k,
                        .stride_j = has_levels ? strided.stride_j : strided.surface_stride_j};
}

/* The indices count from 0. */
static inline double view_at(const field_view *view, int64_t i, int64_t k, int64_t j)
{
    return real_at(view->data, view->precision, i + k * view->stride_k + j * view->stride_j);
}

#define FOR_EACH_CELL(view)                                                                        \
    for (int64_t j = 0; j < (view)->nj; j++)                                                       \
        for (int64_t k = 0; k < (view)->nk; k++)                                                   \
            for (int64_t i = 0; i < (view)->ni; i++)
