/* Stepping host arrays. The domain is cut into slabs that take turns in a few slots, each with its
 * own queue, so that upload, kernel and download overlap and any size fits.
 *
 * Page-locked arrays travel directly, but for their halos. Others are packed into page-locked
 * staging by the host's threads, which is several times faster than the driver's own staging. */

#include "base/guest.h"
#include "base/integers.h"
#include "base/threads.h"
#include "device/parts.h"

/* Many slabs shorten the start and the end, when only one direction is busy, but each costs calls.
 * Staged slabs are always the smallest, since the staging then stays in the host's cache. */
enum { WANTED_SLABS = 16, SMALLEST_SLAB = 10 << 20, LARGEST_SLAB = 96 << 20, MOST_HALVINGS = 6 };

/* In bytes. The link moves shorter ones more slowly than the host packs them. */
enum { SHORTEST_DIRECT_ROW = 256 };

typedef struct pipeline {
    gpu_backend *gpu;
    const wsm5_state *host;
    int64_t slab_ni, slab_nj, slabs_per_row, slabs;
    gpu_launch launch;
    bool direct;
} pipeline;

static int64_t slab_columns(const pipeline *line)
{
    const wsm5_state *host = line->host;
    if (line->gpu->facts.is_simulated)
        return host->ni * host->nj;
    wsm5_state whole = *host;
    const size_t total = wsm5_lay_out(&whole, (memory_place){0}, PACK_TIGHT).size,
                 share = total / WANTED_SLABS;
    const size_t bytes = !line->direct || share < SMALLEST_SLAB ? SMALLEST_SLAB
                         : share > LARGEST_SLAB                 ? LARGEST_SLAB
                                                                : share;
    const size_t column_bytes = total / (size_t)(host->ni * host->nj);
    return (int64_t)((bytes >> line->gpu->slab_halvings) / column_bytes) + 1;
}

static bool is_page_locked(gpu_backend *gpu, const void *byte)
{
    memory_kind kind;
    int number;
    const memory_place place = {.offset = (uintptr_t)byte};
    return DRIVE(gpu, locate, place, &kind, &number, NULL) == WSM5_OK && kind == MEMORY_PAGE_LOCKED;
}

static bool all_page_locked(gpu_backend *gpu, const wsm5_state *host)
{
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        if (!wsm5_field(host, field))
            continue;
        const char *last_row = wsm5_row_of(host, field, host->nk - 1, host->nj - 1);
        if (!is_page_locked(gpu, wsm5_field(host, field)) ||
            !is_page_locked(gpu, last_row + host->ni * real_size(host->precision) - 1))
            return false;
    }
    return true;
}

static void cut_into_slabs(pipeline *line)
{
    const wsm5_state *host = line->host;
    const bool has_long_rows = host->ni * real_size(host->precision) >= SHORTEST_DIRECT_ROW;
    line->direct = (wsm5_is_dense(host) || (wsm5_has_pitches(host) && has_long_rows)) &&
                   all_page_locked(line->gpu, host);
    const int64_t columns = slab_columns(line);
    line->slab_ni = smaller(host->ni, columns);
    line->slab_nj = smaller(host->nj, columns / line->slab_ni);
    line->slabs_per_row = divide_up(host->ni, line->slab_ni);
    line->slabs = line->slabs_per_row * divide_up(host->nj, line->slab_nj);
}

static wsm5_state slab_number(const pipeline *line, int64_t number)
{
    const int64_t i = number % line->slabs_per_row * line->slab_ni;
    const int64_t j = number / line->slabs_per_row * line->slab_nj;
    return wsm5_tile_of(line->host, i, smaller(line->slab_ni, line->host->ni - i), j,
                        smaller(line->slab_nj, line->host->nj - j));
}

static void release_slot(gpu_backend *gpu, slab_slot *slot)
{
    if (slot->on_device.offset)
        DRIVE(gpu, release, slot->on_device);
    if (slot->staging.offset)
        DRIVE(gpu, release, slot->staging);
    *slot = (slab_slot){0};
}

void wsm5_release_slots(gpu_backend *gpu)
{
    for (int n = 0; n < SLAB_SLOTS; n++)
        release_slot(gpu, &gpu->slots[n]);
}

static wsm5_status reserve_slot(gpu_backend *gpu, int number, size_t bytes, bool staged,
                                wsm5_error *error)
{
    slab_slot *slot = &gpu->slots[number];
    if (slot->bytes < bytes) {
        release_slot(gpu, slot);
        WSM5_TRY(DRIVE(gpu, allocate, true, bytes, &slot->on_device, error));
        slot->bytes = bytes;
    }
    if (staged && !slot->staging.offset)
        WSM5_TRY(DRIVE(gpu, allocate, false, slot->bytes, &slot->staging, error));
    return DRIVE(gpu, queue, number, &slot->queue, error);
}

/* Before any array changes. A GPU that is short of memory gets smaller slabs. */
static wsm5_status reserve_slots(pipeline *line, wsm5_error *error)
{
    for (;; line->gpu->slab_halvings++) {
        cut_into_slabs(line);
        wsm5_state largest = slab_number(line, 0);
        const size_t bytes = wsm5_lay_out(&largest, (memory_place){0}, PACK_ALIGNED).size;
        wsm5_status status = WSM5_OK;
        for (int n = 0; status == WSM5_OK && n < smaller(SLAB_SLOTS, line->slabs); n++)
            status = reserve_slot(line->gpu, n, bytes, !line->direct, error);
        if (status != WSM5_OUT_OF_MEMORY || line->gpu->slab_halvings == MOST_HALVINGS)
            return status;
        wsm5_release_slots(line->gpu);
    }
}

typedef struct host_copy {
    const wsm5_state *from, *to;
    int roles;
} host_copy;

static void copy_my_rows(void *job, int thread, int threads)
{
    const host_copy *copy = job;
    wsm5_copy_fields(copy->from, copy->to, copy->roles, thread, threads);
}

static void copy_on_host(const pipeline *line, const wsm5_state *from, const wsm5_state *to,
                         bool up)
{
    host_copy copy = {from, to, up ? ROLES_READ : ROLES_WRITTEN};
    wsm5_run_on_threads(threads_for(line->gpu->config.threads), to->precision, copy_my_rows, &copy);
}

static wsm5_status start_slab(const pipeline *line, int64_t number, wsm5_error *error)
{
    gpu_backend *gpu = line->gpu;
    const slab_slot *slot = &gpu->slots[number % SLAB_SLOTS];
    const wsm5_state host = slab_number(line, number);
    wsm5_state device = host, staged = host;
    const dense_layout layout =
        wsm5_lay_out(&device, slot->on_device, line->direct ? PACK_ALIGNED : PACK_TIGHT);
    device.stream = slot->queue;
    if (line->direct) {
        WSM5_TRY(wsm5_queue_copies(gpu, slot->queue, &host, &device, ROLES_READ, error));
        WSM5_TRY(wsm5_launch(gpu, &line->launch, &device, error));
        return wsm5_queue_copies(gpu, slot->queue, &device, &host, ROLES_WRITTEN, error);
    }
    wsm5_lay_out(&staged, slot->staging, PACK_TIGHT);
    copy_on_host(line, &host, &staged, true);
    const size_t start = layout.written_start;
    const gpu_copy up = copy_of_bytes(slot->on_device, slot->staging, layout.read_end);
    const gpu_copy down = copy_of_bytes(place_after(slot->staging, start),
                                        place_after(slot->on_device, start), layout.size - start);
    WSM5_TRY(DRIVE(gpu, copy, slot->queue, &up, error));
    WSM5_TRY(wsm5_launch(gpu, &line->launch, &device, error));
    return DRIVE(gpu, copy, slot->queue, &down, error);
}

static wsm5_status finish_slab(const pipeline *line, int64_t number, wsm5_error *error)
{
    const slab_slot *slot = &line->gpu->slots[number % SLAB_SLOTS];
    WSM5_TRY(DRIVE(line->gpu, wait, slot->queue, error));
    if (!line->direct) {
        const wsm5_state host = slab_number(line, number);
        wsm5_state staged = host;
        wsm5_lay_out(&staged, slot->staging, PACK_TIGHT);
        copy_on_host(line, &staged, &host, false);
    }
    return WSM5_OK;
}

static wsm5_status run_slabs(const pipeline *line, wsm5_error *error)
{
    for (int64_t number = 0; number < line->slabs + SLAB_SLOTS; number++) {
        if (number >= SLAB_SLOTS)
            WSM5_TRY(finish_slab(line, number - SLAB_SLOTS, error));
        if (number < line->slabs)
            WSM5_TRY(start_slab(line, number, error));
    }
    return WSM5_OK;
}

wsm5_status wsm5_step_host_arrays(gpu_backend *gpu, const coefficient_table *table,
                                  const wsm5_state *state, wsm5_error *error)
{
    pipeline line = {.gpu = gpu, .host = state};
    WSM5_TRY(reserve_slots(&line, error));
    const wsm5_state largest = slab_number(&line, 0);
    WSM5_TRY(wsm5_plan_launch(gpu, table, &largest, &line.launch, error));
    const wsm5_status status = run_slabs(&line, error);
    /* No copy may outlive the call, for the host is free to release its arrays. */
    for (int n = 0; status != WSM5_OK && n < smaller(SLAB_SLOTS, line.slabs); n++)
        DRIVE(gpu, wait, gpu->slots[n].queue, NULL);
    return status;
}
