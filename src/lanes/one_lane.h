/* What the scalar lanes and those of GPUs share: a lane is a plain real. */
#pragma once

#include <math.h>
#include <string.h>

#include "lanes/real.h"

#define LANE_WIDTH 1
typedef real lane;
typedef real_bits lane_bits;
typedef bool mask;

#define as_lane(x) (x)
#define as_real(x) (x)

LANE_FN lane lane_load(const IN_ARRAYS real *from) { return *from; }
#ifdef __OPENCL_C_VERSION__
LANE_FN lane_bits bits_of(lane x) { return BY_PRECISION(as_uint, as_ulong)(x); }
LANE_FN lane from_bits(lane_bits bits) { return BY_PRECISION(as_float, as_double)(bits); }
#else
LANE_FN lane_bits bits_of(lane x)
{
    lane_bits bits;
    memcpy(&bits, &x, sizeof x);
    return bits;
}
LANE_FN lane from_bits(lane_bits bits)
{
    lane x;
    memcpy(&x, &bits, sizeof x);
    return x;
}
#endif
LANE_FN lane isa_fma(lane a, lane b, lane c) { return BY_PRECISION(fmaf, fma)(a, b, c); }
LANE_FN lane lane_abs(lane x) { return BY_PRECISION(fabsf, fabs)(x); }
LANE_FN mask isa_above(lane a, lane b) { return a > b; }
LANE_FN mask differs(lane a, lane b) { return a != b; }
LANE_FN mask inverse(mask m) { return !m; }
LANE_FN bool any_of(mask m) { return m; }
LANE_FN bool any_bit_set(lane x) { return bits_of(x) != 0; }
LANE_FN lane isa_select(mask m, lane a, lane b) { return m ? a : b; }
LANE_FN lane untouched(lane x) { return x; }
LANE_FN lane isa_where(mask m, lane x) { return m ? x : 0; }
