/* wsm5_check names the field, the cell and the likely mistake. */
#include "io/snapshot_layout.h"
#include "tests/core/support.h"

static void check_verdict(wsm5_scheme scheme, dataset *data, const char *place, const char *cause)
{
    wsm5_context *context = context_for(WSM5_BACKEND_CPU, scheme, 0);
    CHECK_REFUSED(wsm5_check(context, &data->state, data->delt, &error), WSM5_BAD_VALUE, place);
    CHECK_REFUSED(wsm5_check(context, &data->state, data->delt, &error), WSM5_BAD_VALUE, cause);
    CHECK(wsm5_check(context, &data->state, data->delt, NULL) == WSM5_BAD_VALUE);
    wsm5_destroy(context);
    dataset_free(data);
}

static void check_one_cell(const dataset *good, wsm5_scheme scheme, field_id field, double value,
                           const char *cause)
{
    dataset data = copy_of(good);
    const bool has_levels = wsm5_fields[field].has_levels;
    set_real_at(address_of(&data.state, field, 20, has_levels ? 2 : 0, 6), data.state.precision, 0,
                value);
    check_verdict(scheme, &data, has_levels ? "(i, k, j) = (21, 3, 7)" : "(i, j) = (21, 7)", cause);
}

static void check_whole_field(const dataset *good, field_id field, double factor, double offset,
                              const char *start, const char *cause)
{
    dataset data = copy_of(good);
    void *array = wsm5_field(&data.state, field);
    const wsm5_precision precision = data.state.precision;
    for (int64_t n = 0; n < field_length(&data.state, field); n++)
        set_real_at(array, precision, n, real_at(array, precision, n) * factor + offset);
    check_verdict(WSM5_SCHEME_WRF4, &data, start, cause);
}

static void check_upside_down(wsm5_scheme scheme, const dataset *good)
{
    dataset data = copy_of(good);
    wsm5_state flipped = wsm5_with_strides(&good->state);
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        if (levels_of(&flipped, field) > 1)
            wsm5_set_field(&flipped, field, address_of(&good->state, field, 0, flipped.nk - 1, 0));
    }
    flipped.stride_k = -flipped.stride_k;
    copy_columns(&flipped, &data.state);
    check_verdict(scheme, &data, "(1, 2, 1)", "upside down");
}

int main(void)
{
    for (wsm5_precision precision = WSM5_SINGLE; precision <= WSM5_DOUBLE; precision++) {
        dataset good = read_file("WSM5_DATA", "wsm5_in_004", precision);
        const snapshot_form form = snapshot_form_for(DATASET_INPUT, &(wsm5_state){0});
        FOR_EACH_LISTED (field, form.records) {
            char cause[32];
            snprintf(cause, sizeof cause, "%s is NaN", wsm5_fields[field].name);
            check_one_cell(&good, WSM5_SCHEME_WRF4, field, NAN, cause);
            check_one_cell(&good, WSM5_SCHEME_WRF4, field, -INFINITY, "is infinite");
        }
        check_one_cell(&good, WSM5_SCHEME_WRF4, FIELD_DELZ, 0, "delz is 0 m");
        check_one_cell(&good, WSM5_SCHEME_WRF4, FIELD_DEN, -1, "den is -1");
        check_one_cell(&good, WSM5_SCHEME_WRF4, FIELD_TH, 900, "a temperature of");
        set_real_at(address_of(&good.state, FIELD_QR, 20, 2, 6), precision, 0, 1e-3);
        check_one_cell(&good, WSM5_SCHEME_2008, FIELD_DELZ, 0.011, "passes; the most is 10000");
        check_whole_field(&good, FIELD_P, 0.01, 0, "p is ", "hPa");
        check_whole_field(&good, FIELD_Q, 1000, 0, "q is ", "g/kg");
        check_whole_field(&good, FIELD_QS, 1000, 0, "qs is ", "g/kg");
        check_whole_field(&good, FIELD_TH, 1, -300, "th is ", "perturbation");
        check_upside_down(WSM5_SCHEME_WRF4, &good);
        dataset_free(&good);

        good = frontal_rain(WSM5_SCHEME_WSM6, precision);
        check_upside_down(WSM5_SCHEME_WSM6, &good);
        check_one_cell(&good, WSM5_SCHEME_WSM6, FIELD_QG, 2, "g/kg");
        check_one_cell(&good, WSM5_SCHEME_WSM6, FIELD_GRAUPEL, NAN, "graupel is NaN");
        dataset_free(&good);
    }
    return checks_done();
}
