#pragma once

#include "api/backends.h"
#include "cpu/cpu.h"
#include "device/gpu.h"

struct wsm5_context {
    wsm5_config config;
    wsm5_constants constants;
    lever_set levers;

    coefficient_table table;
    double table_dt; /* 0 while the table is out of date */
    wsm5_precision table_precision;

    cpu_backend cpu;
    gpu_backend *gpu; /* NULL on the CPU */
};
