/* What a model writes of one tile's rates in one run. Users store these files, so the form is
 * frozen: the head, its variables, and then for each interval their values and its span. All is
 * little-endian, and arrays are dense, with i fastest, then k, then j. */
#pragma once

#include "io/rate_sums.h"

#define SUMS_MAGIC "wsm5 sums 1\n"
#define SUMS_SUFFIX ".sums"

enum { SUMS_LEVER_TEXT = 4096 };

typedef struct sums_head {
    char magic[16];
    int64_t started; /* nanoseconds since 1970 by the wall clock, which orders the runs */
    grid_bounds bounds;
    int32_t rank; /* or -1 */
    int32_t real_size, variable_count;
    int32_t is_mesh; /* each rank counts its own columns from 1, as in MPAS */
    char domain[32];
    char date[32]; /* the model's at the first step, or "" */
    char scheme[32], version[32];
    char levers[2][SUMS_LEVER_TEXT]; /* as WSM5_SCALE and WSM5_SET */
} sums_head;

/* In seconds from the start of the run. */
typedef struct sums_span {
    double begin, end;
} sums_span;

_Static_assert(sizeof(sums_head) == 8432 && sizeof(summed_variable) == 192, "the form is frozen");
