/* Which kernels this build has, and which of them this processor can run. */
#pragma once

#include "cpu/kernel.h"
#include "schemes/schemes.h"

typedef struct instruction_set {
    wsm5_backend backend;
    const cpu_kernel *kernels[SCHEME_COUNT][2][2]; /* plain or instrumented, then by precision */
} instruction_set;

wsm5_status wsm5_find_instruction_set(wsm5_backend wanted, instruction_set *found,
                                      wsm5_error *error);
