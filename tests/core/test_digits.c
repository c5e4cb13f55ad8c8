/* Single precision stays within 0.3 digits of WRF's own single build, against WRF in double. */
#include "tests/core/cases.h"

static field_set only(field_id field)
{
    field_set fields = {0};
    fields.has[field] = true;
    return fields;
}

enum { COLUMNS = 7 };

static const field_id fields[COLUMNS] = {FIELD_TH, FIELD_Q,  FIELD_QC,     FIELD_QR,
                                         FIELD_QI, FIELD_QS, FIELD_RAINNCV};

/* WRF 4.7.1 at its default flags. */
static const struct {
    const char *set;
    double digits[COLUMNS];
} wrf[] = {
    {"002", {7.5, 6.8, 5.4, 6.4, 5.5, 6.0, 5.7}}, {"004", {7.4, 6.6, 4.5, 5.6, 5.3, 6.0, 5.7}},
    {"005", {7.6, 6.9, 5.4, 6.4, 5.7, 6.1, 5.7}}, {"006", {7.3, 6.6, 4.9, 6.5, 5.7, 6.2, 5.7}},
    {"007", {7.3, 6.2, 4.1, 5.6, 4.5, 6.1, 5.4}}, {"010", {7.5, 6.8, 4.4, 5.3, 5.1, 5.8, 5.5}}};

int main(void)
{
    for (size_t row = 0; row < sizeof wrf / sizeof *wrf; row++) {
        const known_case set = {"WSM5", SETS, wrf[row].set};
        dataset input = read_case(&set, "in", WSM5_SCHEME_WRF4, WSM5_SINGLE);
        dataset reference = read_case(&set, "out", WSM5_SCHEME_WRF4, WSM5_SINGLE);
        dataset result = stepped_by(WSM5_BACKEND_CPU, WSM5_SCHEME_WRF4, &input);
        printf("%s", set.name);
        for (int n = 0; n < COLUMNS; n++) {
            wsm5_comparison found;
            REQUIRE_OK(wsm5_compare_states(&result.state, &reference.state, only(fields[n]),
                                           TOLERANCE_SINGLE, &found, &error));
            printf("  %s %.2f", found.fields->name, found.fields->digits);
            CHECK_THAT(found.fields->digits >= wrf[row].digits[n] - 0.3,
                       "%s of set %s has %.2f digits, and WRF's %.1f", found.fields->name, set.name,
                       found.fields->digits, wrf[row].digits[n]);
            wsm5_comparison_free(&found);
        }
        putchar('\n');
        dataset_free(&input);
        dataset_free(&reference);
        dataset_free(&result);
    }
    return checks_done();
}
