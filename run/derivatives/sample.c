#include "run/derivatives/sample.h"

#include <math.h>

#include "base/integers.h"
#include "base/scramble.h"

#define FOR_EACH_VALUE(state, field, n)                                                            \
    for (field_id field = 0; (field) < FIELD_COUNT; (field)++)                                     \
        for (int64_t n = 0, end = wsm5_field(state, field) ? field_length(state, field) : 0;       \
             (n) < end; (n)++)

static double value_in(const wsm5_state *state, field_id field, int64_t n)
{
    return real_at(wsm5_field(state, field), state->precision, n);
}

static void put_value(const wsm5_state *state, field_id field, int64_t n, double value)
{
    set_real_at(wsm5_field(state, field), state->precision, n, value);
}

/* Of variance 1, and the same in every run. */
static double noise(int use, int field, int64_t n)
{
    const uint64_t bits = scramble(scramble((uint64_t)use << 32, (uint64_t)field), (uint64_t)n);
    return sqrt(12) * ((double)(bits >> 11) * 0x1p-53 - 0.5);
}

enum { FOR_SAMPLE = 1, FOR_CHANGE, FOR_LEVERS, FOR_WEIGHTS };

wsm5_status take_sample(const dataset *input, wsm5_scheme scheme, dataset *sample,
                        wsm5_error *error)
{
    const wsm5_state *from = &input->state, *to = &sample->state;
    const int64_t columns = from->ni * from->nj, count = smaller(columns, MOST_COLUMNS);
    WSM5_TRY(dataset_resize(input, count, 1, sample, error));
    FOR_EACH_VALUE (to, field, n) {
        const int64_t column = n % count * columns / count;
        const int64_t cell =
            column % from->ni + from->ni * (n / count + from->nk * (column / from->ni));
        const double roughness = field == FIELD_TH || is_species(field) ? 1e-3 : 0;
        put_value(to, field, n,
                  wsm5_fields[field].has_levels
                      ? value_in(from, field, cell) * (1 + roughness * noise(FOR_SAMPLE, field, n))
                      : 0);
    }
    return dataset_add_fields(sample, fields_of_scheme(scheme, ROLE_DIAGNOSTIC), error);
}

void choose_direction(const dataset *sample, wsm5_scheme scheme, const lever_set *levers,
                      direction *way)
{
    FOR_EACH_VALUE (&sample->state, field, n) {
        const double share = field == FIELD_Q ? 0.1 : is_species(field) ? 1 : 0.01;
        const double size = field == FIELD_TH ? 1 : share * value_in(&sample->state, field, n);
        put_value(&way->change.state, field, n, size * noise(FOR_CHANGE, field, n));
    }
    int count = 0;
    for (lever_id lever = 0; lever < LEVER_COUNT; lever++) {
        if (!has_lever(scheme, lever) || only_moves_a_jump(lever))
            continue;
        const double size = lever_value(scheme, levers, lever);
        way->ids[count] = lever;
        way->levers[count] =
            (wsm5_lever){wsm5_levers[lever].name, size * noise(FOR_LEVERS, lever, 0)};
        count += size != 0;
    }
    way->levers[count].name = NULL;
}

/* 1 K is the heat of 0.4 g/kg, or of 0.2 mm in one layer. */
static double unit_of(field_id field)
{
    switch (wsm5_fields[field].quantity) {
    case QUANTITY_PRECIPITATION:
        return 0.2;
    case QUANTITY_REFLECTIVITY:
        return 5;
    case QUANTITY_RADIUS:
        return 1e-3; /* about the largest */
    default:
        return is_species(field) ? 4e-4 : 1;
    }
}

void choose_weights(const wsm5_state *weights)
{
    FOR_EACH_VALUE (weights, field, n)
        put_value(weights, field, n,
                  wsm5_fields[field].written ? noise(FOR_WEIGHTS, field, n) / unit_of(field) : 0);
}

static void sum_at_level(const terms *sum, field_id field, int64_t first, int64_t count,
                         double *values)
{
    memset(values, 0, (size_t)count * sizeof *values);
    for (const term *one = sum->of; one < sum->of + 3 && one->state; one++) {
        const void *array = wsm5_field(one->state, field);
        for (int64_t i = 0; array && i < count; i++)
            values[i] += one->factor * real_at(array, one->state->precision, first + i);
    }
}

void set_to(const wsm5_state *state, terms sum)
{
    by_column row;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        char *array = wsm5_field(state, field);
        for (int64_t n = 0; array && n < field_length(state, field); n += state->ni) {
            sum_at_level(&sum, field, n, state->ni, row.of);
            copy_reals(array + n * real_size(state->precision), state->precision, row.of,
                       WSM5_DOUBLE, state->ni);
        }
    }
}

by_column norm_of(terms sum)
{
    const wsm5_state *like = sum.of->state;
    by_column norm = {{0}}, row;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const bool counts = wsm5_field(like, field) && wsm5_fields[field].written;
        const double scale = 1 / unit_of(field);
        for (int64_t n = 0; counts && n < field_length(like, field); n += like->ni) {
            sum_at_level(&sum, field, n, like->ni, row.of);
            for (int64_t i = 0; i < like->ni; i++)
                norm.of[i] += scale * row.of[i] * scale * row.of[i];
        }
    }
    for (int64_t i = 0; i < like->ni; i++)
        norm.of[i] = sqrt(norm.of[i]);
    return norm;
}

by_column product_of(const wsm5_state *a, const wsm5_state *b, int roles)
{
    long double sums[MOST_COLUMNS] = {0};
    FOR_EACH_VALUE (a, field, n)
        if (wsm5_fields[field].role & roles)
            sums[n % a->ni] += (long double)value_in(a, field, n) * value_in(b, field, n);
    by_column product;
    for (int i = 0; i < MOST_COLUMNS; i++)
        product.of[i] = (double)sums[i];
    return product;
}
