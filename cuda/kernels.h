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
    int64_t first_column, end_column;
    uint64_t per_ni; /* 2^64 / ni, which saves each thread a division */
    int substeps;
    int column_pitch; /* reals of shared memory from one column to the next */
} launch_domain;

enum { BLOCK_SCRATCH_BYTES = 32, DIAGNOSTIC_THREADS = 128 };

const void *wsm5_step_kernel_32(wsm5_scheme scheme);
const void *wsm5_step_kernel_64(wsm5_scheme scheme);
const void *wsm5_diagnostic_kernel_32(void);
const void *wsm5_diagnostic_kernel_64(void);

#ifdef __cplusplus
}
#endif

#endif
