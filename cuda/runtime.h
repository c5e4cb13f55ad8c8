/* What the parts of the CUDA driver share. */
#pragma once

#include "base/error.h"
#include "cuda/current_device.h"
#include "device/driver.h"

struct gpu_handle {
    struct cudaDeviceProp device;
    device_access access;
    cudaStream_t queues[GPU_QUEUES];
    cudaEvent_t started, finished;
};

wsm5_status wsm5_cuda_status(cudaError_t result, const char *action, wsm5_error *error);
#define CUDA_TRY(call, action) WSM5_TRY(wsm5_cuda_status(call, action, error))

wsm5_status wsm5_cuda_load(gpu_handle *handle, wsm5_scheme scheme, wsm5_precision precision,
                           block_limits *limits, wsm5_error *error);
wsm5_status wsm5_cuda_launch(gpu_handle *handle, const gpu_launch *launch, wsm5_error *error);
