/* Entrants that are timed in turn with each other, and the workloads that they run. */
#pragma once

#include "run/bench/report.h"

enum { MOST_WORKLOADS = 2 };

/* A zeroed one is empty. */
typedef struct lineup {
    workload loads[MOST_WORKLOADS];
    entrant entrants[MOST_ENTRANTS];
    const entrant *baselines[MOST_ENTRANTS];
    int load_count, entrant_count;
    const wsm5_error
        *lack; /* why nothing can run here, which spares making the workloads; or NULL */
    wsm5_status statuses[MOST_WORKLOADS]; /* a workload passes its failure on to its entrants */
    wsm5_error errors[MOST_WORKLOADS];
} lineup;

/* Returns the workload's number. */
int lineup_load(lineup *timed, const workload_spec *spec);
/* The table will show its time over that of `baseline`, if not NULL. */
const entrant *lineup_enter(lineup *timed, int load, entrant_spec spec, const entrant *baseline);
/* Fails with the first failure, other than a wrong result. With `excuse_lacks`, nor does it count
 * that the machine lacks something. */
wsm5_status lineup_run(lineup *timed, int repeats, bool excuse_lacks, report *found,
                       const char *part, wsm5_error *error);
/* Leaves it empty. */
void lineup_close(lineup *timed);

/* targets.c */
#define TARGET_PARTS                                                                               \
    "cpu,diag,threads,kernel,2008,transfers,substeps,levels,columns,wsm6,wsm3,wsm7,rates,cold,"    \
    "layout,derivatives"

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
