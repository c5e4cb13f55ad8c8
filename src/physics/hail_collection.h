/* The collisions that hail adds. Each process returns an amount. */
#pragma once

#include "physics/graupel_collection.h"

/* Phacw */
LANE_FN lane hail_collects_cloud(const coefficients *c, const cell *x)
{
    const lane share =
        share_swept(x, x->qh, &x->stones, scaled(c, phacw, c->hail.sweep_per_volume));
    return where(above(x->qc, c->q_min), share * x->qc);
}

/* The species `q`, of this length, falls that distance. */
LANE_FN lane hit_by_hail(const cell *x, lane scale, lane q, lane length, lane distance)
{
    const lane amount =
        collisions(x, scale, x->stones.distance - distance, length, x->stones.length);
    return where(sizeable(x->qh) & sizeable(q), amount);
}

/* Phacr */
LANE_FN lane hail_collects_rain(const coefficients *c, const cell *x)
{
    const lane amount = hit_by_hail(x, scaled(c, phacr, c->with_hail.rain_by_hail), x->qr,
                                    x->drops.length, x->drops.distance);
    return where(sizeable(x->qr), lane_min(amount * efficiency(x->qh, x->qr), x->qr));
}

/* Phacs */
LANE_FN lane hail_collects_snow(const coefficients *c, const cell *x)
{
    const lane scale = scaled(c, phacs, c->with_hail.snow_by_hail) * x->snow_factor;
    return lane_min(hit_by_hail(x, scale, x->qs, x->flakes.length, x->joint_distance), x->qs);
}

/* Phacg */
LANE_FN lane hail_collects_graupel(const coefficients *c, const cell *x)
{
    const lane scale = scaled(c, phacg, c->with_hail.graupel_by_hail);
    return lane_min(hit_by_hail(x, scale, x->qg, x->pellets.length, x->joint_distance), x->qg);
}

/* Pracg, below freezing. */
LANE_FN lane rain_collects_graupel(const coefficients *c, const cell *x)
{
    const lane scale = scaled(c, pracg, c->with_hail.graupel_by_rain);
    return where(above(x->coldness, 0),
                 collected_in_fall(x, scale, x->qg, x->pellets.length, x->qr, x->drops.length));
}

/* Phaut, at freezing too. */
LANE_FN lane graupel_turns_to_hail(const coefficients *c, const cell *x)
{
    const lane surplus =
        x->qg - scaled(c, phaut_threshold, REAL(parameters.graupel.snow_threshold));
    return dense_part_converts(x, inverse(below(x->coldness, 0)), x->qg, surplus,
                               scaled(c, phaut, c->with_graupel.snow_conversion));
}

/* Whether hail collects less water than Phwet, which it could freeze. Both sides are multiplied by
 * Phwet's denominator, which has a zero. As in WRF, the heat's balance multiplies the ice too. */
LANE_FN mask hail_is_dry(const coefficients *c, const cell *x)
{
    const hail_coefficients *with = &c->with_hail;
    const lane coldness = x->coldness, length = x->stones.length;
    const lane at_t0 = saturation_mixing_ratio(c, lane_fma(with->per_e_at_t0, x->p, REAL(-1)));
    const lane by_vapour = x->density * c->lv0 * lane_reciprocal(x->air.diffusion_resistance);
    const lane heat_lost = lane_fma(
        by_vapour, at_t0 - x->qv, with->conductivity * lane_reciprocal(x->air.fluidity) * coldness);
    const lane heat_freed = x->density * lane_fma(-with->cliq, coldness, c->lf0);

    const lane root = lane_sqrt(lane_sqrt(x->density * length * (length * length)));
    const lane surface = (length * length) *
                         lane_fma(with->wet_surface * x->ventilation, root, c->hail.still_surface);
    const lane unstuck = rough_exp2_times(IN_BASE_2(parameters.snow_sticking_decay), coldness);
    const lane by_ice = lane_fma(x->density * with->cice, coldness, heat_freed) *
                        lane_fma(x->a.phaci, unstuck, x->a.phacs);
    const lane freezable =
        scaled(c, phwet, REAL(parameters.hail.dry_share) * heat_lost) * (surface + by_ice);
    return above(either(below(heat_freed, 0), -freezable, freezable),
                 (x->a.phacw + x->a.phacr) * lane_abs(heat_freed));
}
