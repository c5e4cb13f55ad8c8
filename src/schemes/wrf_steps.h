/* The order of a sub-step in WRF's schemes. Include it after a scheme's species and conversions. */
#pragma once

/* What each level goes through after the fall. */
#define FOR_EACH_STEP(STEP, IF)                                                                    \
    STEP(find_saturation)                                                                          \
    IF(ICY_AT_START, STEP(melt_snow) STEP(melt_ice_and_freeze))                                    \
    CONVERSIONS(STEP, IF)                                                                          \
    STEP(condense)                                                                                 \
    STEP(remove_traces)

#include "column/diagnostics.h"
#include "column/ground.h"
#include "column/parcel_fall.h"
#include "physics/melting_freezing.h"

/* Rain freezes by the size that it has now, before any snow melts into it. */
LANE_FN void take_effects_of_fall(const coefficients *c, const columns *at, int k, cell *x)
{
    (void)c, (void)at, (void)k;
    x->freezing_qr = x->qr;
}

#include "column/stages.h"

LANE_FN void substep(const coefficients *c, const columns *at, bool first)
{
    const fall_result fall = fall_as_parcels(c, at, first);
    book_precipitation(c, at, first);
    run_steps(c, at, &fall, first);
}
