/* Whole states in device memory: their layout, and plain copies to and from them. */
#include "base/fields.h"
#include "base/integers.h"
#include "cuda/backend.h"

enum { ARRAY_ALIGNMENT = 256 };

bool wsm5_is_dense(const wsm5_state *state)
{
    return state->stride_k == state->ni &&
           (state->nj == 1 ||
            (state->stride_j == state->ni * state->nk && state->surface_stride_j == state->ni));
}

static size_t place_fields(wsm5_state *state, char *base, packing gaps, size_t offset, bool read,
                           bool written)
{
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const field_info *info = &wsm5_fields[field];
        if (info->read != read || info->written != written || !wsm5_field(state, field))
            continue;
        if (base)
            wsm5_set_field(state, field, base + offset);
        const int64_t unit = gaps == PACK_ALIGNED ? ARRAY_ALIGNMENT : 1;
        offset += (size_t)(divide_up((int64_t)array_bytes(state, field), unit) * unit);
    }
    return offset;
}

dense_layout wsm5_lay_out(wsm5_state *state, char *base, packing gaps)
{
    state->stride_k = state->stride_j = state->surface_stride_j = 0;
    *state = wsm5_with_strides(state);
    dense_layout layout;
    layout.written_start = place_fields(state, base, gaps, 0, true, false);
    layout.read_end = place_fields(state, base, gaps, layout.written_start, true, true);
    layout.size = place_fields(state, base, gaps, layout.read_end, false, true);
    return layout;
}

wsm5_status wsm5_allocate_state(wsm5_state *state, wsm5_error *error)
{
    const size_t size = wsm5_lay_out(state, NULL, PACK_ALIGNED).size;
    void *base = NULL;
    const wsm5_status status =
        wsm5_cuda_status(cudaMalloc(&base, size), "allocate the state", error);
    if (status != WSM5_OK)
        return wsm5_fail(error, status, "%s (%.1f MB)", error ? error->message : "",
                         (double)size / 1e6);
    wsm5_lay_out(state, base, PACK_ALIGNED);
    return WSM5_OK;
}

void wsm5_release_state(const wsm5_state *state)
{
    void *base = state->th;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        void *array = wsm5_field(state, field);
        if (array && (uintptr_t)array < (uintptr_t)base)
            base = array;
    }
    cudaFree(base);
}

/* Whether one call can copy all levels of a row. */
static bool has_pitch(const wsm5_state *state)
{
    return state->stride_k > 0 &&
           state->stride_k <= INT32_MAX / (int64_t)real_size(state->precision);
}

static wsm5_status copy_rows(const wsm5_state *from, const wsm5_state *to, field_id field,
                             enum cudaMemcpyKind kind, wsm5_error *error)
{
    const size_t size = real_size(to->precision), row_bytes = (size_t)to->ni * size;
    const int64_t levels = wsm5_fields[field].has_levels ? to->nk : 1;
    const bool by_planes = has_pitch(from) && has_pitch(to);
    for (int64_t j = 0; j < to->nj; j++) {
        if (by_planes) {
            CUDA_TRY(cudaMemcpy2D(wsm5_row_of(to, field, 0, j), (size_t)to->stride_k * size,
                                  wsm5_row_of(from, field, 0, j), (size_t)from->stride_k * size,
                                  row_bytes, (size_t)levels, kind),
                     "copy an array");
            continue;
        }
        for (int64_t k = 0; k < levels; k++)
            CUDA_TRY(cudaMemcpy(wsm5_row_of(to, field, k, j), wsm5_row_of(from, field, k, j),
                                row_bytes, kind),
                     "copy an array");
    }
    return WSM5_OK;
}

wsm5_status wsm5_copy_state(const wsm5_state *from, const wsm5_state *to, wsm5_error *error)
{
    const bool down = to->memory == WSM5_HOST;
    const enum cudaMemcpyKind kind = down                        ? cudaMemcpyDeviceToHost
                                     : from->memory == WSM5_HOST ? cudaMemcpyHostToDevice
                                                                 : cudaMemcpyDeviceToDevice;
    if (from->memory == WSM5_DEVICE)
        CUDA_TRY(cudaStreamSynchronize(from->stream), "finish its work");
    if (to->memory == WSM5_DEVICE)
        CUDA_TRY(cudaStreamSynchronize(to->stream), "finish its work");
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const void *source = wsm5_field(from, field);
        void *target = wsm5_field(to, field);
        if (!source || !target || !(down ? wsm5_fields[field].written : wsm5_fields[field].read))
            continue;
        if (wsm5_is_dense(from) && wsm5_is_dense(to))
            CUDA_TRY(cudaMemcpy(target, source, array_bytes(to, field), kind), "copy an array");
        else
            WSM5_TRY(copy_rows(from, to, field, kind, error));
    }
    return wsm5_cuda_status(cudaStreamSynchronize(NULL), "finish a copy", error);
}
