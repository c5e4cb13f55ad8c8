/* What the parts of the GPU back end share. They expect the GPU to be selected. */
#pragma once

#include "base/error.h"
#include "device/gpu.h"

/* The launch for one kind of state. */
typedef struct launch_plan {
    column_kind kind; /* of one sub-step; with 0 levels before the first */
    block_limits limits;
    block_choice wanted[CALL_KINDS];

    /* Of the latest call. */
    call_kind call;
    block_size used;
    bool spills;
} launch_plan;

/* A slab of a host state on its way through the GPU. */
typedef struct slab_slot {
    void *queue;
    memory_place on_device, staging; /* the second is page-locked */
    size_t bytes;                    /* of each */
} slab_slot;

enum { SLAB_SLOTS = GPU_QUEUES, KEPT_PLANS = 4 };

struct gpu_backend {
    wsm5_config config;
    const gpu_driver *driver;
    gpu_handle *handle;
    gpu_facts facts;
    launch_plan plans[KEPT_PLANS];
    int oldest_plan;
    slab_slot slots[SLAB_SLOTS];
    int slab_halvings;                   /* since the GPU was short of memory */
    memory_place workspace;              /* of derivatives */
    size_t workspace_bytes, stack_bytes; /* the driver keeps the largest stacks that they needed */
};

#define DRIVE(gpu, primitive, ...) (gpu)->driver->primitive((gpu)->handle, __VA_ARGS__)

/* One array stands for all: this catches the wrong `memory`, at little cost to every call. */
wsm5_status wsm5_refuse_misplaced(gpu_backend *gpu, const wsm5_state *state, wsm5_error *error);

/* launch_plan.c. The first use of a plan also loads its kernels. */
wsm5_status wsm5_plan_launch(gpu_backend *gpu, const coefficient_table *table,
                             const wsm5_state *state, gpu_launch *launch, wsm5_error *error);
wsm5_status wsm5_describe_launch(gpu_backend *gpu, wsm5_precision precision, int levels,
                                 wsm5_info *info, wsm5_error *error);

/* launch.c. The state may be a part of the one that was planned for. */
wsm5_status wsm5_launch(gpu_backend *gpu, const gpu_launch *planned, const wsm5_state *state,
                        wsm5_error *error);

/* states.c. Laying out places a state's arrays densely from `base`: those that a step only
 * reads, then those that it updates, then those that it only writes. */
typedef struct dense_layout {
    size_t read_end, written_start, size;
} dense_layout;

/* Aligned arrays suit the GPU best. Tight ones copy as one piece, with no unset bytes between. */
typedef enum packing { PACK_ALIGNED, PACK_TIGHT } packing;

/* A zeroed base only measures. */
dense_layout wsm5_lay_out(wsm5_state *state, memory_place base, packing gaps);
bool wsm5_is_dense(const wsm5_state *state);
/* Whether one copy can take all rows of an array. */
bool wsm5_has_pitches(const wsm5_state *state);
wsm5_status wsm5_allocate_state(gpu_backend *gpu, wsm5_state *state, wsm5_error *error);
void wsm5_release_state(gpu_backend *gpu, const wsm5_state *state);
wsm5_status wsm5_queue_copies(gpu_backend *gpu, void *queue, const wsm5_state *from,
                              const wsm5_state *to, int roles, wsm5_error *error);

/* slabs.c */
wsm5_status wsm5_step_host_arrays(gpu_backend *gpu, const coefficient_table *table,
                                  const wsm5_state *state, wsm5_error *error);
void wsm5_release_slots(gpu_backend *gpu);
