#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for dl_iterate_phdr */
#include "cuda/current_device.h"

#ifdef WSM5_SIMULATOR /* which has no driver, and only our own programs as hosts */

cudaError_t wsm5_cuda_claim(int number, device_access *access)
{
    *access = (device_access){.device = number};
    return wsm5_cuda_enter(access);
}

cudaError_t wsm5_cuda_enter(device_access *access)
{
    return cudaSetDevice(access->device);
}

void wsm5_cuda_leave(device_access *access)
{
    (void)access;
}

memory_kind wsm5_cuda_find(const void *address, int *number)
{
    (void)address, *number = 0;
    return MEMORY_UNKNOWN;
}

#else

#include <dlfcn.h>
#include <link.h>
#include <string.h>

#define LOOK_UP(function, name) (*(void **)&(function) = dlsym(driver, name))

/* The driver numbers its errors as the runtime does. */
cudaError_t wsm5_cuda_claim(int number, device_access *access)
{
    /* Not linked, so that the library loads where there is none. */
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    __typeof__(&cuDeviceGet) device_of;
    __typeof__(&cuDevicePrimaryCtxRetain) retain;
    if (!driver || !LOOK_UP(device_of, "cuDeviceGet") ||
        !LOOK_UP(retain, "cuDevicePrimaryCtxRetain") ||
        !LOOK_UP(access->current_context, "cuCtxGetCurrent") ||
        !LOOK_UP(access->current_device, "cuCtxGetDevice") ||
        !LOOK_UP(access->push, "cuCtxPushCurrent_v2") ||
        !LOOK_UP(access->pop, "cuCtxPopCurrent_v2"))
        return cudaErrorInsufficientDriver;
    const CUresult found = device_of(&access->device, number);
    return (cudaError_t)(found == CUDA_SUCCESS ? retain(&access->primary, access->device) : found);
}

/* A thread that is on our GPU already stays in its context, which its arrays and streams are in. */
cudaError_t wsm5_cuda_enter(device_access *access)
{
    CUcontext hosts = NULL;
    CUdevice current;
    /* Asking for the device without a context is an error, which compute-sanitizer would report. */
    const bool has_context = access->current_context(&hosts) == CUDA_SUCCESS && hosts;
    access->pushed = !has_context || access->current_device(&current) != CUDA_SUCCESS ||
                     current != access->device;
    return access->pushed ? (cudaError_t)access->push(access->primary) : cudaSuccess;
}

void wsm5_cuda_leave(device_access *access)
{
    CUcontext ours;
    if (access->pushed)
        access->pop(&ours);
}

static int is_the_driver(struct dl_phdr_info *library, size_t size, void *unused)
{
    (void)size, (void)unused;
    return strstr(library->dlpi_name, "/libcuda.so") != NULL;
}

memory_kind wsm5_cuda_find(const void *address, int *number)
{
    /* Looking for it by name would search the file system in every call. */
    void *driver = dl_iterate_phdr(is_the_driver, NULL) ? dlopen("libcuda.so.1", RTLD_NOW) : NULL;
    __typeof__(&cuPointerGetAttributes) ask;
    CUpointer_attribute questions[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                       CU_POINTER_ATTRIBUTE_IS_MANAGED,
                                       CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
    unsigned type = 0, is_managed = 0;
    void *answers[] = {&type, &is_managed, number};
    const bool is_known = driver && LOOK_UP(ask, "cuPointerGetAttributes") &&
                          ask(3, questions, answers, (CUdeviceptr)address) == CUDA_SUCCESS;
    if (driver)
        dlclose(driver);
    else
        *number = NO_GPU_STARTED;
    return !is_known                      ? MEMORY_ORDINARY
           : is_managed                   ? MEMORY_UNKNOWN
           : type == CU_MEMORYTYPE_DEVICE ? MEMORY_DEVICE
                                          : MEMORY_ORDINARY;
}

#endif
