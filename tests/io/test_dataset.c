#include "tests/io/samples.h"

static wsm5_error error;

static void check_resize(int64_t ni, int64_t nj)
{
    enum { NI = 3, NK = 4, NJ = 2 };
    dataset data = numbered_dataset(DATASET_INPUT, WSM5_DOUBLE, NI, NK, NJ), resized;
    data.delt = 7;
    REQUIRE(dataset_resize(&data, ni, nj, &resized, &error) == WSM5_OK, "%s", error.message);
    const double *delz = resized.state.delz, *snow = resized.state.snow;
    for (int64_t j = 0; j < nj; j++)
        for (int64_t i = 0; i < ni; i++) {
            CHECK(snow[i + j * ni] == number_of(FIELD_SNOW, i % NI, 0, j % NJ));
            for (int64_t k = 0; k < NK; k++)
                CHECK(delz[i + (k + j * NK) * ni] == number_of(FIELD_DELZ, i % NI, k, j % NJ));
        }
    CHECK(resized.bounds.tile.i_end == ni && resized.bounds.tile.j_end == nj);
    CHECK(resized.delt == 7 && !resized.state.refl_10cm);
    dataset_free(&data);
    dataset_free(&resized);
}

static void test_precision(void)
{
    dataset wide = numbered_dataset(DATASET_INPUT, WSM5_DOUBLE, 2, 3, 2), data;
    ((double *)wide.state.q)[5] = wide.delt = 0.1;
    REQUIRE(dataset_convert(&wide, WSM5_SINGLE, &data, &error) == WSM5_OK, "%s", error.message);
    dataset_free(&wide);
    CHECK(((float *)data.state.q)[5] == 0.1F && data.delt == 0.1);
    CHECK(((const float *)data.state.delz)[11] == number_of(FIELD_DELZ, 1, 2, 1));
    dataset_free(&data);
}

static void test_too_large(void)
{
    dataset data;
    CHECK(dataset_create(DATASET_INPUT, WSM5_SCHEME_WRF4, WSM5_DOUBLE, 2000000000, 512, 2000000000,
                         &data, &error) == WSM5_OUT_OF_MEMORY);
    CHECK_CONTAINS(error.message, "2000000000 x 2000000000 columns");
    CHECK(!data.state.th);
    CHECK(dataset_create(DATASET_INPUT, WSM5_SCHEME_WRF4, WSM5_SINGLE, -1, 3, 1, &data, &error) ==
          WSM5_BAD_ARGUMENT);
}

int main(void)
{
    check_resize(2, 1);
    check_resize(7, 5);
    check_resize(1, 4);
    test_precision();
    test_too_large();
    return checks_done();
}
