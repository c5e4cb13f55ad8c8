/* The checks of the derivatives on one sample, and their tallies over a scheme's cases. */
#pragma once

#include "run/derivatives/sample.h"
#include "run/suite/suite_list.h"

typedef struct tally {
    int64_t count, misses;
    double worst;
} tally;

enum { LONG_RUN = 10, ORDER_BINS = 400, BINS_IN_AN_ORDER = 100 };

#define DIFFERENCE_LIMIT 1e-6
#define ALONE_LIMIT 1e-4

typedef struct findings {
    int cases;
    tally values, gpu_bits, differences, finite;
    tally fields_alone[FIELD_COUNT], levers_alone[LEVER_COUNT];
    int64_t orders[ORDER_BINS]; /* of Taylor's remainder */
    tally products[2][2];       /* by precision, for one step and for a long run */
} findings;

/* `gpu` may be NULL. */
wsm5_status check_sample(wsm5_context *cpu, wsm5_context *gpu, const suite_case *item,
                         const dataset *sample, findings *found, wsm5_error *error);
