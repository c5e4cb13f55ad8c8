/* WSM5 as WRF 4 runs it: the order of its steps, and how a team shares them. */
#ifndef WSM5_PHYSICS_SCHEME_WRF4_H
#define WSM5_PHYSICS_SCHEME_WRF4_H

#include "physics/fall_parcels.h"
#include "physics/substep.h"

/* Ice has no corrector, so until then its spare slots keep what that of rain and snow needs. */
#define KEPT_CORRECTION(level) (level)->parcels[ICE].face_drop
#define KEPT_SIZE_FACTOR(level) (level)->parcels[ICE].drop

LANE_FN lane drop_of(const coefficients *c, const layer *level, int species, lane content,
                     mask is_sizeable)
{
    if (species == RAIN)
        return rain_drop(c, rain_size(c, content, is_sizeable), KEPT_CORRECTION(level));
    const lane size = snow_size(c, content, is_sizeable, KEPT_SIZE_FACTOR(level));
    return snow_drop(c, size, KEPT_CORRECTION(level));
}

LANE_FN void fill_layers(const coefficients *c, const columns *at)
{
    occupancy mine[SPECIES] = {nowhere(), nowhere(), nowhere()};
    FOR_MY_LEVELS (k, 0, at->levels - 1) {
        layer *level = (layer *)at->level_scratch + k;
        const int64_t offset = cell_offset(at, k);
        const lane density = load(at->state->den, offset);
        const lane celsius = load_celsius(c, at, k);
        lane q[SPECIES];
        UNROLLED
        for (int species = 0; species < SPECIES; species++)
            q[species] = load_species(at, species, offset);
        level->depth = load(at->state->delz, offset);

        UNROLLED
        for (int species = 0; species < SPECIES; species++) {
            /* A negative amount counts too: the level must be stored, to clear it. */
            if (any_bit_set(q[species]))
                note_occupied(&mine[species], k);
            q[species] = clipped(q[species]);
            level->parcels[species].content = density * q[species];
        }
        KEPT_SIZE_FACTOR(level) = log_size_factor(c, celsius);
        level->parcels[RAIN].drop = level->parcels[SNOW].drop = as_lane(REAL(0));
        if (!any_of(above(q[RAIN] + q[SNOW], 0)))
            continue;
        KEPT_CORRECTION(level) = density_correction(c, lane_reciprocal(density));
        UNROLLED
        for (int species = RAIN; species <= SNOW; species++) {
            parcel *p = &level->parcels[species];
            const mask present = above(q[species], 0);
            if (any_of(present))
                p->drop =
                    where(present, drop_of(c, level, species, p->content, sizeable(q[species])));
        }
    }
    UNROLLED
    for (int species = 0; species < SPECIES; species++)
        share_occupied(at, species, &mine[species]);
}

/* The corrector: rain and snow fall at the mean of their speeds before and after a first move. */
LANE_FN void correct_drops(const coefficients *c, layer *level)
{
    UNROLLED
    for (int species = RAIN; species <= SNOW; species++) {
        parcel *p = &level->parcels[species];
        const mask present = above(p->drop, 0);
        if (!any_of(present))
            continue;
        /* The square of the correction is den0 over the density. */
        const lane correction = KEPT_CORRECTION(level);
        const mask is_sizeable =
            above(p->trial_content * (correction * correction), REAL(Q_SMALL) * c->den0);
        const lane later = drop_of(c, level, species, p->trial_content, is_sizeable);
        p->drop = where(present, REAL(0.5) * (p->drop + later));
    }
}

LANE_FN void set_ice_drop(const coefficients *c, parcel *ice)
{
    const mask present = above(ice->content, 0);
    ice->drop = as_lane(REAL(0));
    if (any_of(present)) {
        const crystals sizes = crystals_of(c, ice->content);
        ice->drop = where(present, ice_drop(c, &sizes));
    }
}

LANE_FN void wrf4_fall(const coefficients *c, const columns *at)
{
    fill_layers(c, at);
    team_wait();
    FOR_MY_SPECIES (species, ICE) {
        if (at->occupied[species].top >= 0)
            try_move(at, species);
    }
    team_wait();
    FOR_MY_LEVELS (k, 0, at->levels - 1) {
        layer *level = (layer *)at->level_scratch + k;
        correct_drops(c, level);
        set_ice_drop(c, &level->parcels[ICE]);
    }
    team_wait();
    FOR_MY_SPECIES (species, SPECIES) {
        if (at->occupied[species].top >= 0)
            move_parcels(at, species);
    }
    team_wait();
}

LANE_FN void take_fallen(const columns *at, open_cell *open)
{
    const int k = open->k;
    if (!falls_through(at, RAIN, k) && !falls_through(at, SNOW, k) && !falls_through(at, ICE, k))
        return;
    open->stale = true;
    cell *x = &open->x;
    const lane per_air =
        x->per_density * lane_reciprocal(((const layer *)at->level_scratch)[k].depth);
    if (falls_through(at, RAIN, k))
        x->qr = clipped(mass_fallen_into(at, RAIN, k) * per_air);
    if (falls_through(at, SNOW, k))
        x->qs = clipped(mass_fallen_into(at, SNOW, k) * per_air);
    if (falls_through(at, ICE, k))
        x->qi = clipped(mass_fallen_into(at, ICE, k) * per_air);
}

LANE_FN void wrf4_substep(const coefficients *c, const columns *at, bool last)
{
    wrf4_fall(c, at);
    book_precipitation(c, at, false);
    FOR_MY_LEVELS (k, 0, at->levels - 1) {
        look_ahead(at->ahead);
        open_cell open;
        cell *x = &open.x;
        open_level(c, at, k, &open);
        take_fallen(at, &open);
        keep_saturation(c, x, true);
        if (is_active(x)) {
            open.stale = true;
            set_heat_terms(c, at, k, x);
            x->freezing_qr = x->qr;
            snow_melts(c, x);
            melt_and_freeze(c, x);
            convert_and_condense(c, x, celsius_of(x), true);
        }
        if (open.stale)
            close_level(at, &open, last);
    }
}

#endif
