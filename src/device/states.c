/* Whole states in device memory: their layout, and plain copies to and from them. */
#include "base/integers.h"
#include "device/parts.h"

enum { ARRAY_ALIGNMENT = 256 };

bool wsm5_is_dense(const wsm5_state *state)
{
    return state->stride_k == state->ni &&
           (state->nj == 1 ||
            (state->stride_j == state->ni * state->nk && state->surface_stride_j == state->ni));
}

static size_t place_fields(wsm5_state *state, uintptr_t base, packing gaps, size_t offset,
                           bool read, bool written)
{
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const field_info *info = &wsm5_fields[field];
        if (info->read != read || info->written != written || !wsm5_field(state, field))
            continue;
        if (base)
            wsm5_set_field(state, field, (void *)(base + offset));
        const int64_t unit = gaps == PACK_ALIGNED ? ARRAY_ALIGNMENT : 1;
        offset += (size_t)(divide_up((int64_t)array_bytes(state, field), unit) * unit);
    }
    return offset;
}

dense_layout wsm5_lay_out(wsm5_state *state, memory_place base, packing gaps)
{
    state->buffer = base.buffer;
    state->memory = base.on_device ? WSM5_DEVICE : WSM5_HOST;
    state->stride_k = state->stride_j = state->surface_stride_j = 0;
    *state = wsm5_with_strides(state);
    dense_layout layout;
    layout.written_start = place_fields(state, base.offset, gaps, 0, true, false);
    layout.read_end = place_fields(state, base.offset, gaps, layout.written_start, true, true);
    layout.size = place_fields(state, base.offset, gaps, layout.read_end, false, true);
    return layout;
}

wsm5_status wsm5_allocate_state(gpu_backend *gpu, wsm5_state *state, wsm5_error *error)
{
    memory_place base = {0};
    const size_t size = wsm5_lay_out(state, base, PACK_ALIGNED).size;
    WSM5_TRY(DRIVE(gpu, allocate, true, size, &base, error));
    wsm5_lay_out(state, base, PACK_ALIGNED);
    return WSM5_OK;
}

void wsm5_release_state(gpu_backend *gpu, const wsm5_state *state)
{
    memory_place base = {state->buffer, (uintptr_t)state->th, true};
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const uintptr_t array = (uintptr_t)wsm5_field(state, field);
        if (array && array < base.offset)
            base.offset = array;
    }
    DRIVE(gpu, release, base);
}

static bool is_pitch(int64_t stride, wsm5_precision precision)
{
    return stride > 0 && stride <= INT32_MAX / (int64_t)real_size(precision);
}

bool wsm5_has_pitches(const wsm5_state *state)
{
    return is_pitch(state->stride_k, state->precision) &&
           (state->nj == 1 || (is_pitch(state->stride_j, state->precision) &&
                               is_pitch(state->surface_stride_j, state->precision)));
}

/* The rows of a plane follow whichever of k and j lies closer together on the host. */
static gpu_copy pitched_copy(const wsm5_state *from, const wsm5_state *to, field_id field)
{
    const size_t size = real_size(to->precision);
    const wsm5_state *host = from->memory == WSM5_HOST ? from : to;
    gpu_copy copy = copy_of_bytes(place_of_row(to, field, 0, 0), place_of_row(from, field, 0, 0),
                                  to->ni * size);
    if (!wsm5_fields[field].has_levels) {
        copy.rows = to->nj;
        copy.to_pitch = to->surface_stride_j * size;
        copy.from_pitch = from->surface_stride_j * size;
        return copy;
    }
    const bool by_k = to->nj == 1 || host->stride_k < host->stride_j;
    copy.rows = by_k ? to->nk : to->nj;
    copy.planes = by_k ? to->nj : to->nk;
    copy.to_pitch = (by_k ? to->stride_k : to->stride_j) * size;
    copy.from_pitch = (by_k ? from->stride_k : from->stride_j) * size;
    copy.to_plane_pitch = (by_k ? to->stride_j : to->stride_k) * size;
    copy.from_plane_pitch = (by_k ? from->stride_j : from->stride_k) * size;
    return copy;
}

static wsm5_status copy_run(gpu_backend *gpu, void *queue, memory_place to, memory_place from,
                            size_t bytes, wsm5_error *error)
{
    const gpu_copy copy = copy_of_bytes(to, from, bytes);
    return DRIVE(gpu, copy, queue, &copy, error);
}

static wsm5_status copy_field(gpu_backend *gpu, void *queue, const wsm5_state *from,
                              const wsm5_state *to, field_id field, wsm5_error *error)
{
    if (wsm5_is_dense(from) && wsm5_is_dense(to))
        return copy_run(gpu, queue, place_of_row(to, field, 0, 0), place_of_row(from, field, 0, 0),
                        array_bytes(to, field), error);
    if (wsm5_has_pitches(from) && wsm5_has_pitches(to)) {
        const gpu_copy copy = pitched_copy(from, to, field);
        return DRIVE(gpu, copy, queue, &copy, error);
    }
    for (int64_t j = 0; j < to->nj; j++)
        for (int64_t k = 0; k < (wsm5_fields[field].has_levels ? to->nk : 1); k++)
            WSM5_TRY(copy_run(gpu, queue, place_of_row(to, field, k, j),
                              place_of_row(from, field, k, j), to->ni * real_size(to->precision),
                              error));
    return WSM5_OK;
}

wsm5_status wsm5_queue_copies(gpu_backend *gpu, void *queue, const wsm5_state *from,
                              const wsm5_state *to, int roles, wsm5_error *error)
{
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (wsm5_fields[field].role & roles && wsm5_field(from, field) && wsm5_field(to, field))
            WSM5_TRY(copy_field(gpu, queue, from, to, field, error));
    return WSM5_OK;
}
