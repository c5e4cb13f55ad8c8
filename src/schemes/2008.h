/* WSM5 as the 2008 benchmark runs it. */
#pragma once

#include "lanes/real.h"
#include "physics/parameters.h"

LANE_CONSTANT parameter_set parameters = {
    STANDARD_PARAMETERS,
    /* It has no limit. At this one all rain freezes anyway, and floats do not yet overflow. */
    .coldest_bigg = 100,
    .snow_keeps_first_size = true,
    .snow_size_from_t0c = true,
    .dry_air_capacity_in_lv = true,
};

#define FOR_EACH_SPECIES(ROW)                                                                      \
    ROW(RAIN, qr, rain_fall, rain, rainncv)                                                        \
    ROW(SNOW, qs, snow_fall, snow, snowncv)                                                        \
    ROW(ICE, qi, ice_fall, snow, snowncv)

/* What each level goes through after the fall. */
#define FOR_EACH_STEP(STEP, IF)                                                                    \
    STEP(find_saturation)                                                                          \
    STEP(melt_ice_and_freeze)                                                                      \
    CONVERSIONS(STEP, IF)                                                                          \
    STEP(condense)                                                                                 \
    STEP(remove_traces)

#include "column/ground.h"
#include "column/upwind_fall.h"
#include "physics/melting_freezing.h"
#include "physics/snow_conversions.h"

#include "column/stages.h"

LANE_FN void substep(const coefficients *c, const columns *at, bool first)
{
    const fall_result fall = fall_upwind(c, at, first);
    book_precipitation(c, at, true); /* its totals cover the last sub-step only */
    run_steps(c, at, &fall, first);
}
