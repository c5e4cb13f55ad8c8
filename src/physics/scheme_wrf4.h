/* WSM5 as WRF 4 runs it: the order of its steps, and how a team shares them. */
#ifndef WSM5_PHYSICS_SCHEME_WRF4_H
#define WSM5_PHYSICS_SCHEME_WRF4_H

#include "physics/fall_averaging.h"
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

LANE_FN void fill_layer(const coefficients *c, const columns *at, int k, occupancy mine[SPECIES])
{
    layer *level = (layer *)at->level_scratch + k;
    const int64_t offset = cell_offset(at, k);
    const lane density = load(at->state->den, offset), depth = load(at->state->delz, offset);
    const lane celsius = load_celsius(c, at, offset);
    lane q[SPECIES];
    load_species(at, offset, q);

    /* With a negative depth, the search for parcels might never end. */
    level->depth = lane_max(depth, REAL(0));
    UNROLLED
    for (int species = 0; species < SPECIES; species++) {
        level->parcels[species].content = density * q[species];
        level->parcels[species].drop = as_lane(REAL(0));
        level->parcels[species].face_drop = as_lane(UNMOVED_FACE);
    }
    if (any_of(above(q[ICE], 0)))
        note_occupied(&mine[ICE], k);
    if (!any_of(above(q[RAIN] + q[SNOW], 0)))
        return;
    KEPT_SIZE_FACTOR(level) = log_size_factor(c, celsius);
    KEPT_CORRECTION(level) = density_correction(c, lane_reciprocal(density));
    UNROLLED
    for (int species = RAIN; species <= SNOW; species++) {
        parcel *p = &level->parcels[species];
        const mask present = above(q[species], 0);
        if (any_of(present)) {
            note_occupied(&mine[species], k);
            p->drop = where(present, drop_of(c, level, species, p->content, sizeable(q[species])));
        }
    }
}

LANE_FN void fill_layers(const coefficients *c, const columns *at)
{
    occupancy mine[SPECIES] = {nowhere(), nowhere(), nowhere()};
    FOR_MY_LEVELS (k, 0, at->levels - 1)
        fill_layer(c, at, k, mine);
    UNROLLED
    for (int species = 0; species < SPECIES; species++)
        share_occupied(&at->occupied[species], mine[species]);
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
    ice->face_drop = as_lane(UNMOVED_FACE);
    if (any_of(present)) {
        const crystals sizes = crystals_of(ice->content);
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
    const occupancy all =
        spanning(spanning(at->occupied[RAIN], at->occupied[SNOW]), at->occupied[ICE]);
    FOR_MY_LEVELS (k, all.bottom, all.top) {
        layer *level = (layer *)at->level_scratch + k;
        correct_drops(c, level);
        set_ice_drop(c, &level->parcels[ICE]);
    }
    team_wait();
    prefetch_for_cells(at);
    FOR_MY_SPECIES (species, SPECIES) {
        ((layer *)at->level_scratch)[at->levels].parcels[species].face_drop = as_lane(UNMOVED_FACE);
        if (at->occupied[species].top >= 0)
            move_parcels(at, species);
    }
    team_wait();
}

/* False where the fall brought nothing and took nothing. */
LANE_FN bool take_fallen(const columns *at, int k, lane mass[SPECIES])
{
    bool touched = false;
    UNROLLED
    for (int species = 0; species < SPECIES; species++) {
        mass[species] = as_lane(REAL(0));
        touched |= falls_through(at, species, k);
    }
    UNROLLED
    for (int species = 0; species < SPECIES; species++) {
        if (falls_through(at, species, k))
            mass[species] = mass_fallen_into(at, species, k);
    }
    return touched;
}

LANE_FN void wrf4_substep(const coefficients *c, const columns *at, bool first)
{
    wrf4_fall(c, at);
    book_precipitation(c, at, first);
    FOR_MY_LEVELS (k, 0, at->levels - 1) {
        const host_cell host = load_cell(at, k);
        lane mass[SPECIES];
        const bool clear = !take_fallen(at, k, mass) && stays_clear(c, &host, true);
        look_ahead(at->ahead); /* after the loads, which would queue behind it */
        if (clear)
            continue;
        cell x = begin_cell(c, at, &host, true);
        set_precipitation(&x, mass, ((const layer *)at->level_scratch)[k].depth);
        x.freezing_qr = x.qr;
        snow_melts(c, &x);
        melt_and_freeze(c, &x);
        convert_and_condense(c, &x, celsius_of(&x), true);
        store_cell(at, &host, &x);
    }
}

#endif
