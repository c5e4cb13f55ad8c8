/* The processor's floating-point mode: rounding to nearest and no traps, whatever the host set.
 * Single precision flushes denormals, as the GPU does; double cannot there, so it must not here. */
#pragma once

#include <stdint.h>

#include "wsm5.h"

typedef struct float_mode {
    uint64_t control, status;
} float_mode;

/* Returns the caller's mode, with its exception flags. */
float_mode wsm5_enter_float_mode(wsm5_precision precision);
void wsm5_leave_float_mode(float_mode callers);
