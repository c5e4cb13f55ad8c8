/* The table of fields itself, which OpenCL's compiler reads too. */
#pragma once

#include "base/rates.h"

/* ROW(id, member of wsm5_state, role, quantity, meaning). Tables are printed in this order, and
 * nothing else depends on it: each file format has a list of its own. */
#define FOR_EACH_FIELD(ROW)                                                                        \
    ROW(TH, th, UPDATED, POTENTIAL_TEMPERATURE, "potential temperature")                           \
    ROW(Q, q, UPDATED, VAPOUR, "water vapour")                                                     \
    ROW(QC, qc, UPDATED, HYDROMETEOR, "cloud water")                                               \
    ROW(QR, qr, UPDATED, HYDROMETEOR, "rain")                                                      \
    ROW(QI, qi, UPDATED, HYDROMETEOR, "cloud ice")                                                 \
    ROW(QS, qs, UPDATED, HYDROMETEOR, "snow")                                                      \
    ROW(QG, qg, UPDATED, HYDROMETEOR, "graupel")                                                   \
    ROW(QH, qh, UPDATED, HYDROMETEOR, "hail")                                                      \
    ROW(RAIN, rain, UPDATED, PRECIPITATION, "total precipitation")                                 \
    ROW(RAINNCV, rainncv, WRITTEN, PRECIPITATION, "precipitation of the step")                     \
    ROW(SR, sr, WRITTEN, SURFACE_SHARE, "frozen share")                                            \
    ROW(SNOW, snow, UPDATED, PRECIPITATION, "total snowfall")                                      \
    ROW(SNOWNCV, snowncv, WRITTEN, PRECIPITATION, "snowfall of the step")                          \
    ROW(GRAUPEL, graupel, UPDATED, PRECIPITATION, "total fall of graupel")                         \
    ROW(GRAUPELNCV, graupelncv, WRITTEN, PRECIPITATION, "graupel of the step")                     \
    ROW(HAIL, hail, UPDATED, PRECIPITATION, "total fall of hail")                                  \
    ROW(HAILNCV, hailncv, WRITTEN, PRECIPITATION, "hail of the step")                              \
    ROW(DEN, den, READ, DENSITY, "air density")                                                    \
    ROW(PII, pii, READ, EXNER, "Exner function")                                                   \
    ROW(P, p, READ, PRESSURE, "pressure")                                                          \
    ROW(DELZ, delz, READ, DEPTH, "layer depth")                                                    \
    ROW(W, w, READ, WIND, "vertical wind at the lower face")                                       \
    ROW(REFL_10CM, refl_10cm, DIAGNOSTIC, REFLECTIVITY, "radar reflectivity")                      \
    ROW(RE_CLOUD, re_cloud, DIAGNOSTIC, RADIUS, "radius of cloud droplets")                        \
    ROW(RE_ICE, re_ice, DIAGNOSTIC, RADIUS, "radius of cloud ice")                                 \
    ROW(RE_SNOW, re_snow, DIAGNOSTIC, RADIUS, "radius of snow")                                    \
    FOR_EACH_RATE(RATE_AS_FIELD, ROW)                                                              \
    ROW(HEATING, heating, RATE, HEATING, "latent heating")
#define RATE_AS_FIELD(ROW, id, name, from, to, meaning, source) ROW(id, name, RATE, RATE, meaning)

#define AS_FIELD_ID(id, member, role, quantity, meaning) FIELD_##id,
typedef enum field_id { FOR_EACH_FIELD(AS_FIELD_ID) FIELD_COUNT } field_id;

/* What a step does with a field. A diagnostic or a rate is written only for a state that has it. */
typedef enum field_role {
    ROLE_READ = 1,
    ROLE_UPDATED = 2,
    ROLE_WRITTEN = 4,
    ROLE_DIAGNOSTIC = 8,
    ROLE_RATE = 16,
    ROLES_READ = ROLE_READ | ROLE_UPDATED,
    ROLES_STEPPED = ROLE_UPDATED | ROLE_WRITTEN,
    ROLES_WRITTEN = ROLES_STEPPED | ROLE_DIAGNOSTIC | ROLE_RATE,
    ALL_ROLES = ROLE_READ | ROLES_WRITTEN
} field_role;

/* It gives a field its units, its shape, its physical range and its tolerances. */
typedef enum quantity {
    QUANTITY_POTENTIAL_TEMPERATURE,
    QUANTITY_VAPOUR,
    QUANTITY_HYDROMETEOR,
    QUANTITY_PRECIPITATION,
    QUANTITY_SURFACE_SHARE,
    QUANTITY_DENSITY,
    QUANTITY_EXNER,
    QUANTITY_PRESSURE,
    QUANTITY_DEPTH,
    QUANTITY_WIND,
    QUANTITY_REFLECTIVITY,
    QUANTITY_RADIUS,
    QUANTITY_RATE,
    QUANTITY_HEATING,
    QUANTITY_COUNT
} quantity;
