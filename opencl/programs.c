/* Building the embedded sources for a device. */
#include <stdio.h>
#include <stdlib.h>

#include "opencl/flushing_ptx.h"
#include "opencl/parts.h"

/* Without -w some compilers print their warnings, and the log would start with them. */
#define COMMON_OPTIONS "-cl-std=CL1.2 -w"
#define SINGLE_OPTIONS "-DWSM5_REAL_BITS=32 -cl-denorms-are-zero -cl-single-precision-constant"

/* The option is an error on a device that does not offer it. Some of those are exact anyway, which
 * the trial shows. */
static const char *single_options(const opencl_device *device)
{
    cl_device_fp_config offered;
    CL_ASK(device, CL_DEVICE_SINGLE_FP_CONFIG, offered);
    return offered & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT ? SINGLE_OPTIONS
               " -cl-fp32-correctly-rounded-divide-sqrt"
                                                         : SINGLE_OPTIONS;
}

static wsm5_status fail_with_log(const opencl_device *device, cl_program program, cl_int result,
                                 wsm5_error *error)
{
    size_t size = 0;
    wsm5_cl.GetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log)
        wsm5_cl.GetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    wsm5_set_message(error, "the kernel does not build for %s (error %d); its compiler says:\n%s",
                     device->facts.name, result, log ? log : "");
    free(log);
    return WSM5_DEVICE_ERROR;
}

static cl_int compile(const opencl_device *device, const built_program *made)
{
    return wsm5_cl.BuildProgram(made->program, 1, &device->id, made->options, NULL, NULL);
}

static wsm5_status build(const opencl_device *device, built_program *made, wsm5_error *error)
{
    cl_int result;
    made->program =
        wsm5_cl.CreateProgramWithSource(device->context, 1, &made->source, NULL, &result);
    CL_TRY(result, "take the kernel's source");
    result = compile(device, made);
    if (result == CL_SUCCESS && device->takes_ptx && made->precision == WSM5_SINGLE) {
        result = wsm5_cl_make_flushing(device->context, device->id, &made->program);
        result = result == CL_SUCCESS ? compile(device, made) : result;
    }
    if (result == CL_SUCCESS)
        return WSM5_OK;
    const wsm5_status status = fail_with_log(device, made->program, result, error);
    wsm5_cl.ReleaseProgram(made->program);
    return status;
}

static wsm5_status find_or_build(opencl_device *device, built_program *wanted, wsm5_error *error)
{
    for (const built_program *built = device->programs; built; built = built->next) {
        if (built->source == wanted->source && strcmp(built->options, wanted->options) == 0) {
            *wanted = *built;
            return WSM5_OK;
        }
    }
    built_program *kept = malloc(sizeof *kept);
    const wsm5_status status = kept
                                   ? build(device, wanted, error)
                                   : wsm5_fail(error, WSM5_OUT_OF_MEMORY, "no memory for a kernel");
    if (status != WSM5_OK) {
        free(kept);
        return status;
    }
    *kept = *wanted;
    kept->next = device->programs;
    device->programs = kept;
    return WSM5_OK;
}

wsm5_status wsm5_cl_make_kernel(opencl_device *device, const char *source, wsm5_precision precision,
                                const char *options, cl_kernel *kernel, wsm5_error *error)
{
    built_program wanted = {.source = source, .precision = precision};
    snprintf(wanted.options, sizeof wanted.options, COMMON_OPTIONS " %s%s %s",
             precision == WSM5_SINGLE ? single_options(device) : "-DWSM5_REAL_BITS=64",
             device->takes_ptx ? " -DWSM5_NVIDIA" : "", options);
    pthread_mutex_lock(&device->lock);
    const wsm5_status status = find_or_build(device, &wanted, error);
    pthread_mutex_unlock(&device->lock);
    WSM5_TRY(status);
    cl_int result;
    *kernel = wsm5_cl.CreateKernel(wanted.program, "entry", &result);
    return wsm5_cl_status(result, "load the kernel", error);
}
