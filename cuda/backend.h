/* What the parts of the CUDA back end share. They expect the context's device to be current. */
#ifndef WSM5_CUDA_BACKEND_H
#define WSM5_CUDA_BACKEND_H

#include <cuda_runtime_api.h>
#include <stdbool.h>

#include "base/error.h"
#include "cuda/block_choice.h"
#include "cuda/gpu.h"

/* The launch for the kind of state last stepped. */
typedef struct launch_plan {
    int levels; /* 0 before the first */
    wsm5_precision precision;
    block_choice wanted;
} launch_plan;

/* A slab of a host state on its way through the GPU. */
typedef struct slab_slot {
    cudaStream_t stream;
    char *on_device;
    char *staging; /* page-locked */
    size_t bytes;  /* of each */
} slab_slot;

enum { SLAB_SLOTS = 4, KEPT_PLANS = 4 };

struct gpu_backend {
    wsm5_config config;
    struct cudaDeviceProp device;
    launch_plan plans[KEPT_PLANS];
    int oldest_plan;
    cudaEvent_t started, finished;
    slab_slot slots[SLAB_SLOTS];
    int slab_halvings; /* since the GPU was short of memory */
};

wsm5_status wsm5_cuda_status(cudaError_t result, const char *action, wsm5_error *error);
#define CUDA_TRY(call, action) WSM5_TRY(wsm5_cuda_status(call, action, error))

/* launch.c. The second works on the state's stream, and does not wait. */
wsm5_status wsm5_block_for(gpu_backend *gpu, wsm5_precision precision, int levels,
                           bool has_substeps, block_choice *block, wsm5_error *error);
wsm5_status wsm5_launch(gpu_backend *gpu, const coefficient_table *table, const wsm5_state *state,
                        wsm5_error *error);

/* device_state.c. Laying out places a state's arrays densely from `base`: those that a step only
 * reads, then those that it updates, then those that it only writes. */
typedef struct dense_layout {
    size_t read_end, written_start, size;
} dense_layout;

dense_layout wsm5_lay_out(wsm5_state *state, char *base);
bool wsm5_is_dense(const wsm5_state *state);
wsm5_status wsm5_allocate_state(wsm5_state *state, wsm5_error *error);
void wsm5_release_state(const wsm5_state *state);
wsm5_status wsm5_copy_state(const wsm5_state *from, const wsm5_state *to, wsm5_error *error);

/* host_arrays.c */
wsm5_status wsm5_step_host_arrays(gpu_backend *gpu, const coefficient_table *table,
                                  const wsm5_state *state, wsm5_error *error);
void wsm5_release_slots(gpu_backend *gpu);

/* pointers.c. A simulator cannot tell where a pointer leads, so there all of these say no. */
bool wsm5_is_page_locked(const void *pointer);
wsm5_status wsm5_refuse_misplaced(const gpu_backend *gpu, const wsm5_state *state,
                                  wsm5_error *error);

#endif
