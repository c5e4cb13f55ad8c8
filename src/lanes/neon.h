/* 128-bit lanes of AArch64. */
#pragma once

#include <arm_neon.h>

#define LANE_BYTES 16
#include "lanes/vector.h"

#define NEON(operation) BY_PRECISION(operation##_f32, operation##_f64)

typedef lane_bits mask;

LANE_FN lane isa_fma(lane a, lane b, lane c) { return NEON(vfmaq)(c, a, b); }
LANE_FN lane isa_min(lane a, lane b) { return NEON(vminnmq)(a, b); }
LANE_FN lane isa_max(lane a, lane b) { return NEON(vmaxnmq)(a, b); }
LANE_FN lane lane_sqrt(lane x) { return NEON(vsqrtq)(x); }
LANE_FN mask isa_above(lane a, lane b) { return (mask)(a > b); }
LANE_FN mask differs(lane a, lane b) { return (mask)(a != b); }
LANE_FN mask inverse(mask m) { return ~m; }
LANE_FN bool any_of(mask m) { return vmaxvq_u32((uint32x4_t)m) != 0; }
LANE_FN bool any_bit_set(lane x) { return any_of(bits_of(x)); }
LANE_FN lane isa_select(mask m, lane a, lane b) { return NEON(vbslq)(m, a, b); }
LANE_FN lane isa_where(mask m, lane x) { return from_bits(m & bits_of(x)); }
