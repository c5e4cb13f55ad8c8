/* What a user may change of a scheme: factors on its processes, and some of its parameters. */
#pragma once

#include <stdbool.h>

/* clang-format off */
/* ROW(name, rate). A scheme has a lever if it has that rate. After the processes come
 * thresholds, and then latent heats. */
#define FOR_EACH_FACTOR(ROW) \
    ROW(psmlt, PSMLT) ROW(pihtf, PIHTF) ROW(praut, PRAUT) ROW(pracw, PRACW) ROW(psacw, PSACW) \
    ROW(prevp, PREVP) ROW(pidep, PIDEP) ROW(psdep, PSDEP) ROW(pcond, PCOND) ROW(psaci, PSACI) \
    ROW(psaut, PSAUT) ROW(pigen, PIGEN) ROW(rain_fall, RAIN_FALL) ROW(snow_fall, SNOW_FALL) \
    ROW(ice_fall, ICE_FALL) ROW(psfrz, PSFRZ) ROW(pgmlt, PGMLT) ROW(pgfrz, PGFRZ) \
    ROW(pgacw, PGACW) ROW(psacr, PSACR_S) ROW(pgacr, PGACR) ROW(praci, PRACI_S) \
    ROW(piacr, PIACR_S) ROW(pgaci, PGACI) ROW(pracs, PRACS) ROW(pgaut, PGAUT) ROW(pgdep, PGDEP) \
    ROW(pseml, PSEML) ROW(pgeml, PGEML) ROW(psevp, PSEVP) ROW(pgevp, PGEVP) \
    ROW(graupel_fall, GRAUPEL_FALL) ROW(phmlt, PHMLT) ROW(phacw, PHACW) ROW(phacr, PHACR) \
    ROW(phaci, PHACI) ROW(phacs, PHACS) ROW(phacg, PHACG) ROW(pracg, PRACG) ROW(phaut, PHAUT) \
    ROW(phdep, PHDEP) ROW(pheml, PHEML) ROW(phevp, PHEVP) ROW(hail_fall, HAIL_FALL) \
    ROW(phwet, PHACS) ROW(pfrz, PFRZ) ROW(pmlt, PMLT) \
    ROW(praut_threshold, PRAUT) ROW(psaut_threshold, PSAUT) ROW(pihmf_threshold, PIHMF) \
    ROW(pgaut_threshold, PGAUT) ROW(phaut_threshold, PHAUT) \
    ROW(pcond_heating, PCOND) ROW(prevp_heating, PREVP) ROW(psevp_heating, PSEVP) \
    ROW(pgevp_heating, PGEVP) ROW(pidep_heating, PIDEP) ROW(psdep_heating, PSDEP) \
    ROW(pgdep_heating, PGDEP) ROW(pigen_heating, PIGEN) ROW(pimlt_heating, PIMLT) \
    ROW(psmlt_heating, PSMLT) ROW(pgmlt_heating, PGMLT) ROW(pseml_heating, PSEML) \
    ROW(pgeml_heating, PGEML) ROW(pihmf_heating, PIHMF) ROW(pihtf_heating, PIHTF) \
    ROW(psfrz_heating, PSFRZ) ROW(pgfrz_heating, PGFRZ) ROW(psacw_heating, PSACW) \
    ROW(pgacw_heating, PGACW) ROW(piacr_heating, PIACR_S) ROW(psacr_heating, PSACR_S) \
    ROW(pgacr_heating, PGACR) ROW(phevp_heating, PHEVP) ROW(phdep_heating, PHDEP) \
    ROW(phmlt_heating, PHMLT) ROW(pheml_heating, PHEML) ROW(phacw_heating, PHACW) \
    ROW(phacr_heating, PHACR)

/* ROW(WRF's name, rate, member of parameter_set, least, most, units). */
#define FOR_EACH_SETTING(ROW) \
    ROW(xncr, PRAUT, cloud_drops, 1e6, 1e10, "per m3") \
    ROW(n0r, RAIN_FALL, rain.intercept, 1e4, 1e10, "per m4") \
    ROW(n0s, SNOW_FALL, snow.intercept, 1e4, 1e10, "per m4") \
    ROW(n0g, GRAUPEL_FALL, graupel.sizes.intercept, 1e3, 1e10, "per m4") \
    ROW(deng, GRAUPEL_FALL, graupel.density, 50, 1000, "kg/m3") \
    ROW(avtr, RAIN_FALL, rain.a, 1, 1e4, "m^(1-bvtr)/s") \
    ROW(bvtr, RAIN_FALL, rain.b, 0.1, 1, "as a power") \
    ROW(avts, SNOW_FALL, snow.a, 1, 1e4, "m^(1-bvts)/s") \
    ROW(bvts, SNOW_FALL, snow.b, 0.1, 1, "as a power") \
    ROW(avtg, GRAUPEL_FALL, graupel.sizes.a, 1, 1e4, "m^(1-bvtg)/s") \
    ROW(bvtg, GRAUPEL_FALL, graupel.sizes.b, 0.1, 1, "as a power") \
    ROW(n0h, HAIL_FALL, hail.sizes.intercept, 1e3, 1e10, "per m4") \
    ROW(denh, HAIL_FALL, hail.density, 50, 1000, "kg/m3") \
    ROW(avth, HAIL_FALL, hail.sizes.a, 1, 1e4, "m^0.2/s")
/* clang-format on */

#define AS_FACTOR_ID(name, rate) LEVER_##name,
#define AS_SETTING_ID(name, rate, member, least, most, units) LEVER_##name,
typedef enum lever_id {
    FOR_EACH_FACTOR(AS_FACTOR_ID) FOR_EACH_SETTING(AS_SETTING_ID) LEVER_COUNT
} lever_id;
#define FIRST_THRESHOLD LEVER_praut_threshold
#define FIRST_HEAT LEVER_pcond_heating
#define FIRST_SETTING LEVER_xncr

/* A zeroed one changes nothing. */
typedef struct lever_set {
    bool given[LEVER_COUNT];
    double values[LEVER_COUNT];
    int substeps; /* in place of the scheme's own count; no user sets it */
} lever_set;
