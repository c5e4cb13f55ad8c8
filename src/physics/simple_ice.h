/* The conversions of the simple ice of Dudhia (1989). For their length, qc and qr count as ice and
 * snow in the cold lanes, so the processes are those of the other schemes. */
#pragma once

#include "physics/snow_conversions.h"

/* clang-format off */
#define SIMPLE_ICE_CONVERSIONS(STEP, IF) \
    STEP(find_air_and_phases) \
    STEP(find_cloud_amounts) \
    IF(WITH_DROPS_OR_FLAKES, STEP(find_size) STEP(find_drops_or_flakes)) \
    IF(WITH_DROPS, STEP(find_drop_amounts)) \
    STEP(apply_if_warm) \
    IF(ICY, \
       STEP(find_supply) \
       IF(WITH_CRYSTALS, STEP(find_ice) STEP(find_ice_amounts)) \
       IF(WITH_FLAKES, STEP(find_flake_amounts)) \
       STEP(find_new_ice) \
       STEP(apply_and_join_phases))
/* clang-format on */

LANE_FN void find_air_and_phases(const coefficients *c, cell *x)
{
    find_air(c, x);
    const mask cold = above(x->coldness, 0);
    x->qi = where(cold, x->qc);
    x->qs = where(cold, x->qr);
    x->qc = where(inverse(cold), x->qc);
    x->qr = where(inverse(cold), x->qr);
}

LANE_FN void find_size(const coefficients *c, cell *x)
{
    const lane q = x->qr + x->qs, share = size_share(c, -x->coldness);
    const mask snow = has_size_of_snow(share);
    const lane per_content = either(snow, c->snow.length4_per_content, c->rain.length4_per_content);
    x->rain_log_length4 =
        either(sizeable(q), over_factor(c, rough_log2(x->density * q * per_content), share),
               either(snow, c->snow.least_log_length4, c->rain.least_log_length4));
}

/* `drops` stands for both. The host's freezing point chooses the coefficients, but 273.15 K the
 * size and its exponent. Where the two disagree, the millimetre has the wrong power in the former.
 */
LANE_FN void find_drops_or_flakes(const coefficients *c, cell *x)
{
    const mask cold = above(x->coldness, 0), snow = has_size_of_snow(size_share(c, -x->coldness));
    const powers of_rain = powers_by_log4(x->rain_log_length4, RAIN_B);
    const powers of_snow = powers_by_log4(x->rain_log_length4, SNOW_B);
    lane to_b = either(snow, of_snow.x_to_b, of_rain.x_to_b);
    lane to_mean = either(snow, of_snow.x_to_mean, of_rain.x_to_mean);
    if (RARELY(any_of((snow & inverse(cold)) | (cold & inverse(snow))))) {
        const lane excess_b = where(snow, SNOW_B - RAIN_B) - where(cold, SNOW_B - RAIN_B);
        const lane root = rough_exp2_times(REAL(LOG2_MM / 2), excess_b);
        to_b *= root * root;
        to_mean *= root;
    }
    x->snow_factor = as_lane(REAL(1));
    if (any_of(cold))
        x->snow_factor = rough_exp2(c->log_largest_factor * intercept_share(c, -x->coldness));
    const lane ventilated = either(cold, c->snow.ventilated_surface, c->rain.ventilated_surface);
    const lane still = either(cold, c->snow.still_surface, c->rain.still_surface);
    x->drops.length = of_rain.x;
    x->drops.distance = either(cold, c->snow.distance, c->rain.distance) * x->correction * to_b;
    x->drops.surface = x->snow_factor * (of_rain.x * of_rain.x) *
                       lane_fma(ventilated * x->ventilation, to_mean, still);
}

LANE_FN void find_drop_amounts(const coefficients *c, cell *x)
{
    x->a.prevp = rain_evaporates(c, x);
    x->a.pracw = rain_collects_cloud(c, x);
}

LANE_FN void find_flake_amounts(const coefficients *c, cell *x)
{
    x->a.psdep = DEPOSIT(psdep, x->qs, x->drops.surface);
    if (any_of(meets_ice(c, x, x->qs)))
        x->a.psaci = ice_is_overtaken(
            c, x, ice_particles(c, x), x->qs, x->drops.length, x->drops.distance,
            scaled(c, psaci, c->snow.cross_section) * x->snow_factor * sticking_of_ice(x));
}

LANE_FN void apply_and_join_phases(const coefficients *c, cell *x)
{
    apply_amounts(c, x);
    x->qc += lane_max(x->qi, REAL(0));
    x->qr += x->qs;
}
