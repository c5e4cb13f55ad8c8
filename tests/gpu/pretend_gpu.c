/* A driver for a GPU that is not there, in CUDA's row, so that slabs, block sizes, the benchmark
 * and the tuner run anywhere. Its memory has no addresses, only buffers and offsets, and the CPU
 * does its work. Its clock follows a made-up law: a cell takes 0.02 ns with the block size 32x6, 1
 * % more for each thread more or less, and 10 % more for each halving of the columns. The size in
 * PRETEND_FAULTY takes half the time and spoils a launch's last cell. PRETEND_MEMORY limits its
 * bytes. PRETEND_SIMULATOR makes it a simulator, which if "faulty" warms the air by a tenth. */
#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "cpu/cpu.h"
#include "device/driver.h"
#include "device/tuning_file.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

enum { FIRST_OFFSET = 256 };
static const double copied_bytes_per_second = 1.6e12; /* 64 bytes of traffic take 0.02 ns */
/* Only a yardstick moves more than this, and nothing looks at its bytes. */
static const size_t largest_real_copy = (size_t)100 << 20;

struct gpu_handle {
    char queues[GPU_QUEUES];
};

/* The start of each buffer. */
typedef struct block_header {
    size_t bytes;
    struct block_header *next_page_locked;
} block_header;

static block_header *page_locked;
static struct {
    uintptr_t start;
    size_t bytes;
} pinned[FIELD_COUNT];
static size_t bytes_in_use;
static double clock_seconds;

static wsm5_status count(device_tally *found, wsm5_error *error)
{
    *found = (device_tally){1, 1};
    return WSM5_OK;
}

static wsm5_status identify(int number, gpu_facts *facts, wsm5_error *error)
{
    *facts = (gpu_facts){"Pretend GPU", "sm_1", .compute_capability = 1,
                         .is_simulated = getenv("PRETEND_SIMULATOR")};
    return WSM5_OK;
}

static wsm5_status open_gpu(int number, gpu_handle **handle, wsm5_error *error)
{
    static gpu_handle only;
    *handle = &only;
    return WSM5_OK;
}

static void close_gpu(gpu_handle *handle)
{
}

static wsm5_status select_gpu(gpu_handle *handle, bool take, wsm5_error *error)
{
    return WSM5_OK;
}

static wsm5_status load(gpu_handle *handle, wsm5_scheme scheme, wsm5_precision precision,
                        block_limits *limits, wsm5_error *error)
{
    *limits = (block_limits){64 << 10, 192 << 10, 1, 512, 2048, false};
    return WSM5_OK;
}

static char *address_of(memory_place place)
{
    return place.on_device ? (char *)place.buffer + place.offset : (char *)place.offset;
}

static bool is_faulty(block_size block)
{
    const char *named = getenv("PRETEND_FAULTY");
    block_size faulty;
    return named && wsm5_parse_block(named, &faulty) && faulty.columns == block.columns &&
           faulty.threads == block.threads;
}

static wsm5_status launch_on_cpu(gpu_handle *handle, const gpu_launch *launch, wsm5_error *error)
{
    wsm5_state state = *launch->state;
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (wsm5_field(&state, field))
            wsm5_set_field(&state, field, address_of(place_of_row(launch->state, field, 0, 0)));
    const char *simulator = getenv("PRETEND_SIMULATOR");
    const size_t cells = (size_t)(state.ni * state.nk * state.nj);
    for (size_t n = 0; simulator && strcmp(simulator, "faulty") == 0 && n < cells; n++)
        ((float *)state.th)[n] *= 1.1f;
    cpu_backend cpu;
    WSM5_TRY(wsm5_cpu_open(&(wsm5_config){.scheme = launch->scheme, .threads = 1}, &cpu, error));
    const wsm5_status status = wsm5_cpu_step(&cpu, launch->table, &state, error);
    free(cpu.scratch);

    double cost =
        1 + 0.01 * abs(launch->block.threads - 6) + 0.1 * fabs(log2(launch->block.columns / 32.0));
    if (is_faulty(launch->block)) {
        ((char *)state.qs)[(cells - 1) * real_size(state.precision)] ^= 1;
        cost = 0.5;
    }
    clock_seconds += 0.02e-9 * cost * (double)cells;
    return status;
}

static wsm5_status allocate(gpu_handle *handle, bool on_device, size_t bytes, memory_place *place,
                            wsm5_error *error)
{
    const char *limit = getenv("PRETEND_MEMORY");
    const bool fits = !on_device || !limit || bytes_in_use + bytes <= strtoull(limit, NULL, 10);
    block_header *block = fits ? malloc(FIRST_OFFSET + bytes) : NULL;
    if (!block)
        return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "the GPU is out of memory");
    *block = (block_header){bytes, page_locked};
    if (on_device)
        bytes_in_use += bytes;
    else
        page_locked = block;
    *place = (memory_place){block, (on_device ? 0 : (uintptr_t)block) + FIRST_OFFSET, on_device};
    return WSM5_OK;
}

static void release(gpu_handle *handle, memory_place place)
{
    block_header *block = place.buffer, **link = &page_locked;
    while (*link && *link != block)
        link = &(*link)->next_page_locked;
    if (*link)
        *link = block->next_page_locked;
    else
        bytes_in_use -= block->bytes;
    free(block);
}

static wsm5_status locate(gpu_handle *handle, memory_place array, memory_kind *kind, int *number,
                          wsm5_error *error)
{
    *kind = MEMORY_UNKNOWN;
    *number = 0;
    for (const block_header *block = page_locked; block; block = block->next_page_locked)
        if (array.offset - (uintptr_t)block < FIRST_OFFSET + block->bytes)
            *kind = MEMORY_PAGE_LOCKED;
    for (int n = 0; n < FIELD_COUNT; n++)
        if (array.offset - pinned[n].start < pinned[n].bytes)
            *kind = MEMORY_PAGE_LOCKED;
    return WSM5_OK;
}

static wsm5_status pin(gpu_handle *handle, void *array, size_t bytes, wsm5_error *error)
{
    for (int n = 0; n < FIELD_COUNT; n++)
        if (pinned[n].start == (bytes ? 0 : (uintptr_t)array)) {
            pinned[n].start = bytes ? (uintptr_t)array : 0;
            pinned[n].bytes = bytes;
            return WSM5_OK;
        }
    return wsm5_fail(error, WSM5_BAD_ARGUMENT, "no array that starts there is pinned");
}

static wsm5_status copy_rows(gpu_handle *handle, void *queue, const gpu_copy *copy,
                             wsm5_error *error)
{
    for (size_t plane = 0; plane < copy->planes && copy->row_bytes <= largest_real_copy; plane++)
        for (size_t row = 0; row < copy->rows; row++)
            memcpy(address_of(copy->to) + plane * copy->to_plane_pitch + row * copy->to_pitch,
                   address_of(copy->from) + plane * copy->from_plane_pitch + row * copy->from_pitch,
                   copy->row_bytes);
    clock_seconds +=
        (double)(copy->planes * copy->rows * copy->row_bytes) / copied_bytes_per_second;
    return WSM5_OK;
}

static wsm5_status own_queue(gpu_handle *handle, int number, void **queue, wsm5_error *error)
{
    *queue = &handle->queues[number];
    return WSM5_OK;
}

static wsm5_status wait_for(gpu_handle *handle, void *queue, wsm5_error *error)
{
    return WSM5_OK;
}

static wsm5_status use_clock(gpu_handle *handle, void *queue, bool pause, double *seconds,
                             wsm5_error *error)
{
    if (seconds)
        *seconds = clock_seconds;
    clock_seconds = 0;
    return WSM5_OK;
}

/* NOLINTEND(misc-unused-parameters) */

const gpu_driver wsm5_cuda_driver = {
    count,   identify, open_gpu, close_gpu, select_gpu, load,      launch_on_cpu, allocate,
    release, locate,   NULL,     pin,       copy_rows,  own_queue, wait_for,      use_clock};
