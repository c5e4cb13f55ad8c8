/* What both CUDA kernels share. */
#pragma once

#include "derivatives/job.h"

/* GPGPU-Sim merges kernels of one name, and a profiler could not tell them apart. */
#define JOINED(name, end) name##end
#define NAMED_AFTER(name) JOINED(name, _kernel)
#define derive_kernel NAMED_AFTER(WSM5_KERNEL)

#define aim_ahead(job, column, ahead) ((void)0)
#define look_ahead(ahead, k) ((void)0)

static inline int limit_of_gpu(cudaDeviceAttr which)
{
    int device = 0, limit = 0;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&limit, which, device);
    return limit;
}

static const char *launch_failure(void)
{
    const cudaError_t status = cudaGetLastError();
    return status ? cudaGetErrorString(status) : NULL;
}
