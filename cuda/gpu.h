/* The CUDA back end, as the public interface sees it. A build without CUDA has absent.c instead.
 * States have been checked, are not empty and have their strides spelled out. */
#ifndef WSM5_CUDA_GPU_H
#define WSM5_CUDA_GPU_H

#include "physics/coefficient_table.h"

typedef struct gpu_backend gpu_backend;

/* Each of these runs with the context's device current, and restores the caller's. */
typedef struct gpu_operations {
    void (*close)(gpu_backend *gpu);
    wsm5_status (*describe)(gpu_backend *gpu, wsm5_precision precision, int levels, wsm5_info *info,
                            wsm5_error *error);
    /* With `seconds`, device arrays are waited for and timed by events. */
    wsm5_status (*step)(gpu_backend *gpu, const coefficient_table *table, const wsm5_state *state,
                        double *seconds, wsm5_error *error);
    wsm5_status (*allocate)(gpu_backend *gpu, wsm5_state *state, wsm5_error *error);
    void (*release)(gpu_backend *gpu, const wsm5_state *state);
    /* Copies what a step reads to the device, or what it writes to the host. */
    wsm5_status (*copy)(gpu_backend *gpu, const wsm5_state *from, const wsm5_state *to,
                        wsm5_error *error);
} gpu_operations;

wsm5_status wsm5_gpu_open(const wsm5_config *config, gpu_backend **gpu,
                          const gpu_operations **operations, wsm5_error *error);
wsm5_status wsm5_gpu_count(int *count, wsm5_error *error);

#endif
