/* The conversions of the simple ice of Dudhia (1989). For their length, qc and qr count as ice and
 * snow in the cold lanes, so the processes are those of the other schemes. */
#pragma once

#include "physics/snow_conversions.h"

/* clang-format off */
#define SIMPLE_ICE_CONVERSIONS(STEP, IF) \
    STEP(find_air_and_phases) \
    STEP(find_cloud_amounts) \
    IF(WITH_DROPS, STEP(find_rain) STEP(find_drop_amounts)) \
    STEP(apply_if_warm) \
    IF(ICY, \
       STEP(find_supply) \
       IF(WITH_CRYSTALS, STEP(find_ice) STEP(find_ice_amounts)) \
       IF(WITH_FLAKES, STEP(find_snow) STEP(find_simple_flakes) STEP(find_flake_amounts)) \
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

/* The host's freezing point chooses the coefficients, but 273.15 K the size and its exponent b.
 * Where the two disagree, the millimetre has the wrong power in the former. */
LANE_FN void take_other_size(particles *these, mask disagree, const cell *x,
                             const precipitation_coefficients *kind, uniform own_b, uniform b,
                             lane log_length4, lane factor)
{
    const lane root = rough_exp2_times(REAL(LOG2_MM / 2), as_lane(b - own_b));
    const particles other =
        particles_of(kind, b, log_length4, x->correction * (root * root), x->ventilation * root);
    these->length = either(disagree, other.length, these->length);
    these->distance = either(disagree, other.distance, these->distance);
    these->surface = either(disagree, other.surface * factor, these->surface);
}

LANE_FN void find_drop_amounts(const coefficients *c, cell *x)
{
    find_drops(c, x);
    const mask as_snow = has_size_of_snow(size_share(c, -x->coldness)) & above(x->qr, 0);
    if (RARELY(any_of(as_snow)))
        take_other_size(&x->drops, as_snow, x, &c->rain, RAIN_B, SNOW_B,
                        snowflakes_of(c, x->qr, x->density, -x->coldness).log_length4,
                        as_lane(REAL(1)));
    find_amounts_of_drops(c, x);
}

LANE_FN void find_simple_flakes(const coefficients *c, cell *x)
{
    find_flakes(c, x);
    const mask as_rain = inverse(has_size_of_snow(size_share(c, -x->coldness))) & above(x->qs, 0);
    if (RARELY(any_of(as_rain)))
        take_other_size(&x->flakes, as_rain, x, &c->snow, SNOW_B, RAIN_B,
                        log_length4_of(&c->rain, x->density * x->qs, sizeable(x->qs)),
                        x->snow_factor);
}

LANE_FN void find_flake_amounts(const coefficients *c, cell *x)
{
    x->a.psdep = DEPOSIT(psdep, x->qs, x->flakes.surface);
    if (any_of(meets_ice(c, x, x->qs)))
        x->a.psaci = ice_is_overtaken(
            c, x, ice_particles(c, x), x->qs, x->flakes.length, x->flakes.distance,
            scaled(c, psaci, c->snow.cross_section) * x->snow_factor * sticking_of_ice(x));
}

/* A lane has the amounts of one phase only, so one limit serves both. */
LANE_FN void apply_and_join_phases(const coefficients *c, cell *x)
{
    amounts p = x->a;
    lane to_falling = (p.praut + p.pracw) + (p.psaut + p.psaci), to_cloud = p.pigen + p.pidep;
    const lane cloud = x->qc + x->qi, loss = to_falling - to_cloud;
    if (any_of(runs_out(c, cloud, loss))) {
        const lane share = share_within(c, cloud, loss);
        to_falling *= share, p.praut *= share, p.pracw *= share, p.psaut *= share, p.psaci *= share;
        to_cloud *= share, p.pigen *= share, p.pidep *= share;
    }
    book_shared_amounts(x, &p);
    const lane deposited = p.psdep + to_cloud;
    x->qc = lane_max(cloud - loss, REAL(0));
    x->qr = (x->qr + x->qs) + (to_falling + (p.prevp + p.psdep));
    x->qv -= p.prevp + deposited;
    release_heat(x, lane_fma(x->lv, p.prevp, c->ls * deposited));
    scale_shared_heat(c, x, &p);
}
