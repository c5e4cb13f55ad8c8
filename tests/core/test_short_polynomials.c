/* Single precision's polynomials in the temperature against long double, from 100 to 400 K and for
 * freezing points from 250 to 300 K, which is all that the library accepts; and its
 * short sum for the wet echo against WRF's. */
#include "physics/coefficient_table.h"
#include "schemes/wrf4.h"
#include "tests/check.h"

typedef long double error_at(const coefficients *c, const temperature *t, long double tau);

static long double log_tau_error(const coefficients *c, const temperature *t, long double tau)
{
    return fabsl(log_tau_of(c, t) - log2l(tau));
}

static long double diffusivity_error(const coefficients *c, const temperature *t, long double tau)
{
    (void)c;
    return fabsl(tau_to_diffusivity_power(t) / powl(tau, 1.81L) - 1);
}

static long double saturation_error(const coefficients *c, const temperature *t, long double tau)
{
    const saturation_curve *water = &c->over_water;
    const long double e = c->e0 * powl(tau, water->a) * exp2l(water->b * (1 - tau));
    const real p = REAL(1e9); /* so high that nothing boils */
    return fabsl((dryness_at(c, water, t, log_tau_of(c, t), p) + 1.0L) * e / p - 1);
}

static void check_bound(const char *name, error_at *error, double t0c, int coldest, int warmest,
                        double bound)
{
    wsm5_constants constants = *wsm5_wrf_constants();
    constants.t0c = t0c;
    coefficient_table table;
    coefficients c;
    wsm5_fill_coefficients(&table, &parameters, &(lever_set){0}, WSM5_SINGLE, &constants, 1);
    memcpy(&c, table.in_single, sizeof c);
    long double worst = 0;
    for (int step = 128 * coldest; step <= 128 * warmest; step++) {
        const temperature t = temperature_of(&c, REAL(step / 128.0) - c.t0);
        const long double here = error(&c, &t, (c.t0 + 0.01L) / ((long double)t.celsius + c.t0));
        worst = here <= worst ? worst : here;
    }
    printf("%-12s t0c %6.2f, %d to %d K: %.2Le\n", name, t0c, coldest, warmest, worst);
    CHECK_THAT(worst <= bound, "%s is off by %Lg, over its bound of %g", name, worst, bound);
}

static void check_wet_sums(double least_length, double most_length, double bound)
{
    const parameter_set with_graupel = {STANDARD_PARAMETERS, .has_graupel = true,
                                        .graupel = {.sizes = parameters.rain, .density = 500}};
    coefficient_table table;
    all_coefficients all;
    wsm5_fill_coefficients(&table, &with_graupel, &(lever_set){0}, WSM5_SINGLE,
                           wsm5_wrf_constants(), 1);
    memcpy(&all, table.in_single, sizeof all);
    long double worst = 0;
    for (int largest = 20; largest <= 50; largest += 30)
        for (int n = 0; n <= 2000; n++) {
            const real log4 =
                (real)(4 * log2(least_length * pow(most_length / least_length, n / 2000.0)));
            long double wrfs = 0;
            for (int bin = 0; bin < 50; bin++) {
                const long double from = 0.1L * powl(10 * largest, bin / 50.0L);
                const long double to = 0.1L * powl(10 * largest, (bin + 1) / 50.0L);
                wrfs += (bin == 0  ? 1
                         : bin % 2 ? 4
                                   : 2) /
                        3.0L * (to - from) * powl(from * to, 3) *
                        expl(-sqrtl(from * to) / exp2l(log4 / 4.0L));
            }
            const echo_coefficients *echo =
                largest == 20 ? &all.diagnostic.snow : &all.diagnostic.graupel;
            const long double here = fabsl(sum_over_sizes(echo, log4) / wrfs - 1);
            worst = here <= worst ? worst : here;
        }
    printf("wet sums, %g to %g mm: %.2Le\n", least_length, most_length, worst);
    CHECK_THAT(worst <= bound, "a wet sum is off by %Lg, over its bound of %g", worst, bound);
}

int main(void)
{
    const double freezing_points[] = {250, 273.15, 300};
    for (int n = 0; n < 3; n++) {
        check_bound("log tau", log_tau_error, freezing_points[n], 100, 400, 2.5e-6);
        check_bound("saturation", saturation_error, freezing_points[n], 100, 400, 2e-5);
        check_bound("diffusivity", diffusivity_error, freezing_points[n], 100, 400, 3e-3);
    }
    check_bound("saturation", saturation_error, 273.15, 250, 300, 1e-6);
    check_bound("diffusivity", diffusivity_error, 273.15, 150, 350, 1e-4);
    check_bound("diffusivity", diffusivity_error, 273.15, 215, 305, 1e-6);
    check_wet_sums(0.03, 10, 2e-4);
    check_wet_sums(0.01, 100, 1e-2);
    return checks_done();
}
