/* The parts of a sub-step that every scheme has: around the fall, the ground and each cell. */
#ifndef WSM5_PHYSICS_SUBSTEP_H
#define WSM5_PHYSICS_SUBSTEP_H

#include "physics/columns.h"
#include "physics/conversions.h"
#include "physics/melting_freezing.h"

LANE_FN void begin_call(const coefficients *c, const columns *at)
{
    if (at->member == 0)
        at->scratch->total = at->scratch->frozen = as_lane(REAL(0));
    if (!at->has_substeps)
        return;
    FOR_MY_LEVELS (k, 0, at->levels - 1) {
        at->carry[k].warming = as_lane(REAL(0));
        at->carry[k].per_cp = per_heat_capacity(c, load(at->state->q, cell_offset(at, k)));
    }
}

LANE_FN void begin_substep(const columns *at, int substep)
{
    if (substep > 0)
        team_wait();
    FOR_MY_SPECIES (species, SPECIES) {
        at->occupied[species] = nowhere();
        at->scratch->landed[species] = as_lane(REAL(0));
        at->scratch->courant[species] = as_lane(REAL(0));
    }
    team_wait();
}

LANE_FN void add_to_total(void *field, int64_t offset, lane amount)
{
    const lane total = load(field, offset);
    store(field, offset, either(above(amount, 0), total + amount, total));
}

/* Books what has landed. With `restart`, the call's totals forget the sub-steps before. */
LANE_FN void book_precipitation(const coefficients *c, const columns *at, bool restart)
{
    if (at->member != team_size() - 1)
        return;
    const wsm5_state *s = at->state;
    column_scratch *column = at->scratch;
    const lane frozen = c->mm_per_mass * (column->landed[SNOW] + column->landed[ICE]);
    const lane total = lane_fma(c->mm_per_mass, column->landed[RAIN], frozen);
    column->total = restart ? total : column->total + total;
    column->frozen = restart ? frozen : column->frozen + frozen;

    if (any_of(above(total, 0))) {
        add_to_total(s->rain, at->surface, total);
        if (s->snow)
            add_to_total(s->snow, at->surface, frozen);
    }
    store(s->rainncv, at->surface, column->total);
    if (s->snowncv)
        store(s->snowncv, at->surface, column->frozen);
    const lane share = column->frozen * lane_reciprocal(column->total + REAL(1e-12));
    store(s->sr, at->surface, lane_min(share, REAL(1)));
}

/* A cell with the host's values that storing it needs again. */
typedef struct open_cell {
    cell x;
    int k;
    lane th, pii, qv;
    bool stale; /* the host's arrays need it stored, even if no process acts */
} open_cell;

/* Everything but the falling species, and what only an active cell needs. */
LANE_FN void open_level(const coefficients *c, const columns *at, int k, open_cell *open)
{
    const wsm5_state *s = at->state;
    const int64_t offset = cell_offset(at, k);
    const lane qc = load(s->qc, offset);
    open->k = k;
    open->th = load(s->th, offset);
    open->pii = load(s->pii, offset);
    open->qv = load(s->q, offset);

    cell *x = &open->x;
    x->p = load(s->p, offset);
    x->density = load(s->den, offset);
    x->per_density = lane_reciprocal(x->density);
    x->start_celsius = lane_fma(open->th, open->pii, -c->t0);
    x->warming = earlier_warming(at, k);
    x->qv = open->qv;
    x->qc = clipped(qc);
    x->qr = x->qi = x->qs = as_lane(REAL(0));
    open->stale = any_bit_set(qc) || any_of(differs(x->warming, as_lane(REAL(0))));
}

LANE_FN void keep_saturation(const coefficients *c, cell *x, bool capped)
{
    x->first = temperature_of(c, celsius_of(x));
    x->saturated = saturation_at(c, &x->first, x->p, capped);
}

LANE_FN bool is_active(const cell *x)
{
    const mask moist = above(x->qv, lane_min(x->saturated.water, x->saturated.ice));
    return any_of(moist | above(x->qc + x->qr + x->qi + x->qs, 0));
}

LANE_FN void set_heat_terms(const coefficients *c, const columns *at, int k, cell *x)
{
    x->per_cp = at->has_substeps ? at->carry[k].per_cp : per_heat_capacity(c, x->qv);
    x->lv = lane_fma(c->lv_per_kelvin, x->start_celsius, c->lv0);
}

LANE_FN void convert_and_condense(const coefficients *c, cell *x, lane flake_celsius, bool capped)
{
    amounts a = amounts_in(c, x, flake_celsius);
    apply_amounts(c, x, &a);
    cloud_condenses(c, x, capped);
    drop_traces(c, x);
}

LANE_FN void close_level(const columns *at, const open_cell *open, bool last_substep)
{
    const wsm5_state *s = at->state;
    const cell *x = &open->x;
    const int64_t offset = cell_offset(at, open->k);
    if (last_substep)
        store(s->th, offset, lane_fma(x->warming, lane_reciprocal(open->pii), open->th));
    else
        at->carry[open->k].warming = x->warming;
    /* Vapour that did not change keeps its bits, were it a denormal or a negative zero. */
    store(s->q, offset, either(differs(x->qv, open->qv), x->qv, open->qv));
    store(s->qc, offset, x->qc);
    store(s->qr, offset, x->qr);
    store(s->qi, offset, x->qi);
    store(s->qs, offset, x->qs);
}

#endif
