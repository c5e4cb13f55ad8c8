#pragma once

#include "api/backends.h"
#include "cpu/cpu.h"
#include "device/gpu.h"

/* Under it, a step can amplify the change of a hydrometeor a billion times. */
#define USUAL_FLOOR 1e-6

struct wsm5_context {
    /* For the library of derivatives, which reads the rest. */
    size_t size;
    const char *version;

    wsm5_config config;
    wsm5_constants constants;
    lever_set levers;
    double floor; /* of derivatives */

    coefficient_table table;
    double table_dt; /* 0 while the table is out of date */
    wsm5_precision table_precision;

    cpu_backend cpu;
    gpu_backend *gpu; /* NULL on the CPU */
};
