/* The physics as built for one scheme, instruction set and precision. */
#pragma once

#include "base/rate_marks.h"
#include <stdbool.h>

#include "column/lookahead.h"
#include "physics/coefficient_table.h"

/* Neighbouring columns of one row. */
typedef struct strip {
    int64_t i, j;
    int64_t columns;
} strip;

typedef struct cpu_call {
    const coefficient_table *table;
    const wsm5_state *state;
    bool diagnose;
    void *scratch; /* scratch_lanes() lanes, aligned to a cache line */
    lookahead *ahead;
    const rate_marks *marks; /* or NULL */
} cpu_call;

typedef struct cpu_kernel {
    int width; /* columns in a lane; a strip must have a multiple of it */
    void (*step)(const cpu_call *call, strip part);
} cpu_kernel;
