/* What reaches the ground. */
#pragma once

#include "column/columns.h"

LANE_FN void add_to_total(IN_ARRAYS void *field, int64_t offset, lane amount)
{
    if (!field || !any_of(above(amount, 0)))
        return;
    const lane total = load(field, offset);
    store(field, offset, either(above(amount, 0), total + amount, untouched(total)));
}

/* Books what has landed. With `restart`, the call's totals start from this sub-step. */
LANE_FN void book_precipitation(const coefficients *c, const columns *at, bool restart)
{
    if (!keeps_totals(at))
        return;
    const tile_arrays *s = at->state;
    column_totals *column = at->totals;
    IN_ARRAYS void *const totals[] = { FOR_EACH_SPECIES(AS_TOTAL) };
    IN_ARRAYS void *const of_step[] = { FOR_EACH_SPECIES(AS_AMOUNT_OF_STEP) };
    lane frozen = as_lane(REAL(0)), frozen_in_call = frozen;
    UNROLLED
    for (int n = 0; n < ICE - SNOW; n++) {
        const lane landed = n ? column->landed[SNOW + n]
                            : parameters.has_simple_ice
                                ? column->landed[ICE]
                                : column->landed[SNOW] + column->landed[ICE];
        const int species = n ? SNOW + n : ICE;
        const lane mm = c->mm_per_mass * landed;
        column->frozen[n] = restart ? mm : column->frozen[n] + mm;
        frozen = n ? frozen + mm : mm;
        frozen_in_call = n ? frozen_in_call + column->frozen[n] : column->frozen[n];
        add_to_total(totals[species], at->surface, mm);
        if (of_step[species])
            store(of_step[species], at->surface, column->frozen[n]);
    }
    const lane total = lane_fma(c->mm_per_mass, column->landed[RAIN], frozen);
    column->total = restart ? total : column->total + total;
    add_to_total(s->rain, at->surface, total);
    store(s->rainncv, at->surface, column->total);
    const lane share = frozen_in_call * lane_reciprocal(column->total + REAL(1e-12));
    store(s->sr, at->surface, lane_min(share, REAL(1)));
}
