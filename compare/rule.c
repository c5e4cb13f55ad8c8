#include "compare/rule.h"

#include "base/integers.h"
#include "base/names.h"

typedef struct field_limits {
    double atol[TOLERANCE_COUNT];
    double cap, cap_in_single; /* the second where it is another */
    bool without_rtol;
} field_limits;

/* A quantity without a row has no atol and no cap. */
static const field_limits limits[QUANTITY_COUNT] = {
    [QUANTITY_POTENTIAL_TEMPERATURE] = {{0, 1e-3, 3e-2, 1e-10}, 2, 0.25, .without_rtol = true},
    [QUANTITY_VAPOUR] = {{0, 5e-8, 5e-5, 1e-15}, 1e-3, .cap_in_single = 1e-4},
    [QUANTITY_HYDROMETEOR] = {{0, 5e-8, 5e-5, 1e-15}, 1e-3, .cap_in_single = 1e-4},
    [QUANTITY_PRECIPITATION] = {{0, 1e-6, 5e-3, 1e-13}, .cap = 0.1},
    [QUANTITY_SURFACE_SHARE] = {{0, 1e-2, 1e-2, 1e-12}, .cap = 1},
    [QUANTITY_REFLECTIVITY] = {{0, 1e-2, 1, 1e-9}, .without_rtol = true},
    [QUANTITY_RADIUS] = {.atol = {0, 3e-7, 3e-6, 1e-15}},
    /* Those of the species and of theta, over a step of 100 s. */
    [QUANTITY_RATE] = {{0, 5e-10, 5e-7, 1e-17}, .cap = 1e-5},
    [QUANTITY_HEATING] = {{0, 1e-5, 3e-4, 1e-12}, 2e-2, .without_rtol = true},
};

/* The residues between sub-steps are of rain and snow, and hardly reach the ice. */
static const double atol_of_ice_in_substeps = 5e-7;

static const double lower_clamps[FIELD_COUNT] = {
    [FIELD_RE_CLOUD] = 2.51e-6, [FIELD_RE_ICE] = 10.01e-6, [FIELD_RE_SNOW] = 25e-6};

static const struct {
    const char *name;
    double rtol, rtol_beside_ours;
    int percent_off; /* of the columns */
} tolerances[TOLERANCE_COUNT] = {
    [TOLERANCE_EXACT] = {"exact", 0, 0, 0},
    [TOLERANCE_SINGLE] = {"single", 1e-4, 1e-3, 1},
    [TOLERANCE_SUBSTEPS] = {"substeps", 1e-4, 1e-2, 5},
    [TOLERANCE_DOUBLE] = {"double", 1e-10, 1e-9, 0},
};

bool wsm5_allows_branches(wsm5_tolerance tolerance)
{
    return tolerances[tolerance].percent_off > 0;
}

cell_rule wsm5_cell_rule(field_id field, wsm5_tolerance tolerance)
{
    const field_limits *limit = &limits[wsm5_fields[field].quantity];
    const bool clamped = lower_clamps[field] > 0 && wsm5_allows_branches(tolerance);
    const bool is_ice_in_substeps = field == FIELD_QI && tolerance == TOLERANCE_SUBSTEPS;
    const double cap = tolerance == TOLERANCE_SINGLE && limit->cap_in_single > 0
                           ? limit->cap_in_single
                           : limit->cap;
    return (cell_rule){.bit_for_bit = tolerance == TOLERANCE_EXACT,
                       .atol =
                           is_ice_in_substeps ? atol_of_ice_in_substeps : limit->atol[tolerance],
                       .rtol = limit->without_rtol ? 0 : tolerances[tolerance].rtol,
                       .cap = cap > 0 ? cap : INFINITY,
                       .floor = clamped ? lower_clamps[field] : -INFINITY};
}

int64_t wsm5_columns_allowed(int64_t columns, wsm5_tolerance tolerance)
{
    const int64_t share = columns * tolerances[tolerance].percent_off / 100;
    const int64_t few = wsm5_allows_branches(tolerance) ? smaller(3, columns / 20) : 0;
    return share > few ? share : few;
}

double wsm5_rtol(wsm5_tolerance tolerance, bool beside_ours)
{
    return beside_ours ? tolerances[tolerance].rtol_beside_ours : tolerances[tolerance].rtol;
}

double wsm5_least_judged_fall(wsm5_tolerance tolerance)
{
    return wsm5_allows_branches(tolerance) ? 1e-6 : 0;
}

double wsm5_digits(double rms_error, double rms_reference)
{
    if (rms_reference < RESIDUE_BELOW || !isfinite(rms_error) || !isfinite(rms_reference))
        return NAN;
    return rms_error > 0 ? log10(rms_reference) - log10(rms_error) : INFINITY;
}

const char *wsm5_tolerance_choice(int tolerance)
{
    return tolerance < TOLERANCE_COUNT ? tolerances[tolerance].name : NULL;
}

const char *wsm5_tolerance_name(wsm5_tolerance tolerance)
{
    return tolerance < TOLERANCE_COUNT ? tolerances[tolerance].name : "unknown";
}

wsm5_status wsm5_tolerance_from_name(const char *name, wsm5_tolerance *tolerance, wsm5_error *error)
{
    return wsm5_find_name("tolerance", wsm5_tolerance_choice, name, (int *)tolerance, error);
}
