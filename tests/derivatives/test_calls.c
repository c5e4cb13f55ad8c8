/* Layouts, threads, absent arrays, the floor, long tapes and refusals. It takes a back end. */
#include "api/context.h"
#include "tests/core/halo.h"
#include "tests/derivatives/support.h"

typedef wsm5_status derivative(wsm5_context *, const wsm5_state *, const wsm5_state *, wsm5_lever *,
                               double, wsm5_error *);

static wsm5_status tangent(wsm5_context *context, const wsm5_state *state, const wsm5_state *change,
                           wsm5_lever *levers, double dt, wsm5_error *error)
{
    return wsm5_tangent(context, state, change, levers, dt, error);
}

static void check_layouts(wsm5_backend backend, wsm5_scheme scheme, wsm5_precision precision,
                          derivative *derive, array_order order, array_order of_slopes)
{
    dataset input = frontal_rain(scheme, precision), slopes = random_slopes(&input, false);
    dataset dense = copy_of(&input), dense_slopes = copy_of(&slopes);
    wsm5_context *one = context_for(backend, scheme, 1),
                 *three = context_for(backend, scheme, threads_or_one(3));
    lever_list wanted = all_levers(scheme, 0.1), got = wanted;
    REQUIRE_OK(derive(one, &dense.state, &dense_slopes.state, wanted.of, input.delt, &error));

    haloed state = with_halo(&input.state, order), its_slopes = with_halo(&slopes.state, of_slopes);
    REQUIRE_OK(derive(three, &state.state, &its_slopes.state, got.of, input.delt, &error));
    copy_columns(&state.state, &input.state);
    copy_columns(&its_slopes.state, &slopes.state);
    CHECK(same_arrays(&input.state, &dense.state) &&
          same_arrays(&slopes.state, &dense_slopes.state));
    for (int n = 0; got.of[n].name; n++)
        CHECK_THAT(got.of[n].slope == wanted.of[n].slope, "threads change the gradient by %s",
                   got.of[n].name);
    check_halo_untouched(&state);
    check_halo_untouched(&its_slopes);
    wsm5_destroy(one);
    wsm5_destroy(three);
    dataset *const all[] = {&input, &slopes, &dense, &dense_slopes};
    for (int n = 0; n < 4; n++)
        dataset_free(all[n]);
}

/* With two sub-steps, between which the absent ones have slopes all the same. */
static void check_absent_is_zero(wsm5_context *context, derivative *derive)
{
    dataset data[2], slopes[2];
    for (int n = 0; n < 2; n++) {
        data[n] = frontal_rain(WSM5_SCHEME_WRF4, WSM5_DOUBLE);
        slopes[n] = random_slopes(&data[n], false);
        wsm5_state given = slopes[n].state;
        for (field_id field = 0; field < FIELD_COUNT; field++)
            if (field != FIELD_QS && n == 0)
                wsm5_set_field(&given, field, NULL);
            else if (field != FIELD_QS && wsm5_field(&given, field))
                memset(wsm5_field(&given, field), 0, array_bytes(&given, field));
        REQUIRE_OK(derive(context, &data[n].state, &given, NULL, 240, &error));
    }
    CHECK(memcmp(slopes[0].state.qs, slopes[1].state.qs, array_bytes(&data->state, FIELD_QS)) == 0);
    for (int n = 0; n < 2; n++)
        dataset_free(&data[n]), dataset_free(&slopes[n]);
}

static wsm5_state on_device(wsm5_context *context, const wsm5_state *host, int64_t spare_columns)
{
    wsm5_state like = *host, there = WSM5_STATE_INIT;
    like.ni += spare_columns, like.stride_k = like.stride_j = like.surface_stride_j = 0;
    REQUIRE_OK(wsm5_device_allocate(context, &like, &there, &error));
    there.ni = host->ni;
    REQUIRE_OK(wsm5_transfer(context, host, &there, WSM5_DEVICE, ALL_ROLES, &error));
    return there;
}

/* The tangent takes them in place only if the slopes are whole, and have the values' strides. */
static void check_device_arrays(wsm5_context *context, derivative *derive, int64_t spare_columns,
                                bool lacks_rain)
{
    dataset data = frontal_rain(WSM5_SCHEME_WRF4, WSM5_SINGLE),
            slopes = random_slopes(&data, false);
    dataset back = copy_of(&data), slopes_back = copy_of(&slopes);
    wsm5_state there = on_device(context, &data.state, 0),
               slopes_there = on_device(context, &slopes.state, spare_columns);
    wsm5_state given[] = {slopes.state, slopes_there};
    if (lacks_rain)
        given[0].qr = given[1].qr = NULL;
    REQUIRE_OK(derive(context, &data.state, &given[0], NULL, 240, &error));
    REQUIRE_OK(derive(context, &there, &given[1], NULL, 240, &error));
    REQUIRE_OK(wsm5_transfer(context, &there, &back.state, WSM5_HOST, ALL_ROLES, &error));
    REQUIRE_OK(
        wsm5_transfer(context, &slopes_there, &slopes_back.state, WSM5_HOST, ALL_ROLES, &error));
    CHECK(same_arrays(&back.state, &data.state) && same_arrays(&slopes_back.state, &slopes.state));
    wsm5_device_free(context, &there);
    wsm5_device_free(context, &slopes_there);
    dataset *const all[] = {&data, &slopes, &back, &slopes_back};
    for (int n = 0; n < 4; n++)
        dataset_free(all[n]);
}

static void check_usual_floor(wsm5_context *context)
{
    dataset data = frontal_rain(WSM5_SCHEME_WRF4, WSM5_DOUBLE),
            gradient = random_slopes(&data, true);
    dataset change = random_slopes(&data, true);
    REQUIRE_OK(wsm5_adjoint(context, &data.state, &gradient.state, NULL, data.delt, &error));
    double *qr = data.state.qr, *by_qr = gradient.state.qr, *moved = change.state.qr;
    int wrong = 0, traces = 0;
    for (int64_t n = 0; n < field_length(&data.state, FIELD_QR); n++) {
        wrong += (qr[n] > 1e-6) != (by_qr[n] != 0);
        traces += qr[n] > 0 && qr[n] <= 1e-6;
        moved[n] = qr[n] <= 1e-6;
    }
    CHECK(wrong == 0 && traces > 0);
    wsm5_state only = wsm5_keeping(&change.state, 0);
    only.qr = moved;
    REQUIRE_OK(wsm5_tangent(context, &data.state, &only, NULL, data.delt, &error));
    CHECK(are_zeros((const char *)moved, (int64_t)array_bytes(&only, FIELD_QR)));
    dataset_free(&data);
    dataset_free(&gradient);
    dataset_free(&change);
}

/* Most of its levels are passed over, and must end as those of a copy do. */
static void check_zeros_lose_sign(wsm5_context *context)
{
    dataset data = frontal_rain(WSM5_SCHEME_WRF4, WSM5_SINGLE), change = copy_of(&data);
    for (field_id field = 0; field < FIELD_COUNT; field++)
        for (int64_t n = 0;
             wsm5_field(&change.state, field) && n < field_length(&data.state, field); n++)
            ((float *)wsm5_field(&change.state, field))[n] = -0.0F;
    REQUIRE_OK(wsm5_tangent(context, &data.state, &change.state, NULL, data.delt, &error));
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (wsm5_fields[field].written && wsm5_field(&change.state, field))
            CHECK_THAT(are_zeros(wsm5_field(&change.state, field),
                                 (int64_t)array_bytes(&data.state, field)),
                       "%s", wsm5_fields[field].name);
    dataset_free(&data);
    dataset_free(&change);
}

static double product_of(const wsm5_state *a, const wsm5_state *b)
{
    double sum = 0;
    for (field_id field = 0; field < FIELD_COUNT; field++)
        for (int64_t n = 0; wsm5_field(a, field) && n < field_length(a, field); n++)
            sum += real_at(wsm5_field(a, field), WSM5_DOUBLE, n) *
                   real_at(wsm5_field(b, field), WSM5_DOUBLE, n);
    return sum;
}

/* In the last columns, each layer takes the parcels of a hundred thin ones. */
static void check_long_tape(wsm5_backend backend)
{
    dataset tall = edge_case("tall", WSM5_SCHEME_WRF4, WSM5_DOUBLE), data = resized(&tall, 70, 1);
    wsm5_context *context = context_for(backend, WSM5_SCHEME_WRF4, 1);
    dataset gradient = random_slopes(&data, false);
    REQUIRE_OK(wsm5_adjoint(context, &data.state, &gradient.state, NULL, 240, &error));
    const size_t usual_bytes = context->cpu.scratch_bytes;
    dataset_free(&gradient);
    for (int64_t k = 0; k < data.state.nk - 3; k++)
        for (int64_t i = 50; i < data.state.ni; i++) {
            *(double *)address_of(&data.state, FIELD_DELZ, i, k, 0) = 3 + 0.01 * (double)k;
            *(double *)address_of(&data.state, FIELD_QR, i, k, 0) = 1e-3 + 1e-6 * (double)k;
        }
    gradient = random_slopes(&data, true);
    dataset weights = copy_of(&gradient), change = random_slopes(&data, false),
            moved = copy_of(&change);
    wsm5_lever levers[] = {{"rain_fall", 0}, {0}};
    REQUIRE_OK(wsm5_adjoint(context, &data.state, &gradient.state, levers, 240, &error));
    CHECK(context->gpu || context->cpu.scratch_bytes > usual_bytes);
    const double right = product_of(&gradient.state, &change.state) + levers->slope;
    levers->slope = 1;
    REQUIRE_OK(wsm5_tangent(context, &data.state, &moved.state, levers, 240, &error));
    CHECK(fabs(product_of(&weights.state, &moved.state) / right - 1) < 1e-11);
    wsm5_destroy(context);
    dataset *const all[] = {&tall, &data, &gradient, &weights, &change, &moved};
    for (int n = 0; n < 6; n++)
        dataset_free(all[n]);
}

/* The tape's weights outlive a group of columns, so a NaN must not stay in them. */
static void check_nan_stays_in_column(wsm5_context *context)
{
    dataset data = frontal_rain(WSM5_SCHEME_WRF4, WSM5_SINGLE), gradients[2];
    for (int n = 0; n < 2; n++) {
        gradients[n] = random_slopes(&data, true);
        for (int64_t k = 0; n && k < data.state.nk; k++)
            *(float *)address_of(&gradients[n].state, FIELD_TH, 0, k, 0) = NAN;
        REQUIRE_OK(wsm5_adjoint(context, &data.state, &gradients[n].state, NULL, 240, &error));
    }
    const wsm5_state clean = wsm5_tile_of(&gradients[0].state, 0, 1, 0, 1),
                     spoiled = wsm5_tile_of(&gradients[1].state, 0, 1, 0, 1);
    CHECK(isnan(*(float *)spoiled.th));
    bool has_spread = false; /* but not in clear air, which may be skipped */
    for (int64_t k = 0; k < data.state.nk; k++)
        has_spread |= isnan(*(float *)address_of(&gradients[1].state, FIELD_DEN, 0, k, 0)) != 0;
    CHECK(has_spread);
    copy_columns(&clean, &spoiled);
    CHECK(same_arrays(&gradients[0].state, &gradients[1].state));
    dataset_free(&data), dataset_free(&gradients[0]), dataset_free(&gradients[1]);
}

static void check_refusals(wsm5_backend backend, derivative *derive)
{
    wsm5_context *context = context_for(backend, WSM5_SCHEME_WSM7, 1);
    dataset data = frontal_rain(WSM5_SCHEME_WSM7, WSM5_SINGLE), slopes = copy_of(&data);
    REQUIRE_OK(wsm5_scale_process(context, "pidep", 0, &error));
    static const char *const refused[][2] = {
        {"praut_threshold", "praut_threshold only moves a jump"},
        {"pihmf_threshold", "jump"},
        {"PHWET", "phwet only"},
        {"pidep", "pidep is 0"},
        {"psfrz", "no lever called 'psfrz'"},
        {"N0R", "N0R is given twice"}};
    for (int n = 0; n < 6; n++) {
        wsm5_lever levers[] = {{"n0r", 1}, {refused[n][0], 1}, {0}};
        CHECK_REFUSED(derive(context, &data.state, &slopes.state, levers, 60, &error),
                      WSM5_BAD_ARGUMENT, refused[n][1]);
        CHECK(levers->slope == 1);
    }
#define CHECK_SLOPES_REFUSED(member, wrong, cause)                                                 \
    do {                                                                                           \
        wsm5_state other = slopes.state;                                                           \
        other.member = wrong;                                                                      \
        CHECK_REFUSED(derive(context, &data.state, &other, NULL, 60, &error), WSM5_BAD_ARGUMENT,   \
                      cause);                                                                      \
    } while (0)
    CHECK_SLOPES_REFUSED(nj, 2, "shape");
    CHECK_SLOPES_REFUSED(precision, WSM5_DOUBLE, "precision");
    CHECK_SLOPES_REFUSED(qr, data.state.qr, "shares its array with qr");
    CHECK_SLOPES_REFUSED(qr, slopes.state.qc, "shares its array with qc");
    CHECK_SLOPES_REFUSED(prevp, &context, "rates have no derivatives");
    CHECK_SLOPES_REFUSED(w, &context, "has no w");
    CHECK_REFUSED(derive(context, &data.state, NULL, NULL, 60, &error), WSM5_BAD_ARGUMENT, "NULL");
    CHECK_REFUSED(derive(NULL, &data.state, &slopes.state, NULL, 60, &error), WSM5_BAD_ARGUMENT,
                  "NULL");
    CHECK_REFUSED(wsm5_adjoint(context, &data.state, &slopes.state, NULL, WSM5_MAX_DT, &error),
                  WSM5_BAD_ARGUMENT, "at most 75 sub-steps");
    CHECK_REFUSED(wsm5_set_floor(context, NAN, &error), WSM5_BAD_ARGUMENT, "0 to 0.001");
    wsm5_destroy(context);
    context = context_for(backend, WSM5_SCHEME_2008, 1);
    CHECK_REFUSED(derive(context, &data.state, &slopes.state, NULL, 60, &error), WSM5_BAD_ARGUMENT,
                  "2008 has no derivatives");
    CHECK(same_arrays(&data.state, &slopes.state));
    wsm5_destroy(context);
    dataset_free(&data);
    dataset_free(&slopes);
}

int main(int argc, char **argv)
{
    const wsm5_backend backend = backend_argument(argc, argv);
    wsm5_context *context = context_for(backend, WSM5_SCHEME_WRF4, 0);
    for (int n = 0; n < 2; n++) {
        derivative *derive = n ? wsm5_adjoint : tangent;
        FOR_EACH_DERIVED (scheme, precision) {
            const array_order order = (array_order)((scheme + precision) % ORDER_COUNT);
            check_layouts(backend, scheme, precision, derive, order, (order + 1) % ORDER_COUNT);
        }
        for (array_order order = 0; order < ORDER_COUNT; order++) /* which may need no copies */
            check_layouts(backend, WSM5_SCHEME_WRF4, WSM5_SINGLE, derive, order, order);
        check_absent_is_zero(context, derive);
        check_refusals(backend, derive);
        for (int kind = 0; context->gpu && kind < 3; kind++)
            check_device_arrays(context, derive, kind == 1 ? 5 : 0, kind == 2);
    }
    check_usual_floor(context);
    check_zeros_lose_sign(context);
    check_nan_stays_in_column(context);
    check_long_tape(backend);
    wsm5_destroy(context);
    return checks_done();
}
