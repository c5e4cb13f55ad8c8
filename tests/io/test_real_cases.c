/* Other people's wrfout files give their snapshots' fields to within an ulp. */
#include <limits.h>
#include <unistd.h>

#include "io/snapshot_layout.h"
#include "io/wrfout.h"
#include "tests/check.h"

static dataset read_case(const char *folder, const char *name, const char *ending, int64_t time)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s%s", folder, name, ending);
    dataset data;
    wsm5_error error;
    REQUIRE(dataset_read_input(path, &(read_options){.time = time}, &data, &error) == WSM5_OK, "%s",
            error.message);
    return data;
}

static void check_case(const char *folder, const char *name, int64_t time)
{
    dataset ours = read_case(folder, name, ".nc", time), theirs = read_case(folder, name, "_in", 0);
    REQUIRE(ours.state.precision == WSM5_SINGLE && ours.state.ni == theirs.state.ni &&
                ours.state.nk == theirs.state.nk && ours.state.nj == theirs.state.nj,
            "%s has another shape", name);
    const snapshot_form form = snapshot_form_for(DATASET_INPUT, &(wsm5_state){0});
    FOR_EACH_LISTED (field, form.records) {
        const float *a = wsm5_field(&ours.state, field), *b = wsm5_field(&theirs.state, field);
        int64_t off = 0;
        for (int64_t n = 0; n < field_length(&ours.state, field); n++)
            off += nextafterf(a[n], b[n]) != b[n];
        CHECK_THAT(off == 0, "%s: %s is off in %ld cells", name, wsm5_fields[field].name,
                   (long)off);
    }
    CHECK(ours.delt == theirs.delt && ours.constants.ep2 == theirs.constants.ep2);
    dataset_free(&ours);
    dataset_free(&theirs);
}

int main(void)
{
    const char *folder = getenv("WSM5_REAL_CASES");
    if (!folder || access(folder, R_OK) != 0)
        skip_test("the real cases are not here");
    if (wrfout_available(folder, NULL) != WSM5_OK)
        skip_test("this build has no NetCDF");
    check_case(folder, "winter", 0);
    check_case(folder, "katrina", 3);
    check_case(folder, "tibet", 3);
    check_case(folder, "queensland", 0);
    return checks_done();
}
