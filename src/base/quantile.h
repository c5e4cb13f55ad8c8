#pragma once

#include <stdlib.h>

static inline int rising(const void *one, const void *other)
{
    const double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

/* Sorts the values, of which there is at least one. */
static inline double quantile(double *values, int count, double share)
{
    qsort(values, (size_t)count, sizeof *values, rising);
    return values[(int)(share * (count - 1) + 0.5)];
}
