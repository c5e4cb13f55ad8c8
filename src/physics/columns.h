/* LANE_WIDTH neighbouring columns as a team member sees them: the host's arrays and the scratch. */
#ifndef WSM5_PHYSICS_COLUMNS_H
#define WSM5_PHYSICS_COLUMNS_H

#include "lanes/lookahead.h"
#include "lanes/team.h"
#include "physics/cell.h"
#include "physics/occupancy.h"
#include "physics/scratch_size.h"
#include "wsm5.h"

typedef struct column_scratch {
    lane landed[SPECIES]; /* kg/m2 that reached the ground in this sub-step */
    lane total, frozen;   /* mm in this call */
} column_scratch;

/* What the first sub-step fixes for those after it. */
typedef struct heat_terms {
    lane per_cp, lv;
} heat_terms;

typedef struct columns {
    const wsm5_state *state;
    int64_t first, surface; /* offsets of the lowest cell and of the column */
    bool near;              /* every offset fits in 32 bits, which saves the GPU many additions */
    int levels;
    int member; /* of the team; past every level for a thread that has no column */

    occupancy *occupied;     /* for each species, shared by the block */
    column_scratch *scratch; /* the rest belongs to these columns */
    void *level_scratch;     /* LEVEL_LANES for each level, laid out by the scheme */
    heat_terms *fixed;       /* for each level, where there are several sub-steps */
    bool has_substeps;
    lookahead *ahead;
} columns;

/* This member's share of a range, ends included. */
#define FOR_MY_LEVELS(k, from, to)                                                                 \
    ROLLED                                                                                         \
    for (int k = (from) + team_rank(at->member); (k) <= (to); (k) += team_size())
#define FOR_MY_SPECIES(species, count) FOR_MY_LEVELS (species, 0, (count)-1)

LANE_FN int64_t cell_offset(const columns *at, int k)
{
    if (at->near)
        return (int32_t)at->first + k * (int32_t)at->state->stride_k;
    return at->first + k * at->state->stride_k;
}

LANE_FN lane load(const void *field, int64_t offset)
{
    return lane_load((const real *)field + offset);
}

LANE_FN void store(void *field, int64_t offset, lane value)
{
    lane_store((real *)field + offset, value);
}

/* Rain, snow and ice, clipped. What the clipping changes goes back at once, so that a level
 * without them never needs storing for their sake. */
LANE_FN void load_species(const columns *at, int64_t offset, lane q[SPECIES])
{
    void *const fields[SPECIES] = {at->state->qr, at->state->qs, at->state->qi};
    lane_bits changed = bits_of(as_lane(REAL(0)));
    UNROLLED
    for (int species = 0; species < SPECIES; species++) {
        const lane stored = load(fields[species], offset);
        q[species] = clipped_keeping_traces(stored);
        changed |= bits_of(stored) ^ bits_of(q[species]);
    }
    if (RARELY(any_bit_set(from_bits(changed)))) {
        UNROLLED
        for (int species = 0; species < SPECIES; species++)
            store(fields[species], offset, q[species]);
    }
}

LANE_FN lane load_celsius(const coefficients *c, const columns *at, int64_t offset)
{
    return celsius_from(c, load(at->state->th, offset), load(at->state->pii, offset));
}

/* The scratch above the top level starts with a lane for each species, zeroed in each sub-step. */
LANE_FN lane *shared_lane(const columns *at, int species)
{
    return (lane *)at->level_scratch + at->levels * LEVEL_LANES + species;
}

#endif
