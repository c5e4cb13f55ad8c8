/* What the derivatives of every state have. Arguments: the back end, and the columns in a row. */
#include <float.h>

#include "tests/derivatives/support.h"

typedef struct derived {
    dataset stepped, change, gradient;
    lever_list by_lever;
} derived;

static derived derive(wsm5_backend backend, wsm5_scheme scheme, const dataset *input, double floor,
                      bool absolute)
{
    wsm5_context *context = context_for(backend, scheme, 0);
    REQUIRE_OK(wsm5_set_constants(context, &input->constants, &error));
    REQUIRE_OK(wsm5_set_floor(context, floor, &error));
    derived found = {copy_of(input), random_slopes(input, absolute), random_slopes(input, true),
                     all_levers(scheme, 0)};
    REQUIRE_OK(wsm5_adjoint(context, &found.stepped.state, &found.gradient.state, found.by_lever.of,
                            input->delt, &error));
    CHECK(same_arrays(&found.stepped.state, &input->state));
    REQUIRE_OK(wsm5_tangent(context, &found.stepped.state, &found.change.state,
                            all_levers(scheme, 0.5).of, input->delt, &error));
    wsm5_destroy(context);
    return found;
}

static void release(derived *found)
{
    dataset_free(&found->stepped);
    dataset_free(&found->change);
    dataset_free(&found->gradient);
}

static void check_finite(const char *what, const char *noun, const wsm5_state *s)
{
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        int bad = 0, column = 0;
        for (int64_t n = 0; wsm5_field(s, field) && n < field_length(s, field); n++)
            if (!isfinite(real_at(wsm5_field(s, field), s->precision, n)))
                bad++, column = (int)(n % s->ni);
        CHECK_THAT(bad == 0, "%s: the %s of %s is not finite in %d cells, as at i = %d", what, noun,
                   wsm5_fields[field].name, bad, column);
    }
}

/* The most by which a column's gradients differ, over their norm, for changes of each value by
 * itself. */
static double gradients_apart(const wsm5_state *input, const wsm5_state *a, const wsm5_state *b)
{
    double worst = 0;
    for (int64_t column = 0; column < a->ni * a->nj; column++) {
        double apart = 0, size = 0;
        for (field_id field = 0; field < FIELD_COUNT; field++)
            for (int64_t k = 0; k < levels_of(a, field); k++) {
#define AT(state)                                                                                  \
    real_at(address_of(state, field, column % a->ni, k, column / a->ni), a->precision, 0)
                apart += pow(AT(input) * (AT(a) - AT(b)), 2);
                size += pow(AT(input) * AT(a), 2);
            }
        worst = fmax(worst, sqrt(apart / size));
    }
    return worst;
}

/* Frees the input. */
static void check_input(wsm5_backend backend, wsm5_scheme scheme, const char *name, bool is_weather,
                        dataset input)
{
    add_diagnostics(&input, scheme);
    dataset plain = stepped_by(WSM5_BACKEND_CPU, scheme, &input);
    for (int kind = 0; kind < 3; kind++) {
        const double floor = kind ? 0 : 1e-6;
        char what[128];
        snprintf(what, sizeof what, "%s, %s, %zu-byte reals, kind %d", wsm5_scheme_name(scheme),
                 name, real_size(input.state.precision), kind);
        derived ours = derive(backend, scheme, &input, floor, kind != 1);
        CHECK_THAT(same_arrays(&ours.stepped.state, &plain.state), "%s: not the step's bits", what);
        check_finite(what, "change", &ours.change.state);
        check_finite(what, "gradient", &ours.gradient.state);
        for (const wsm5_lever *lever = ours.by_lever.of; lever->name; lever++)
            CHECK_THAT(isfinite(lever->slope), "%s: the gradient by %s is not finite", what,
                       lever->name);
        derived alone = derive(WSM5_BACKEND_SCALAR, scheme, &input, floor, kind != 1);
        CHECK_THAT(same_arrays(&ours.change.state, &alone.change.state),
                   "%s: the tangent has other bits", what);
        const double apart =
            gradients_apart(&input.state, &ours.gradient.state, &alone.gradient.state);
        CHECK_THAT(!is_weather || apart <= (input.state.precision == WSM5_SINGLE ? 1e-5 : 1e-13),
                   "%s: a column's neighbours move its gradient by %.1e", what, apart);
        release(&alone);
        release(&ours);
    }
    dataset_free(&input);
    dataset_free(&plain);
}

/* In double, the mass of such a trace may round to 0 while its slope does not. */
static dataset with_least_traces(dataset input)
{
    const wsm5_state *s = &input.state;
    for (int64_t n = 0; s->qg && n < field_length(s, FIELD_QG); n += 2)
        set_real_at(n % 4 ? s->qs : s->qg, s->precision, n, DBL_TRUE_MIN);
    return input;
}

int main(int argc, char **argv)
{
    const wsm5_backend backend = backend_argument(argc, argv);
    const int64_t columns = argc > 2 ? strtol(argv[2], NULL, 10) : 200;
    FOR_EACH_DERIVED (scheme, precision) {
        check_input(backend, scheme, "weather", true, frontal_rain(scheme, precision));
        check_input(backend, scheme, "traces", false,
                    with_least_traces(frontal_rain(scheme, precision)));
        check_input(backend, scheme, "extremes", false, edge_case("extremes", scheme, precision));
        check_input(backend, scheme, "scatter", false, edge_case("scatter_a", scheme, precision));
        for (int n = 0; n < 3; n++) {
            const random_grid grid = {.seed = 1 + n + 10 * scheme,
                                      .precision = precision,
                                      .ni = columns,
                                      .nk = 3 + 7 * n,
                                      .nj = 1,
                                      .dt = n == 1 ? 200 : 60,
                                      .thinnest = n == 2 ? 1 : 16};
            check_input(backend, scheme,
                        n == 1 ? "sub-steps"
                        : n    ? "thin layers"
                               : "three levels",
                        false, random_state(scheme, &grid));
        }
    }
    return checks_done();
}
