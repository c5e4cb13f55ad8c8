/* What a kind of GPU must provide. Slabs, block sizes and tuning are built on it. */
#pragma once

#include "column/grid_shape.h"
#include "device/block_limits.h"

typedef enum memory_kind {
    MEMORY_ORDINARY,
    MEMORY_PAGE_LOCKED,
    MEMORY_DEVICE,
    MEMORY_UNKNOWN
} memory_kind;

/* In host memory, and on a GPU that has addresses, the offset is an address. It is never 0. */
typedef struct memory_place {
    void *buffer;
    uintptr_t offset;
    bool on_device;
} memory_place;

/* Planes of rows of equal length. A pitch counts only where there are several. */
typedef struct gpu_copy {
    memory_place to, from;
    size_t row_bytes, rows, to_pitch, from_pitch;
    size_t planes, to_plane_pitch, from_plane_pitch;
} gpu_copy;

/* One call of the scheme, on the state's stream, with diagnostics where the state has any. */
typedef struct gpu_launch {
    wsm5_scheme scheme;
    const coefficient_table *table;
    block_size block;

    /* The rest is filled in by wsm5_launch. */
    const wsm5_state *state;
    grid_shape grid;
    kernel_kind kind;
    bool instrumented, diagnoses;
    size_t scratch_bytes; /* of a block */
} gpu_launch;

typedef struct gpu_facts {
    char name[256];
    char architecture[ARCHITECTURE_SIZE]; /* as a tuning file names it */
    int compute_capability;               /* in CUDA */
    bool is_cpu;
    bool is_simulated; /* its users count on one launch for a domain */
} gpu_facts;

/* Ends the name of a device that is a CPU. */
#define NOT_A_GPU " (a CPU, not a GPU)"

/* Follows the name of a device that is refused for its arithmetic. */
#define LACKS_OUR_BITS " cannot give the CPU's bits"

/* The GPUs are numbered first. The others are CPUs. */
typedef struct device_tally {
    int gpus, all;
} device_tally;

enum { GPU_QUEUES = 4, NO_GPU_STARTED = -100 };
typedef struct gpu_handle gpu_handle;

/* A queue is what a state has as its `stream`. Work on it is only begun, until `wait`. */
typedef struct gpu_driver {
    /* Fails where there is no device at all. */
    wsm5_status (*count)(device_tally *count, wsm5_error *error);
    wsm5_status (*identify)(int number, gpu_facts *facts, wsm5_error *error);
    wsm5_status (*open)(int number, gpu_handle **handle, wsm5_error *error);
    void (*close)(gpu_handle *handle);
    /* Around all that follow, and then the thread is as it was. Giving up cannot fail. */
    wsm5_status (*select)(gpu_handle *handle, bool take, wsm5_error *error);

    wsm5_status (*load)(gpu_handle *handle, wsm5_scheme scheme, wsm5_precision precision,
                        block_limits *limits, wsm5_error *error);
    wsm5_status (*launch)(gpu_handle *handle, const gpu_launch *launch, wsm5_error *error);

    /* Device memory, or else page-locked. */
    wsm5_status (*allocate)(gpu_handle *handle, bool on_device, size_t bytes, memory_place *place,
                            wsm5_error *error);
    void (*release)(gpu_handle *handle, memory_place place);
    /* Tells where a caller's array is, and for device memory, on which GPU. */
    wsm5_status (*locate)(gpu_handle *handle, memory_place array, memory_kind *kind, int *number,
                          wsm5_error *error);
    /* The same for any address in the process, and without starting a GPU: the number may be
     * NO_GPU_STARTED. NULL for a kind of GPU without addresses. */
    memory_kind (*find)(const void *address, int *number);
    /* Page-locks the host's own memory, or with 0 bytes lets it go. */
    wsm5_status (*pin)(gpu_handle *handle, void *array, size_t bytes, wsm5_error *error);
    /* On the default queue, which is NULL, the host's memory need not be page-locked. */
    wsm5_status (*copy)(gpu_handle *handle, void *queue, const gpu_copy *copy, wsm5_error *error);

    /* One of the handle's own GPU_QUEUES. */
    wsm5_status (*queue)(gpu_handle *handle, int number, void **queue, wsm5_error *error);
    wsm5_status (*wait)(gpu_handle *handle, void *queue, wsm5_error *error);
    /* Without `seconds` it starts the GPU's clock, and with them it waits and reads it. Starting
     * behind a pause keeps the time that the host takes to queue the work out of the reading. */
    wsm5_status (*clock)(gpu_handle *handle, void *queue, bool pause, double *seconds,
                         wsm5_error *error);
} gpu_driver;

/* Of a row, in a state whose strides are spelled out. */
static inline memory_place place_of_row(const wsm5_state *state, field_id field, int64_t k,
                                        int64_t j)
{
    return (memory_place){state->buffer, (uintptr_t)wsm5_row_of(state, field, k, j),
                          state->memory == WSM5_DEVICE};
}

static inline memory_place place_after(memory_place place, size_t bytes)
{
    place.offset += bytes;
    return place;
}

static inline gpu_copy copy_of_bytes(memory_place to, memory_place from, size_t bytes)
{
    return (gpu_copy){to, from, bytes, .rows = 1, .planes = 1};
}
