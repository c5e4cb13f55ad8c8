/* Factors on up to three causes with which our step gives the result, but for rounding. */
#pragma once

#include "explain/batch.h"

typedef struct fit {
    int count; /* 0 where there are no such factors */
    suspect suspects[MOST_SUSPECTS];
    double columns_left; /* of the domain, beyond rounding with them */
    double cost;
} fit;

/* `nearest` is a circumstance that alone mends most of the difference, or has NO_CAUSE. */
wsm5_status fit_factors(const batch *sample, fit *best, suspect *nearest, wsm5_error *error);
