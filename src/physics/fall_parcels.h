/* The semi-Lagrangian fall of Juang and Hong (2010), for one species: each layer is a parcel that
 * moves down and stretches, and the parcels are then averaged back onto the layers.
 *
 * Face k is the bottom of layer k. Positions are taken from the layer at hand, never from the
 * ground, so that a short drop at a great height keeps its digits. */
#ifndef WSM5_PHYSICS_FALL_PARCELS_H
#define WSM5_PHYSICS_FALL_PARCELS_H

#include "physics/columns.h"

/* Three slots, reused as the fall goes on; shared memory is what limits the GPU. */
typedef struct parcel {
    lane content; /* kg/m3: of the layer, then of the parcel that has moved */
    union {
        lane drop;     /* of the layer's particles */
        lane gradient; /* half the change of content for each metre up the parcel */
    };
    union {
        lane trial_content; /* after a first move, for the corrector */
        lane face_drop;
    };
} parcel;

typedef struct layer {
    lane depth;
    parcel parcels[SPECIES];
} layer;

/* Walks down the faces, with the drops of the two layers on either side of the next one. */
typedef struct face_walk {
    lane upper2, upper, lower, lower2;
    lane face_drop; /* of the face last passed */
} face_walk;

LANE_FN lane drop_at(const layer *layers, int species, int k)
{
    return k >= 0 ? layers[k].parcels[species].drop : as_lane(REAL(0));
}

/* Layer k is the top one, or lies above all of the species. */
LANE_FN face_walk walk_from(const layer *layers, int species, int k)
{
    face_walk walk;
    walk.upper2 = walk.upper = as_lane(REAL(0));
    walk.lower = drop_at(layers, species, k);
    walk.lower2 = drop_at(layers, species, k - 1);
    walk.face_drop = walk.lower;
    return walk;
}

/* Moves face k, and returns the depth that this gives parcel k. */
LANE_FN lane move_face(face_walk *walk, const layer *layers, int species, int k, int levels)
{
    walk->upper2 = walk->upper;
    walk->upper = walk->lower;
    walk->lower = walk->lower2;
    walk->lower2 = drop_at(layers, species, k - 2);

    /* A cubic through four layers, which beside the column's ends becomes the mean of two. */
    const lane near = walk->upper + walk->lower;
    const lane far = k >= 2 && k < levels - 1 ? walk->upper2 + walk->lower2 : near;
    const lane smooth = lane_fma(REAL(9.0 / 16), near, REAL(-1.0 / 16) * far);
    const lane wanted = k == 0 ? walk->upper : either(above(walk->upper, 0), smooth, walk->lower);

    /* No parcel shrinks below 95 %, so faces never cross. */
    const lane depth = layers[k].depth;
    const lane upper_face = walk->face_drop;
    walk->face_drop = lane_max(wanted, lane_fma(REAL(-0.05), depth, upper_face));
    return depth + (walk->face_drop - upper_face);
}

LANE_FN lane stretched_content(const layer *at_rest, int species, lane parcel_depth)
{
    return at_rest->parcels[species].content * at_rest->depth * lane_reciprocal(parcel_depth);
}

LANE_FN int first_face(const columns *at, int species)
{
    const int above_all = at->occupied[species].top + 1;
    return above_all < at->levels ? above_all : at->levels - 1;
}

/* The predictor: the content that each parcel would have after moving at its present speed. */
LANE_FN void try_move(const columns *at, int species)
{
    layer *layers = (layer *)at->level_scratch;
    const int start = first_face(at, species), bottom = -at->occupied[species].minus_bottom;
    face_walk walk = walk_from(layers, species, start);
    for (int k = start; k >= bottom; k--) {
        const lane depth = move_face(&walk, layers, species, k, at->levels);
        layers[k].parcels[species].trial_content = stretched_content(&layers[k], species, depth);
    }
}

/* A parcel is flat at an extreme, and where a slope would take its edge below zero. */
LANE_FN lane limited_gradient(lane upward, lane downward, lane content, lane depth)
{
    const lane gradient = REAL(0.5) * (upward + downward);
    const mask monotonic = above(upward * downward, NEGLIGIBLE);
    return where(monotonic & inverse(above(lane_abs(gradient) * depth, content)), gradient);
}

/* The mass of the parcels below the ground, each taken as flat. */
LANE_FN lane landed_mass(const columns *at, int species, lane top_face_drop)
{
    const layer *layers = (const layer *)at->level_scratch;
    lane mass = as_lane(REAL(0)), height = as_lane(REAL(0));
    mask sunk = above(layers[0].parcels[species].face_drop, 0);
    for (int k = 0; k <= at->occupied[species].top && any_of(sunk); k++) {
        const parcel *here = &layers[k].parcels[species];
        const lane upper =
            k + 1 < at->levels ? layers[k + 1].parcels[species].face_drop : top_face_drop;
        const lane depth = layers[k].depth + (here->face_drop - upper);
        mass =
            lane_fma(here->content, where(sunk, lane_min(here->face_drop - height, depth)), mass);
        height += layers[k].depth;
        sunk = sunk & above(upper, height);
    }
    return mass;
}

/* Moves and shapes the parcels, down to the lowest layer that one of them can reach. */
LANE_FN void move_parcels(const columns *at, int species)
{
    layer *layers = (layer *)at->level_scratch;
    const int start = first_face(at, species), bottom = -at->occupied[species].minus_bottom;
    face_walk walk = walk_from(layers, species, start);
    const lane top_face_drop = walk.face_drop;

    lane upper_depth = move_face(&walk, layers, species, start, at->levels);
    lane upper_content = stretched_content(&layers[start], species, upper_depth);
    layers[start].parcels[species].content = upper_content;
    layers[start].parcels[species].face_drop = walk.face_drop;
    lane upward = as_lane(REAL(0));
    lane still_to_fall = walk.face_drop; /* of the lowest parcel, from the face last passed */

    int k = start - 1;
    for (; k >= 0 && (k >= bottom - 1 || any_of(above(still_to_fall, 0))); k--) {
        const lane depth = move_face(&walk, layers, species, k, at->levels);
        const lane content = stretched_content(&layers[k], species, depth);
        const lane downward = (upper_content - content) * lane_reciprocal(upper_depth + depth);
        layers[k + 1].parcels[species].gradient =
            limited_gradient(upward, downward, upper_content, upper_depth);
        layers[k].parcels[species].content = content;
        layers[k].parcels[species].face_drop = walk.face_drop;

        upward = downward;
        upper_content = content;
        upper_depth = depth;
        /* The margin makes up for rounding, since the averaging sums the depths upward. */
        still_to_fall =
            k >= bottom ? walk.face_drop : lane_fma(REAL(-0.999), layers[k].depth, still_to_fall);
    }
    layers[k + 1].parcels[species].gradient = as_lane(REAL(0));
    at->scratch->reach[species] = k + 1;
    if (k < 0)
        at->scratch->landed[species] = landed_mass(at, species, top_face_drop);
}

/* The mass that a parcel from `bottom` to `top` has between `from` and `to`. */
LANE_FN lane add_overlap(lane mass, const parcel *p, lane bottom, lane top, lane from, lane to)
{
    const lane off_centre = (from - bottom) + (to - top);
    return lane_fma(to - from, lane_fma(p->gradient, off_centre, p->content), mass);
}

/* Where a slow layer lies over a fast one the cubic undershoots, and faces rise. */
LANE_FN lane mass_risen_into(const columns *at, int species, int k)
{
    const layer *layers = (const layer *)at->level_scratch;
    const lane depth = layers[k].depth;
    lane mass = as_lane(REAL(0)), height = as_lane(REAL(0));
    lane top = -layers[k].parcels[species].face_drop;
    lane to = lane_clamp(top, REAL(0), depth);
    for (int j = k - 1; j >= at->scratch->reach[species] && any_of(above(to, 0)); j--) {
        height -= layers[j].depth;
        const lane bottom = height - layers[j].parcels[species].face_drop;
        const lane from = lane_clamp(bottom, REAL(0), to);
        mass = add_overlap(mass, &layers[j].parcels[species], bottom, top, from, to);
        top = bottom;
        to = from;
    }
    return mass;
}

LANE_FN bool falls_through(const columns *at, int species, int k)
{
    return k <= at->occupied[species].top && k >= at->scratch->reach[species];
}

/* The kg/m2 in layer k after the fall. Heights count from the layer's top. */
LANE_FN lane mass_fallen_into(const columns *at, int species, int k)
{
    const layer *here = (const layer *)at->level_scratch + k;
    const layer *last = (const layer *)at->level_scratch + first_face(at, species);
    const lane floor = -here->depth;
    lane mass = as_lane(REAL(0));
    if (any_of(below(here->parcels[species].face_drop, 0)))
        mass = mass_risen_into(at, species, k);

    lane height = as_lane(REAL(0));
    lane bottom = floor - here->parcels[species].face_drop;
    lane from = lane_clamp(bottom, floor, REAL(0));
    for (; here < last && any_of(below(from, 0)); here++) {
        const lane top = height - here[1].parcels[species].face_drop;
        const lane to = lane_clamp(top, from, REAL(0));
        mass = add_overlap(mass, &here->parcels[species], bottom, top, from, to);
        height += here[1].depth;
        bottom = top;
        from = to;
    }
    /* WRF empties every layer that the top parcel reaches into, and so loses its water. */
    const bool met_top_parcel = last == (const layer *)at->level_scratch + at->levels - 1;
    const mask emptied = below(from, 0);
    return k == at->levels - 1 ? as_lane(REAL(0))
           : met_top_parcel    ? where(inverse(emptied), mass)
                               : mass;
}

#endif
