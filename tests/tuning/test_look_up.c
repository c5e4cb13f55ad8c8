/* The order of the look-up and the reading of tuning files, over made-up devices. */
#include "device/tuning_file.h"
#include "device/tuning_sources.h"
#include "tests/check.h"

static const block_query example = {.device_name = "Example GPU 80GB",
                                    .architecture = "sm_90",
                                    .levels = 34,
                                    .fallback = {32, 4},
                                    .max_threads = 1024};
static const char shipped[] = "wrf4 single 3-40 32x6 sm_90 Example GPU 80GB\n"
                              "wrf4 single 3-40 32x5 sm_90 Sibling GPU\n";
static char stored[TUNING_PATH_SIZE];

static void expect(tuning_sources sources, block_query query, int columns, int threads,
                   const char *source)
{
    block_choice choice;
    wsm5_error error;
    REQUIRE(wsm5_choose_block_from(&sources, &query, &choice, &error) == WSM5_OK, "%s",
            error.message);
    CHECK_THAT(choice.size.columns == columns && choice.size.threads == threads,
               "%dx%d from %s, not %dx%d", choice.size.columns, choice.size.threads, choice.source,
               columns, threads);
    CHECK_CONTAINS(choice.source, source);
}

static void expect_refusal(tuning_sources sources, block_query query, wsm5_status status,
                           const char *source, const char *reason)
{
    block_choice choice;
    wsm5_error error = {""};
    CHECK(wsm5_choose_block_from(&sources, &query, &choice, &error) == status);
    CHECK_CONTAINS(error.message, source);
    CHECK_CONTAINS(error.message, reason);
}

static tuning_sources user_file(const char *text)
{
    FILE *file = fopen("user file.txt", "wb");
    REQUIRE(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write");
    return (tuning_sources){.user_path = "user file.txt"};
}

static block_query with_levels(int levels)
{
    block_query query = example;
    query.levels = levels;
    return query;
}

static block_query on_device(const char *name, const char *architecture)
{
    block_query query = example;
    query.device_name = name;
    query.architecture = architecture;
    return query;
}

static block_query requesting(int columns, int threads)
{
    block_query query = example;
    query.requested = (block_size){columns, threads};
    return query;
}

static void each_source_yields_to_the_one_before(void)
{
    tuning_sources sources = {"16x2", {8, 8}, stored, shipped};
    expect(sources, requesting(1, 1), 1, 1, "run-time setting");
    expect(sources, example, 16, 2, "WSM5_BLOCK");
    sources.variable = "";
    expect(sources, example, 8, 8, "make variables XXX and YYY");
    sources.made = (block_size){0, 0};
    expect(sources, example, 32, 9, "line 3 of your tuning file");
    expect(sources, on_device("Another GPU", "sm_90"), 32, 5, "architecture sm_90");
    sources.user_path = "absent.txt";
    expect(sources, example, 32, 6, "row for this device");
    expect(sources, on_device("Another GPU", "sm_120"), 32, 4, "default");
    expect(sources, with_levels(41), 32, 4, "default");
}

static void half_a_size_is_completed_by_the_next_source(void)
{
    expect((tuning_sources){.made = {16, 0}, .shipped_text = shipped}, example, 16, 6,
           "make variable XXX, with the threads from the shipped");
    expect((tuning_sources){.made = {0, 2}}, example, 32, 2,
           "make variable YYY, with the columns from the default");
    expect((tuning_sources){.variable = "8x3"}, requesting(64, 0), 64, 3, "WSM5_BLOCK");
}

static void every_key_of_a_row_counts(void)
{
    const tuning_sources sources = {.user_path = stored};
    expect(sources, with_levels(20), 32, 4, "default");
    expect(sources, with_levels(21), 32, 9, "line 3");
    expect(sources, with_levels(35), 32, 13, "line 4");
    expect(sources, with_levels(40), 16, 10, "line 5");
    block_query query = example;
    query.precision = WSM5_DOUBLE;
    expect(sources, query, 16, 7, "line 6");
    query = example;
    query.scheme = WSM5_SCHEME_2008;
    expect(sources, query, 64, 4, "line 7");
    expect(sources, on_device("Another GPU", "sm_80"), 64, 2, "line 8");
    expect(sources, on_device("Older GPU", "sm_80"), 64, 3, "line 9");
}

static void opencl_goes_by_device_architecture_and_vendor(void)
{
    const char rows[] = "wrf4 single 3-40 8x1 opencl/amd/gfx90a Board A\n"
                        "wrf4 single 3-40 8x2 OpenCL/AMD/gfx942 *\n"
                        "wrf4 single 3-40 8x3 opencl/amd *\n"
                        "wrf4 single 3-40 8x5 opencl/intel/12.60 Board B\n"
                        "wrf4 single 3-40 8x6 sm_90 Board C\n";
    const tuning_sources ours = {.shipped_text = rows}, theirs = user_file(rows);
    expect(ours, on_device("Board A", "opencl/amd/gfx942"), 8, 1, "this device");
    expect(ours, on_device("Other", "opencl/amd/gfx90a"), 8, 1, "architecture opencl/amd/gfx90a");
    expect(ours, on_device("Other", "opencl/amd/gfx1100"), 8, 3, "vendor opencl/amd");
    expect(ours, on_device("Other", "opencl/intel"), 8, 5, "vendor opencl/intel");
    expect(ours, on_device("Other", "opencl/am"), 32, 4, "default");
    expect(ours, on_device("Board C", "opencl/nvidia/sm_90"), 32, 4, "default");
    expect(ours, on_device("Board A", "sm_80"), 32, 4, "default");

    expect(theirs, on_device("Other", "opencl/amd/gfx942"), 8, 2, "line 2");
    expect(theirs, on_device("Other", "opencl/amd/gfx90a"), 8, 3, "line 3");
    expect(theirs, on_device("Other", "opencl/intel/12.60"), 32, 4, "default");
}

static void sizes_that_cannot_launch_are_refused(void)
{
    const tuning_sources none = {0};
    expect(none, requesting(1024, 1), 1024, 1, "run-time setting");
    expect_refusal(none, requesting(41, 25), WSM5_BAD_ARGUMENT, "run-time", "1025 threads");
    expect_refusal(none, requesting(65536, 65536), WSM5_BAD_ARGUMENT, "run-time", "at most 1024");
    expect_refusal(none, requesting(-8, -8), WSM5_BAD_ARGUMENT, "run-time", "at least 1");
    expect_refusal((tuning_sources){.made = {64, 32}}, example, WSM5_BAD_ARGUMENT, "XXX", "2048");
    expect_refusal((tuning_sources){.user_path = stored}, with_levels(100), WSM5_BAD_ARGUMENT,
                   "line 10", "1088 threads");
    const char *const malformed[] = {"32", "32x", "0x8", "32x-1", "32x8x1", "4294967328x8"};
    for (size_t n = 0; n < sizeof malformed / sizeof *malformed; n++)
        expect_refusal((tuning_sources){.variable = malformed[n]}, example, WSM5_BAD_ARGUMENT,
                       "WSM5_BLOCK", malformed[n]);

    block_query cramped = example;
    cramped.max_threads = 128;
    expect((tuning_sources){.shipped_text = shipped}, cramped, 32, 4, "default");
}

static void files_are_read_as_people_save_them(void)
{
    expect(
        user_file("\xEF\xBB\xBF\r\n \t\r\n\twrf4\tSingle  3-40\t16X5 sm_90 example\tGPU  80GB \r"),
        example, 16, 5, "line 3");
    expect(user_file(""), example, 32, 4, "default");
}

static void a_kind_of_call_may_have_its_own_row(void)
{
    const tuning_sources rows = user_file("wrf4 single 3-40 32x12 sm_90 * later=1 Call=Rates\n"
                                          "wrf4 single 3-40 32x8 sm_90 *\n"
                                          "wrf4 single 41-50 32x9 sm_90 * call=diagnostics\n");
    block_query query = example;
    expect(rows, query, 32, 8, "line 2");
    expect(rows, with_levels(45), 32, 4, "default");
    query.call = CALL_RATES;
    expect(rows, query, 32, 12, "line 1");
    query.call = CALL_DIAGNOSTICS;
    expect(rows, query, 32, 8, "line 2");
    query.levels = 45;
    expect(rows, query, 32, 9, "line 3");
}

static void a_wrong_line_is_named(void)
{
    const char *const lines[][2] = {{"wsm8 single 3-40 32x8 sm_90 *", "'wsm8'"},
                                    {"wrf4 half 3-40 32x8 sm_90 *", "'half'"},
                                    {"wrf4 single 40-3 32x8 sm_90 *", "'40-3'"},
                                    {"wrf4 single 3- 32x8 sm_90 *", "'3-'"},
                                    {"wrf4 single 3-40 32 8 sm_90 *", "'32'"},
                                    {"wrf4 single 3-40 32x8 NVIDIA H200", "'NVIDIA'"},
                                    {"wrf4 single 3-40 32x8 opencl *", "'opencl'"},
                                    {"wrf4 single 3-40 32x8 opencl/amd/ *", "'opencl/amd/'"},
                                    {"wrf4 single 3-40 32x8 opencl//gfx90a *", "'opencl//gfx90a'"},
                                    {"wrf4 single 3-40 32x8 sm_90 * call=diag", "'call=diag'"},
                                    {"wrf4 single 3-40 32x8 sm_90", "device"}};
    for (size_t n = 0; n < sizeof lines / sizeof *lines; n++) {
        char text[256];
        snprintf(text, sizeof text, "wrf4 single 3-40 8x8 sm_90 *\n\n%s\n", lines[n][0]);
        expect_refusal(user_file(text), example, WSM5_BAD_FILE, "user file.txt, line 3",
                       lines[n][1]);
    }
    expect(user_file("broken"), requesting(8, 8), 8, 8, "run-time setting");
}

static void the_shipped_table_reads(void)
{
    expect((tuning_sources){.shipped_text = (const char *)wsm5_shipped_tuning},
           on_device("Another GPU", "sm_1"), 32, 4, "default");
}

static void expect_user_path(const char *expected)
{
    char path[TUNING_PATH_SIZE];
    const bool found = wsm5_user_tuning_path(path);
    CHECK(expected ? found && strcmp(path, expected) == 0 : !found);
}

static void the_environment_places_the_users_file(void)
{
    unsetenv(TUNING_FILE_VARIABLE);
    unsetenv("HOME");
    setenv("XDG_CONFIG_HOME", "relative", 1);
    expect_user_path(NULL);
    setenv("HOME", "/home/a b", 1);
    expect_user_path("/home/a b/.config/wsm5/tuning.txt");
    setenv("XDG_CONFIG_HOME", "/settings", 1);
    expect_user_path("/settings/wsm5/tuning.txt");
    setenv(TUNING_FILE_VARIABLE, "mine.txt", 1);
    expect_user_path("mine.txt");
    setenv(TUNING_FILE_VARIABLE, "", 1);
    expect_user_path(NULL);
}

/* This test's copy of block_choice.c is built with XXX=24 and no YYY. */
static void the_library_consults_the_real_sources(void)
{
    block_choice choice;
    setenv(TUNING_FILE_VARIABLE, stored, 1);
    unsetenv(BLOCK_VARIABLE);
    CHECK(wsm5_choose_block(&example, &choice, NULL) == WSM5_OK);
    CHECK(choice.size.columns == 24 && choice.size.threads == 9);
    setenv(BLOCK_VARIABLE, "8x3", 1);
    CHECK(wsm5_choose_block(&example, &choice, NULL) == WSM5_OK);
    CHECK(choice.size.columns == 8 && choice.size.threads == 3);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2, "give the path of stored_1.0.txt");
    snprintf(stored, sizeof stored, "%s", argv[1]);
    each_source_yields_to_the_one_before();
    half_a_size_is_completed_by_the_next_source();
    every_key_of_a_row_counts();
    opencl_goes_by_device_architecture_and_vendor();
    sizes_that_cannot_launch_are_refused();
    files_are_read_as_people_save_them();
    a_kind_of_call_may_have_its_own_row();
    a_wrong_line_is_named();
    the_shipped_table_reads();
    the_environment_places_the_users_file();
    the_library_consults_the_real_sources();
    return checks_done();
}
