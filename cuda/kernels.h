/* The kernels of one precision, for cudaLaunchKernel. Each takes a launch_domain and the
 * coefficients. */
#ifndef WSM5_CUDA_KERNELS_H
#define WSM5_CUDA_KERNELS_H

#include "wsm5.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Columns are numbered along i, then j, so a block is full however narrow the tile is. */
typedef struct launch_domain {
    wsm5_state state;
    unsigned columns;              /* at most 2^30 */
    unsigned per_ni, per_ni_shift; /* 2^(31 + shift) / ni, which saves each thread a division */
    int substeps;
    int column_pitch; /* reals of shared memory from one column to the next */
} launch_domain;

enum { BLOCK_SCRATCH_BYTES = 32, DIAGNOSTIC_THREADS = 128 };

/* Each promises more than the one before, and saves a few per cent by it. */
typedef enum kernel_variant {
    KERNEL_GENERAL,
    KERNEL_NEAR, /* every offset in the state fits in 32 bits */
    KERNEL_ONE_SUBSTEP,
    KERNEL_VARIANTS
} kernel_variant;

const void *wsm5_step_kernel_32(wsm5_scheme scheme, kernel_variant variant);
const void *wsm5_step_kernel_64(wsm5_scheme scheme, kernel_variant variant);
const void *wsm5_diagnostic_kernel_32(void);
const void *wsm5_diagnostic_kernel_64(void);

#ifdef __cplusplus
}
#endif

#endif
