/* Working on a GPU without changing which one the host's thread has, or that it has none.
 *
 * The runtime cannot do this: it reports device 0 for a thread that has none, and going back to
 * that opens a context there. The driver's stack of contexts can. */
#pragma once

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <stdbool.h>

#include "device/driver.h"

typedef struct device_access {
    CUdevice device;
    CUcontext primary; /* kept until the process ends, as the runtime keeps it */
    bool pushed;
    __typeof__(&cuCtxGetCurrent) current_context;
    __typeof__(&cuCtxGetDevice) current_device;
    __typeof__(&cuCtxPushCurrent) push;
    __typeof__(&cuCtxPopCurrent) pop;
} device_access;

/* Fails for a GPU that another process holds for itself. */
cudaError_t wsm5_cuda_claim(int number, device_access *access);

/* Leave only after entering went well. */
cudaError_t wsm5_cuda_enter(device_access *access);
void wsm5_cuda_leave(device_access *access);

/* Asks the driver only if the host has loaded it. Managed memory is MEMORY_UNKNOWN. */
memory_kind wsm5_cuda_find(const void *address, int *number);
