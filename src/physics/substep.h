/* The parts of a sub-step that every scheme has: around the fall, the ground and each cell. */
#ifndef WSM5_PHYSICS_SUBSTEP_H
#define WSM5_PHYSICS_SUBSTEP_H

#include "physics/columns.h"
#include "physics/conversions.h"
#include "physics/melting_freezing.h"
#include "physics/prefetch.h"

LANE_FN heat_terms heat_terms_of(const coefficients *c, lane celsius, lane qv)
{
    const lane cp = lane_fma(c->cp_per_vapour, lane_max(qv, c->q_min), c->cpd);
    const heat_terms terms = {lane_reciprocal(cp), lane_fma(c->lv_per_kelvin, celsius, c->lv0)};
    return terms;
}

LANE_FN void begin_call(const coefficients *c, const columns *at)
{
    prefetch_for_fall(at);
    if (!at->has_substeps)
        return;
    FOR_MY_LEVELS (k, 0, at->levels - 1) {
        const int64_t offset = cell_offset(at, k);
        at->fixed[k] = heat_terms_of(c, load_celsius(c, at, offset), load(at->state->q, offset));
    }
}

LANE_FN void begin_substep(const columns *at, int substep)
{
    if (substep > 0)
        team_wait();
    FOR_MY_SPECIES (species, SPECIES) {
        at->occupied[species] = nowhere();
        at->scratch->landed[species] = as_lane(REAL(0));
        *shared_lane(at, species) = as_lane(REAL(0));
    }
    team_wait();
}

LANE_FN void add_to_total(void *field, int64_t offset, lane amount)
{
    const lane total = load(field, offset);
    store(field, offset, either(above(amount, 0), total + amount, total));
}

/* Books what has landed. With `restart`, the call's totals start from this sub-step. */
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

/* A level as the sub-step finds it, but for the falling species. */
typedef struct host_cell {
    int k;
    lane th, pii, p, density, qv, qc;
} host_cell;

LANE_FN host_cell load_cell(const columns *at, int k)
{
    const wsm5_state *s = at->state;
    const int64_t offset = cell_offset(at, k);
    const host_cell host = {k,
                            load(s->th, offset),
                            load(s->pii, offset),
                            load(s->p, offset),
                            load(s->den, offset),
                            load(s->q, offset),
                            load(s->qc, offset)};
    return host;
}

/* Whether a level without rain, snow or ice can be left as it is. */
LANE_FN bool stays_clear(const coefficients *c, const host_cell *host, bool capped)
{
    const lane celsius = celsius_from(c, host->th, host->pii);
    return !any_bit_set(host->qc) &&
           !any_of(may_reach_saturation(c, celsius, host->p, host->qv, capped));
}

LANE_FN cell begin_cell(const coefficients *c, const columns *at, const host_cell *host,
                        bool capped)
{
    cell x;
    x.p = host->p;
    x.density = host->density;
    x.per_density = lane_reciprocal(host->density);
    x.first = temperature_of(c, celsius_from(c, host->th, host->pii));
    heat_terms terms = heat_terms_of(c, x.first.celsius, host->qv);
    if (at->has_substeps)
        terms = at->fixed[host->k];
    x.per_cp = terms.per_cp;
    x.lv = terms.lv;
    x.warming = as_lane(REAL(0));
    x.qv = host->qv;
    x.qc = clipped(host->qc);
    x.qr = x.qi = x.qs = x.freezing_qr = as_lane(REAL(0));
    x.saturated = saturation_at(c, &x.first, x.p, capped);
    return x;
}

/* From the kg/m2 that the fall has left in the layer. */
LANE_FN void set_precipitation(cell *x, const lane mass[SPECIES], lane depth)
{
    const lane per_air = x->per_density * lane_reciprocal(depth);
    x->qr = clipped(mass[RAIN] * per_air);
    x->qs = clipped(mass[SNOW] * per_air);
    x->qi = clipped(mass[ICE] * per_air);
}

LANE_FN void convert_and_condense(const coefficients *c, cell *x, lane flake_celsius, bool capped)
{
    amounts a = amounts_in(c, x, flake_celsius);
    apply_amounts(c, x, &a);
    cloud_condenses(c, x, capped);
    drop_traces(c, x);
}

LANE_FN void store_cell(const columns *at, const host_cell *host, const cell *x)
{
    const wsm5_state *s = at->state;
    const int64_t offset = cell_offset(at, host->k);
    store(s->th, offset, lane_fma(x->warming, lane_reciprocal(host->pii), host->th));
    /* Vapour that did not change keeps its bits, were it a denormal or a negative zero. */
    store(s->q, offset, either(differs(x->qv, host->qv), x->qv, host->qv));
    store(s->qc, offset, x->qc);
    store(s->qr, offset, x->qr);
    store(s->qi, offset, x->qi);
    store(s->qs, offset, x->qs);
}

#endif
