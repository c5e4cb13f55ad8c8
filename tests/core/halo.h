/* A copy of a state inside larger arrays whose other cells are NaN. */
#ifndef WSM5_TESTS_HALO_H
#define WSM5_TESTS_HALO_H

#include "tests/core/support.h"

typedef enum array_order { ORDER_WRF, ORDER_WRFOUT, ORDER_REVERSED, ORDER_COUNT } array_order;

typedef struct haloed {
    wsm5_state state;
    unsigned char *memory; /* of all arrays */
    size_t bytes;
} haloed;

enum { HALO = 3, NAN_BYTE = 0xff };

static inline haloed with_halo(const wsm5_state *dense, array_order order)
{
    const int64_t ni = dense->ni + 2 * HALO, nk = dense->nk + 2, nj = dense->nj + 2 * HALO;
    const int64_t size = (int64_t)real_size(dense->precision), field_size = ni * nk * nj * size;
    const size_t bytes = (size_t)(FIELD_COUNT * field_size);
    unsigned char *memory = malloc(bytes);
    REQUIRE(memory, "no memory");
    memset(memory, NAN_BYTE, bytes);

    wsm5_state state = *dense;
    const int64_t stride_k = order == ORDER_WRFOUT ? ni * nj : ni;
    const bool reversed = order == ORDER_REVERSED;
    state.stride_k = reversed ? -stride_k : stride_k;
    state.stride_j = order == ORDER_WRFOUT ? ni : ni * nk;
    state.surface_stride_j = ni;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const int64_t first = wsm5_fields[field].has_levels
                                  ? (reversed ? dense->nk : 1) * stride_k + HALO * state.stride_j
                                  : HALO * ni;
        if (wsm5_field(dense, field))
            wsm5_set_field(&state, field, memory + field * field_size + (first + HALO) * size);
    }
    copy_columns(dense, &state);
    return (haloed){state, memory, bytes};
}

#define FAR_STRIDE (((int64_t)1 << 30) + 5)
#define FAR_BYTES ((size_t)2 * FAR_STRIDE * sizeof(float) + (1 << 20))

/* Lays a small state of three levels in single precision over FAR_BYTES of memory. */
static inline wsm5_state with_far_levels(const wsm5_state *dense, float *memory)
{
    wsm5_state far = *dense;
    far.stride_k = FAR_STRIDE;
    far.stride_j = far.surface_stride_j = far.ni;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        if (wsm5_field(dense, field))
            wsm5_set_field(&far, field, memory + field * far.ni * far.nj);
    }
    return far;
}

/* Frees the arrays. */
static inline void check_halo_untouched(haloed *h)
{
    const wsm5_state *s = &h->state;
    for (field_id field = 0; field < FIELD_COUNT; field++)
        for (int64_t j = 0; j < s->nj; j++)
            for (int64_t k = 0; k < levels_of(s, field); k++)
                memset(address_of(s, field, 0, k, j), NAN_BYTE,
                       (size_t)s->ni * real_size(s->precision));
    size_t touched = 0;
    for (size_t n = 0; n < h->bytes; n++)
        touched += h->memory[n] != NAN_BYTE;
    CHECK_THAT(touched == 0, "%zu bytes of the halo changed", touched);
    free(h->memory);
}

#endif
