/* The CPU back end: strips of columns, shared out among threads. */
#ifndef WSM5_CPU_H
#define WSM5_CPU_H

#include "cpu/instruction_sets.h"

typedef struct cpu_backend {
    instruction_set isa;
    int threads; /* as requested */
    int64_t strip_bytes;
    void *scratch;
    size_t scratch_bytes;
} cpu_backend;

wsm5_status wsm5_cpu_open(cpu_backend *cpu, const wsm5_config *config, wsm5_error *error);
void wsm5_cpu_close(cpu_backend *cpu);
void wsm5_cpu_describe(const cpu_backend *cpu, wsm5_info *info);

/* The state is not empty, and has its strides spelled out. */
wsm5_status wsm5_cpu_step(cpu_backend *cpu, wsm5_scheme scheme, const coefficient_table *table,
                          const wsm5_state *state, wsm5_error *error);

#endif
