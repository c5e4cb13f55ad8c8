#include "run/timing/domain.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/integers.h"
#include "base/threads.h"
#include "io/large_memory.h"

enum {
    ALIGNMENT = 256,
    CACHE_LINE = 64,
    /* Smaller arrays are left to one thread, or they would end up in other cores' caches. */
    THREADED_BYTES = 16 << 20,
    WINDOW_BYTES = 64 << 20
};

size_t row_bytes(const wsm5_state *state, field_id field)
{
    const int64_t levels = wsm5_fields[field].has_levels ? state->nk : 1;
    return (size_t)(state->ni * levels) * real_size(state->precision);
}

static char *row_of(const wsm5_state *state, field_id field, int64_t j)
{
    return (char *)wsm5_field(state, field) + (size_t)j * row_bytes(state, field);
}

static memory_place place_of(const wsm5_state *state, field_id field, int64_t j)
{
    return (memory_place){state->buffer, (uintptr_t)row_of(state, field, j),
                          state->memory == WSM5_DEVICE};
}

double state_bytes(const wsm5_state *state, int64_t nj)
{
    double bytes = 0;
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (wsm5_field(state, field))
            bytes += (double)row_bytes(state, field) * (double)nj;
    return bytes;
}

static size_t aligned(size_t bytes)
{
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static wsm5_status allocate_block(memory_kind kind, double bytes, memory_place *block,
                                  wsm5_error *error)
{
    if (kind == MEMORY_DEVICE ? bytes < (double)PTRDIFF_MAX : could_allocate(bytes)) {
        if (kind != MEMORY_ORDINARY)
            return gpu_allocate(kind, (size_t)bytes, block, error);
        *block = (memory_place){.offset = (uintptr_t)allocate_large((size_t)bytes)};
        if (block->offset)
            return WSM5_OK;
    }
    return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "not enough memory for a domain of %.1f GB",
                     bytes * 1e-9);
}

wsm5_status domain_allocate(const wsm5_state *band, int64_t nj, memory_kind kind, domain *arrays,
                            wsm5_error *error)
{
    memory_place block;
    WSM5_TRY(allocate_block(kind, state_bytes(band, nj) + FIELD_COUNT * ALIGNMENT, &block, error));
    *arrays = (domain){*band, kind, block};
    wsm5_state *state = &arrays->state;
    state->nj = nj;
    state->stride_k = state->stride_j = state->surface_stride_j = 0;
    state->memory = kind == MEMORY_DEVICE ? WSM5_DEVICE : WSM5_HOST;
    state->stream = kind == MEMORY_DEVICE ? gpu_stream() : NULL;

    state->buffer = block.buffer;
    char *next = (char *)block.offset;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        if (!wsm5_field(band, field))
            continue;
        wsm5_set_field(state, field, next);
        next += aligned(row_bytes(band, field) * (size_t)nj);
    }
    return WSM5_OK;
}

void domain_free(domain *arrays)
{
    if (arrays->kind == MEMORY_ORDINARY)
        free((void *)arrays->block.offset);
    else
        gpu_free(arrays->block);
    *arrays = (domain){0};
}

static void restore_on_host(const wsm5_state *state, const wsm5_state *band, field_id field)
{
    const size_t bytes = row_bytes(state, field);
    OMP(omp parallel for schedule(static) if (bytes * (size_t)state->nj > THREADED_BYTES))
    for (int64_t j = 0; j < state->nj; j++)
        memcpy(row_of(state, field, j), row_of(band, field, j % band->nj), bytes);
}

/* Each copy doubles the rows that are done. */
static wsm5_status restore_on_device(const wsm5_state *state, const wsm5_state *band,
                                     field_id field, wsm5_error *error)
{
    const size_t bytes = row_bytes(state, field);
    const memory_place first = place_of(state, field, 0);
    WSM5_TRY(gpu_queue_copy(QUEUE_MAIN, first, place_of(band, field, 0), bytes * (size_t)band->nj,
                            error));
    for (int64_t done = band->nj; done < state->nj; done *= 2)
        WSM5_TRY(gpu_queue_copy(QUEUE_MAIN, place_of(state, field, done), first,
                                bytes * (size_t)smaller(done, state->nj - done), error));
    return WSM5_OK;
}

wsm5_status domain_restore(const domain *arrays, const wsm5_state *band, wsm5_error *error)
{
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        if (!wsm5_field(band, field))
            continue;
        if (arrays->kind == MEMORY_DEVICE)
            WSM5_TRY(restore_on_device(&arrays->state, band, field, error));
        else
            restore_on_host(&arrays->state, band, field);
    }
    return WSM5_OK;
}

void domain_evict(const domain *arrays)
{
    const wsm5_state *state = &arrays->state;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const char *first = wsm5_field(state, field);
        for (size_t byte = 0; first && byte < array_bytes(state, field); byte += CACHE_LINE) {
#ifdef __aarch64__
            __asm__ volatile("dc civac, %0" : : "r"(first + byte) : "memory");
#elif defined(__x86_64__)
            __builtin_ia32_clflush(first + byte);
#endif
        }
    }
    atomic_thread_fence(memory_order_seq_cst);
}

/* `rows` are in host memory, and are the domain's from first_j on. */
static wsm5_status verify_rows(const char *rows, int64_t first_j, int64_t count,
                               const wsm5_state *band, field_id field, wsm5_error *error)
{
    const size_t bytes = row_bytes(band, field);
    int64_t wrong = count;
    OMP(omp parallel for reduction(min : wrong) if (bytes * (size_t)count > THREADED_BYTES))
    for (int64_t n = 0; n < count; n++)
        if (memcmp(rows + (size_t)n * bytes, row_of(band, field, (first_j + n) % band->nj), bytes))
            wrong = smaller(wrong, n);
    if (wrong == count)
        return WSM5_OK;

    const char *found = rows + (size_t)wrong * bytes;
    const char *expected = row_of(band, field, (first_j + wrong) % band->nj);
    size_t byte = 0;
    while (found[byte] == expected[byte])
        byte++;
    const long long cell = (long long)(byte / real_size(band->precision));
    return wsm5_fail(error, WSM5_BAD_VALUE,
                     "%s differs from the scalar back end's at (%lld, %lld, %lld)",
                     wsm5_fields[field].name, cell % band->ni + 1, cell / band->ni + 1,
                     (long long)(first_j + wrong + 1));
}

/* Page-locking is slow, so one window serves the whole program. */
static wsm5_status window_of(size_t bytes, memory_place *window, wsm5_error *error)
{
    static memory_place memory;
    static size_t size;
    if (size < bytes) {
        gpu_free(memory);
        size = 0;
        WSM5_TRY(gpu_allocate(MEMORY_PAGE_LOCKED, bytes, &memory, error));
        size = bytes;
    }
    *window = memory;
    return WSM5_OK;
}

static wsm5_status verify_on_device(const wsm5_state *state, const wsm5_state *band, field_id field,
                                    wsm5_error *error)
{
    const size_t bytes = row_bytes(state, field);
    const size_t window_bytes = bytes > WINDOW_BYTES ? bytes : WINDOW_BYTES;
    const int64_t rows_at_once = (int64_t)(window_bytes / bytes);
    memory_place window;
    WSM5_TRY(window_of(window_bytes, &window, error));
    for (int64_t j = 0; j < state->nj; j += rows_at_once) {
        const int64_t count = smaller(rows_at_once, state->nj - j);
        WSM5_TRY(gpu_queue_copy(QUEUE_MAIN, window, place_of(state, field, j),
                                bytes * (size_t)count, error));
        WSM5_TRY(gpu_wait(error));
        WSM5_TRY(verify_rows((const char *)window.offset, j, count, band, field, error));
    }
    return WSM5_OK;
}

wsm5_status domain_verify(const domain *arrays, const wsm5_state *band, wsm5_error *error)
{
    const wsm5_state *state = &arrays->state;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        if (!wsm5_field(band, field) || !wsm5_fields[field].written)
            continue;
        if (arrays->kind == MEMORY_DEVICE)
            WSM5_TRY(verify_on_device(state, band, field, error));
        else
            WSM5_TRY(verify_rows(row_of(state, field, 0), 0, state->nj, band, field, error));
    }
    return WSM5_OK;
}

wsm5_status haloed_allocate(const wsm5_state *dense, haloed_domain *arrays, wsm5_error *error)
{
    enum { HALO = 5 };
    wsm5_state whole = *dense;
    whole.ni += 2 * HALO;
    whole.nk += 1;
    domain all;
    WSM5_TRY(domain_allocate(&whole, dense->nj + 2 * HALO, MEMORY_ORDINARY, &all, error));
    *arrays = (haloed_domain){
        wsm5_tile_of(&all.state, HALO, dense->ni, HALO, dense->nj), (void *)all.block.offset,
        (size_t)state_bytes(&all.state, all.state.nj) + FIELD_COUNT * ALIGNMENT};
    arrays->state.nk = dense->nk;
    return WSM5_OK;
}
