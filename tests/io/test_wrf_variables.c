/* The rules from WRF's variables to a state, on two columns of two levels. */
#include "io/wrf_input.h"
#include "tests/check.h"

static wsm5_error error;

/* The lower level is at about 290 K, the upper at about 262 K. */
static const double theta[] = {-10, -9, 20, 21}, pressure[] = {100, 200, -100, -200},
                    base_pressure[] = {99900, 99900, 50100, 50100},
                    geopotential[] = {0, 0, 9.81, 0, 0, 98.1},
                    base_geopotential[] = {0, 0, 981, 981, 2943, 2943},
                    vapour[] = {0.01, 0.011, 0.001, -1e-9}, cloud[] = {1e-4, 2e-4, 3e-4, 4e-4},
                    rain[] = {5e-4, 6e-4, 7e-4, 8e-4}, totals[] = {3, 4};

enum { MOST_VARIABLES = 16 };

static variable variables[MOST_VARIABLES];
static dimension dimensions[MOST_VARIABLES][2];
static variable_set set;

/* Without values, it takes the variable away. */
static void give(const char *name, const double *values, int64_t nk)
{
    variable *known = find_variable(&set, name);
    const int n = known ? (int)(known - variables) : set.count++;
    dimensions[n][0] = (dimension){nk == 3 ? "bottom_top_stag" : "bottom_top", .length = nk};
    dimensions[n][1] = (dimension){"south_north", .length = 2};
    variables[n] = (variable){values ? name : "gone",
                              "",
                              "",
                              1 + (nk > 1),
                              dimensions[n] + (nk == 1),
                              plain_coding(STORED_DOUBLE),
                              .data = values};
}

static void give_least_input(void)
{
    set = (variable_set){variables, .dt = 30};
    give("T", theta, 2);
    give("P", pressure, 2);
    give("PB", base_pressure, 2);
    give("PH", geopotential, 3);
    give("PHB", base_geopotential, 3);
    give("QVAPOR", vapour, 2);
}

static wsm5_status derive(dataset *data)
{
    wrf_input input;
    wrf_find_axes(&set);
    WSM5_TRY(wrf_input_choose(&set, WSM5_SCHEME_WRF4, &input, &error));
    return wrf_input_read(&input, 0, WSM5_DOUBLE, 1, data, &error);
}

static dataset derived(void)
{
    dataset data;
    REQUIRE(derive(&data) == WSM5_OK, "%s", error.message);
    return data;
}

static double at(const dataset *data, field_id field, int k, int j)
{
    return ((const double *)wsm5_field(&data->state, field))[k + 2 * j];
}

static void test_least_input(void)
{
    give_least_input();
    give("THM", theta, 2);
    set.use_theta_m = 1;
    dataset data = derived();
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
    wrf_output_from_state(&data.state, FIELD_TH, 300, stored);
    for (int n = 0; n < 4; n++)
        CHECK(stored[n] == theta[n]);
    dataset_free(&data);
}

static void test_thm(int use_theta_m, double expected, const char *note)
{
    give_least_input();
    give("THM", theta, 2);
    give("T", NULL, 2);
    set.use_theta_m = use_theta_m;
    dataset data = derived();
    CHECK_NEAR(at(&data, FIELD_TH, 0, 0), expected, 1e-14);
    CHECK_CONTAINS(data.notes[0], note);
    dataset_free(&data);
}

static void test_folding(void)
{
    give_least_input();
    give("QCLOUD", cloud, 2);
    give("QRAIN", rain, 2);
    give("RAINNC", totals, 1);
    set.mp_physics = 3;
    dataset data = derived();
    CHECK(at(&data, FIELD_QC, 0, 1) == 2e-4 && at(&data, FIELD_QI, 0, 1) == 0);
    CHECK(at(&data, FIELD_QC, 1, 0) == 0 && at(&data, FIELD_QI, 1, 0) == 3e-4);
    CHECK(at(&data, FIELD_QR, 1, 1) == 0 && at(&data, FIELD_QS, 1, 1) == 8e-4);
    CHECK(((double *)data.state.rain)[1] == 4);
    CHECK_CONTAINS(data.notes[0], "WSM3");
    dataset_free(&data);

    set.mp_physics = 24;
    give("QSNOW", cloud, 2);
    give("QGRAUP", cloud, 2);
    give("QHAIL", rain, 2);
    data = derived();
    CHECK_NEAR(at(&data, FIELD_QS, 1, 0), 13e-4, 1e-14);
    CHECK(at(&data, FIELD_QC, 1, 0) == 3e-4);
    CHECK_CONTAINS(data.notes[1], "QGRAUP is added to snow");
    CHECK_CONTAINS(data.notes[2], "QHAIL is added to snow");
    dataset_free(&data);
}

static void test_other_water(void)
{
    give_least_input();
    set.mp_physics = 50;
    static const char *const names[] = {"QICE", "QICEP", "QIR", "QNICE", "QKE", "QLIQUID"};
    for (int n = 0; n < 6; n++)
        give(names[n], cloud, 2);
    find_variable(&set, "QIR")->units = "kg kg(-1)";
    dataset data = derived();
    CHECK(at(&data, FIELD_QI, 1, 0) == 3e-4 && at(&data, FIELD_QS, 1, 0) == 3e-4);
    CHECK_CONTAINS(data.notes[2], "MP_PHYSICS is 50, whose QICE holds snow too");
    CHECK_CONTAINS(data.notes[3], "the water in QIR, QLIQUID is left out");
    dataset_free(&data);
}

static void check_refused(const char *name, const double *values, int64_t nk, const char *cause)
{
    give_least_input();
    give(name, values, nk);
    dataset data;
    CHECK(derive(&data) != WSM5_OK);
    CHECK_CONTAINS(error.message, cause);
}

int main(void)
{
    test_least_input();
    test_thm(0, 290, "dry theta");
    test_thm(1, 290 * 287 / (287 + 4.616), "moist theta");
    test_folding();
    test_other_water();
    check_refused("T", NULL, 2, "missing variable T;");
    check_refused("PHB", NULL, 3, "missing variable PHB;");
    check_refused("PH", theta, 2, "PH has 1 x 2 columns and 2 levels");
    check_refused("QICE", (double[]){0, 0, NAN, 0}, 2,
                  "QICE holds NaN or a fill value at (i, k, j) = (1, 2, 1)");
    check_refused("SNOWNC", (double[]){0, 9.96921e36F}, 1,
                  "SNOWNC holds a fill value at (i, j) = (1, 2)");
    return checks_done();
}
