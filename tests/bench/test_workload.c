/* The benchmark's arithmetic: statistics, interpolation, and the restoring and checking of arrays.
 */
#include "io/snapshot_layout.h"
#include "run/bench/report.h"
#include "run/timing/workload.h"
#include "tests/check.h"

static wsm5_error error;

static void statistics_are_the_median_and_the_quartiles(void)
{
    const timing odd = timing_of((const double[]){5, 100, 3, 1, 4}, 5);
    CHECK(odd.median == 4 && odd.fastest == 1 && odd.slowest == 100 && odd.spread == 0.5);
    CHECK(timing_of((const double[]){2, 1}, 2).median == 1.5);
    CHECK(timing_of((const double[]){7}, 1).spread == 0);
}

static const char *verdict_of(double value, target_sense sense, double must, double goal)
{
    const target_result result = {.target = {"", sense, must, goal, NULL}, .value = value};
    return target_verdict(&result) ? target_verdict(&result) : "none";
}

static void targets_are_judged_in_their_sense(void)
{
    CHECK(strcmp(verdict_of(10.9, AT_LEAST, 11, 16), "missed") == 0);
    CHECK(strcmp(verdict_of(11, AT_LEAST, 11, 16), "met") == 0);
    CHECK(strcmp(verdict_of(99, AT_LEAST, 10, 0), "met") == 0);
    CHECK(strcmp(verdict_of(2, AT_MOST, 1.9, 1.4), "missed") == 0);
    CHECK(strcmp(verdict_of(1.3, AT_MOST, 1.9, 1.4), "goal met") == 0);
    CHECK(strcmp(verdict_of(NAN, AT_MOST, 1.9, 1.4), "not run") == 0);
    CHECK(strcmp(verdict_of(3, AT_MOST, 0, 0), "none") == 0);
}

/* In every field, a value is its own index plus 1. */
static dataset counting_input(int64_t ni, int64_t nk, int64_t nj)
{
    dataset data;
    REQUIRE(dataset_create(DATASET_INPUT, WSM5_SCHEME_WRF4, WSM5_DOUBLE, ni, nk, nj, &data,
                           &error) == WSM5_OK,
            "%s", error.message);
    const snapshot_form form = snapshot_form_for(DATASET_INPUT, &(wsm5_state){0});
    FOR_EACH_LISTED (field, form.records)
        for (int64_t n = 0; n < field_length(&data.state, field); n++)
            set_real_at(wsm5_field(&data.state, field), WSM5_DOUBLE, n, (double)n + 1);
    return data;
}

static void interpolation_keeps_the_profile_and_the_depth(void)
{
    dataset coarse = counting_input(1, 3, 2), fine;
    REQUIRE(interpolate_levels(&coarse, 6, &fine, &error) == WSM5_OK, "%s", error.message);
    const double second_column[] = {4, 4.25, 4.75, 5.25, 5.75, 6};
    double depth = 0;
    for (int k = 0; k < 6; k++) {
        CHECK_NEAR(real_at(fine.state.th, WSM5_DOUBLE, 6 + k), second_column[k], 1e-15);
        depth += real_at(fine.state.delz, WSM5_DOUBLE, 6 + k);
    }
    CHECK_NEAR(depth, 4 + 5 + 6, 1e-15);
    CHECK(real_at(fine.state.rain, WSM5_DOUBLE, 1) == 2);
    dataset_free(&coarse);
    dataset_free(&fine);
}

static void columns_keep_their_order_with_the_levels_fastest(void)
{
    dataset dense = counting_input(2, 3, 2), batch;
    REQUIRE(put_levels_fastest(&dense, &batch, &error) == WSM5_OK, "%s", error.message);
    CHECK(batch.state.ni == 1 && batch.state.nk == 3 && batch.state.nj == 4);
    const double cells[] = {1, 3, 5, 2, 4, 6, 7, 9, 11, 8, 10, 12};
    for (int n = 0; n < 12; n++)
        CHECK(real_at(batch.state.qs, WSM5_DOUBLE, n) == cells[n]);
    CHECK(real_at(batch.state.rain, WSM5_DOUBLE, 3) == 4);
    dataset_free(&dense);
    dataset_free(&batch);
}

/* The pretend GPU's memory can be read from the host. */
static double *values_of(const domain *arrays, field_id field)
{
    return (double *)((uintptr_t)arrays->state.buffer +
                      (uintptr_t)wsm5_field(&arrays->state, field));
}

static void a_domain_repeats_its_band(memory_kind kind)
{
    enum { NI = 5, NK = 4, BAND_ROWS = 3, ROWS = 14 };
    dataset band = counting_input(NI, NK, BAND_ROWS), repeated;
    domain arrays;
    REQUIRE(dataset_resize(&band, NI, ROWS, &repeated, &error) == WSM5_OK &&
                domain_allocate(&band.state, ROWS, kind, &arrays, &error) == WSM5_OK &&
                domain_restore(&arrays, &band.state, &error) == WSM5_OK,
            "%s", error.message);
    const snapshot_form form = snapshot_form_for(DATASET_INPUT, &(wsm5_state){0});
    FOR_EACH_LISTED (field, form.records)
        CHECK(memcmp(values_of(&arrays, field), wsm5_field(&repeated.state, field),
                     row_bytes(&band.state, field) * ROWS) == 0);
    CHECK(domain_verify(&arrays, &band.state, &error) == WSM5_OK);

    double *cell = values_of(&arrays, FIELD_QI) + (1 + 2 * NI + (ROWS - 1) * NI * NK);
    *cell = nextafter(*cell, 0);
    CHECK(domain_verify(&arrays, &band.state, &error) == WSM5_BAD_VALUE);
    CHECK_CONTAINS(error.message, "qi differs from the scalar back end's at (2, 3, 14)");
    domain_free(&arrays);
    dataset_free(&band);
    dataset_free(&repeated);
}

static void an_earlier_result_cannot_pass(void)
{
    file_path set;
    workload load;
    const workload_spec spec = {.input = {.path = set.text, .precision = WSM5_DOUBLE},
                                .size = {5, 14},
                                .diagnostics = true};
    REQUIRE(find_bundled("wsm5_in_004", &set, &error) == WSM5_OK &&
                workload_open(&spec, &load, &error) == WSM5_OK &&
                workload_place(&load, MEMORY_ORDINARY, &error) == WSM5_OK,
            "%s", error.message);
    const domain *arrays = &load.on_host[MEMORY_ORDINARY];
    CHECK(domain_restore(arrays, &load.expected.state, &error) == WSM5_OK);
    CHECK(domain_verify(arrays, &load.expected.state, &error) == WSM5_OK);

    CHECK(domain_restore(arrays, &load.band.state, &error) == WSM5_OK);
    CHECK(domain_verify(arrays, &load.expected.state, &error) == WSM5_BAD_VALUE);
    CHECK(isnan(values_of(arrays, FIELD_SR)[0]) && isnan(values_of(arrays, FIELD_REFL_10CM)[0]));
    workload_close(&load);
}

int main(void)
{
    statistics_are_the_median_and_the_quartiles();
    targets_are_judged_in_their_sense();
    interpolation_keeps_the_profile_and_the_depth();
    columns_keep_their_order_with_the_levels_fastest();
    a_domain_repeats_its_band(MEMORY_ORDINARY);
    an_earlier_result_cannot_pass();
    REQUIRE(gpu_open(&(wsm5_config){.backend = WSM5_BACKEND_CUDA}, &error) == WSM5_OK, "%s",
            error.message);
    a_domain_repeats_its_band(MEMORY_DEVICE);
    return checks_done();
}
