/* The permittivity of a melting snowflake at 10 cm, by Maxwell Garnett's rule for spheroids. */
#pragma once

#include "lanes/elementary.h"

typedef struct complex_lane {
    lane re, im;
} complex_lane;

LANE_FN complex_lane complex_of(lane re, lane im)
{
    const complex_lane z = {re, im};
    return z;
}

#define COMPLEX(re, im) complex_of(as_lane(REAL(re)), as_lane(REAL(im)))

LANE_FN lane squared_magnitude(complex_lane z)
{
    return lane_fma(z.re, z.re, z.im * z.im);
}

LANE_FN complex_lane complex_product(complex_lane a, complex_lane b)
{
    return complex_of(lane_fma(a.re, b.re, -a.im * b.im), lane_fma(a.re, b.im, a.im * b.re));
}

LANE_FN complex_lane complex_quotient(complex_lane a, complex_lane b)
{
    const lane scale = lane_reciprocal(squared_magnitude(b));
    return complex_product(a, complex_of(b.re * scale, -b.im * scale));
}

/* For |im| < re / 3, which holds for every mixture of water and ice. */
LANE_FN complex_lane complex_log(complex_lane z)
{
    const lane tangent = z.im * lane_reciprocal(z.re);
    lane series = as_lane(REAL(0));
    UNROLLED
    for (int n = BY_PRECISION(6, 15); n >= 0; n--)
        series = lane_fma(series, -tangent * tangent, REAL(1.0 / (2 * n + 1)));
    return complex_of(REAL(0.5 / LOG2_E) * lane_log2(squared_magnitude(z)), tangent * series);
}

/* `inclusion` fills a share of `matrix`; beta is the spheroids' field factor. */
LANE_FN complex_lane maxwell_garnett(complex_lane matrix, complex_lane inclusion, complex_lane beta,
                                     lane share)
{
    const lane rest = 1 - share;
    const complex_lane weight = complex_of(share * beta.re, share * beta.im);
    const complex_lane part = complex_product(weight, inclusion);
    return complex_quotient(
        complex_of(lane_fma(rest, matrix.re, part.re), lane_fma(rest, matrix.im, part.im)),
        complex_of(rest + weight.re, weight.im));
}

/* beta = 2a / (b - a) * (b / (b - a) * ln(b / a) - 1), for b in a matrix a. */
LANE_FN complex_lane ice_in_water(lane ice_share)
{
    return maxwell_garnett(COMPLEX(79.77199018740387, -25.089653400222755),
                           COMPLEX(3.1884, -4.8156773328384306e-4),
                           COMPLEX(1.8132271600101291, -0.038192683177642726), ice_share);
}

LANE_FN complex_lane air_in(complex_lane matrix, lane air_share)
{
    const complex_lane contrast = complex_of(matrix.re - 1, matrix.im);
    const complex_lane ratio = complex_quotient(complex_log(matrix), contrast);
    const complex_lane beta = complex_product(complex_quotient(matrix, contrast),
                                              complex_of(2 * (1 - ratio.re), -2 * ratio.im));
    return maxwell_garnett(matrix, COMPLEX(1, 0), beta, air_share);
}

/* |K|^2 = |(e - 1) / (e + 2)|^2 */
LANE_FN lane dielectric_factor(complex_lane e)
{
    return squared_magnitude(complex_of(e.re - 1, e.im)) *
           lane_reciprocal(squared_magnitude(complex_of(e.re + 2, e.im)));
}
