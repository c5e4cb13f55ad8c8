/* OpenCL makes flushing denormals a hint, and double and exact division optional. So a device must
 * show, once for each precision, that it computes as the CPU does. */
#include <stdlib.h>

#include "opencl/parts.h"
#include "opencl/probe_rows.h"

extern const char wsm5_opencl_source_probe[];
void wsm5_trials_32(void *trials), wsm5_trials_64(void *trials);

static const char *admitted_lack(const opencl_device *device, wsm5_precision precision)
{
    if (precision == WSM5_SINGLE)
        return NULL;
    if (!wsm5_cl_has_extension(device, "cl_khr_fp64"))
        return "it has no double precision";
    if (!wsm5_cl_has_extension(device, "cl_khr_int64_extended_atomics"))
        return "it lacks cl_khr_int64_extended_atomics";
    return NULL;
}

static cl_int run_trials(const opencl_device *device, cl_kernel kernel, void *trials, size_t bytes)
{
    cl_int result;
    const size_t count = TRIALS;
    cl_mem buffer =
        wsm5_cl.CreateBuffer(device->context, CL_MEM_COPY_HOST_PTR, bytes, trials, &result);
    if (result != CL_SUCCESS)
        return result;
    result = wsm5_cl.SetKernelArg(kernel, 0, sizeof(cl_mem), &buffer);
    if (result == CL_SUCCESS)
        result = wsm5_cl.EnqueueNDRangeKernel(device->default_queue, kernel, 1, NULL, &count, NULL,
                                              0, NULL, NULL);
    if (result == CL_SUCCESS)
        result = wsm5_cl.EnqueueReadBuffer(device->default_queue, buffer, CL_TRUE, 0, bytes, trials,
                                           0, NULL, NULL);
    wsm5_cl.ReleaseMemObject(buffer);
    return result;
}

#define DENORMAL_FAULT "it treats denormals otherwise "
#define AS_FAULT(id, value, fault) fault,

static const char *first_fault(const char *known, const char *found, size_t size)
{
    static const char *const faults[] = {FOR_EACH_PROBE(AS_FAULT)};
    for (size_t probe = 0; probe < PROBES; probe++)
        for (size_t trial = 0; trial < TRIALS; trial++) {
            const size_t at = (trial * TRIAL_REALS + PROBE_INPUTS + probe) * size;
            if (memcmp(known + at, found + at, size) != 0)
                return faults[probe];
        }
    return NULL;
}

static wsm5_status find_fault(const opencl_device *device, cl_kernel kernel,
                              wsm5_precision precision, const char **fault, wsm5_error *error)
{
    const size_t size = real_size(precision), trial = TRIAL_REALS * size, bytes = TRIALS * trial;
    char *known = calloc(2, bytes);
    WSM5_NEEDS(known);
    char *found = known + bytes;
    const float_mode before = wsm5_enter_float_mode(precision);
    (precision == WSM5_SINGLE ? wsm5_trials_32 : wsm5_trials_64)(known);
    wsm5_leave_float_mode(before);
    for (size_t at = 0; at < bytes; at += trial)
        memcpy(found + at, known + at, PROBE_INPUTS * size);
    const cl_int result = run_trials(device, kernel, found, bytes);
    *fault = first_fault(known, found, size);
    free(known);
    return wsm5_cl_status(result, "run a trial of its arithmetic", error);
}

wsm5_status wsm5_cl_check_bits(opencl_device *device, wsm5_precision precision, wsm5_error *error)
{
    if (device->gives_our_bits[precision])
        return WSM5_OK;
    const char *fault = admitted_lack(device, precision);
    if (!fault) {
        cl_kernel kernel;
        WSM5_TRY(
            wsm5_cl_make_kernel(device, wsm5_opencl_source_probe, precision, "", &kernel, error));
        const wsm5_status status = find_fault(device, kernel, precision, &fault, error);
        wsm5_cl.ReleaseKernel(kernel);
        WSM5_TRY(status);
    }
    if (fault)
        return wsm5_fail(error, WSM5_UNAVAILABLE, "%s" LACKS_OUR_BITS " in %s precision: %s",
                         device->facts.name, precision == WSM5_SINGLE ? "single" : "double", fault);
    device->gives_our_bits[precision] = true;
    return WSM5_OK;
}
