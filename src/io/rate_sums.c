#include "io/rate_sums.h"

#include <math.h>
#include <stdio.h>

#include "base/integers.h"
#include "io/wrf_variables.h"

enum { RUN = 64 };

static int64_t length_of(const rate_sums *sums, sum_kind kind)
{
    return sums->grid.ni * sums->grid.nj * (kind == SUM_CELLS ? sums->grid.nk : 1);
}

static int halves_of(const rate_sums *sums)
{
    return sums->grid.precision == WSM5_DOUBLE ? 2 : 1;
}

static bool is_kept(const wsm5_state *state, wsm5_scheme scheme, sum_kind kind, field_id field)
{
    const bool is_rate = wsm5_fields[field].role == ROLE_RATE && wsm5_field(state, field);
    if (kind == SUM_CELLS)
        return is_rate || field == FIELD_DEN || field == FIELD_DELZ;
    if (kind == SUM_COLUMNS)
        return is_rate || field == FIELD_RAINNCV;
    bool has_all_falls = true;
    for (int n = 0; n < wsm5_schemes[scheme]->fall_count; n++)
        has_all_falls &= wsm5_field(state, wsm5_schemes[scheme]->falls[n].rate) != NULL;
    if (field == FIELD_RAINNCV || (is_rate && is_fall(field)))
        return has_all_falls;
    return is_rate &&
           (wsm5_processes[field].from == FIELD_Q || wsm5_processes[field].to == FIELD_Q);
}

wsm5_status rate_sums_open(const wsm5_state *state, wsm5_scheme scheme, bool with_cells,
                           rate_sums *sums, wsm5_error *error)
{
    *sums = (rate_sums){scheme, .grid = wsm5_keeping(state, 0)};
    FOR_EACH_SUM (kind, field)
        if ((with_cells || kind != SUM_CELLS) && is_kept(state, scheme, kind, field))
            POOL_ROOM(&sums->memory, sums->of[kind][field],
                      halves_of(sums) * length_of(sums, kind));
    POOL_ROOM(&sums->memory, sums->mass, state->nk * state->ni);
    POOL_ROOM(&sums->memory, sums->spare, 2 * state->ni);
    return WSM5_OK;
}

/* Knuth's sum of two, which also gives its own error. */
static inline void add_exactly(double *sum, double *rest, double term)
{
    const double total = *sum + term, taken = total - *sum;
    *rest += (*sum - (total - taken)) + (term - taken);
    *sum = total;
}

static void add_run(const rate_sums *sums, sum_kind kind, field_id field, int64_t first,
                    const double *terms, int64_t count, double factor)
{
    if (!sums->of[kind][field])
        return;
    double *to = sums->of[kind][field] + first;
    if (halves_of(sums) == 1)
        for (int64_t n = 0; n < count; n++)
            to[n] += factor * terms[n];
    else
        for (int64_t n = 0, half = length_of(sums, kind); n < count; n++)
            add_exactly(&to[n], &to[n + half], factor * terms[n]);
}

static void add_air(const rate_sums *sums, const wsm5_state *state, int64_t j, double dt)
{
    const int64_t ni = state->ni;
    double *restrict faces = sums->spare, *restrict middles = faces + ni;
    memset(faces, 0, (size_t)ni * sizeof *faces);
    for (int64_t k = 0; k < state->nk; k++) {
        double *restrict mass = sums->mass + k * ni;
        copy_reals(mass, WSM5_DOUBLE, wsm5_row_of(state, FIELD_DEN, k, j), state->precision, ni);
        copy_reals(middles, WSM5_DOUBLE, wsm5_row_of(state, FIELD_DELZ, k, j), state->precision,
                   ni);
        for (int64_t i = 0; i < ni; i++) {
            const double depth = middles[i];
            mass[i] *= depth;
            middles[i] = faces[i] + depth / 2;
            faces[i] += depth;
        }
        add_run(sums, SUM_CELLS, FIELD_DELZ, (j * state->nk + k) * ni, middles, ni, dt);
    }
    add_run(sums, SUM_CELLS, FIELD_DEN, j * state->nk * ni, sums->mass, state->nk * ni, dt);
}

/* Most rates are 0 in most cells, and their sums then take neither time nor memory. */
static void add_rate(const rate_sums *sums, const wsm5_state *state, field_id field, int64_t j,
                     double dt)
{
    const int64_t ni = state->ni, size = (int64_t)real_size(state->precision),
                  pitch = state->stride_k * size;
    const bool may_reverse = sums->of[SUM_REVERSE][field] && !is_fall(field);
    char *lowest = wsm5_row_of(state, field, 0, j);
    if (!may_be_written(sums->marks, lowest, (size_t)((state->nk - 1) * pitch + ni * size)))
        return;
    for (int64_t k = 0; k < state->nk; k++)
        for (int64_t i = 0; i < ni; i += RUN) {
            char *run = lowest + k * pitch + i * size;
            const int64_t count = smaller(RUN, ni - i);
            if (!may_be_written(sums->marks, run, (size_t)(count * size)) ||
                are_zeros(run, count * size))
                continue;
            double rates[RUN];
            copy_reals(rates, WSM5_DOUBLE, run, state->precision, count);
            if (sums->marks)
                memset(run, 0, (size_t)(count * size));
            add_run(sums, SUM_CELLS, field, (j * state->nk + k) * ni + i, rates, count, dt);
            for (int64_t n = 0; n < count; n++)
                rates[n] *= sums->mass[k * ni + i + n];
            add_run(sums, SUM_COLUMNS, field, j * ni + i, rates, count, dt);
            for (int64_t n = 0; may_reverse && n < count; n++)
                rates[n] = rates[n] < 0 ? -rates[n] : 0;
            add_run(sums, SUM_REVERSE, field, j * ni + i, rates, may_reverse ? count : 0, dt);
        }
}

static double value_at(const wsm5_state *state, field_id field, int64_t i, int64_t k, int64_t j)
{
    return real_at(wsm5_row_of(state, field, k, j), state->precision, i);
}

static bool falls_at_top(const wsm5_state *state, field_id rate, int64_t i, int64_t j)
{
    return value_at(state, rate, i, state->nk - 1, j) != 0 ||
           value_at(state, rate, i, state->nk - 2, j) != 0;
}

/* A species that falls in the top two layers loses there what it takes beyond what lands. Where
 * species land in one total, the others have the first claim on it. */
static void add_top(const rate_sums *sums, const wsm5_state *state, int64_t i, int64_t j, double dt,
                    double kg_per_mm)
{
    const falling_species *falls = wsm5_schemes[sums->scheme]->falls;
    const int count = wsm5_schemes[sums->scheme]->fall_count;
    double claimed[FIELD_COUNT] = {0};
    for (int n = 0; n < 2 * count; n++) {
        const falling_species *one = &falls[n % count];
        const bool at_top = falls_at_top(state, one->rate, i, j);
        if (at_top != (n >= count))
            continue;
        const void *rates = wsm5_row_of(state, one->rate, 0, j);
        double taken = 0;
        for (int64_t k = 0; k < state->nk; k++)
            taken -= dt * real_at(rates, state->precision, k * state->stride_k + i) *
                     sums->mass[k * state->ni + i];
        const field_id total = wsm5_field(state, one->of_step) ? one->of_step : FIELD_RAINNCV;
        double left = kg_per_mm * value_at(state, total, i, 0, j) - claimed[total];
        if (home_in(sums->scheme, FIELD_QS) == falls->species) /* whose snow is in that total too */
            left = fmin(left, kg_per_mm * value_at(state, FIELD_RAINNCV, i, 0, j) -
                                  claimed[FIELD_RAINNCV]);
        const double landed = fmax(fmin(taken, left), 0),
                     lost = at_top ? fmax(taken - landed, 0) : 0;
        claimed[total] += landed;
        claimed[FIELD_RAINNCV] += total == FIELD_RAINNCV ? 0 : landed;
        add_run(sums, SUM_REVERSE, one->rate, j * state->ni + i, &lost, 1, 1);
        add_run(sums, SUM_REVERSE, FIELD_RAINNCV, j * state->ni + i, &lost, 1, 1);
    }
}

static void add_tops(const rate_sums *sums, const wsm5_state *state, int64_t j, double dt,
                     double kg_per_mm)
{
    const scheme_descriptor *scheme = wsm5_schemes[sums->scheme];
    double *reaching = memset(sums->spare, 0, (size_t)state->ni * sizeof(double));
    for (int n = 0; n < 2 * scheme->fall_count; n++) {
        const void *row = wsm5_row_of(state, scheme->falls[n / 2].rate, state->nk - 1 - n % 2, j);
        for (int64_t i = 0; i < state->ni; i++)
            reaching[i] += fabs(real_at(row, state->precision, i));
    }
    for (int64_t i = 0; i < state->ni; i++)
        if (reaching[i] != 0)
            add_top(sums, state, i, j, dt, kg_per_mm);
}

void rate_sums_add(rate_sums *sums, const wsm5_state *stepped, double dt, double denr)
{
    const wsm5_state state = wsm5_with_strides(stepped);
    dt = state.precision == WSM5_SINGLE ? (float)dt : dt; /* as the step took it */
    add_exactly(&sums->seconds[0], &sums->seconds[1], dt);
    for (int64_t j = 0; j < state.nj; j++) {
        add_air(sums, &state, j, dt);
        copy_reals(sums->spare, WSM5_DOUBLE, wsm5_row_of(&state, FIELD_RAINNCV, 0, j),
                   state.precision, state.ni);
        add_run(sums, SUM_COLUMNS, FIELD_RAINNCV, j * state.ni, sums->spare, state.ni, denr / 1000);
        if (sums->of[SUM_REVERSE][FIELD_RAINNCV])
            add_tops(sums, &state, j, dt, denr / 1000);
        for (field_id field = 0; field < FIELD_COUNT; field++)
            if (wsm5_fields[field].role == ROLE_RATE && sums->of[SUM_COLUMNS][field])
                add_rate(sums, &state, field, j, dt);
    }
}

void rate_sums_clear(rate_sums *sums)
{
    sums->seconds[0] = sums->seconds[1] = 0;
    FOR_EACH_SUM (kind, field)
        if (sums->of[kind][field])
            memset(sums->of[kind][field], 0,
                   (size_t)(halves_of(sums) * length_of(sums, kind)) * sizeof(double));
}

void rate_sums_close(rate_sums *sums)
{
    pool_free(&sums->memory);
    *sums = (rate_sums){0};
}

double rate_sums_total(const rate_sums *sums, sum_kind kind, field_id field)
{
    double total = 0;
    for (int64_t n = 0; sums->of[kind][field] && n < halves_of(sums) * length_of(sums, kind); n++)
        total += sums->of[kind][field][n];
    return total;
}

void rate_sums_get(const rate_sums *sums, sum_kind kind, field_id field, void *values)
{
    const double *of = sums->of[kind][field];
    const double over = kind == SUM_CELLS ? sums->seconds[0] + sums->seconds[1] : 1;
    for (int64_t n = 0, length = length_of(sums, kind); n < length; n++)
        set_real_at(values, sums->grid.precision, n,
                    (halves_of(sums) == 1 ? of[n] : of[n] + of[n + length]) / over);
}

bool rate_sums_describe(const rate_sums *sums, sum_kind kind, field_id field, summed_variable *its)
{
    static const summed_variable mass = {"AIR_MASS", "kg m-2", "mass of dry air in the layer",
                                         true};
    static const summed_variable height = {
        "HEIGHT", "m", "height of the middle of the layer above the ground", true};
    static const summed_variable landed = {"PRECIPITATION", "kg m-2",
                                           "water that reached the ground", false};
    static const summed_variable lost = {"LOST_AT_TOP", "kg m-2",
                                         "water that sedimentation lost at the model top", false};
    static const char *const ends[] = {"", "_COLUMN", "_REVERSE"};
    static const char *const words[] = {"", ", net in the column", ", backwards in the column"};
    if (!sums->of[kind][field] || (kind == SUM_REVERSE && is_fall(field)))
        return false;
    if (wsm5_fields[field].role != ROLE_RATE) {
        *its = field == FIELD_DEN    ? mass
               : field == FIELD_DELZ ? height
               : kind == SUM_COLUMNS ? landed
                                     : lost;
        return true;
    }
    const wrf_output *rate = &wrf_outputs[field];
    *its = (summed_variable){.has_levels = kind == SUM_CELLS};
    snprintf(its->name, sizeof its->name, "%s%s", rate->name, ends[kind]);
    snprintf(its->meaning, sizeof its->meaning, "%s%s", rate->description, words[kind]);
    snprintf(its->units, sizeof its->units, "%s",
             kind == SUM_CELLS        ? rate->units
             : field == FIELD_HEATING ? "K kg m-2"
                                      : "kg m-2");
    return true;
}
