/* WSM7 as WRF 4 runs it. */
#pragma once

#include "lanes/real.h"
#include "physics/parameters.h"

LANE_CONSTANT parameter_set parameters = {
    USUAL_GRAUPEL_PARAMETERS, .has_hail = true,
    .hail = {.sizes = {.intercept = 4e4, .steepest_slope = 2e4, .a = 285, SHAPE_OF_DROPS},
             .density = 912,
             .graupel_efficiency = 0.5,
             .drag = 0.6,
             .gamma_of_wet_growth = 1.6077514621543667,
             .dry_share = 0.95},
    .condenses_in_any_cold = true};

#define FOR_EACH_SPECIES(ROW)                                                                      \
    ROW(RAIN, qr, rain_fall, rain, rainncv)                                                        \
    ROW(SNOW, qs, snow_fall, snow, snowncv)                                                        \
    ROW(GRAUPEL, qg, graupel_fall, graupel, graupelncv)                                            \
    ROW(HAIL, qh, hail_fall, hail, hailncv)                                                        \
    ROW(ICE, qi, ice_fall, snow, snowncv)
enum { ON_SNOW_FACES = 2 };

/* clang-format off */
#define FOR_EACH_PROCESS(ROW) \
    PROCESSES_WITH_GRAUPEL(ROW) \
    ROW(phmlt) ROW(phacw) ROW(phacw_r) ROW(phacr) ROW(pgacr_h) ROW(phaci) ROW(phacs) ROW(phacg) \
    ROW(pracg) ROW(phaut) ROW(phdep) ROW(pheml) ROW(phevp) ROW(hail_fall)
/* clang-format on */

#include "physics/hail_conversions.h"
#include "schemes/wrf_steps.h"
