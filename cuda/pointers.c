/* Where a caller's arrays really are. */
#include "cuda/backend.h"

#ifdef WSM5_SIMULATOR

bool wsm5_is_page_locked(const void *pointer)
{
    (void)pointer;
    return false;
}

wsm5_status wsm5_refuse_misplaced(const gpu_backend *gpu, const wsm5_state *state,
                                  wsm5_error *error)
{
    (void)gpu, (void)state, (void)error;
    return WSM5_OK;
}

#else

bool wsm5_is_page_locked(const void *pointer)
{
    struct cudaPointerAttributes found;
    return cudaPointerGetAttributes(&found, pointer) == cudaSuccess &&
           found.type == cudaMemoryTypeHost;
}

/* One array stands for all: this catches the wrong `memory`, at little cost to every call. */
wsm5_status wsm5_refuse_misplaced(const gpu_backend *gpu, const wsm5_state *state,
                                  wsm5_error *error)
{
    struct cudaPointerAttributes found;
    CUDA_TRY(cudaPointerGetAttributes(&found, state->th), "locate the arrays");
    const bool on_a_device = found.type == cudaMemoryTypeDevice;
    if (state->memory == WSM5_HOST && on_a_device)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "th is in device memory, but the state says WSM5_HOST");
    if (state->memory == WSM5_DEVICE && found.type == cudaMemoryTypeUnregistered)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "th is in host memory, but the state says WSM5_DEVICE");
    if (on_a_device && found.device != gpu->config.device)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "th is on device %d, but the context on device %d", found.device,
                         gpu->config.device);
    return WSM5_OK;
}

#endif
