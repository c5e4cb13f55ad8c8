/* With simple ice, water pays for its change of phase only at the highest warm level of a column,
 * and at the one above. The fall has found those. */
#pragma once

#include "column/parcel_fall.h"

/* The kg/m2 that leave layer k, at the speed that they had before the fall. */
LANE_FN lane falling_out_of(const coefficients *c, const columns *at, int k, const cell *x)
{
    if (k == 0)
        return at->totals->landed[RAIN];
    const falling_air air = {{x->density},
                             as_lane(REAL(1)),
                             density_correction(x->per_density),
                             size_share(c, x->first.celsius)};
    lane mass, sixteenth;
    start_parcel(c, RAIN, load(at->state->qr, cell_offset(at, k)), &air, &mass, &sixteenth);
    return REAL(16) * sixteenth * air.correction * (x->density * x->qr);
}

LANE_FN lane rain_after_fall(const columns *at, int k)
{
    const neighbours near = neighbours_at(at, k);
    lane mass = as_lane(REAL(0));
    if (falls_through(&near, RAIN_FACES) && k < at->levels - 1)
        find_fallen(&mass, at, &near, RAIN_FACES, 1, k);
    const lane air = load(at->state->den, cell_offset(at, k)) * near.of[0].depth;
    return clipped(mass * lane_reciprocal(air));
}

/* Pfrz: water that the wind lifts freezes, and ice that it brings down melts. */
LANE_FN lane wind_changes_phase(const coefficients *c, const cell *x, lane wind, lane per_depth)
{
    const lane share = scaled(c, pfrz, wind * c->substep * per_depth);
    return lane_clamp(share, REAL(-1), REAL(1)) * (x->qc + x->qr);
}

/* Pmlt: falling snow melts, but no more than there is where the wind acts. */
LANE_FN lane falling_snow_melts(const coefficients *c, const columns *at, int k, const cell *x,
                                mask acts_above, lane per_depth)
{
    const lane falling = falling_out_of(c, at, k, x) * (x->per_density * per_depth);
    lane stock = x->qr;
    if (any_of(acts_above))
        stock = either(acts_above, rain_after_fall(at, k + 1), stock);
    return lane_min(scaled(c, pmlt, falling), stock);
}

LANE_FN void heat_at_melting_level(const coefficients *c, const columns *at, int k, cell *x)
{
    const lane over = *melting_face_of(at) - (real)k;
    const mask is_beside = below(lane_abs(over), 1);
    if (!any_of(is_beside))
        return;
    const mask melts_here = is_beside & above(over, 0), melts_under = is_beside & below(over, 0);
    const int under = k > 0 ? k - 1 : k;
    const lane wind = load(at->state->w, cell_offset(at, k));
    const mask rises = above(wind, 0);
    const mask has_risen = melts_under & above(load(at->state->w, cell_offset(at, under)), 0);
    const lane per_depth = lane_reciprocal(((const layer *)at->fall)[k].depth);
    const lane pfrz =
        where((melts_here & inverse(rises)) | has_risen, wind_changes_phase(c, x, wind, per_depth));
    lane pmlt = as_lane(REAL(0));
    if (any_of(melts_here))
        pmlt = where(melts_here, falling_snow_melts(c, at, k, x, melts_here & rises, per_depth));
    release_heat(x, c->lf0 * (pfrz - pmlt));
    book(x, pfrz, pfrz);
    book(x, pmlt, pmlt);
}

/* On cold ground all is snow. On warm ground the cloud that has landed counts for nothing. */
LANE_FN void take_effects_of_fall(const coefficients *c, const columns *at, int k, cell *x)
{
    heat_at_melting_level(c, at, k, x);
    if (k > 0)
        return;
    IN_SCRATCH lane *landed = at->totals->landed;
    const mask cold = below(celsius_of(x), 0);
    landed[ICE] = where(cold, landed[RAIN] + landed[ICE]);
    landed[RAIN] = where(inverse(cold), landed[RAIN]);
}
