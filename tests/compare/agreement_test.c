/* The rule of docs/comparing.md, limit by limit, on arrays whose answers are known. */
#include "tests/check.h"
#include "tests/compare_states.h"

static field_set only(field_id field)
{
    field_set fields = {0};
    fields.has[field] = true;
    return fields;
}

enum { NI = 20, NK = 3, NJ = 5, COLUMNS = NI * NJ, CELLS = COLUMNS * NK };

static double result[CELLS], reference[CELLS];

static void fill(double value)
{
    for (int n = 0; n < CELLS; n++)
        result[n] = reference[n] = value;
}

static int cell(int i, int k, int j)
{
    return (i - 1) + NI * ((k - 1) + NK * (j - 1));
}

static wsm5_state state_of(field_id field, const double *values, int64_t nj)
{
    wsm5_state state = WSM5_STATE_INIT;
    state.precision = WSM5_DOUBLE;
    state.ni = NI;
    state.nk = wsm5_fields[field].has_levels ? NK : 1;
    state.nj = nj;
    wsm5_set_field(&state, field, values);
    return state;
}

static wsm5_comparison comparison;
static wsm5_error error;

/* Frees the comparison before. */
static wsm5_status compare_states(const wsm5_state *a, const wsm5_state *b, field_set fields,
                                  wsm5_tolerance tolerance)
{
    wsm5_comparison_free(&comparison);
    return wsm5_compare_states(a, b, fields, tolerance, &comparison, &error);
}

static wsm5_comparison compare_rows(field_id field, wsm5_tolerance tolerance, int64_t nj)
{
    const wsm5_state a = state_of(field, result, nj), b = state_of(field, reference, nj);
    REQUIRE(compare_states(&a, &b, only(field), tolerance) == WSM5_OK, "%s", error.message);
    return comparison;
}

static wsm5_comparison compare(field_id field, wsm5_tolerance tolerance)
{
    return compare_rows(field, tolerance, NJ);
}

static wsm5_comparison with_one_error(field_id field, wsm5_tolerance tolerance, double value,
                                      double added)
{
    fill(value);
    result[7] += added;
    return compare(field, tolerance);
}

static void check_limit(field_id field, wsm5_tolerance tolerance, double value, double limit)
{
    const char *name = wsm5_fields[field].name, *at = wsm5_tolerance_name(tolerance);
    CHECK_THAT(with_one_error(field, tolerance, value, 0.98 * limit).verdict == VERDICT_AGREE,
               "%s is off just under %g at %s", name, limit, at);
    CHECK_THAT(with_one_error(field, tolerance, value, 1.02 * limit).columns_off == 1,
               "%s is not off just over %g at %s", name, limit, at);
}

static void test_every_limit(void)
{
    static const struct {
        field_id first, last;
        double atol[3], caps[2], values[2];
        bool relative;
    } rows[] = {{FIELD_TH, FIELD_TH, {1e-3, 3e-2, 1e-10}, {0.25, 2}, {3e-5, 2}, false},
                {FIELD_Q, FIELD_QR, {5e-8, 5e-5, 1e-15}, {1e-4, 1e-3}, {3e-5, 0.02}, true},
                {FIELD_QI, FIELD_QI, {5e-8, 5e-7, 1e-15}, {1e-4, 1e-3}, {3e-5, 0.02}, true},
                {FIELD_QS, FIELD_QG, {5e-8, 5e-5, 1e-15}, {1e-4, 1e-3}, {3e-5, 0.02}, true},
                {FIELD_RAIN, FIELD_RAINNCV, {1e-6, 5e-3, 1e-13}, {0.1, 0.1}, {3e-5, 2}, true},
                {FIELD_SNOW, FIELD_SNOWNCV, {1e-6, 5e-3, 1e-13}, {0.1, 0.1}, {3e-5, 2}, true},
                {FIELD_SR, FIELD_SR, {1e-2, 1e-2, 1e-12}, {1, 1}, {3e-5, 2}, true},
                {FIELD_REFL_10CM, FIELD_REFL_10CM, {1e-2, 1, 1e-9}, {0, 0}, {3e-5, 2}, false},
                {FIELD_RE_CLOUD, FIELD_RE_SNOW, {3e-7, 3e-6, 1e-15}, {0, 0}, {3e-5, 2}, true}};
    const double rtol[3] = {1e-4, 1e-4, 1e-10};
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++)
        for (field_id field = rows[row].first; field <= rows[row].last; field++) {
            const double *values = rows[row].values;
            for (int n = 0; n < 3; n++)
                for (int v = 0; v < 2; v++)
                    check_limit(field, TOLERANCE_SINGLE + n, values[v],
                                rows[row].atol[n] + (rows[row].relative ? rtol[n] * values[v] : 0));
            for (int n = 0; n < 2; n++) {
                const double cap = rows[row].caps[n];
                CHECK(with_one_error(field, TOLERANCE_SINGLE + n, values[1], cap ? 0.99 * cap : 1e6)
                          .verdict == VERDICT_COLUMNS_OFF);
                CHECK(!cap ||
                      with_one_error(field, TOLERANCE_SINGLE + n, values[1], 1.01 * cap).verdict ==
                          VERDICT_DIFFER);
            }
        }
}

/* A species' cap is half of its largest value, but no less than a tenth of the fixed one. */
static void test_cap_of_a_weak_field(void)
{
    CHECK(with_one_error(FIELD_QC, TOLERANCE_SINGLE, 1e-4, 4.9e-5).verdict == VERDICT_COLUMNS_OFF);
    CHECK(with_one_error(FIELD_QC, TOLERANCE_SINGLE, 1e-4, 5.1e-5).verdict == VERDICT_DIFFER);
    CHECK(with_one_error(FIELD_QC, TOLERANCE_SINGLE, 0, 0.9e-5).verdict == VERDICT_COLUMNS_OFF);
    CHECK(with_one_error(FIELD_QC, TOLERANCE_SINGLE, 0, 1.1e-5).verdict == VERDICT_DIFFER);
}

static wsm5_verdict with_columns_off(int count, int64_t nj, wsm5_tolerance tolerance)
{
    fill(300);
    for (int n = 0; n < count; n++)
        result[cell(1 + 3 * n, 1, 1 + n % nj)] = result[cell(1 + 3 * n, 3, 1 + n % nj)] = 300.1;
    compare_rows(FIELD_TH, tolerance, nj);
    CHECK(comparison.columns_off == count && comparison.fields[0].cells_off == 2 * count);
    return comparison.verdict;
}

static void test_allowed_columns(void)
{
    CHECK(with_columns_off(3, NJ, TOLERANCE_SINGLE) == VERDICT_COLUMNS_OFF);
    CHECK(with_columns_off(4, NJ, TOLERANCE_SINGLE) == VERDICT_DIFFER);
    CHECK(with_columns_off(5, NJ, TOLERANCE_SUBSTEPS) == VERDICT_COLUMNS_OFF);
    CHECK(with_columns_off(6, NJ, TOLERANCE_SUBSTEPS) == VERDICT_DIFFER);
    CHECK(with_columns_off(1, 1, TOLERANCE_SUBSTEPS) == VERDICT_COLUMNS_OFF);
    CHECK(with_columns_off(2, 1, TOLERANCE_SUBSTEPS) == VERDICT_DIFFER);
    CHECK(with_columns_off(1, NJ, TOLERANCE_DOUBLE) == VERDICT_DIFFER);
    CHECK(with_columns_off(0, NJ, TOLERANCE_EXACT) == VERDICT_IDENTICAL);
    CHECK(wsm5_columns_allowed(19, TOLERANCE_SINGLE) == 0);
    CHECK(wsm5_columns_allowed(1000, TOLERANCE_SINGLE) == 10);
}

static void test_radius_clamps(void)
{
    const double clamps[] = {2.51e-6, 10.01e-6, 25e-6};
    for (int n = 0; n < 3; n++) {
        const field_id field = FIELD_RE_CLOUD + n;
        const wsm5_comparison clamped = with_one_error(field, TOLERANCE_SINGLE, clamps[n], -2e-6);
        CHECK(clamped.verdict == VERDICT_AGREE && clamped.fields[0].largest_error == 0);
        CHECK(compare(field, TOLERANCE_DOUBLE).verdict == VERDICT_DIFFER);
        CHECK(compare(field, TOLERANCE_EXACT).verdict == VERDICT_DIFFER);
        CHECK(with_one_error(field, TOLERANCE_SINGLE, clamps[n], 4e-7).columns_off == 1);
    }
}

static void test_metrics(void)
{
    fill(100);
    for (int n = 0; n < CELLS; n++)
        result[n] = 100.02;
    field_comparison found = compare(FIELD_TH, TOLERANCE_SUBSTEPS).fields[0];
    CHECK_NEAR(found.digits, 3.69897, 1e-5);
    CHECK(found.diffwrf_digits == 3);

    result[cell(4, 2, 5)] = 99;
    found = compare(FIELD_TH, TOLERANCE_SUBSTEPS).fields[0];
    CHECK(found.largest_error == 1 && found.worst_result == 99 && found.worst_reference == 100);
    CHECK(found.worst_cell.i == 4 && found.worst_cell.k == 2 && found.worst_cell.j == 5);

    const wsm5_comparison residue = with_one_error(FIELD_QR, TOLERANCE_SINGLE, 1e-21, 1e-21);
    CHECK(isnan(residue.fields[0].digits) && !wsm5_weakest_field(&residue));
}

static void test_signed_zero(void)
{
    fill(0);
    result[0] = -0.0;
    CHECK(compare(FIELD_QC, TOLERANCE_EXACT).verdict == VERDICT_DIFFER);
    CHECK(compare(FIELD_QC, TOLERANCE_DOUBLE).verdict == VERDICT_AGREE);
}

static wsm5_state state_over(void *array, wsm5_precision precision)
{
    wsm5_state state = WSM5_STATE_INIT;
    state.precision = precision;
    state.ni = NI;
    state.nk = NK;
    state.nj = NJ;
    state.th = state.rain = array;
    return state;
}

static void test_share_of_a_trace(void)
{
    double falls[2][COLUMNS] = {{5e-11, 0, 2e-6}, {0, 2e-6, 0}};
    fill(0);
    result[0] = 1;
    wsm5_state a = state_of(FIELD_SR, result, NJ), b = state_of(FIELD_SR, reference, NJ);
    a.rainncv = falls[0];
    b.rainncv = falls[1];
    const field_set both = {{[FIELD_SR] = true, [FIELD_RAINNCV] = true}};
    const wsm5_tolerance tolerances[] = {TOLERANCE_SINGLE, TOLERANCE_SUBSTEPS, TOLERANCE_DOUBLE};
    for (int n = 0; n < 3; n++) {
        compare_states(&a, &b, both, tolerances[n]);
        CHECK(comparison.fields[1].cells_off == (n == 2) && !comparison.fields[1].identical);
    }
    result[1] = result[2] = 1;
    compare_states(&a, &b, both, TOLERANCE_SINGLE);
    CHECK(comparison.fields[1].cells_off == 2);
}

/* Floats inside a halo of NaN, against dense doubles. */
static void test_states(void)
{
    enum { WIDTH = NI + 2 };
    static float padded[WIDTH * NK * NJ];
    for (int n = 0; n < WIDTH * NK * NJ; n++)
        padded[n] = n % WIDTH < NI ? 0.5f : NAN;
    fill(0.5);
    wsm5_state a = state_over(padded, WSM5_SINGLE), b = state_over(reference, WSM5_DOUBLE);
    a.stride_k = a.surface_stride_j = WIDTH;
    a.stride_j = WIDTH * NK;

    CHECK(compare_states(&a, &b, wsm5_fields_with(ROLES_WRITTEN), TOLERANCE_EXACT) == WSM5_OK);
    CHECK(comparison.verdict == VERDICT_IDENTICAL && comparison.field_count == 2);

    /* Each field is off in 3 columns, which is allowed; together they are off in 6. */
    for (int i = 1; i <= 3; i++)
        reference[cell(i, 2, 1)] = 0.51;
    compare_states(&a, &b, wsm5_fields_with(ROLES_WRITTEN), TOLERANCE_SINGLE);
    CHECK(comparison.fields[0].columns_off == 3 && comparison.fields[1].columns_off == 3);
    CHECK(comparison.columns_off == 6 && comparison.verdict == VERDICT_DIFFER);

    fill(0.5);
    a.rain = NULL;
    compare_states(&a, &b, wsm5_fields_with(ROLES_WRITTEN), TOLERANCE_SINGLE);
    phrase causes[MOST_CAUSES];
    CHECK(!wsm5_comparison_passes(&comparison) && wsm5_causes(&comparison, causes) == 1);
    CHECK_CONTAINS(causes[0].text, "rain is only in the reference");

    a.ni = b.ni = 0;
    CHECK(compare_states(&a, &b, wsm5_fields_with(ROLES_WRITTEN), TOLERANCE_SINGLE) ==
          WSM5_BAD_ARGUMENT);
    CHECK_CONTAINS(error.message, "nothing to compare");
    CHECK(!wsm5_comparison_passes(&comparison));
}

int main(void)
{
    test_every_limit();
    test_cap_of_a_weak_field();
    test_allowed_columns();
    test_radius_clamps();
    test_metrics();
    test_signed_zero();
    test_share_of_a_trace();
    test_states();
    return checks_done();
}
