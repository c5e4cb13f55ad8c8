/* LANE_WIDTH neighbouring columns as a team member sees them: the host's arrays and the scratch. */
#ifndef WSM5_PHYSICS_COLUMNS_H
#define WSM5_PHYSICS_COLUMNS_H

#include "lanes/lookahead.h"
#include "lanes/team.h"
#include "physics/cell.h"
#include "physics/scratch_size.h"
#include "wsm5.h"

/* The levels of the whole block where a species is present; none if top < 0. */
typedef struct occupancy {
    int top;
    int minus_bottom; /* negated, so that both ends grow by a maximum */
} occupancy;

typedef struct column_scratch {
    lane landed[SPECIES];      /* kg/m2 that reached the ground in this sub-step */
    lane total, frozen;        /* mm in this call */
    union {                    /* of the fall, by scheme: */
        int reach[SPECIES];    /* the lowest level that a species falls into */
        lane courant[SPECIES]; /* the most layer depths that it falls */
    };
} column_scratch;

/* What one sub-step hands to the next, beside the mixing ratios in the host's arrays. */
typedef struct carried {
    lane warming, per_cp;
} carried;

typedef struct columns {
    const wsm5_state *state;
    int64_t first, surface; /* offsets of the lowest cell and of the column */
    int levels;
    int member; /* of the team; past every level for a thread that has no column */

    occupancy *occupied;     /* for each species, shared by the block */
    column_scratch *scratch; /* the rest belongs to these columns */
    void *level_scratch;     /* LEVEL_LANES for each level, laid out by the scheme */
    carried *carry;          /* for each level, where there are several sub-steps */
    bool has_substeps;
    lookahead *ahead;
} columns;

#define MY_RANK team_rank(at->member)
#define FOR_MY_LEVELS(k, from, to) for (int k = (from) + MY_RANK; k <= (to); k += team_size())
#define FOR_MY_SPECIES(species, count) FOR_MY_LEVELS (species, 0, (count)-1)

LANE_FN int64_t cell_offset(const columns *at, int k)
{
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

LANE_FN lane load_species(const columns *at, int species, int64_t offset)
{
    const wsm5_state *s = at->state;
    return load(species == RAIN ? s->qr : species == SNOW ? s->qs : s->qi, offset);
}

LANE_FN lane load_start_celsius(const coefficients *c, const columns *at, int64_t offset)
{
    return lane_fma(load(at->state->th, offset), load(at->state->pii, offset), -c->t0);
}

LANE_FN lane earlier_warming(const columns *at, int k)
{
    return at->has_substeps ? at->carry[k].warming : as_lane(REAL(0));
}

LANE_FN lane load_celsius(const coefficients *c, const columns *at, int k)
{
    return warmed(load_start_celsius(c, at, cell_offset(at, k)), earlier_warming(at, k));
}

LANE_FN occupancy nowhere(void)
{
    const occupancy none = {-1, -WSM5_MAX_LEVELS};
    return none;
}

/* Levels are noted from the bottom up. */
LANE_FN void note_occupied(occupancy *mine, int k)
{
    mine->minus_bottom = mine->minus_bottom > -k ? mine->minus_bottom : -k;
    mine->top = k;
}

LANE_FN void share_occupied(const columns *at, int species, const occupancy *mine)
{
    team_raise(&at->occupied[species].top, mine->top);
    team_raise(&at->occupied[species].minus_bottom, mine->minus_bottom);
}

#endif
