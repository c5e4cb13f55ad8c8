/* A column of garbage returns, stays inside its arrays and leaves the other columns alone. */
#include "io/snapshot_layout.h"
#include "tests/core/halo.h"

enum { BAD_I = 5, BAD_J = 1 };

static void check_garbage(wsm5_context *context, const dataset *input, const dataset *expected,
                          field_id field, double value, bool whole_column)
{
    haloed h = with_halo(&input->state, ORDER_WRF);
    const int64_t levels = levels_of(&h.state, field);
    for (int64_t k = 0; k < levels; k++) {
        if (whole_column || k == levels / 4)
            set_real_at(address_of(&h.state, field, BAD_I, k, BAD_J), h.state.precision, 0, value);
    }
    REQUIRE_OK(wsm5_step(context, &h.state, input->delt, &error));

    const wsm5_state clean = wsm5_tile_of(&expected->state, BAD_I, 1, BAD_J, 1);
    const wsm5_state spoiled = wsm5_tile_of(&h.state, BAD_I, 1, BAD_J, 1);
    copy_columns(&clean, &spoiled);
    char what[64];
    snprintf(what, sizeof what, "beside %s = %g", wsm5_fields[field].name, value);
    check_same_bits(what, &h.state, &expected->state);
    check_halo_untouched(&h);
}

int main(int argc, char **argv)
{
    static const double values[] = {NAN, INFINITY, -INFINITY, 0, -1};
    const wsm5_backend backend = backend_argument(argc, argv);
    FOR_EACH_SCHEME_AND_PRECISION (scheme, precision) {
        dataset set = frontal_rain(scheme, precision);
        dataset input = resized(&set, 19, 2);
        input.delt = 200;
        add_diagnostics(&input, scheme);
        dataset expected = stepped_by(WSM5_BACKEND_SCALAR, scheme, &input);
        wsm5_context *context = context_for(backend, scheme, 1);
        REQUIRE_OK(wsm5_set_constants(context, &input.constants, &error));
        const snapshot_form form = snapshot_form_for(DATASET_INPUT, &input.state);
        FOR_EACH_LISTED (field, form.records) {
            for (size_t n = 0; n < 2 * (sizeof values / sizeof *values); n++)
                check_garbage(context, &input, &expected, field, values[n / 2], n % 2);
        }
        /* These meet the cap on the passes of scheme 2008. */
        check_garbage(context, &input, &expected, FIELD_DELZ, 1e-20, false);
        check_garbage(context, &input, &expected, FIELD_QR, 1e30, false);
        wsm5_destroy(context);
        dataset_free(&set);
        dataset_free(&input);
        dataset_free(&expected);
    }
    return checks_done();
}
