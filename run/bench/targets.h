/* The project's speed targets, which data/targets.txt lists, each measured as a ratio within one
 * lineup. */
#pragma once

#include "run/bench/report.h"

#define TARGET_PARTS                                                                               \
    "cpu,diag,threads,kernel,2008,transfers,substeps,levels,columns,wsm6,rates,cold,layout"

typedef struct target_options {
    const char *parts; /* of TARGET_PARTS */
    bool with_cpu;
    wsm5_config gpu;          /* its back end, device and block size; the CPU for none */
    const wsm5_error *no_gpu; /* why that is not to be opened, or empty */
    const char *const *peers; /* the bounds hold against the first */
    int peer_count;
    int repeats;
} target_options;

/* What this machine lacks is reported as not run. */
wsm5_status measure_targets(const target_options *options, report *found, wsm5_error *error);
