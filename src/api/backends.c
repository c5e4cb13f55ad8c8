/* Built with WSM5_HAVE_... for each kind of GPU that the library is linked with. */
#include "api/backends.h"

#include "base/error.h"
#include "base/names.h"
#include "device/gpu.h"

#ifdef WSM5_HAVE_CUDA
extern const gpu_driver wsm5_cuda_driver;
#define CUDA_DRIVER &wsm5_cuda_driver
#else
#define CUDA_DRIVER NULL
#endif

#ifdef WSM5_HAVE_OPENCL
extern const gpu_driver wsm5_opencl_driver;
#define OPENCL_DRIVER &wsm5_opencl_driver
#else
#define OPENCL_DRIVER NULL
#endif

static const struct {
    const char *name;
    const char *gpu_title; /* NULL on the CPU */
    const gpu_driver *driver;
} backends[] = {
    [WSM5_BACKEND_CPU] = {.name = "cpu"},
    [WSM5_BACKEND_SCALAR] = {.name = "scalar"},
    [WSM5_BACKEND_AVX2] = {.name = "avx2"},
    [WSM5_BACKEND_AVX512] = {.name = "avx512"},
    [WSM5_BACKEND_NEON] = {.name = "neon"},
    [WSM5_BACKEND_CUDA] = {"cuda", "CUDA", CUDA_DRIVER},
    [WSM5_BACKEND_OPENCL] = {"opencl", "OpenCL", OPENCL_DRIVER},
};
enum { BACKEND_COUNT = sizeof backends / sizeof *backends };

bool wsm5_is_gpu(wsm5_backend backend)
{
    return backends[backend].gpu_title;
}

wsm5_status wsm5_driver_of(wsm5_backend backend, const gpu_driver **driver, wsm5_error *error)
{
    *driver = backends[backend].driver;
    if (wsm5_is_gpu(backend) && !*driver)
        return wsm5_fail(error, WSM5_UNAVAILABLE, "this build has no %s back end",
                         backends[backend].gpu_title);
    return WSM5_OK;
}

wsm5_status wsm5_count_devices(wsm5_backend backend, device_tally *count, wsm5_error *error)
{
    const gpu_driver *driver;
    wsm5_status status = wsm5_driver_of(backend, &driver, error);
    if (status == WSM5_OK && driver)
        status = driver->count(count, error);
    if (status != WSM5_OK || !driver)
        *count = (device_tally){0, 0};
    return status;
}

wsm5_status wsm5_count_for_ranks(wsm5_backend backend, int *count, wsm5_error *error)
{
    device_tally found;
    const wsm5_status status = wsm5_count_devices(backend, &found, error);
    *count = found.gpus ? found.gpus : found.all;
    return status;
}

wsm5_status wsm5_identify_device(wsm5_backend backend, int device, gpu_facts *facts,
                                 wsm5_error *error)
{
    const gpu_driver *driver;
    WSM5_TRY(wsm5_driver_of(backend, &driver, error));
    return wsm5_gpu_identify(driver, device, facts, error);
}

wsm5_status wsm5_default_gpu(bool device_is_named, wsm5_backend *chosen, wsm5_error *error)
{
    wsm5_backend first = WSM5_BACKEND_CUDA;
    device_tally count;
    for (int n = BACKEND_COUNT - 1; n >= 0; n--)
        first = backends[n].driver ? (wsm5_backend)n : first;
    /* One that is there and fails is chosen too, so that its failure is seen. */
    for (*chosen = first; (int)*chosen < BACKEND_COUNT; ++*chosen) {
        const wsm5_status status = wsm5_count_devices(*chosen, &count, NULL);
        if (count.gpus || (status != WSM5_OK && status != WSM5_UNAVAILABLE))
            return WSM5_OK;
    }
    *chosen = first;
    WSM5_TRY(wsm5_count_devices(first, &count, error));
    if (device_is_named)
        return WSM5_OK;
    return wsm5_fail(error, WSM5_UNAVAILABLE,
                     "no GPU can be used: %s shows only a CPU, which --backend %s would take",
                     backends[first].gpu_title, backends[first].name);
}

const char *wsm5_backend_choice(int backend)
{
    return (unsigned)backend < BACKEND_COUNT ? backends[backend].name : NULL;
}

static const char *choice_if(bool offered, int backend)
{
    return offered || backend >= BACKEND_COUNT ? wsm5_backend_choice(backend) : "";
}

const char *wsm5_gpu_title(int backend)
{
    return backend >= BACKEND_COUNT ? NULL
           : wsm5_is_gpu(backend)   ? backends[backend].gpu_title
                                    : "";
}

const char *wsm5_gpu_choice(int backend)
{
    return choice_if(backend < BACKEND_COUNT && wsm5_is_gpu(backend), backend);
}

static bool is_instruction_set(int backend)
{
    return backend != WSM5_BACKEND_CPU && backend < BACKEND_COUNT && !wsm5_is_gpu(backend);
}

const char *wsm5_machine_choice(int backend)
{
    return choice_if(!is_instruction_set(backend), backend);
}

const char *wsm5_isa_choice(int backend)
{
    return choice_if(is_instruction_set(backend), backend);
}

const char *wsm5_backend_name(wsm5_backend backend)
{
    return (unsigned)backend < BACKEND_COUNT ? backends[backend].name : "unknown";
}

wsm5_status wsm5_backend_from_name(const char *name, wsm5_backend *backend, wsm5_error *error)
{
    return wsm5_find_name("back end", wsm5_backend_choice, name, (int *)backend, error);
}
