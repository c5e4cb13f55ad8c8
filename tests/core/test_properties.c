/* What holds for every state. Arguments: the back end, and the least number of columns to try. */
#include <inttypes.h>

#include "tests/core/budget.h"
#include "tests/core/random_state.h"

static double value_of(const wsm5_state *state, field_id field, int64_t i, int64_t k, int64_t j)
{
    const int64_t levels = wsm5_fields[field].has_levels ? state->nk : 1;
    return real_at(wsm5_field(state, field), state->precision, i + state->ni * (k + levels * j));
}

static bool same_column(const wsm5_state *a, int64_t column_a, const wsm5_state *b,
                        int64_t column_b)
{
    const size_t size = real_size(a->precision);
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const int64_t levels = wsm5_fields[field].written ? levels_of(a, field) : 0;
        const char *in_a = wsm5_field(a, field), *in_b = wsm5_field(b, field);
        for (int64_t k = 0; k < levels; k++) {
            const int64_t at_a = column_a % a->ni + a->ni * (k + levels * (column_a / a->ni));
            const int64_t at_b = column_b % b->ni + b->ni * (k + levels * (column_b / b->ni));
            if (memcmp(in_a + at_a * size, in_b + at_b * size, size) != 0)
                return false;
        }
    }
    return true;
}

static void check_equal_bits(const char *what, const wsm5_state *result, const wsm5_state *other)
{
    bool equal = true;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        if (wsm5_field(result, field) && wsm5_fields[field].written)
            equal &= memcmp(wsm5_field(result, field), wsm5_field(other, field),
                            array_bytes(result, field)) == 0;
    }
    CHECK_THAT(equal, "%s: the back ends differ", what);
    if (!equal)
        check_same_bits(what, result, other);
}

static void check_finite_and_not_negative(const char *what, const wsm5_state *result)
{
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const void *array = wsm5_field(result, field);
        const bool hydrometeor = wsm5_fields[field].quantity == QUANTITY_HYDROMETEOR;
        const int64_t count = array && wsm5_fields[field].written ? field_length(result, field) : 0;
        int64_t bad = 0;
        OMP(omp parallel for reduction(+ : bad))
        for (int64_t n = 0; n < count; n++) {
            const double value = real_at(array, result->precision, n);
            bad += !isfinite(value) || (hydrometeor && signbit(value));
        }
        CHECK_THAT(bad == 0, "%s: %" PRId64 " values of %s are negative or not finite", what, bad,
                   wsm5_fields[field].name);
    }
}

/* Some of the columns, in another order and another grid, so each has new neighbours. */
static void check_place_does_not_matter(const char *what, wsm5_backend backend, wsm5_scheme scheme,
                                        const dataset *input, const dataset *result)
{
    const wsm5_state *from = &input->state;
    const int64_t columns = from->ni * from->nj, leap = 7919, width = from->ni < 35 ? 3 : 35;
    dataset moved = resized(input, width, columns / 700 + 2);
    add_diagnostics(&moved, scheme);
    for (int64_t n = 0; n < moved.state.ni * moved.state.nj; n++) {
        const int64_t column = n * leap % columns;
        const wsm5_state source = wsm5_tile_of(from, column % from->ni, 1, column / from->ni, 1);
        const wsm5_state target = wsm5_tile_of(&moved.state, n % width, 1, n / width, 1);
        copy_columns(&source, &target);
    }
    dataset stepped = stepped_by(backend, scheme, &moved);
    int64_t changed = 0;
    for (int64_t n = 0; n < moved.state.ni * moved.state.nj; n++)
        changed += !same_column(&stepped.state, n, &result->state, n * leap % columns);
    CHECK_THAT(changed == 0, "%s: %" PRId64 " columns changed with their place", what, changed);
    dataset_free(&moved);
    dataset_free(&stepped);
}

/* In kg/m2, with negative hydrometeors clipped as the scheme does first. */
static double water_in_column(const wsm5_state *state, int64_t i, int64_t j)
{
    double water = value_of(state, FIELD_RAIN, i, 0, j);
    for (int64_t k = 0; k < state->nk; k++) {
        double q = value_of(state, FIELD_Q, i, k, j);
        for (field_id field = FIELD_QC; field <= last_species(state); field++)
            q += fmax(value_of(state, field, i, k, j), 0);
        water += q * value_of(state, FIELD_DEN, i, k, j) * value_of(state, FIELD_DELZ, i, k, j);
    }
    return water;
}

/* In kg/m2, from the rates of that column alone. */
static double overdrawn_snow_in(const dataset *input, int64_t i, int64_t j)
{
    dataset column = resized(input, 1, 1);
    const wsm5_state source = wsm5_tile_of(&input->state, i, 1, j, 1);
    copy_columns(&source, &column.state);
    dataset watched = with_rates(&column, WSM5_SCHEME_WSM7);
    dataset after = stepped_by(WSM5_BACKEND_SCALAR, WSM5_SCHEME_WSM7, &watched);
    double made = 0;
    for (int64_t k = 0; k < source.nk; k++)
        made += budget_of(WSM5_SCHEME_WSM7, &column, &after, k).overdrawn_snow *
                value_of(&column.state, FIELD_DEN, 0, k, 0) *
                value_of(&column.state, FIELD_DELZ, 0, k, 0);
    dataset_free(&column);
    dataset_free(&watched);
    dataset_free(&after);
    return made;
}

/* Beside rounding, each sub-step may drop or add up to qmin of cloud water and of ice. In WSM6
 * that holds for rain and snow too, and warm traces of snow and graupel may each make 5e-10, as may
 * those of hail. WSM3 drops up to 1e-9 of rain. */
static void check_water_conserved(const char *what, const dataset *input, const dataset *result)
{
    const wsm5_state *before = &input->state;
    int64_t leaking = 0;
    OMP(omp parallel for reduction(+ : leaking))
    for (int64_t column = 0; column < before->ni * before->nj; column++) {
        const int64_t i = column % before->ni, j = column / before->ni;
        double air = 0;
        for (int64_t k = 0; k < before->nk; k++)
            air += value_of(before, FIELD_DEN, i, k, j) * value_of(before, FIELD_DELZ, i, k, j);
        const double water = water_in_column(before, i, j);
        const double quirks = before->qh   ? 5 * input->constants.qmin + 1.5e-9
                              : before->qg ? 4 * input->constants.qmin + 1e-9
                                           : 2 * input->constants.qmin + (before->qs ? 0 : 1e-9);
        const double allowed = 1e-12 * fabs(water) + quirks * air * (input->delt / 120 + 1);
        double gain = water_in_column(&result->state, i, j) - water;
        if (before->qh && gain > allowed) {
            OMP(omp critical)
            gain -= overdrawn_snow_in(input, i, j);
        }
        leaking += !(fabs(gain) <= allowed);
    }
    CHECK_THAT(leaking == 0, "%s: %" PRId64 " columns do not conserve water", what, leaking);
}

/* The fall of parcels loses what is in the top layers and miscounts what lands, so keep the water
 * from both: the top is empty, and the lowest layer is deeper than anything falls. */
static void keep_from_top_and_ground(dataset *data)
{
    const wsm5_state *s = &data->state;
    data->delt = fmin(data->delt, 60);
    for (int64_t j = 0; j < s->nj; j++) {
        for (int64_t i = 0; i < s->ni; i++)
            *(double *)address_of(s, FIELD_DELZ, i, 0, j) = 1e5;
        for (field_id field = s->qi ? FIELD_QR : FIELD_QC; field <= last_species(s); field++) {
            const int64_t empty[] = {0, 1, s->nk - 2, s->nk - 1};
            for (int n = 0; n < 4; n++)
                memset(address_of(s, field, 0, empty[n], j), 0, (size_t)s->ni * sizeof(double));
        }
    }
}

static void check_state(wsm5_backend backend, wsm5_scheme scheme, const random_grid *grid)
{
    char what[128];
    snprintf(what, sizeof what, "%s, %zu-byte reals, seed %" PRIu64 ", %" PRId64 " levels",
             wsm5_scheme_name(scheme), real_size(grid->precision), grid->seed, grid->nk);
    dataset input = random_state(scheme, grid);
    add_diagnostics(&input, scheme);
    wsm5_context *checker = context_for(WSM5_BACKEND_CPU, scheme, 0);
    REQUIRE_OK(wsm5_check(checker, &input.state, input.delt, &error));
    wsm5_destroy(checker);

    /* The GPU is held against the widest lanes, and those against the scalar ones. */
    const bool against_scalar = !wsm5_is_gpu(backend);
    dataset result = stepped_by(backend, scheme, &input);
    dataset other =
        stepped_by(against_scalar ? WSM5_BACKEND_SCALAR : WSM5_BACKEND_CPU, scheme, &input);
    check_equal_bits(what, &result.state, &other.state);
    check_finite_and_not_negative(what, &result.state);
    check_place_does_not_matter(what, backend, scheme, &input, &result);

    if (grid->precision == WSM5_DOUBLE) {
        if (wsm5_schemes[scheme]->leak) {
            keep_from_top_and_ground(&input);
            dataset_free(&result);
            result = stepped_by(backend, scheme, &input);
        }
        check_water_conserved(what, &input, &result);
    }
    dataset_free(&input);
    dataset_free(&result);
    dataset_free(&other);
}

/* Rain from aloft reaches layers so thin that scheme 2008 meets its cap on passes, which no check
 * of the first state can foresee. */
static void check_water_at_the_cap(wsm5_backend backend)
{
    dataset set = read_file("WSM5_DATA", "wsm5_in_006", WSM5_DOUBLE), input = resized(&set, 2, 1);
    input.delt = 120;
    for (int64_t i = 0; i < input.state.ni; i++) {
        for (int64_t k = 0; k < input.state.nk; k++) {
            *(double *)address_of(&input.state, FIELD_DELZ, i, k, 0) =
                fmin(ldexp(0.02, (int)k), 300);
            *(double *)address_of(&input.state, FIELD_QR, i, k, 0) = k == 14 || k == 15 ? 5e-3 : 0;
        }
    }
    dataset result = copy_of(&input), on_scalar = copy_of(&input);
    wsm5_context *context = context_for(backend, WSM5_SCHEME_2008, 1);
    wsm5_context *scalar = context_for(WSM5_BACKEND_SCALAR, WSM5_SCHEME_2008, 1);
    REQUIRE_OK(wsm5_check(context, &result.state, result.delt, &error));
    step_dataset(context, &result);
    CHECK_REFUSED(wsm5_check(context, &result.state, result.delt, &error), WSM5_BAD_VALUE,
                  "passes");
    step_dataset(context, &result);
    check_water_conserved("at the cap on passes", &input, &result);
    step_dataset(scalar, &on_scalar);
    step_dataset(scalar, &on_scalar);
    check_equal_bits("at the cap on passes", &result.state, &on_scalar.state);
    wsm5_destroy(context);
    wsm5_destroy(scalar);
    dataset_free(&set);
    dataset_free(&input);
    dataset_free(&result);
    dataset_free(&on_scalar);
}

/* `share` is of the columns, in thousandths. The thin layers give Courant numbers far over 100. */
static const struct {
    int levels, share;
    double dt, thinnest;
} kinds[] = {{3, 250, 60, 16},  {4, 200, 400, 16},      {5, 200, 1, 1},           {8, 200, 170, 16},
             {17, 100, 90, 16}, {34, 35, 250, 16},      {12, 10, 120, 2},         {137, 4, 45, 16},
             {512, 1, 200, 16}, {9, 20, 170, 1.0 / 64}, {7, 0, WSM5_MAX_DT, 128}, {6, 5, 1e-6, 16}};

int main(int argc, char **argv)
{
    const wsm5_backend backend = backend_argument(argc, argv);
    const int64_t columns = argc > 2 ? strtoll(argv[2], NULL, 10) : 40000;
    uint64_t seed = 0;
    int64_t tried = 0;
    FOR_EACH_SCHEME_AND_PRECISION (scheme, precision) {
        for (size_t n = 0; n < sizeof kinds / sizeof *kinds; n++) {
            /* An emulator is asked for few columns, and a row of the tallest would be too many. */
            const int64_t ni = columns < 10000 ? 5 : 37 + 2 * (int64_t)n;
            const int64_t nj = columns * kinds[n].share / 4000 / ni + 1;
            /* A fall in passes refuses layers that would take too many passes. */
            const double thinnest =
                fmax(kinds[n].thinnest, wsm5_schemes[scheme]->passes_needed ? 4 : 0);
            const random_grid grid = {++seed, precision,   ni,      kinds[n].levels,
                                      nj,     kinds[n].dt, thinnest};
            check_state(backend, scheme, &grid);
            tried += ni * nj;
        }
    }
    check_water_at_the_cap(backend);
    printf("%" PRId64 " columns\n", tried);
    return checks_done();
}
