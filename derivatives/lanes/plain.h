/* The library's lanes, moved aside so that those with slopes can take their names. */
#pragma once

#include <limits.h>
#include <math.h>
#include <string.h>
#if defined(WSM5_LANES_AVX2) || defined(WSM5_LANES_AVX512)
/* GCC 12 takes its own header's undefined vectors for a mistake. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop
#elif defined(WSM5_LANES_NEON)
#include <arm_neon.h>
#endif

#include "lanes/real.h"

#ifdef __CUDACC__
#define ON_DEVICE __device__
#define MEMBER_FN __device__ __forceinline__
#define LANE_ALIGNMENT alignas(sizeof(value) + sizeof(slope) > 8 ? 16 : 8) /* for one load */
#else
#define ON_DEVICE
#define MEMBER_FN inline __attribute__((always_inline))
#define LANE_ALIGNMENT
#endif

/* Tells a GPU's compiler which memory this is in, and so what it cannot alias. */
template <class T> static MEMBER_FN T *in_global(T *pointer)
{
#ifdef __CUDA_ARCH__
    __builtin_assume(__isGlobal(pointer));
#endif
    return pointer;
}

/* A partial derivative from here up counts as 0. Only that by an amount under 1e-19 is so steep. */
#define STEEPEST BY_PRECISION(0x1p64F, 0x1p900)

namespace plain
{
#include "lanes/powers.h"
#include "lanes/team.h"

LANE_FN lane spread(real x) { return as_lane(x); }
LANE_FN real real_in(lane x) { return as_real(x); }
LANE_FN lane joined(lane a, lane b) { return bits_of_both(a, b); }
} // namespace plain

using plain::team_lower, plain::team_raise, plain::team_rank;
