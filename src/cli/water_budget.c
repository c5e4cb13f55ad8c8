#include "cli/water_budget.h"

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

wsm5_status budget_open(const wsm5_state *state, wsm5_scheme scheme, int threads,
                        water_budget *budget, wsm5_error *error)
{
    const air_water water = weigh_air(state, threads);
    budget->threads = threads;
    budget->scheme = scheme;
    budget->sums[BUDGET_COLUMNS] += (double)field_length(state, FIELD_RAIN);
    budget->sums[BUDGET_AIR_BEFORE] += water.held;
    budget->sums[BUDGET_CLIPPED] += water.lacking;

    dataset totals =
        dataset_without_arrays(DATASET_OUTPUT, state->precision, state->ni, state->nk, state->nj);
    for (int n = 0; n < wsm5_schemes[scheme]->fall_count; n++) {
        const field_id total = wsm5_schemes[scheme]->falls[n].total;
        wsm5_set_field(&totals.state, total, wsm5_field(state, total));
    }
    return dataset_copy(&totals, &budget->before, error);
}

void budget_weigh_forcing(const wsm5_state *state, bool is_after, water_budget *budget)
{
    const air_water water = weigh_air(state, budget->threads);
    budget->sums[BUDGET_FORCED] += is_after ? water.held : -water.held;
    budget->sums[BUDGET_CLIPPED] += is_after ? water.lacking : -water.lacking;
}

void budget_add_rates(const rate_sums *rates, water_budget *budget)
{
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        budget->sums[BUDGET_MOVED + field] += rate_sums_total(rates, SUM_COLUMNS, field);
        budget->sums[BUDGET_REVERSE + field] += rate_sums_total(rates, SUM_REVERSE, field);
    }
}

void budget_close(const wsm5_state *state, double denr, water_budget *budget)
{
    budget->sums[BUDGET_AIR_AFTER] += weigh_air(state, budget->threads).held;
    /* Not from rainncv, which covers only the last step. */
    for (field_id total = 0; total < FIELD_COUNT; total++) {
        const void *before = wsm5_field(&budget->before.state, total),
                   *now = wsm5_field(state, total);
        for (int64_t n = 0; before && n < field_length(state, total); n++) {
            const double landed =
                real_at(now, state->precision, n) - real_at(before, state->precision, n);
            budget->sums[total == FIELD_RAIN ? BUDGET_PRECIPITATION : BUDGET_FROZEN] += landed;
            budget->heaviest = fmax(budget->heaviest, total == FIELD_RAIN ? landed : 0);
        }
    }
    budget->sums[BUDGET_GROUND] = budget->sums[BUDGET_PRECIPITATION] / mm_per_m * denr;
    dataset_free(&budget->before);
}

static double residual_of(const double *sums)
{
    const double at_start = sums[BUDGET_AIR_BEFORE] + sums[BUDGET_CLIPPED] + sums[BUDGET_FORCED];
    return sums[BUDGET_AIR_AFTER] + sums[BUDGET_GROUND] + sums[BUDGET_LOST_AT_TOP] - at_start;
}

void budget_print(FILE *stream, const water_budget *budget)
{
    double mean[BUDGET_SUM_COUNT];
    for (budget_sum sum = 0; sum < BUDGET_SUM_COUNT; sum++)
        mean[sum] = budget->sums[sum] / budget->sums[BUDGET_COLUMNS];
    const double at_start = mean[BUDGET_AIR_BEFORE] + mean[BUDGET_CLIPPED];
    const double residual = residual_of(mean);

    fprintf(stream, "precipitation  mean %.4g mm, of which frozen %.4g mm; at most %.4g mm\n",
            mean[BUDGET_PRECIPITATION], mean[BUDGET_FROZEN], budget->heaviest);
    fprintf(stream, "water budget   in kg/m2, as the mean of the columns\n");
    fprintf(stream, "  in the air before %16.9f\n", mean[BUDGET_AIR_BEFORE]);
    if (mean[BUDGET_CLIPPED] >= last_digit_shown)
        fprintf(stream, "  negatives set to 0%16.9f\n", mean[BUDGET_CLIPPED]);
    if (mean[BUDGET_FORCED] != 0)
        fprintf(stream, "  added by forcing  %16.9f\n", mean[BUDGET_FORCED]);
    fprintf(stream, "  in the air after  %16.9f\n", mean[BUDGET_AIR_AFTER]);
    fprintf(stream, "  reached the ground%16.9f\n", mean[BUDGET_GROUND]);
    if (mean[BUDGET_LOST_AT_TOP] >= last_digit_shown)
        fprintf(stream, "  lost at the top   %16.9f\n", mean[BUDGET_LOST_AT_TOP]);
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
static int find_movements(const water_budget *budget, movement moved[2 * FIELD_COUNT])
{
    const double columns = budget->sums[BUDGET_COLUMNS];
    movement *end = moved;
    for (field_id rate = 0; rate < FIELD_COUNT; rate++) {
        const process_info flow = process_in(budget->scheme, rate);
        if (wsm5_fields[rate].quantity != QUANTITY_RATE || flow.to == FIELD_COUNT)
            continue;
        const double net = budget->sums[BUDGET_MOVED + rate] / columns,
                     reverse = budget->sums[BUDGET_REVERSE + rate] / columns;
        if (flow.from == FIELD_COUNT) {
            *end++ = (movement){rate, flow.to, place_of_water(flow.from), -net - reverse};
            *end++ = (movement){rate, flow.to, NULL, reverse};
        } else {
            *end++ = (movement){rate, flow.from, place_of_water(flow.to), net + reverse};
            *end++ = (movement){rate, flow.to, place_of_water(flow.from), reverse};
        }
    }
    qsort(moved, (size_t)(end - moved), sizeof *moved, larger_first);
    int count = 0;
    while (moved + count < end && moved[count].mass >= last_digit_shown)
        count++;
    return count;
}

void budget_print_processes(FILE *stream, const water_budget *budget)
{
    movement moved[2 * FIELD_COUNT];
    const int count = find_movements(budget, moved);
    fputs("processes      in kg/m2, as the mean of the columns\n", stream);
    for (const movement *one = moved; one < moved + count; one++)
        fprintf(stream, "  %-18s%16.9f  %s %s%s\n", wsm5_fields[one->rate].name, one->mass,
                place_of_water(one->from), one->to ? "to " : "lost at the top",
                one->to ? one->to : "");
}

void budget_write_json(FILE *stream, const water_budget *budget)
{
    static const char *const names[] = {
        [BUDGET_AIR_BEFORE] = "air_before",   [BUDGET_CLIPPED] = "negatives_set_to_0",
        [BUDGET_FORCED] = "added_by_forcing", [BUDGET_AIR_AFTER] = "air_after",
        [BUDGET_GROUND] = "reached_ground",   [BUDGET_PRECIPITATION] = "precipitation_mm",
        [BUDGET_FROZEN] = "frozen_mm"};
    for (budget_sum sum = BUDGET_AIR_BEFORE; sum <= BUDGET_FROZEN; sum++)
        json_number_member(stream, names[sum], budget->sums[sum] / budget->sums[BUDGET_COLUMNS]);
    json_number_member(stream, "lost_at_top",
                       budget->sums[BUDGET_LOST_AT_TOP] / budget->sums[BUDGET_COLUMNS]);
    json_number_member(stream, "residual",
                       residual_of(budget->sums) / budget->sums[BUDGET_COLUMNS]);
    movement moved[2 * FIELD_COUNT];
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
