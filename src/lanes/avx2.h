/* 256-bit lanes, with FMA. */
#pragma once

#include <immintrin.h>

#define LANE_BYTES 32
#include "lanes/vector.h"

#define AVX(operation) BY_PRECISION(_mm256_##operation##_ps, _mm256_##operation##_pd)
#define leave_lanes() _mm256_zeroupper()

typedef lane_bits mask;

LANE_FN lane isa_fma(lane a, lane b, lane c) { return AVX(fmadd)(a, b, c); }
LANE_FN lane isa_min(lane a, lane b) { return AVX(min)(a, b); }
LANE_FN lane isa_max(lane a, lane b) { return AVX(max)(a, b); }
LANE_FN lane lane_sqrt(lane x) { return AVX(sqrt)(x); }
LANE_FN mask isa_above(lane a, lane b) { return (mask)AVX(cmp)(b, a, _CMP_LT_OQ); }
LANE_FN mask differs(lane a, lane b) { return (mask)AVX(cmp)(a, b, _CMP_NEQ_UQ); }
LANE_FN mask inverse(mask m) { return ~m; }
LANE_FN bool any_of(mask m) { return AVX(movemask)((lane)m) != 0; }
LANE_FN bool any_bit_set(lane x) { return !_mm256_testz_si256((__m256i)x, (__m256i)x); }
LANE_FN lane isa_select(mask m, lane a, lane b) { return AVX(blendv)(b, a, (lane)m); }
LANE_FN lane isa_where(mask m, lane x) { return AVX(and)((lane)m, x); }
