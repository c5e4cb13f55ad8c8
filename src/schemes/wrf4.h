/* WSM5 as WRF 4 runs it. */
#pragma once

#include "lanes/real.h"
#include "physics/parameters.h"

LANE_CONSTANT parameter_set parameters = {STANDARD_PARAMETERS, .coldest_bigg = 50,
                                          .caps_vapour_pressure = true};

#define FOR_EACH_SPECIES(ROW)                                                                      \
    ROW(RAIN, qr, rain_fall, rain, rainncv)                                                        \
    ROW(SNOW, qs, snow_fall, snow, snowncv)                                                        \
    ROW(ICE, qi, ice_fall, snow, snowncv)
enum { ON_SNOW_FACES = 1 };

/* clang-format off */
#define FOR_EACH_PROCESS(ROW) \
    ROW(psmlt) ROW(pimlt) ROW(pihmf) ROW(pihtf) ROW(psfrz) ROW(praut) ROW(pracw) ROW(prevp) \
    ROW(psacw) ROW(psacw_r) ROW(psaut) ROW(psaci) ROW(pidep) ROW(psdep) ROW(pigen) ROW(pcond) \
    ROW(rain_fall) ROW(snow_fall) ROW(ice_fall)
/* clang-format on */

#include "physics/snow_conversions.h"
#include "schemes/wrf_steps.h"
