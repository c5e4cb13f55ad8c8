/* What a user may change of a scheme: factors on its processes, and some of its parameters. */
#pragma once

#include <stdbool.h>

/* clang-format off */
/* ROW(name, rate). A scheme has a lever if it has that rate. The factors on thresholds come last. */
#define FOR_EACH_FACTOR(ROW) \
    ROW(psmlt, PSMLT) ROW(pihtf, PIHTF) ROW(praut, PRAUT) ROW(pracw, PRACW) ROW(psacw, PSACW) \
    ROW(prevp, PREVP) ROW(pidep, PIDEP) ROW(psdep, PSDEP) ROW(pcond, PCOND) ROW(psaci, PSACI) \
    ROW(psaut, PSAUT) ROW(pigen, PIGEN) ROW(rain_fall, RAIN_FALL) ROW(snow_fall, SNOW_FALL) \
    ROW(ice_fall, ICE_FALL) ROW(psfrz, PSFRZ) ROW(pgmlt, PGMLT) ROW(pgfrz, PGFRZ) \
    ROW(pgacw, PGACW) ROW(psacr, PSACR_S) ROW(pgacr, PGACR) ROW(praci, PRACI_S) \
    ROW(piacr, PIACR_S) ROW(pgaci, PGACI) ROW(pracs, PRACS) ROW(pgaut, PGAUT) ROW(pgdep, PGDEP) \
    ROW(pseml, PSEML) ROW(pgeml, PGEML) ROW(psevp, PSEVP) ROW(pgevp, PGEVP) \
    ROW(graupel_fall, GRAUPEL_FALL) \
    ROW(praut_threshold, PRAUT) ROW(psaut_threshold, PSAUT) ROW(pihmf_threshold, PIHMF) \
    ROW(pgaut_threshold, PGAUT)

/* ROW(WRF's name, rate, member of parameter_set, least, most, units). */
#define FOR_EACH_SETTING(ROW) \
    ROW(xncr, PRAUT, cloud_drops, 1e6, 1e10, "per m3") \
    ROW(n0r, RAIN_FALL, rain.intercept, 1e4, 1e10, "per m4") \
    ROW(n0s, SNOW_FALL, snow.intercept, 1e4, 1e10, "per m4") \
    ROW(n0g, GRAUPEL_FALL, graupel.sizes.intercept, 1e3, 1e10, "per m4") \
    ROW(deng, GRAUPEL_FALL, graupel.density, 50, 1000, "kg/m3") \
    ROW(avtg, GRAUPEL_FALL, graupel.sizes.a, 10, 3000, "m^0.2/s")
/* clang-format on */

#define AS_FACTOR_ID(name, rate) LEVER_##name,
#define AS_SETTING_ID(name, rate, member, least, most, units) LEVER_##name,
typedef enum lever_id {
    FOR_EACH_FACTOR(AS_FACTOR_ID) FOR_EACH_SETTING(AS_SETTING_ID) LEVER_COUNT
} lever_id;
#define FIRST_THRESHOLD LEVER_praut_threshold
#define FIRST_SETTING LEVER_xncr

/* A zeroed one changes nothing. */
typedef struct lever_set {
    bool given[LEVER_COUNT];
    double values[LEVER_COUNT];
    int substeps; /* in place of the scheme's own count; no user sets it */
} lever_set;
