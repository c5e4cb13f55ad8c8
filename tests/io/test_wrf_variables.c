/* The rules from WRF's variables to a state, on two columns of two levels. */
#include "io/wrf_variables.h"
#include "tests/check.h"

static wsm5_error error;

/* The lower level is at about 290 K, the upper at about 262 K. */
static const double theta[] = {-10, -9, 20, 21}, pressure[] = {100, 200, -100, -200},
                    base_pressure[] = {99900, 99900, 50100, 50100},
                    geopotential[] = {0, 0, 9.81, 0, 0, 98.1},
                    base_geopotential[] = {0, 0, 981, 981, 2943, 2943},
                    vapour[] = {0.01, 0.011, 0.001, -1e-9}, cloud[] = {1e-4, 2e-4, 3e-4, 4e-4},
                    rain[] = {5e-4, 6e-4, 7e-4, 8e-4}, totals[] = {3, 4};

static wrf_array levels(const double *values, int64_t nk)
{
    return (wrf_array){values, WSM5_DOUBLE, 1, 2, nk};
}

static wrf_input least_input(void)
{
    return (wrf_input){.arrays = {[WRF_T] = levels(theta, 2),
                                  [WRF_P] = levels(pressure, 2),
                                  [WRF_PB] = levels(base_pressure, 2),
                                  [WRF_PH] = levels(geopotential, 3),
                                  [WRF_PHB] = levels(base_geopotential, 3),
                                  [WRF_QVAPOR] = levels(vapour, 2)},
                       .dt = 30};
}

static dataset derived(const wrf_input *input)
{
    dataset data;
    REQUIRE(wrf_input_to_dataset(input, WSM5_DOUBLE, &data, &error) == WSM5_OK, "%s",
            error.message);
    return data;
}

static double at(const dataset *data, field_id field, int k, int j)
{
    return ((const double *)wsm5_field(&data->state, field))[k + 2 * j];
}

static void test_least_input(void)
{
    wrf_input input = least_input();
    input.arrays[WRF_THM] = levels(pressure, 2);
    input.use_theta_m = 1;
    dataset data = derived(&input);
    CHECK(at(&data, FIELD_TH, 0, 1) == 291 && at(&data, FIELD_TH, 1, 0) == 320);
    CHECK(at(&data, FIELD_P, 1, 0) == 50000 && at(&data, FIELD_Q, 1, 1) == -1e-9);
    CHECK_NEAR(at(&data, FIELD_PII, 1, 0), 0.820335356, 1e-9);
    CHECK_NEAR(at(&data, FIELD_DEN, 0, 0), 1e5 / 290 / (287 + 4.616), 1e-14);
    CHECK_NEAR(at(&data, FIELD_DELZ, 0, 0), 101, 1e-14);
    CHECK_NEAR(at(&data, FIELD_DELZ, 1, 1), 210, 1e-14);
    CHECK(at(&data, FIELD_QS, 1, 1) == 0 && data.delt == 30 && data.note_count == 2);
    CHECK_CONTAINS(data.notes[0], "no QCLOUD, QRAIN, QICE, QSNOW");
    CHECK_CONTAINS(data.notes[1], "no RAINNC, SNOWNC");

    double stored[4];
    wrf_output_from_state(&data.state, FIELD_TH, stored);
    for (int n = 0; n < 4; n++)
        CHECK(stored[n] == theta[n]);
    dataset_free(&data);
}

static void test_thm(int use_theta_m, double expected, const char *note)
{
    wrf_input input = least_input();
    input.arrays[WRF_THM] = input.arrays[WRF_T];
    input.arrays[WRF_T].data = NULL;
    input.use_theta_m = use_theta_m;
    dataset data = derived(&input);
    CHECK_NEAR(at(&data, FIELD_TH, 0, 0), expected, 1e-14);
    CHECK_CONTAINS(data.notes[0], note);
    dataset_free(&data);
}

static void test_folding(void)
{
    wrf_input input = least_input();
    input.arrays[WRF_QCLOUD] = levels(cloud, 2);
    input.arrays[WRF_QRAIN] = levels(rain, 2);
    input.arrays[WRF_RAINNC] = levels(totals, 1);
    input.mp_physics = 3;
    dataset data = derived(&input);
    CHECK(at(&data, FIELD_QC, 0, 1) == 2e-4 && at(&data, FIELD_QI, 0, 1) == 0);
    CHECK(at(&data, FIELD_QC, 1, 0) == 0 && at(&data, FIELD_QI, 1, 0) == 3e-4);
    CHECK(at(&data, FIELD_QR, 1, 1) == 0 && at(&data, FIELD_QS, 1, 1) == 8e-4);
    CHECK(((double *)data.state.rain)[1] == 4);
    CHECK_CONTAINS(data.notes[0], "WSM3");
    dataset_free(&data);

    input.mp_physics = 24;
    input.arrays[WRF_QSNOW] = input.arrays[WRF_QGRAUP] = levels(cloud, 2);
    input.arrays[WRF_QHAIL] = levels(rain, 2);
    data = derived(&input);
    CHECK_NEAR(at(&data, FIELD_QS, 1, 0), 13e-4, 1e-14);
    CHECK(at(&data, FIELD_QC, 1, 0) == 3e-4);
    CHECK_CONTAINS(data.notes[1], "QGRAUP is added to snow");
    CHECK_CONTAINS(data.notes[2], "QHAIL is added to snow");
    dataset_free(&data);
}

static void check_refused(wrf_variable variable, wrf_array array, const char *cause)
{
    wrf_input input = least_input();
    input.arrays[variable] = array;
    dataset data;
    CHECK(wrf_input_to_dataset(&input, WSM5_SINGLE, &data, &error) != WSM5_OK);
    CHECK_CONTAINS(error.message, cause);
}

int main(void)
{
    test_least_input();
    test_thm(0, 290, "dry theta");
    test_thm(1, 290 * 287 / (287 + 4.616), "moist theta");
    test_folding();
    check_refused(WRF_T, levels(NULL, 2), "missing variable T;");
    check_refused(WRF_PHB, levels(NULL, 3), "missing variable PHB;");
    check_refused(WRF_PH, levels(theta, 2), "PH has 1 x 2 columns and 2 levels");
    check_refused(WRF_QICE, levels((double[]){0, 0, NAN, 0}, 2),
                  "QICE holds NaN or a fill value at (i, k, j) = (1, 2, 1)");
    check_refused(WRF_SNOWNC, levels((double[]){0, 9.96921e36F}, 1),
                  "SNOWNC holds a fill value at (i, j) = (1, 2)");
    return checks_done();
}
