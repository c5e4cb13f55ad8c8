/* How the module reads its environment. */
#include "fortran/wrf/parts.h"
#include "tests/check.h"

static host_settings settings;
static wsm5_error error;

static wsm5_status read_with(const char *name, const char *value)
{
    setenv(name, value, 1);
    const wsm5_status status = host_settings_from_environment(&settings, &error);
    unsetenv(name);
    return status;
}

static void check_refused(const char *name, const char *value, const char *part)
{
    CHECK_THAT(read_with(name, value) == WSM5_BAD_ARGUMENT, "%s=%s was accepted", name, value);
    CHECK_CONTAINS(error.message, name);
    CHECK_CONTAINS(error.message, part);
}

static void test_values(void)
{
    CHECK(read_with("WSM5_BACKEND", "") == WSM5_OK);
    CHECK(settings.config.backend == WSM5_BACKEND_CPU && settings.config.threads == 1);
    CHECK(!settings.check_values && settings.capture_count == 0);
    CHECK(read_with("WSM5_BACKEND", "scalar") == WSM5_OK);
    CHECK(settings.config.backend == WSM5_BACKEND_SCALAR);
    CHECK(read_with("WSM5_DEVICE", "3") == WSM5_OK && settings.config.device == 3);
    CHECK(read_with("WSM5_CHECK", "1") == WSM5_OK && settings.check_values);
    CHECK(read_with("WSM5_CHECK", "0") == WSM5_OK && !settings.check_values);

    CHECK(read_with("WSM5_CAPTURE", " 010, 50-52 7,\r") == WSM5_OK && settings.capture_count == 3);
    CHECK(settings.captures[0].first == 10 && settings.captures[0].last == 10);
    CHECK(settings.captures[1].first == 50 && settings.captures[1].last == 52);
    CHECK(settings.captures[2].first == 7 && settings.captures[2].last == 7);
}

static void test_refusals(void)
{
    check_refused("WSM5_BACKEND", "gpu", "cuda");
    check_refused("WSM5_DEVICE", "-1", "'-1'");
    check_refused("WSM5_DEVICE", "first", "'first'");
    check_refused("WSM5_CHECK", "yes", "'yes'");
    const char *const bad_lists[] = {"0", "-3", "3-", "5-4", "1-2-3", "1.5", "all"};
    for (size_t n = 0; n < sizeof bad_lists / sizeof *bad_lists; n++)
        check_refused("WSM5_CAPTURE", bad_lists[n], bad_lists[n]);

    char long_list[2 * (MAX_CAPTURE_RANGES + 1) + 1] = "";
    for (size_t n = 0; n + 1 < sizeof long_list; n++)
        long_list[n] = n % 2 ? ',' : '1';
    check_refused("WSM5_CAPTURE", long_list, "more than");
}

/* Each launcher's variable overrides those that were set before it. */
static void test_device_by_rank(void)
{
    const char *const names[] = {"SLURM_LOCALID", "PALS_LOCAL_RANKID", "MPI_LOCALRANKID",
                                 "MV2_COMM_WORLD_LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_RANK"};
    const char *const ranks[] = {"1", "2", "3", "4", "5"};
    for (int n = 0; n < 5; n++)
        unsetenv(names[n]);
    CHECK(device_for_local_rank(4) == 0);
    for (int n = 0; n < 5; n++) {
        setenv(names[n], ranks[n], 1);
        CHECK(device_for_local_rank(4) == (n + 1) % 4);
        CHECK(device_for_local_rank(1) == 0);
    }
    CHECK(read_with("OMPI_COMM_WORLD_RANK", "37") == WSM5_OK && settings.rank == 37);
}

int main(void)
{
    test_values();
    test_refusals();
    test_device_by_rank();
    return checks_done();
}
