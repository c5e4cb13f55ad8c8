#include "opencl/library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>

#define LOADER "libOpenCL.so.1"

cl_functions wsm5_cl;
static wsm5_error missing;
static bool is_forked;

static void note_fork(void)
{
    is_forked = true;
}

static void look_up_functions(void)
{
    void *loader = dlopen(LOADER, RTLD_NOW);
    if (!loader) {
        wsm5_set_message(&missing, "%s", dlerror());
        return;
    }
    pthread_atfork(NULL, NULL, note_fork);
#define LOOK_UP(name)                                                                              \
    if (!(*(void **)&wsm5_cl.name = dlsym(loader, "cl" #name)))                                    \
        wsm5_set_message(&missing, LOADER " lacks cl" #name " of OpenCL 1.2");
    FOR_EACH_CL_FUNCTION(LOOK_UP)
}

wsm5_status wsm5_cl_check_process(wsm5_error *error)
{
    if (is_forked)
        return wsm5_fail(error, WSM5_UNAVAILABLE,
                         "no OpenCL device can be used in a process that was forked after its "
                         "parent used OpenCL; start a new one, as Python's method spawn does");
    return WSM5_OK;
}

wsm5_status wsm5_cl_load(wsm5_error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    IN_DEFAULT_FLOAT_MODE(pthread_once(&once, look_up_functions));
    if (*missing.message)
        return wsm5_fail(error, WSM5_UNAVAILABLE, "no OpenCL device can be used: %s",
                         missing.message);
    return wsm5_cl_check_process(error);
}

wsm5_status wsm5_cl_status(cl_int result, const char *action, wsm5_error *error)
{
    static const struct {
        cl_int result;
        wsm5_status status;
        const char *cause;
    } known[] = {
        {CL_MEM_OBJECT_ALLOCATION_FAILURE, WSM5_OUT_OF_MEMORY, "out of memory"},
        {CL_OUT_OF_HOST_MEMORY, WSM5_OUT_OF_MEMORY, "the host is out of memory"},
        {CL_INVALID_BUFFER_SIZE, WSM5_OUT_OF_MEMORY, "that is more than one buffer may hold"},
        {CL_OUT_OF_RESOURCES, WSM5_DEVICE_ERROR, "out of resources, or a kernel has faulted"},
        {CL_DEVICE_NOT_AVAILABLE, WSM5_DEVICE_ERROR, "it is busy"},
        {CL_INVALID_WORK_GROUP_SIZE, WSM5_DEVICE_ERROR, "it does not take this block size"},
        {CL_INVALID_WORK_ITEM_SIZE, WSM5_DEVICE_ERROR, "it does not take this block size"},
        {CL_SUCCESS, WSM5_DEVICE_ERROR, "see CL/cl.h"}};
    if (result == CL_SUCCESS)
        return WSM5_OK;
    int row = 0;
    while (known[row].result != result && known[row].result != CL_SUCCESS)
        row++;
    return wsm5_fail(error, known[row].status, "the OpenCL device could not %s: error %d, %s",
                     action, result, known[row].cause);
}
