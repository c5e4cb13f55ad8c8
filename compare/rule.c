#include "compare/rule.h"

#include <string.h>

#include "base/error.h"

typedef struct field_limits {
    double atol[TOLERANCE_COUNT];
    double cap;
    bool relative;
    double lower_clamp;
} field_limits;

/* clang-format off */
#define MIXING_RATIO  {{0, 5e-8, 5e-5, 1e-15}, 1e-3, true, 0}
#define PRECIPITATION {{0, 1e-6, 5e-3, 1e-13}, 0.1, true, 0}
#define RADIUS(clamp) {{0, 3e-7, 3e-6, 1e-15}, INFINITY, true, (clamp)}
#define READ_ONLY     {{0, 0, 0, 0}, INFINITY, true, 0}

static const field_limits limits[FIELD_COUNT] = {
    [FIELD_TH] = {{0, 1e-3, 3e-2, 1e-10}, 2, false, 0},
    [FIELD_Q] = MIXING_RATIO, [FIELD_QC] = MIXING_RATIO, [FIELD_QR] = MIXING_RATIO,
    [FIELD_QI] = MIXING_RATIO, [FIELD_QS] = MIXING_RATIO,
    [FIELD_RAIN] = PRECIPITATION, [FIELD_RAINNCV] = PRECIPITATION,
    [FIELD_SNOW] = PRECIPITATION, [FIELD_SNOWNCV] = PRECIPITATION,
    [FIELD_SR] = {{0, 1e-2, 1e-2, 1e-12}, 1, true, 0},
    [FIELD_DEN] = READ_ONLY, [FIELD_PII] = READ_ONLY, [FIELD_P] = READ_ONLY,
    [FIELD_DELZ] = READ_ONLY,
    [FIELD_REFL_10CM] = {{0, 1e-2, 1, 1e-9}, INFINITY, false, 0},
    [FIELD_RE_CLOUD] = RADIUS(2.51e-6), [FIELD_RE_ICE] = RADIUS(10.01e-6),
    [FIELD_RE_SNOW] = RADIUS(25e-6),
};
/* clang-format on */

static const struct {
    const char *name;
    double rtol;
    bool allows_branches; /* single precision takes another branch in a few columns */
} tolerances[TOLERANCE_COUNT] = {
    [TOLERANCE_EXACT] = {"exact", 0, false},
    [TOLERANCE_SINGLE] = {"single", 1e-4, true},
    [TOLERANCE_SUBSTEPS] = {"substeps", 1e-4, true},
    [TOLERANCE_DOUBLE] = {"double", 1e-10, false},
};

cell_rule wsm5_cell_rule(field_id field, wsm5_tolerance tolerance)
{
    const field_limits *limit = &limits[field];
    const bool clamped = limit->lower_clamp > 0 && tolerances[tolerance].allows_branches;
    return (cell_rule){.bit_for_bit = tolerance == TOLERANCE_EXACT,
                       .atol = limit->atol[tolerance],
                       .rtol = limit->relative ? tolerances[tolerance].rtol : 0,
                       .cap = limit->cap,
                       .floor = clamped ? limit->lower_clamp : -INFINITY};
}

int64_t wsm5_columns_allowed(int64_t columns, wsm5_tolerance tolerance)
{
    const int64_t five_percent = columns / 20;
    if (!tolerances[tolerance].allows_branches)
        return 0;
    return five_percent > 3 ? five_percent : 3;
}

double wsm5_digits(double rms_error, double rms_reference)
{
    const double residue = 1e-20;
    if (rms_reference < residue || !isfinite(rms_error) || !isfinite(rms_reference))
        return NAN;
    return rms_error > 0 ? log10(rms_reference) - log10(rms_error) : INFINITY;
}

const char *wsm5_tolerance_name(wsm5_tolerance tolerance)
{
    return tolerance < TOLERANCE_COUNT ? tolerances[tolerance].name : "unknown";
}

wsm5_status wsm5_tolerance_from_name(const char *name, wsm5_tolerance *tolerance, wsm5_error *error)
{
    for (wsm5_tolerance known = 0; known < TOLERANCE_COUNT; known++)
        if (strcmp(name, tolerances[known].name) == 0) {
            *tolerance = known;
            return WSM5_OK;
        }
    return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                     "unknown tolerance '%s'; use exact, single, substeps or double", name);
}
