/* WSM5 as WRF 4 runs it. */
#ifndef WSM5_SCHEMES_WRF4_H
#define WSM5_SCHEMES_WRF4_H

#include "lanes/real.h"
#include "physics/parameters.h"

LANE_CONSTANT parameter_set parameters = {STANDARD_PARAMETERS, .coldest_bigg = 50,
                                          .caps_vapour_pressure = true};

/* For each thread, by precision; the build reads these. */
#define GPU_REGISTERS_32 48
#define GPU_REGISTERS_64 80

#define FOR_EACH_SPECIES(ROW) ROW(RAIN, qr) ROW(SNOW, qs) ROW(ICE, qi)

/* What each level goes through after the fall. */
#define FOR_EACH_STEP(STEP, IF)                                                                    \
    STEP(find_saturation)                                                                          \
    STEP(melt_snow)                                                                                \
    STEP(melt_ice_and_freeze)                                                                      \
    CONVERSIONS(STEP, IF)                                                                          \
    STEP(condense)                                                                                 \
    STEP(remove_traces)

#include "column/diagnostics.h"
#include "column/ground.h"
#include "column/parcel_fall.h"
#include "physics/melting_freezing.h"
#include "physics/snow_conversions.h"

#include "column/stages.h"

LANE_FN void substep(const coefficients *c, const columns *at, bool first)
{
    const fall_result fall = fall_as_parcels(c, at, first);
    book_precipitation(c, at, first);
    run_steps(c, at, &fall, first);
}

#endif
