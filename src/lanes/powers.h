/* Short ways to the particular powers that the physics takes most. scripts/fit_polynomials.py gives
 * the terms, and the tests `elementary` and `short_polynomials` hold the bounds. */
#pragma once

#include "lanes/elementary.h"

/* Within 4 % of x^(-1/n), from the upper 16 bits alone. `step` is 2^16 / n. */
LANE_FN lane inverse_root_guess(lane x, real_bits origin, real_bits step)
{
    const lane_bits upper = (bits_of(x) >> (WSM5_REAL_BITS - 16)) - origin;
    return plus_upper_bits(as_lane(REAL(0)), BY_PRECISION(kept_whole(upper), upper) *
                                                 (-step << (WSM5_REAL_BITS - 32)));
}

/* The two roots are good to 1e-6 (7e-16 in double) from 2^-70 to 2^70, and take half the operations
 * of a logarithm and a power. Each corrects a guess y by a polynomial in x y^n. */
LANE_FN lane fifth_root(lane x)
{
#if REAL_IS_DOUBLE
    const real terms[] = {0x1.d7672p-5, 0x1.29259p-4, 0x1.68c42p-4, 0x1.eb701p-4, 0x1.99996p-3, 1};
    lane y = inverse_root_guess(x, 98204, 13107), y2 = y * y;
    y *= POLYNOMIAL(terms, lane_fma(-x * y, y2 * y2, 1.0));
    y2 = y * y;
    const lane root = x * (y2 * y2), e = lane_fma(-root, y, 1.0);
    return lane_fma(root * e, lane_fma(e, 0.71875, 0.8), root);
#else
    const real terms[] = {1, 0.958133698f, 0.902357996f, 0.894687355f, 0.920049727f, 1.06411159f};
    const lane y = inverse_root_guess(x, 97482, 13107), y2 = y * y, root = x * (y2 * y2);
    return root * POLYNOMIAL(terms, lane_fma(-root, y, 0.925265014f));
#endif
}

LANE_FN lane sixth_root(lane x)
{
#if REAL_IS_DOUBLE
    const real terms[] = {0x1.75124p-5, 0x1.d9ae4p-5, 0x1.1fe74p-4, 0x1.8e1bdp-4, 0x1.55551p-3, 1};
    lane y = inverse_root_guess(x, 114567, 10923), y2 = y * y;
    y *= POLYNOMIAL(terms, lane_fma(-x * y2, y2 * y2, 1.0));
    y2 = y * y;
    const lane root = (x * y) * (y2 * y2), e = lane_fma(-root, y, 1.0);
    return lane_fma(root * e, lane_fma(e, 0.763671875, 5.0 / 6), root);
#else
    const real terms[] = {1, 0.972150087f, 0.911158979f, 0.907670438f, 0.9320243f, 1.05219162f};
    const lane y = inverse_root_guess(x, 113731, 10923), y2 = y * y, root = (x * y) * (y2 * y2);
    return root * POLYNOMIAL(terms, lane_fma(-root, y, 0.940776706f));
#endif
}

/* x to an exponent that all lanes share. */
LANE_FN lane rough_power(lane x, real exponent)
{
    return exponent == REAL(0.2) ? fifth_root(x) : rough_exp2_times(exponent, rough_log2(x));
}

/* In single precision these two need no reduction of their argument, which is log2 of x^4. The
 * first is good to 3e-7 and the second to 1e-6 from -42 to 22, and both to 6e-5 from -60. */
LANE_FN lane tenth_root_by_log4(lane log4)
{
    const real terms[] = {REAL(3.13483404e-14f),
                          REAL(1.29652894e-11f),
                          REAL(3.76123266e-09f),
                          REAL(8.67315578e-07f),
                          REAL(0.000150140942f),
                          REAL(0.0173286702f),
                          1};
    return REAL_IS_DOUBLE ? lane_exp2_times(REAL(0.025), log4) : POLYNOMIAL(terms, log4);
}

LANE_FN lane two_hundredth_root_by_log4(lane log4)
{
    const real terms[] = {REAL(3.72097901e-07f), REAL(0.000866483839f), REAL(1.00000072f)};
    return REAL_IS_DOUBLE ? lane_exp2_times(REAL(0.00125), log4) : POLYNOMIAL(terms, log4);
}

typedef struct powers {
    lane x, x_to_b, x_to_mean; /* the last to the mean of 1 and b */
} powers;

/* From log2 of x^4. For the exponents b of WRF's laws of fall, all are products of two roots. */
LANE_FN powers powers_by_log4(lane log4, real b)
{
    const lane tenth = tenth_root_by_log4(log4), fifth = tenth * tenth;
    const lane root = (fifth * fifth) * tenth;
    const lane root_to_b = b == REAL(0.8)    ? fifth * fifth
                           : b == REAL(0.41) ? fifth * two_hundredth_root_by_log4(log4)
                                             : rough_exp2_times(b * REAL(0.125), log4);
    const powers these = {root * root, root_to_b * root_to_b, root * root_to_b};
    return these;
}

/* log2 x, from 1 - x and 1/x - 1. In single precision it is good to 2.5e-6 for x from 0.625 to 3,
 * since it is odd in log x as it should be. */
LANE_FN lane log2_near_one(lane one_minus_x, lane per_x_minus_one)
{
    const real terms[] = {REAL(-0.00056962535f), REAL(0.00456022099f), REAL(-0.0237747263f),
                          REAL(0.120182298f), REAL(-0.721347511f)};
    return REAL_IS_DOUBLE
               ? lane_log2(1 - one_minus_x)
               : (per_x_minus_one + one_minus_x) * POLYNOMIAL(terms, per_x_minus_one * one_minus_x);
}

/* x to a constant exponent, from 1 - x. That of diffusion has a short way in single precision: good
 * to 1e-6 for x from 0.9 to 1.27, to 1e-4 from 0.78 to 1.82, and to 3e-3 from 0.625 to 3. */
LANE_FN lane power_near_one(lane one_minus_x, double exponent)
{
    const real terms[] = {REAL(0.00853592623f), REAL(0.0453780591f), REAL(0.73310101f),
                          REAL(-1.80998659f), 1};
    return !REAL_IS_DOUBLE && REAL(exponent) == REAL(1.81)
               ? POLYNOMIAL(terms, one_minus_x)
               : lane_exp2_times(REAL(exponent), lane_log2(1 - one_minus_x));
}
