/* The kernels of one scheme and precision, for cudaLaunchKernel. Each takes a launch_domain and the
 * coefficients. */
#pragma once

#include <stdbool.h>

#include "column/grid_shape.h"
#include "wsm5.h"

typedef struct launch_domain {
    wsm5_state state;
    grid_shape grid;
} launch_domain;

typedef const void *kernel_finder(kernel_kind kind, bool diagnoses);
