/* OpenCL behind the primitives of device/driver.h. */
#include <stdlib.h>

#include "opencl/parts.h"

static wsm5_status identify(int number, gpu_facts *facts, wsm5_error *error)
{
    (void)error;
    *facts = wsm5_cl_device(number)->facts;
    return WSM5_OK;
}

static cl_int make_queue(const opencl_device *device, cl_command_queue *queue)
{
    cl_int result = CL_SUCCESS;
    if (!*queue)
        *queue = wsm5_cl.CreateCommandQueue(device->context, device->id, CL_QUEUE_PROFILING_ENABLE,
                                            &result);
    return result;
}

static cl_int start_device(opencl_device *device)
{
    cl_int result = CL_SUCCESS;
    pthread_mutex_lock(&device->lock);
    if (!device->context)
        device->context = wsm5_cl.CreateContext(NULL, 1, &device->id, NULL, NULL, &result);
    if (result == CL_SUCCESS)
        result = make_queue(device, &device->default_queue);
    pthread_mutex_unlock(&device->lock);
    return result;
}

static wsm5_status open_device(int number, gpu_handle **handle, wsm5_error *error)
{
    opencl_device *device = wsm5_cl_device(number);
    cl_int result;
    IN_DEFAULT_FLOAT_MODE(result = start_device(device));
    CL_TRY(result, "be opened");
    WSM5_NEEDS(*handle = calloc(1, sizeof **handle));
    (*handle)->device = device;
    return WSM5_OK;
}

static void close_device(gpu_handle *handle)
{
    if (wsm5_cl_check_process(NULL) != WSM5_OK)
        return; /* it is the parent's */
    wsm5_cl.Finish(
        handle->device->default_queue); /* a driver may crash if the program ends first */
    for (int n = 0; n < GPU_QUEUES; n++)
        if (handle->queues[n])
            wsm5_cl.ReleaseCommandQueue(handle->queues[n]);
    wsm5_cl_release_kernels(handle);
    free(handle);
}

/* A thread has no current device in OpenCL. */
static wsm5_status select_device(gpu_handle *handle, bool take, wsm5_error *error)
{
    (void)handle;
    return take ? wsm5_cl_check_process(error) : WSM5_OK;
}

/* OpenCL has no call for it, so the host's arrays are always staged. */
static wsm5_status pin(gpu_handle *handle, void *array, size_t bytes, wsm5_error *error)
{
    (void)handle, (void)array, (void)bytes, (void)error;
    return WSM5_OK;
}

static wsm5_status own_queue(gpu_handle *handle, int number, void **queue, wsm5_error *error)
{
    CL_TRY(make_queue(handle->device, &handle->queues[number]), "create a queue");
    *queue = handle->queues[number];
    return WSM5_OK;
}

static wsm5_status wait_for(gpu_handle *handle, void *queue, wsm5_error *error)
{
    return wsm5_cl_status(wsm5_cl.Finish(queue_of(handle, queue)), "finish its work", error);
}

const gpu_driver wsm5_opencl_driver = {.count = wsm5_cl_count,
                                       .identify = identify,
                                       .open = open_device,
                                       .close = close_device,
                                       .select = select_device,
                                       .load = wsm5_cl_load_kernels,
                                       .launch = wsm5_cl_launch,
                                       .allocate = wsm5_cl_allocate,
                                       .release = wsm5_cl_release,
                                       .locate = wsm5_cl_locate,
                                       .pin = pin,
                                       .copy = wsm5_cl_copy,
                                       .queue = own_queue,
                                       .wait = wait_for,
                                       .clock = wsm5_cl_clock};
