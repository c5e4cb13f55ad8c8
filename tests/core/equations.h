/* The building blocks of docs/physics.md, written out plainly with the C library, and a cell to try
 * the processes on. Include it after a scheme. */
#ifndef WSM5_TESTS_EQUATIONS_H
#define WSM5_TESTS_EQUATIONS_H

#include "tests/check.h"
#include "tests/core/wrf_coefficients.h"

#define CHECK_EQUATION(value, expected) CHECK_NEAR(value, expected, 1e-11)

static const double dt = 2, p = 7e4, rho = 0.9, t0 = 273.15, ls = 2.85e6, lf0 = 3.5e5;
static const double rain_gamma_sweep = 4.690786833363886, snow_gamma_sweep = 3.0115638223108796;
static const double rain_gamma_fall = 17.817328905832817, snow_gamma_fall = 10.265419060185017;
static const double rain_gamma_ventilation = 1.8265869519789006,
                    snow_gamma_ventilation = 1.5502934809753752;
static all_coefficients all;
static const coefficients *const c = &all.step;

static inline double qsat(double t, double capacity, double latent)
{
    const double tau = 273.16 / t, a = (capacity - 1846.4) / 461.6;
    const double e = 610.78 * pow(tau, a) * exp((a + latent / (461.6 * 273.16)) * (1 - tau));
    return 287 / 461.6 * e / (p - e);
}

static inline double qsw(double t)
{
    return qsat(t, 4190, 2.5e6);
}
static inline double qsi(double t)
{
    return qsat(t, 2106, ls);
}
static inline double delta(void)
{
    return sqrt(1.28 / rho);
}
static inline double nu(double t)
{
    return 1.496e-6 * pow(t, 1.5) / ((t + 120) * rho);
}
static inline double dv(double t)
{
    return 8.794e-5 * pow(t, 1.81) / p;
}
static inline double ka(double t)
{
    return 1414 * nu(t) * rho;
}
static inline double ventilation(double t)
{
    return pow(nu(t) / dv(t), 0.3333333) * sqrt(delta() / nu(t));
}
static inline double f(double t)
{
    return fmax(exp(0.12 * (t0 - t)), 1);
}
static inline double lr(double q)
{
    return pow(rho * q / (PI * 1000 * 8e6), 0.25);
}
static inline double lsnow(double q, double t)
{
    return pow(rho * q / (PI * 100 * 2e6 * f(t)), 0.25);
}
static inline double vs(double q, double t)
{
    return 11.72 * snow_gamma_fall / 6 * pow(lsnow(q, t), 0.41) * delta();
}
static inline double ni(double q)
{
    return fmin(fmax(5.38e7 * pow(rho * q, 0.75), 1e3), 1e6);
}
static inline double di(double q)
{
    return 11.9 * sqrt(rho * q / ni(q));
}
static inline double bigg(double t)
{
    return 100 * (exp(0.66 * (t0 - t)) - 1);
}

static inline double resistance(double t, double latent, double saturated)
{
    return rho * latent * latent / (ka(t) * 461.6 * t * t) + 1 / (saturated * dv(t));
}

static inline double es(double q, double t)
{
    const double l = lsnow(q, t);
    return 4 * 2e6 * f(t) *
           (0.65 * l * l +
            0.44 * sqrt(11.72) * snow_gamma_ventilation * ventilation(t) * pow(l, 2.705));
}

static inline cell cell_at(double t, double qv, double qc, double qr, double qi, double qs)
{
    cell x = {.p = p,
              .density = rho,
              .per_density = 1 / rho,
              .qv = qv,
              .qc = qc,
              .qr = qr,
              .qi = qi,
              .qs = qs};
    x.per_cp = 1 / (1004.5 * (1 - qv) + 1846.4 * qv);
    x.lv = 2.5e6 - (4190 - 1846.4) * (t - t0);
    x.first = temperature_of(c, t - t0);
    x.log_tau = log_tau_of(c, &x.first);
    x.coldness = t0 - t;
    x.freezing_qr = qr;
    find_saturation(c, &x);
    return x;
}

#define TAKE_WHERE(needs, steps)                                                                   \
    if (meets(&x, needs)) {                                                                        \
        steps                                                                                      \
    }

static inline amounts amounts_of(cell x)
{
#define TAKE(step) step(c, &x);
    CONVERSIONS(TAKE, TAKE_WHERE)
    return x.a;
}

#endif
