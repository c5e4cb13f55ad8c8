#ifndef WSM5_API_CONTEXT_H
#define WSM5_API_CONTEXT_H

#include <stdbool.h>

#include "cpu/cpu.h"
#include "cuda/gpu.h"

struct wsm5_context {
    wsm5_config config;
    wsm5_constants constants;

    coefficient_table table;
    double table_dt; /* 0 while the table is out of date */
    wsm5_precision table_precision;

    cpu_backend cpu;
    gpu_backend *gpu; /* NULL on the CPU */
    const gpu_operations *on_gpu;
};

#endif
