/* CUDA's runtime and driver for three GPUs, under the driver's file name. As in CUDA 12, selecting
 * a device opens its context, and so does the first work of a thread that has none. */
#include "tests/gpu/mock_cuda.h"

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters, readability-inconsistent-declaration-parameter-name) */

static mock_device devices[MOCK_DEVICES];
static mock_device *stack[8];
static struct {
    CUdeviceptr start;
    size_t bytes;
    int device;
} blocks[256];
static int block_count, top, calls_without_context;

mock_device *mock_cuda_device(int number)
{
    return &devices[number];
}

int mock_cuda_current(void)
{
    return stack[top] ? (int)(stack[top] - devices) : NO_DEVICE;
}

CUresult cuDeviceGet(CUdevice *device, int number)
{
    *device = number;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device)
{
    if (devices[device].busy)
        return (CUresult)cudaErrorDevicesUnavailable;
    devices[device].opened = true;
    *context = (CUcontext)&devices[device];
    return CUDA_SUCCESS;
}

int mock_cuda_calls_without_context(void)
{
    return calls_without_context;
}

CUresult cuCtxGetCurrent(CUcontext *context)
{
    *context = (CUcontext)stack[top];
    return CUDA_SUCCESS;
}

CUresult cuCtxGetDevice(CUdevice *device)
{
    calls_without_context += !stack[top];
    *device = mock_cuda_current();
    return stack[top] ? CUDA_SUCCESS : CUDA_ERROR_INVALID_CONTEXT;
}

CUresult cuCtxPushCurrent(CUcontext context)
{
    if (((mock_device *)context)->lost)
        return CUDA_ERROR_CONTEXT_IS_DESTROYED;
    stack[++top] = (mock_device *)context;
    return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext *context)
{
    if (top == 0)
        abort();
    *context = (CUcontext)stack[top--];
    return CUDA_SUCCESS;
}

cudaError_t cudaSetDevice(int device)
{
    if (devices[device].busy || devices[device].lost)
        return cudaErrorDevicesUnavailable;
    stack[top] = &devices[device];
    stack[top]->opened = true;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device)
{
    *device = stack[top] ? mock_cuda_current() : 0;
    return cudaSuccess;
}

static cudaError_t work(void)
{
    if (!stack[top])
        cudaSetDevice(0);
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count)
{
    *count = MOCK_DEVICES;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device)
{
    *properties = (struct cudaDeviceProp){.name = "Mock GPU",
                                          .sharedMemPerBlock = 48 << 10,
                                          .sharedMemPerMultiprocessor = 64 << 10,
                                          .multiProcessorCount = 4,
                                          .maxThreadsPerBlock = 1024,
                                          .maxThreadsPerMultiProcessor = 1024};
#if CUDART_VERSION >= 11080
    properties->clusterLaunch = 1;
#endif
    return cudaSuccess;
}

const char *cudaGetErrorString(cudaError_t error)
{
    return error == cudaErrorDevicesUnavailable ? "busy or unavailable" : "another error";
}

cudaError_t cudaGetLastError(void)
{
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **memory, size_t size)
{
    work();
    stack[top]->blocks++;
    stack[top]->allocations++;
    *memory = calloc(size, 1);
    blocks[block_count].start = (CUdeviceptr)*memory;
    blocks[block_count].bytes = size;
    blocks[block_count++].device = mock_cuda_current();
    return cudaSuccess;
}

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *questions, void **answers,
                                CUdeviceptr address)
{
    int n = 0;
    while (n < block_count && address - blocks[n].start >= blocks[n].bytes)
        n++;
    for (unsigned asked = 0; asked < count; asked++)
        *(int *)answers[asked] =
            questions[asked] == CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL
                ? (n < block_count ? blocks[n].device : -2)
            : questions[asked] == CU_POINTER_ATTRIBUTE_MEMORY_TYPE && n < block_count
                ? CU_MEMORYTYPE_DEVICE
                : 0;
    return CUDA_SUCCESS;
}

cudaError_t cudaFree(void *memory)
{
    work();
    stack[top]->blocks -= memory != NULL;
    for (int n = 0; n < block_count; n++)
        if (blocks[n].start == (CUdeviceptr)memory)
            blocks[n] = blocks[--block_count];
    free(memory);
    return cudaSuccess;
}

cudaError_t cudaMallocHost(void **memory, size_t size)
{
    return cudaMalloc(memory, size);
}

cudaError_t cudaFreeHost(void *memory)
{
    return cudaFree(memory);
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *found, const void *pointer)
{
    *found = (struct cudaPointerAttributes){.type = cudaMemoryTypeManaged};
    return work();
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *found, const void *kernel)
{
    *found = (struct cudaFuncAttributes){0};
    return work();
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared, cudaStream_t stream)
{
    work();
    stack[top]->launches++;
    stack[top]->stream = stream;
    return cudaSuccess;
}

#if CUDART_VERSION >= 11080
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel,
                                void **arguments)
{
    if (config->gridDim.x % config->attrs[0].val.clusterDim.x)
        return cudaErrorInvalidClusterSize;
    return cudaLaunchKernel(kernel, config->gridDim, config->blockDim, arguments,
                            config->dynamicSmemBytes, config->stream);
}
#endif

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind)
{
    memcpy(to, from, size);
    work();
    stack[top]->copies++;
    return cudaSuccess;
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, enum cudaMemcpyKind kind)
{
    for (size_t row = 0; row < height; row++)
        cudaMemcpy((char *)to + row * to_pitch, (const char *)from + row * from_pitch, width, kind);
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    work();
    stack[top]->waits++;
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    return cudaStreamSynchronize(NULL);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    return cudaMemcpy(to, from, size, kind);
}

#define NEEDS_ONLY_A_CONTEXT(name, ...)                                                            \
    cudaError_t name(__VA_ARGS__)                                                                  \
    {                                                                                              \
        return work();                                                                             \
    }

NEEDS_ONLY_A_CONTEXT(cudaHostRegister, void *array, size_t bytes, unsigned flags)
NEEDS_ONLY_A_CONTEXT(cudaHostUnregister, void *array)
NEEDS_ONLY_A_CONTEXT(cudaMemcpy3DAsync, const struct cudaMemcpy3DParms *box, cudaStream_t stream)
NEEDS_ONLY_A_CONTEXT(cudaMemcpy2DAsync, void *to, size_t to_pitch, const void *from,
                     size_t from_pitch, size_t width, size_t height, enum cudaMemcpyKind kind,
                     cudaStream_t stream)
NEEDS_ONLY_A_CONTEXT(cudaFuncSetAttribute, const void *kernel, enum cudaFuncAttribute which,
                     int value)
NEEDS_ONLY_A_CONTEXT(cudaStreamCreateWithFlags, cudaStream_t *stream, unsigned flags)
NEEDS_ONLY_A_CONTEXT(cudaStreamDestroy, cudaStream_t stream)
NEEDS_ONLY_A_CONTEXT(cudaLaunchHostFunc, cudaStream_t stream, cudaHostFn_t function, void *data)
NEEDS_ONLY_A_CONTEXT(cudaEventCreate, cudaEvent_t *event)
NEEDS_ONLY_A_CONTEXT(cudaEventDestroy, cudaEvent_t event)
NEEDS_ONLY_A_CONTEXT(cudaEventRecord, cudaEvent_t event, cudaStream_t stream)
NEEDS_ONLY_A_CONTEXT(cudaEventElapsedTime, float *time, cudaEvent_t start, cudaEvent_t end)

/* What nvcc's own code calls, to make the kernels known. */
#define DOES_NOTHING(name)                                                                         \
    void *__cuda##name(void)                                                                       \
    {                                                                                              \
        return NULL;                                                                               \
    }

DOES_NOTHING(RegisterFatBinary)
DOES_NOTHING(RegisterFatBinaryEnd)
DOES_NOTHING(RegisterFunction)
DOES_NOTHING(UnregisterFatBinary)
DOES_NOTHING(PopCallConfiguration)
DOES_NOTHING(GetKernel)
DOES_NOTHING(LaunchKernel)

/* NOLINTEND(misc-unused-parameters, readability-inconsistent-declaration-parameter-name) */
