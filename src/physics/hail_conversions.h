/* The conversions of a scheme with hail: those with graupel, and the steps that hail adds. */
#pragma once

#include "physics/graupel_conversions.h"
#include "physics/hail_collection.h"

/* Thawing comes late, since what melting hail collects depends on its being wet. */
#undef CONVERSIONS
/* clang-format off */
#define CONVERSIONS(STEP, IF) \
    WARM_CONVERSIONS(STEP, IF) \
    IF(ICY, \
       PARTICLES_AND_LIQUID(STEP, IF) \
       STEP(find_new_hail) \
       IF(WITH_STONES, STEP(find_hail) STEP(find_stones) STEP(find_collisions_with_hail)) \
       IF(COLD, IF(WITH_CRYSTALS, STEP(find_ice) STEP(find_collisions_with_ice))) \
       IF(WITH_STONES, STEP(spare_ice_if_dry)) \
       STEP(thaw) \
       IF(COLD, STEP(find_cold_supply) IF(WITH_CRYSTALS, STEP(find_ice_amounts)) STEP(find_deposits)) \
       STEP(apply_amounts))
/* clang-format on */

LANE_FN void find_new_hail(const coefficients *c, cell *x)
{
    amounts *a = &x->a;
    a->phacw = a->phacr = a->phaci = a->phacs = a->phacg = a->pracg = as_lane(REAL(0));
    a->psaci = a->pgaci = a->praci = a->piacr = a->psaut = a->pgaut = as_lane(REAL(0));
    a->pidep = a->psdep = a->pgdep = a->phdep = a->pigen = as_lane(REAL(0));
    if (any_of(above(x->coldness, 0) & sizeable(x->qg) & sizeable(x->qr)))
        a->pracg = rain_collects_graupel(c, x);
    a->phaut = graupel_turns_to_hail(c, x);
}

LANE_FN void find_hail(const coefficients *c, cell *x)
{
    x->hail_log_length4 = log_length4_of(&c->hail, x->density * x->qh, sizeable(x->qh));
}

LANE_FN void find_stones(const coefficients *c, cell *x)
{
    x->stones = particles_of(&c->hail, HAIL_B, x->hail_log_length4, x->correction, x->ventilation);
}

LANE_FN void find_collisions_with_hail(const coefficients *c, cell *x)
{
    const mask hail = sizeable(x->qh);
    if (any_of(hail & above(x->qc, c->q_min)))
        x->a.phacw = hail_collects_cloud(c, x);
    if (any_of(hail & sizeable(x->qr)))
        x->a.phacr = hail_collects_rain(c, x);
    if (!any_of(hail & sizeable(lane_max(x->qs, x->qg))))
        return;
    x->a.phacs = hail_collects_snow(c, x);
    x->a.phacg = hail_collects_graupel(c, x);
}

/* Warm lanes then get exactly what they would if the deposits were left out. */
LANE_FN void find_cold_supply(const coefficients *c, cell *x)
{
    x->supply = supply_over_ice(c, x, x->a.prevp);
    x->supply.growth = where(above(x->coldness, 0), x->supply.growth);
}

/* Ice, snow and graupel stick only to wet hail. */
LANE_FN void spare_ice_if_dry(const coefficients *c, cell *x)
{
    amounts *a = &x->a;
    if (!any_of(above(a->phaci + a->phacs + a->phacg, 0)))
        return;
    const mask wet = inverse(hail_is_dry(c, x));
    a->phaci = where(wet, a->phaci);
    a->phacs = where(wet, a->phacs);
    a->phacg = where(wet, a->phacg);
}
