/* What the SIMD lanes share, given LANE_BYTES. The operators are GCC's vector extensions. */
#pragma once

#include <string.h>

#include "lanes/real.h"

#define LANE_WIDTH (LANE_BYTES * 8 / WSM5_REAL_BITS)
typedef real lane __attribute__((vector_size(LANE_BYTES)));
typedef real_bits lane_bits __attribute__((vector_size(LANE_BYTES)));

/* Subtracting zero spreads a real over the lanes, and compiles to nothing more. */
#define as_lane(x) ((x) - (lane){0})
#define as_real(x) ((x)[0]) /* of a lane that holds one number throughout */

LANE_FN lane lane_load(const real *from)
{
    lane x;
    memcpy(&x, from, sizeof x);
    return x;
}
LANE_FN void lane_store(real *to, lane x) { memcpy(to, &x, sizeof x); }
LANE_FN lane_bits bits_of(lane x) { return (lane_bits)x; }
LANE_FN lane from_bits(lane_bits bits) { return (lane)bits; }
LANE_FN lane lane_abs(lane x) { return from_bits(bits_of(x) & (~(real_bits)0 >> 1)); }
LANE_FN lane lane_reciprocal(lane x) { return 1 / x; }

/* For a value that `either` must pass on bit for bit. Clang would turn "x + y or x" into
 * "x + (y or -0)", which flushes a denormal. */
LANE_FN lane untouched(lane x)
{
    __asm__("" : "+m"(x));
    return x;
}
