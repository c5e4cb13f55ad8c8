/* WSM5 as the 2008 benchmark runs it. */
#ifndef WSM5_SCHEMES_2008_H
#define WSM5_SCHEMES_2008_H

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

/* For each thread, by precision; the build reads these. */
#define GPU_REGISTERS_32 48
#define GPU_REGISTERS_64 96

#define FOR_EACH_SPECIES(ROW) ROW(RAIN, qr) ROW(SNOW, qs) ROW(ICE, qi)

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

/* Psmlt. The flakes are as they were before the fall, and the benchmark does not divide what could
 * melt by the density. */
LANE_FN lane snow_melts_in_fall(const coefficients *c, const cell *before, lane celsius,
                                lane air_mass, lane snow_mass)
{
    const snowflakes snow = snowflakes_of(c, before->qs, before->density, before->first.celsius);
    const temperature t = temperature_of(c, celsius);
    return lane_min(meltable_snow(c, before, &t, &snow) * air_mass, snow_mass);
}

LANE_FN void substep(const coefficients *c, const columns *at, bool first)
{
    const fall_result fall = fall_upwind(c, at, first);
    book_precipitation(c, at, true); /* its totals cover the last sub-step only */
    run_steps(c, at, &fall, first);
}

#endif
