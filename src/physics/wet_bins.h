/* The sizes over which the echo of wet snow and graupel is summed. In double, for the coefficients.
 */
#pragma once

#include "physics/coefficients.h"

typedef struct wet_sizes {
    double largest;                        /* in mm; the least is 0.1 */
    float doubling_weights[DOUBLING_BINS]; /* from scripts/fit_polynomials.py */
} wet_sizes;

static const wet_sizes wet_snow = {
    20, {1.1476244e-08f,  4.62021444e-06f, 0.000522942632f, 0.0673555955f, 8.9833231f,
         1065.74561f,     153082.078f,     16360121.0f,     -83702152.0f,  77911816.0f,
         2.00880791e-07f, 1.95340435e-05f, 0.00269812765f,  0.350121588f,  42.4969864f,
         5933.70654f,     663454.875f,     105269072.0f,    94639608.0f,   -40899136.0f,
         6.93302354e-07f, 0.00010989538f,  0.013605834f,    1.69133115f,   230.625992f,
         26641.6797f,     3963507.5f,      113107984.0f,    -97847576.0f,  10478309.0f}};
static const wet_sizes wet_graupel = {
    50, {1.03685203e-08f, 4.49863728e-06f, 0.000541873218f, 0.0647744536f,   9.39248657f,
         993.343018f,     166712.688f,     14133865.0f,     2.92708403e+09f, 5.06474127e+10f,
         1.98475703e-07f, 2.02295705e-05f, 0.00260221399f,  0.363945723f,    40.2363243f,
         6349.79785f,     586519.125f,     114795656.0f,    9.0135081e+09f,  -1.88826501e+10f,
         7.12404983e-07f, 0.000106253159f, 0.0141048124f,   1.61733258f,     243.439346f,
         24267.4512f,     4390654.0f,      348169856.0f,    7.34480876e+10f, 5.6174167e+09f}};

static inline void fill_wrfs_bins(const wet_sizes *sizes, echo_coefficients *echo)
{
    for (int bin = 0; bin < WET_BINS; bin++) {
        const double from = 0.1 * lane_power(10 * sizes->largest, (double)bin / WET_BINS);
        const double to = 0.1 * lane_power(10 * sizes->largest, (double)(bin + 1) / WET_BINS);
        const double simpson = (bin == 0 ? 1 : bin % 2 ? 4 : 2) / 3.0;
        echo->bin_diameter[bin] = sqrt(from * to);
        echo->bin_weight[bin] = simpson * (to - from) * lane_power(from * to, 3);
    }
}

/* Three series of ten, a third of an octave apart. The test `short_polynomials` holds their sums
 * against WRF's. */
static inline void fill_doubling_bins(const wet_sizes *sizes, echo_coefficients *echo)
{
    for (int bin = 0; bin < DOUBLING_BINS; bin++) {
        const int series = bin / 10, octave = bin % 10;
        echo->bin_diameter[bin] = 0.105 * lane_exp2(series / 3.0 + octave);
        echo->bin_weight[bin] = sizes->doubling_weights[bin];
    }
}
