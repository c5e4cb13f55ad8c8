/* OpenCL's functions. They are not linked, so that wsm5 loads where there is no OpenCL. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "base/error.h"
#include "base/float_mode.h"

/* clang-format off */
#define FOR_EACH_CL_FUNCTION(ROW) \
    ROW(GetPlatformIDs) ROW(GetDeviceIDs) ROW(GetDeviceInfo) ROW(CreateContext) \
    ROW(CreateCommandQueue) ROW(ReleaseCommandQueue) ROW(Flush) ROW(Finish) \
    ROW(CreateBuffer) ROW(ReleaseMemObject) ROW(EnqueueMapBuffer) ROW(EnqueueUnmapMemObject) \
    ROW(EnqueueReadBuffer) ROW(EnqueueWriteBuffer) ROW(EnqueueCopyBuffer) \
    ROW(EnqueueReadBufferRect) ROW(EnqueueWriteBufferRect) ROW(EnqueueCopyBufferRect) \
    ROW(CreateProgramWithSource) ROW(BuildProgram) ROW(GetProgramBuildInfo) ROW(ReleaseProgram) \
    ROW(GetProgramInfo) ROW(CreateProgramWithBinary) \
    ROW(CreateKernel) ROW(ReleaseKernel) ROW(GetKernelWorkGroupInfo) ROW(SetKernelArg) \
    ROW(EnqueueNDRangeKernel) ROW(WaitForEvents) ROW(GetEventProfilingInfo) ROW(ReleaseEvent)
/* clang-format on */

#define AS_CL_MEMBER(name) __typeof__(&cl##name) name; /* NOLINT(bugprone-macro-parentheses) */
typedef struct cl_functions {
    FOR_EACH_CL_FUNCTION(AS_CL_MEMBER)
} cl_functions;

/* Filled by the first wsm5_cl_load that succeeds. */
extern cl_functions wsm5_cl;
wsm5_status wsm5_cl_load(wsm5_error *error);
/* Fails in a child of fork, which lacks the driver's threads and would wait for them for ever. */
wsm5_status wsm5_cl_check_process(wsm5_error *error);

/* "the OpenCL device could not ACTION: " and the cause. */
wsm5_status wsm5_cl_status(cl_int result, const char *action, wsm5_error *error);
#define CL_TRY(call, action) WSM5_TRY(wsm5_cl_status(call, action, error))

/* For what may start a driver's threads or run its compiler. Neither can bear a host's traps. */
#define IN_DEFAULT_FLOAT_MODE(statement)                                                           \
    do {                                                                                           \
        const float_mode hosts = wsm5_enter_float_mode(WSM5_DOUBLE);                               \
        statement;                                                                                 \
        wsm5_leave_float_mode(hosts);                                                              \
    } while (0)
