/* The CUDA back end of a build that has none. */
#include "base/error.h"
#include "cuda/gpu.h"

wsm5_status wsm5_gpu_count(int *count, wsm5_error *error)
{
    *count = 0;
    return wsm5_fail(error, WSM5_UNAVAILABLE, "this build has no CUDA back end");
}

wsm5_status wsm5_gpu_open(const wsm5_config *config, gpu_backend **gpu,
                          const gpu_operations **operations, wsm5_error *error)
{
    (void)config;
    *gpu = NULL;
    *operations = NULL;
    int count;
    return wsm5_gpu_count(&count, error);
}
