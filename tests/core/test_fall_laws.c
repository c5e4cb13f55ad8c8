/* With other laws of fall, each process that has a speed in it follows its equation. */
#define WSM5_INSTRUMENTED
#include WSM5_SCHEME_HEADER

#include "schemes/levers.h"
#include "tests/core/equations.h"

static const double ar = 130, br = 0.5, as = 4.84, bs = 0.25, ag = 19.3, bg = 0.37;

static double wrf_gamma(double x)
{
    double product = x * exp(0.577215664901532 * x);
    for (int n = 1; n <= 10000; n++)
        product *= (1 + x / n) * exp(-x / n);
    return 1 / product;
}

static double speed(double a, double b, double length)
{
    return a * wrf_gamma(4 + b) / 6 * pow(length, b) * delta();
}

static double sweep(double n0, double a, double b, double length)
{
    return PI / 4 * n0 * a * wrf_gamma(3 + b) * pow(length, 3 + b) * delta() * dt;
}

static double ventilated(double a, double b, double length, double t)
{
    return sqrt(a) * wrf_gamma(2.5 + b / 2) * ventilation(t) * pow(length, 2.5 + b / 2);
}

static void test_rain(void)
{
    const double l = lr(1e-3);
    CHECK_EQUATION(16 / sqrt(rho) * sixteenth_of(c, RAIN, rho * 1e-3, true, 0),
                   speed(ar, br, l) * dt);
    const cell x = cell_at(285, 0.6 * qsw(285), 2e-4, 1e-3, 0, 0);
    CHECK_EQUATION(amounts_of(x).pracw, sweep(8e6, ar, br, l) * 2e-4);
    CHECK_EQUATION(amounts_of(x).prevp, -0.4 * 2 * PI * 8e6 *
                                            (0.78 * l * l + 0.31 * ventilated(ar, br, l, 285)) /
                                            resistance(285, x.lv, qsw(285)) * dt);
}

static void test_snow(void)
{
    const double t = 255, l = lsnow(1e-3, t), n0 = 2e6 * f(t), d = di(1e-5);
    CHECK_EQUATION(16 / sqrt(rho) * sixteenth_of(c, SNOW, rho * 1e-3, true, size_share(c, t - t0)),
                   speed(as, bs, l) * dt);
    const amounts a = amounts_of(cell_at(t, 1.1 * qsi(t), 2e-4, 0, 1e-5, 1e-3));
    CHECK_EQUATION(parameters.has_graupel ? a.paacw : a.psacw, sweep(n0, as, bs, l) * 2e-4);
    CHECK_EQUATION(a.psdep, 4 * n0 * (0.65 * l * l + 0.44 * ventilated(as, bs, l, t)) * 0.1 /
                                resistance(t, ls, qsi(t)) * dt);
    CHECK_EQUATION(a.psaci, PI / 4 * n0 * exp(-0.07 * (t0 - t)) * 1e-5 *
                                fabs(speed(as, bs, l) - 1.49e4 * pow(d, 1.31)) *
                                (2 * l * l * l + 2 * d * l * l + d * d * l) * dt);
}

static void test_graupel(void)
{
    const double t = 255, l = pow(rho * 1e-3 / (PI * 500 * 4e6), 0.25);
    CHECK_EQUATION(16 / sqrt(rho) * sixteenth_of(c, WITH_SNOW, rho * 1e-3, true, 0),
                   speed(ag, bg, l) * dt);
    cell x = cell_at(t, 1.1 * qsi(t), 2e-4, 0, 0, 0);
    x.qg = 1e-3;
    CHECK_EQUATION(amounts_of(x).paacw, sweep(4e6, ag, bg, l) * 2e-4);
    CHECK_EQUATION(amounts_of(x).pgdep, 2 * PI * 4e6 *
                                            (0.78 * l * l + 0.31 * ventilated(ag, bg, l, t)) * 0.1 /
                                            resistance(t, ls, qsi(t)) * dt);
    CHECK_EQUATION(amounts_of(cell_at(t, qsi(t), 0, 1e-7, 1e-7, 0)).piacr,
                   PI * PI / 24 * 8e6 * ar * wrf_gamma(6 + br) * 1000 / rho * ni(1e-7) * delta() *
                       pow(lr(1e-7), 6 + br) * dt);
}

int main(void)
{
    const double values[] = {ar, br, as, bs, ag, bg};
    lever_set levers = {0};
    for (lever_id lever = LEVER_avtr; lever <= (parameters.has_graupel ? LEVER_bvtg : LEVER_bvts);
         lever++) {
        levers.given[lever] = true;
        levers.values[lever] = values[lever - LEVER_avtr];
    }
    coefficient_table table;
    wsm5_fill_coefficients(&table, &parameters, &levers, WSM5_DOUBLE, wsm5_wrf_constants(), dt);
    CHECK(table.needs_instruments);
    memcpy(&all, table.in_double, sizeof all);
    test_rain();
    test_snow();
    if (parameters.has_graupel)
        test_graupel();
    return checks_done();
}
