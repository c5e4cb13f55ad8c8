/* With contraction off, NVIDIA's compiler ignores -cl-denorms-are-zero in multiplies and
 * multiply-adds. Its binaries are PTX, in which each instruction can be told to flush. */
#pragma once

#include "opencl/library.h"

/* The caller frees it. NULL without memory. */
char *wsm5_flushing_ptx(const char *ptx);

/* Replaces a built program by one that flushes, and is still to be built. */
cl_int wsm5_cl_make_flushing(cl_context context, cl_device_id device, cl_program *program);
