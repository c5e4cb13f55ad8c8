#include "run/driver/water_budget.h"

#include <math.h>
#include <stdlib.h>

#include "base/integers.h"
#include "base/threads.h"
#include "cli/json.h"

static const double mm_per_m = 1000;
static const double last_digit_shown = 1e-9;

enum { RUN = 512, PARTS = 64 };

typedef struct air_water {
    double held, lacking; /* the second is what the negative hydrometeors lack */
} air_water;

static void weigh_run(const wsm5_state *state, int64_t first, int64_t length, air_water *water)
{
    const wsm5_precision precision = state->precision;
    double air[RUN], held = 0, lacking = 0;
    for (int64_t n = 0; n < length; n++)
        air[n] =
            real_at(state->den, precision, first + n) * real_at(state->delz, precision, first + n);
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const double is_clipped = wsm5_fields[field].quantity == QUANTITY_HYDROMETEOR;
        const char *array = wsm5_field(state, field);
        if (!array || !is_species(field))
            continue;
        double ratios[RUN];
        copy_reals(ratios, WSM5_DOUBLE, array + first * real_size(precision), precision, length);
#pragma omp simd simdlen(8) reduction(+ : held, lacking)
        for (int64_t n = 0; n < length; n++) {
            const double mass = air[n] * ratios[n];
            held += mass;
            lacking += is_clipped * (fabs(mass) - mass) / 2;
        }
    }
    water->held += held;
    water->lacking += lacking;
}

/* In a fixed number of parts, so that the sum does not depend on the threads. */
static air_water weigh_air(const wsm5_state *state, int threads)
{
    const int64_t cells = field_length(state, FIELD_Q), runs = divide_up(cells, RUN);
    air_water parts[PARTS] = {0}, water = {0};
    (void)threads;
    OMP(omp parallel for num_threads(threads_for(threads)) if (runs > PARTS))
    for (int part = 0; part < PARTS; part++)
        for (int64_t run = runs * part / PARTS; run < runs * (part + 1) / PARTS; run++)
            weigh_run(state, run * RUN, smaller(RUN, cells - run * RUN), &parts[part]);
    for (int part = 0; part < PARTS; part++) {
        water.held += parts[part].held;
        water.lacking += parts[part].lacking;
    }
    return water;
}

wsm5_status budget_open(const dataset *data, wsm5_scheme scheme, int threads, water_budget *budget,
                        wsm5_error *error)
{
    const wsm5_state *state = &data->state;
    const air_water water = weigh_air(state, threads);
    budget->threads = threads;
    budget->scheme = wsm5_schemes[scheme];
    budget->sums[BUDGET_COLUMNS] += (double)field_length(state, FIELD_RAIN);
    budget->sums[BUDGET_AIR_BEFORE] += water.held;
    budget->sums[BUDGET_CLIPPED] += water.lacking;

    dataset totals =
        dataset_without_arrays(DATASET_OUTPUT, state->precision, state->ni, state->nk, state->nj);
    for (int n = 0; n < budget->scheme->fall_count; n++) {
        const field_id total = budget->scheme->falls[n].total;
        wsm5_set_field(&totals.state, total, wsm5_field(state, total));
    }
    return dataset_copy(&totals, &budget->before, error);
}

static void weigh_rates(const wsm5_state *state, double seconds, water_budget *budget)
{
    const wsm5_precision precision = state->precision;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const void *rates = wsm5_field(state, field);
        if (!rates || wsm5_fields[field].quantity != QUANTITY_RATE)
            continue;
        for (int64_t n = 0; n < field_length(state, field); n++) {
            const double rate = real_at(rates, precision, n);
            if (rate != 0)
                budget->sums[(rate > 0 ? BUDGET_MOVED : BUDGET_MOVED_BACK) + field] +=
                    fabs(rate) * seconds * real_at(state->den, precision, n) *
                    real_at(state->delz, precision, n);
        }
    }
}

/* Fills in what each total has gained in a column, and returns the frozen part. */
static double find_landed(const water_budget *budget, const wsm5_state *now, int64_t column,
                          double landed[FIELD_COUNT])
{
    double frozen = 0;
    for (field_id total = 0; total < FIELD_COUNT; total++)
        if (wsm5_field(&budget->before.state, total)) {
            landed[total] =
                real_at(wsm5_field(now, total), now->precision, column) -
                real_at(wsm5_field(&budget->before.state, total), now->precision, column);
            frozen += total == FIELD_RAIN ? 0 : landed[total];
        }
    return frozen;
}

/* Where a species falls in the top two layers, it loses there what does not reach the ground. */
static void weigh_top(const dataset *data, int64_t column, double seconds, double left[FIELD_COUNT],
                      water_budget *budget)
{
    const wsm5_state *now = &data->state;
    const wsm5_precision precision = now->precision;
    const double kg_per_mm = data->constants.denr / mm_per_m;
    const falling_species *falls = budget->scheme->falls;
    for (int n = 0; n < budget->scheme->fall_count; n++) {
        const void *rates = wsm5_field(now, falls[n].rate);
        double taken = 0;
        bool falls_at_top = false;
        for (int64_t k = 0; rates && k < now->nk; k++) {
            const int64_t cell = (column / now->ni * now->nk + k) * now->ni + column % now->ni;
            const double rate = real_at(rates, precision, cell);
            taken -= rate * seconds * real_at(now->den, precision, cell) *
                     real_at(now->delz, precision, cell);
            falls_at_top |= rate != 0 && k >= now->nk - 2;
        }
        const double landed = fmax(fmin(taken, left[falls[n].total] * kg_per_mm), 0);
        left[falls[n].total] -= landed / kg_per_mm;
        if (falls_at_top && taken > landed)
            budget->sums[BUDGET_LOST_AT_TOP + falls[n].rate] += taken - landed;
    }
}

void budget_close(const dataset *data, int64_t steps, water_budget *budget)
{
    const wsm5_state *now = &data->state;
    budget->sums[BUDGET_AIR_AFTER] += weigh_air(now, budget->threads).held;
    /* Not from rainncv, which covers only the last step. */
    for (int64_t n = 0; n < field_length(now, FIELD_RAIN); n++) {
        double landed[FIELD_COUNT];
        const double frozen = find_landed(budget, now, n, landed), fallen = landed[FIELD_RAIN];
        budget->sums[BUDGET_PRECIPITATION] += fallen;
        budget->sums[BUDGET_FROZEN] += frozen;
        landed[FIELD_RAIN] -= frozen;
        if (now->rain_fall)
            weigh_top(data, n, (double)steps * data->delt, landed, budget);
        budget->heaviest = fmax(budget->heaviest, fallen);
    }
    budget->sums[BUDGET_GROUND] =
        budget->sums[BUDGET_PRECIPITATION] / mm_per_m * data->constants.denr;
    weigh_rates(now, (double)steps * data->delt, budget);
    dataset_free(&budget->before);
}

void budget_print(FILE *stream, const water_budget *budget)
{
    double mean[BUDGET_SUM_COUNT];
    for (budget_sum sum = 0; sum < BUDGET_SUM_COUNT; sum++)
        mean[sum] = budget->sums[sum] / budget->sums[BUDGET_COLUMNS];
    const double at_start = mean[BUDGET_AIR_BEFORE] + mean[BUDGET_CLIPPED];
    const double residual = mean[BUDGET_AIR_AFTER] + mean[BUDGET_GROUND] - at_start;

    fprintf(stream, "precipitation  mean %.4g mm, of which frozen %.4g mm; at most %.4g mm\n",
            mean[BUDGET_PRECIPITATION], mean[BUDGET_FROZEN], budget->heaviest);
    fprintf(stream, "water budget   in kg/m2, as the mean of the columns\n");
    fprintf(stream, "  in the air before %16.9f\n", mean[BUDGET_AIR_BEFORE]);
    if (mean[BUDGET_CLIPPED] >= last_digit_shown)
        fprintf(stream, "  negatives set to 0%16.9f\n", mean[BUDGET_CLIPPED]);
    fprintf(stream, "  in the air after  %16.9f\n", mean[BUDGET_AIR_AFTER]);
    fprintf(stream, "  reached the ground%16.9f\n", mean[BUDGET_GROUND]);
    fprintf(stream, "  residual          %16.2e", residual);
    if (at_start > 0)
        fprintf(stream, "  (%.1e of the water)", fabs(residual) / at_start);
    fputc('\n', stream);
}

typedef struct movement {
    field_id rate, from;
    const char *to; /* NULL for what is lost at the top */
    double mass;
} movement;

static int larger_first(const void *one, const void *other)
{
    const double a = ((const movement *)one)->mass, b = ((const movement *)other)->mass;
    return (a < b) - (a > b);
}

static const char *place_of_water(field_id species)
{
    return species == FIELD_COUNT ? "the ground" : wsm5_fields[species].meaning;
}

/* A process that runs both ways has a movement for each. Of sedimentation, only what it takes in
 * all counts. Returns how many there are to show, the largest first. */
static int find_movements(const water_budget *budget, movement moved[3 * FIELD_COUNT])
{
    const double columns = budget->sums[BUDGET_COLUMNS];
    movement *end = moved;
    for (field_id rate = 0; rate < FIELD_COUNT; rate++) {
        const process_info flow = wsm5_processes[rate];
        const double forth = budget->sums[BUDGET_MOVED + rate] / columns,
                     back = budget->sums[BUDGET_MOVED_BACK + rate] / columns;
        const double at_top = budget->sums[BUDGET_LOST_AT_TOP + rate] / columns;
        const bool is_fall = flow.from == FIELD_COUNT;
        *end++ = (movement){rate, flow.from, place_of_water(flow.to), is_fall ? 0 : forth};
        *end++ = (movement){rate, flow.to, place_of_water(flow.from),
                            is_fall ? back - forth - at_top : back};
        *end++ = (movement){rate, flow.to, NULL, at_top};
    }
    qsort(moved, (size_t)(end - moved), sizeof *moved, larger_first);
    int count = 0;
    while (moved + count < end && moved[count].mass >= last_digit_shown)
        count++;
    return count;
}

void budget_print_processes(FILE *stream, const water_budget *budget)
{
    movement moved[3 * FIELD_COUNT];
    const int count = find_movements(budget, moved);
    fputs("processes      in kg/m2, as the mean of the columns\n", stream);
    for (const movement *one = moved; one < moved + count; one++)
        fprintf(stream, "  %-18s%16.9f  %s %s%s\n", wsm5_fields[one->rate].name, one->mass,
                place_of_water(one->from), one->to ? "to " : "lost at the top",
                one->to ? one->to : "");
}

void budget_write_json(FILE *stream, const water_budget *budget)
{
    static const char *const names[] = {[BUDGET_AIR_BEFORE] = "air_before",
                                        [BUDGET_CLIPPED] = "negatives_set_to_0",
                                        [BUDGET_AIR_AFTER] = "air_after",
                                        [BUDGET_GROUND] = "reached_ground",
                                        [BUDGET_PRECIPITATION] = "precipitation_mm",
                                        [BUDGET_FROZEN] = "frozen_mm"};
    for (budget_sum sum = BUDGET_AIR_BEFORE; sum <= BUDGET_FROZEN; sum++)
        json_number_member(stream, names[sum], budget->sums[sum] / budget->sums[BUDGET_COLUMNS]);
    movement moved[3 * FIELD_COUNT];
    fputs(",\n \"processes\": [", stream);
    for (int n = 0, count = find_movements(budget, moved); n < count; n++) {
        json_open_row(stream, n, "name", wsm5_fields[moved[n].rate].name);
        json_number_member(stream, "mass", moved[n].mass);
        json_text_member(stream, "from", place_of_water(moved[n].from));
        json_text_member(stream, "to", moved[n].to ? moved[n].to : "the top");
        fputc('}', stream);
    }
    fputc(']', stream);
}
