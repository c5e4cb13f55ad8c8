/* WSM3 as WRF 4 runs it. */
#pragma once

#include "lanes/real.h"
#include "physics/parameters.h"

LANE_CONSTANT parameter_set parameters = {STANDARD_PARAMETERS, .caps_vapour_pressure = true,
                                          .has_simple_ice = true, .condenses_in_any_cold = true};

#define FOR_EACH_SPECIES(ROW)                                                                      \
    ROW(RAIN, qr, rain_fall, rain, rainncv)                                                        \
    ROW(ICE, qc, ice_fall, snow, snowncv)
#define SNOW RAIN
enum { ON_SNOW_FACES = 1 };

/* clang-format off */
#define FOR_EACH_PROCESS(ROW) \
    ROW(praut) ROW(pracw) ROW(prevp) ROW(psaut) ROW(psaci) ROW(pidep) ROW(psdep) ROW(pigen) \
    ROW(pcond) ROW(pfrz) ROW(pmlt) ROW(rain_fall) ROW(ice_fall)
/* clang-format on */

/* What each level goes through after the fall and the heat at the melting level. */
#define FOR_EACH_STEP(STEP, IF)                                                                    \
    STEP(find_saturation)                                                                          \
    SIMPLE_ICE_CONVERSIONS(STEP, IF)                                                               \
    STEP(condense)                                                                                 \
    STEP(remove_traces)

#include "column/diagnostics.h"
#include "column/ground.h"
#include "column/melting_level.h"
#include "physics/simple_ice.h"

#include "column/stages.h"

LANE_FN void substep(const coefficients *c, const columns *at, bool first)
{
    const fall_result fall = fall_as_parcels(c, at, first);
    run_steps(c, at, &fall, first);
    book_precipitation(c, at, first); /* once the lowest level has told its phase */
}
