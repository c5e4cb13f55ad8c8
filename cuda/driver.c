/* CUDA behind the primitives of device/driver.h. */
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "cuda/runtime.h"

wsm5_status wsm5_cuda_status(cudaError_t result, const char *action, wsm5_error *error)
{
    if (result == cudaSuccess)
        return WSM5_OK;
    (void)cudaGetLastError(); /* so that the host's next check does not find our failure */
    const bool unsupported =
        result == cudaErrorNoKernelImageForDevice || result == cudaErrorInvalidDeviceFunction;
    const wsm5_status status = result == cudaErrorMemoryAllocation ? WSM5_OUT_OF_MEMORY
                               : unsupported                       ? WSM5_UNAVAILABLE
                                                                   : WSM5_DEVICE_ERROR;
    return wsm5_fail(error, status, "the GPU could not %s: %s", action, cudaGetErrorString(result));
}

enum { STUB_LIBRARY = 34 }; /* cudaErrorStubLibrary, which CUDA 11.0 does not name */

static wsm5_status count_devices(device_tally *count, wsm5_error *error)
{
    const cudaError_t result = cudaGetDeviceCount(&count->gpus);
    count->all = count->gpus;
    if (result == cudaSuccess && count->gpus > 0)
        return WSM5_OK;
    (void)cudaGetLastError();
    if (result == cudaErrorInsufficientDriver)
        return wsm5_fail(
            error, WSM5_UNAVAILABLE,
            "no GPU can be used: the NVIDIA driver is missing, or older than CUDA %d needs",
            CUDART_VERSION / 1000);
    if (result == cudaSuccess || result == cudaErrorNoDevice || (int)result == STUB_LIBRARY)
        return wsm5_fail(error, WSM5_UNAVAILABLE, "no GPU can be used: this machine shows none");
    return wsm5_cuda_status(result, "start", error);
}

static wsm5_status identify(int number, gpu_facts *facts, wsm5_error *error)
{
    struct cudaDeviceProp device;
    CUDA_TRY(cudaGetDeviceProperties(&device, number), "describe itself");
    *facts = (gpu_facts){.compute_capability = device.major * 10 + device.minor};
    snprintf(facts->name, sizeof facts->name, "%s", device.name);
    snprintf(facts->architecture, sizeof facts->architecture, "sm_%d", facts->compute_capability);
#ifdef WSM5_SIMULATOR
    facts->is_simulated = true;
#endif
    return WSM5_OK;
}

static wsm5_status open_device(int number, gpu_handle **handle, wsm5_error *error)
{
    gpu_handle opened = {0};
    char action[64];
    snprintf(action, sizeof action, "be selected as device %d", number);
    CUDA_TRY(cudaGetDeviceProperties(&opened.device, number), "describe itself");
    CUDA_TRY(wsm5_cuda_claim(number, &opened.access), action);
    WSM5_NEEDS(*handle = malloc(sizeof opened));
    **handle = opened;
    return WSM5_OK;
}

static void close_device(gpu_handle *handle)
{
    if (wsm5_cuda_enter(&handle->access) == cudaSuccess) {
        for (int n = 0; n < GPU_QUEUES; n++)
            if (handle->queues[n])
                cudaStreamDestroy(handle->queues[n]);
        if (handle->started)
            cudaEventDestroy(handle->started);
        if (handle->finished)
            cudaEventDestroy(handle->finished);
        wsm5_cuda_leave(&handle->access);
    }
    free(handle);
}

static wsm5_status select_device(gpu_handle *handle, bool take, wsm5_error *error)
{
    if (take)
        return wsm5_cuda_status(wsm5_cuda_enter(&handle->access), "be selected", error);
    wsm5_cuda_leave(&handle->access);
    return WSM5_OK;
}

static wsm5_status allocate(gpu_handle *handle, bool on_device, size_t bytes, memory_place *place,
                            wsm5_error *error)
{
    (void)handle;
    void *memory = NULL;
    char action[64];
    snprintf(action, sizeof action, "%s %.1f MB", on_device ? "allocate" : "page-lock",
             (double)bytes / 1e6);
    CUDA_TRY(on_device ? cudaMalloc(&memory, bytes) : cudaMallocHost(&memory, bytes), action);
    *place = (memory_place){.offset = (uintptr_t)memory, .on_device = on_device};
    return WSM5_OK;
}

static void release(gpu_handle *handle, memory_place place)
{
    (void)handle;
    (place.on_device ? cudaFree : cudaFreeHost)((void *)place.offset);
}

static wsm5_status locate(gpu_handle *handle, memory_place array, memory_kind *kind, int *number,
                          wsm5_error *error)
{
    (void)handle, (void)array, (void)error;
    struct cudaPointerAttributes found = {.type = cudaMemoryTypeManaged};
#ifndef WSM5_SIMULATOR /* which cannot tell */
    CUDA_TRY(cudaPointerGetAttributes(&found, (void *)array.offset), "locate the arrays");
#endif
    *kind = found.type == cudaMemoryTypeUnregistered ? MEMORY_ORDINARY
            : found.type == cudaMemoryTypeHost       ? MEMORY_PAGE_LOCKED
            : found.type == cudaMemoryTypeDevice     ? MEMORY_DEVICE
                                                     : MEMORY_UNKNOWN;
    *number = found.device;
    return WSM5_OK;
}

static wsm5_status pin(gpu_handle *handle, void *array, size_t bytes, wsm5_error *error)
{
    (void)handle, (void)array, (void)bytes, (void)error;
#ifndef WSM5_SIMULATOR /* whose copies take no time */
    const cudaError_t result = bytes ? cudaHostRegister(array, bytes, cudaHostRegisterPortable)
                                     : cudaHostUnregister(array);
    const wsm5_status status =
        wsm5_cuda_status(result, bytes ? "pin the array" : "unpin the array", error);
    if (result == cudaErrorHostMemoryAlreadyRegistered)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "the array is pinned already, or part of it");
    if (!bytes && (result == cudaErrorHostMemoryNotRegistered || result == cudaErrorInvalidValue))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "no array that starts there is pinned");
    WSM5_TRY(status);
#endif
    return WSM5_OK;
}

static cudaError_t copy_plane(const gpu_copy *copy, size_t plane, enum cudaMemcpyKind kind,
                              void *queue)
{
    void *to = (void *)(copy->to.offset + plane * copy->to_plane_pitch);
    void *from = (void *)(copy->from.offset + plane * copy->from_plane_pitch);
    if (copy->rows == 1)
        return queue ? cudaMemcpyAsync(to, from, copy->row_bytes, kind, queue)
                     : cudaMemcpy(to, from, copy->row_bytes, kind);
#ifndef WSM5_SIMULATOR
    if (queue)
        return cudaMemcpy2DAsync(to, copy->to_pitch, from, copy->from_pitch, copy->row_bytes,
                                 copy->rows, kind, queue);
#endif
    return cudaMemcpy2D(to, copy->to_pitch, from, copy->from_pitch, copy->row_bytes, copy->rows,
                        kind);
}

static cudaError_t copy_planes(const gpu_copy *copy, enum cudaMemcpyKind kind, void *queue)
{
#ifndef WSM5_SIMULATOR
    if (queue && copy->planes > 1 && copy->to_plane_pitch % copy->to_pitch == 0 &&
        copy->from_plane_pitch % copy->from_pitch == 0) {
        const struct cudaMemcpy3DParms box = {
            .srcPtr = {(void *)copy->from.offset, copy->from_pitch, copy->row_bytes,
                       copy->from_plane_pitch / copy->from_pitch},
            .dstPtr = {(void *)copy->to.offset, copy->to_pitch, copy->row_bytes,
                       copy->to_plane_pitch / copy->to_pitch},
            .extent = {copy->row_bytes, copy->rows, copy->planes},
            .kind = kind};
        return cudaMemcpy3DAsync(&box, queue);
    }
#endif
    cudaError_t result = cudaSuccess;
    for (size_t plane = 0; result == cudaSuccess && plane < copy->planes; plane++)
        result = copy_plane(copy, plane, kind, queue);
    return result;
}

static wsm5_status copy_rows(gpu_handle *handle, void *queue, const gpu_copy *copy,
                             wsm5_error *error)
{
    (void)handle;
    const enum cudaMemcpyKind kind = !copy->to.on_device    ? cudaMemcpyDeviceToHost
                                     : copy->from.on_device ? cudaMemcpyDeviceToDevice
                                                            : cudaMemcpyHostToDevice;
    return wsm5_cuda_status(copy_planes(copy, kind, queue), "copy an array", error);
}

static wsm5_status own_queue(gpu_handle *handle, int number, void **queue, wsm5_error *error)
{
    if (!handle->queues[number])
        CUDA_TRY(cudaStreamCreateWithFlags(&handle->queues[number], cudaStreamNonBlocking),
                 "create a stream");
    *queue = handle->queues[number];
    return WSM5_OK;
}

static wsm5_status wait_for(gpu_handle *handle, void *queue, wsm5_error *error)
{
    (void)handle;
    return wsm5_cuda_status(cudaStreamSynchronize(queue), "finish its work", error);
}

#ifndef WSM5_SIMULATOR
/* Long enough for the host to queue a batch of launches. */
static void hold_queue(void *unused)
{
    (void)unused;
    for (const double until = seconds_now() + 300e-6; seconds_now() < until;)
        continue;
}
#endif

static wsm5_status use_clock(gpu_handle *handle, void *queue, bool pause, double *seconds,
                             wsm5_error *error)
{
    if (!handle->started)
        CUDA_TRY(cudaEventCreate(&handle->started), "create an event");
    if (!handle->finished)
        CUDA_TRY(cudaEventCreate(&handle->finished), "create an event");
    (void)pause;
#ifndef WSM5_SIMULATOR
    if (pause)
        CUDA_TRY(cudaLaunchHostFunc(queue, hold_queue, NULL), "pause");
#endif
    CUDA_TRY(cudaEventRecord(seconds ? handle->finished : handle->started, queue), "use its clock");
    if (!seconds)
        return WSM5_OK;
    float milliseconds = 0;
    CUDA_TRY(cudaEventSynchronize(handle->finished), "finish the step");
    CUDA_TRY(cudaEventElapsedTime(&milliseconds, handle->started, handle->finished),
             "read its clock");
    *seconds = milliseconds * 1e-3;
    return WSM5_OK;
}

const gpu_driver wsm5_cuda_driver = {.count = count_devices,
                                     .identify = identify,
                                     .open = open_device,
                                     .close = close_device,
                                     .select = select_device,
                                     .load = wsm5_cuda_load,
                                     .launch = wsm5_cuda_launch,
                                     .allocate = allocate,
                                     .release = release,
                                     .locate = locate,
                                     .find = wsm5_cuda_find,
                                     .pin = pin,
                                     .copy = copy_rows,
                                     .queue = own_queue,
                                     .wait = wait_for,
                                     .clock = use_clock};
