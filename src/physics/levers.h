/* What a user may change of a scheme: factors on its processes, and some of its parameters. */
#ifndef WSM5_PHYSICS_LEVERS_H
#define WSM5_PHYSICS_LEVERS_H

#include <stdint.h>

#include "base/rates.h"

/* clang-format off */
/* ROW(name, schemes). The factors on thresholds come last. */
#define FOR_EACH_FACTOR(ROW) \
    ROW(psmlt, IN_WSM5_AND_6) ROW(pihtf, IN_WSM5_AND_6) ROW(praut, IN_WSM5_AND_6) \
    ROW(pracw, IN_WSM5_AND_6) ROW(psacw, IN_WSM5_AND_6) ROW(prevp, IN_WSM5_AND_6) \
    ROW(pidep, IN_WSM5_AND_6) ROW(psdep, IN_WSM5_AND_6) ROW(pcond, IN_WSM5_AND_6) \
    ROW(psaci, IN_WSM5_AND_6) ROW(psaut, IN_WSM5_AND_6) ROW(pigen, IN_WSM5_AND_6) \
    ROW(rain_fall, IN_WSM5_AND_6) ROW(snow_fall, IN_WSM5_AND_6) ROW(ice_fall, IN_WSM5_AND_6) \
    ROW(psfrz, IN_WSM5) ROW(pgmlt, IN_WSM6) ROW(pgfrz, IN_WSM6) \
    ROW(pgacw, IN_WSM6) ROW(psacr, IN_WSM6) ROW(pgacr, IN_WSM6) \
    ROW(praci, IN_WSM6) ROW(piacr, IN_WSM6) ROW(pgaci, IN_WSM6) \
    ROW(pracs, IN_WSM6) ROW(pgaut, IN_WSM6) ROW(pgdep, IN_WSM6) \
    ROW(pseml, IN_WSM6) ROW(pgeml, IN_WSM6) ROW(psevp, IN_WSM6) \
    ROW(pgevp, IN_WSM6) ROW(graupel_fall, IN_WSM6) \
    ROW(praut_threshold, IN_WSM5_AND_6) ROW(psaut_threshold, IN_WSM5_AND_6) \
    ROW(pihmf_threshold, IN_WSM5_AND_6) ROW(pgaut_threshold, IN_WSM6)

/* ROW(WRF's name, schemes, member of parameter_set, least, most, units). */
#define FOR_EACH_SETTING(ROW) \
    ROW(xncr, IN_WSM5_AND_6, cloud_drops, 1e6, 1e10, "per m3") \
    ROW(n0r, IN_WSM5_AND_6, rain.intercept, 1e4, 1e10, "per m4") \
    ROW(n0s, IN_WSM5_AND_6, snow.intercept, 1e4, 1e10, "per m4") \
    ROW(n0g, IN_WSM6, graupel.sizes.intercept, 1e3, 1e10, "per m4") \
    ROW(deng, IN_WSM6, graupel.density, 50, 1000, "kg/m3") \
    ROW(avtg, IN_WSM6, graupel.sizes.a, 10, 3000, "m^0.2/s")
/* clang-format on */

#define AS_FACTOR_ID(name, schemes) LEVER_##name,
#define AS_SETTING_ID(name, schemes, member, least, most, units) LEVER_##name,
typedef enum lever_id {
    FOR_EACH_FACTOR(AS_FACTOR_ID) FOR_EACH_SETTING(AS_SETTING_ID) LEVER_COUNT
} lever_id;
#define FIRST_THRESHOLD LEVER_praut_threshold
#define FIRST_SETTING LEVER_xncr

/* A zeroed one changes nothing. */
typedef struct lever_set {
    uint64_t given; /* a bit for each lever */
    double values[LEVER_COUNT];
    int substeps; /* in place of the scheme's own count; no user sets it */
} lever_set;

#define LEVER_BIT(lever) ((uint64_t)1 << (lever))

#endif
