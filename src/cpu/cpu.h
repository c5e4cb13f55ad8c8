/* The CPU back end: strips of columns, shared out among threads. */
#pragma once

#include "cpu/instruction_sets.h"
#include "wsm5.h"

typedef struct cpu_backend {
    instruction_set isa;
    wsm5_scheme scheme;
    int threads; /* as requested */
    int64_t strip_bytes;
    void *scratch; /* for the owner to free */
    size_t scratch_bytes;
    const rate_marks *marks; /* or NULL */
} cpu_backend;

wsm5_status wsm5_cpu_open(const wsm5_config *config, cpu_backend *cpu, wsm5_error *error);
/* The state has been checked, is not empty and has its strides spelled out. */
wsm5_status wsm5_cpu_step(cpu_backend *cpu, const coefficient_table *table, const wsm5_state *state,
                          wsm5_error *error);

/* Never shrinks it, and keeps nothing of what it holds. */
wsm5_status wsm5_reserve_scratch(cpu_backend *cpu, size_t thread_bytes, int threads,
                                 wsm5_error *error);

/* clear_rates.c. Sets the state's arrays of rates to 0. Its strides are spelled out. */
void wsm5_clear_rates(const wsm5_state *state, int threads);
