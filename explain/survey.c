/* One pass over the whole domain, which leaves a sample of its columns for a closer look. */
#include "explain/parts.h"

#include "base/integers.h"
#include "io/dataset.h"

enum { WORST = 32, QUIET = 64 };

typedef struct findings {
    float *excess; /* for each column, its largest difference in floors; negative once sampled */
    int64_t columns;
    dataset theirs, ours; /* whole, since the rule looks at how the columns that are off lie */
    layout_tally layout;
} findings;

wsm5_tolerance tolerance_for(const subject *of)
{
    return of->precision == WSM5_DOUBLE ? TOLERANCE_DOUBLE : tolerance_in_single(of->dt);
}

static wsm5_status make_room(const subject *of, dataset *results, wsm5_error *error)
{
    field_set fields = {0};
    for (field_id field = 0; field < FIELD_COUNT; field++)
        fields.has[field] = of->result[field].data;
    *results = dataset_without_arrays(DATASET_OUTPUT, of->precision, of->input.ni, of->input.nk,
                                      of->input.nj);
    return dataset_add_fields(results, fields, error);
}

static void scatter(const batch *part, const double *values, const wsm5_state *whole)
{
    FOR_EACH_RESULT_FIELD (field, part) {
        void *array = wsm5_field(whole, field);
        for (int column = 0; column < part->count; column++) {
            const int64_t i = part->columns[column] % whole->ni,
                          j = part->columns[column] / whole->ni;
            for (int k = 0; k < part->rows[field]; k++)
                set_real_at(array, whole->precision, i + whole->ni * (k + part->rows[field] * j),
                            values[batch_index(part, field, k, column)]);
        }
    }
}

static wsm5_status look_at_all(findings *so_far, batch *part, wsm5_error *error)
{
    for (int64_t first = 0; first < so_far->columns; first += MOST_IN_BATCH) {
        part->count = (int)smaller(MOST_IN_BATCH, so_far->columns - first);
        for (int n = 0; n < part->count; n++)
            part->columns[n] = first + n;
        WSM5_TRY(batch_fill(part, error));
        scatter(part, part->result, &so_far->theirs.state);
        scatter(part, part->base, &so_far->ours.state);
        layout_add(&so_far->layout, part);
        for (int n = 0; n < part->length; n++) {
            if (!is_over(part, part->base, n))
                continue;
            float *excess = &so_far->excess[first + n % part->count];
            const double floors = fabs(part->result[n] - part->base[n]) / part->floor[n];
            *excess = fmaxf(*excess, (float)fmin(floors, 1e30));
        }
    }
    return WSM5_OK;
}

static void take(findings *all, batch *sample, int64_t column, double weight)
{
    sample->columns[sample->count] = column;
    sample->weights[sample->count++] = weight;
    all->excess[column] = -1;
}

static bool is_quiet(const findings *all, int64_t column)
{
    return all->excess[column] == 0 && all->layout.columns[column] != NOTHING_TO_STEP;
}

static bool differs(const findings *all, int64_t column)
{
    return all->excess[column] > 0;
}

/* Takes columns of a kind evenly from the domain. Returns whether that was all of them. */
static bool take_spread(findings *all, batch *sample, bool (*is_of_kind)(const findings *, int64_t),
                        int most)
{
    int64_t count = 0, seen = 0;
    for (int64_t column = 0; column < all->columns; column++)
        count += is_of_kind(all, column);
    const int64_t wanted = smaller(count, most);
    for (int64_t column = 0; column < all->columns && count > 0; column++)
        if (is_of_kind(all, column) && ++seen * wanted % count < wanted)
            take(all, sample, column, (double)count / (double)wanted);
    return wanted == count;
}

static bool choose_sample(findings *all, batch *sample)
{
    sample->count = 0;
    while (sample->count < WORST) {
        int64_t worst = 0;
        for (int64_t column = 1; column < all->columns; column++)
            worst = all->excess[column] > all->excess[worst] ? column : worst;
        if (sample->count > 0 && !differs(all, worst))
            break;
        take(all, sample, worst, 1);
    }
    take_spread(all, sample, is_quiet, QUIET);
    return take_spread(all, sample, differs, MOST_IN_BATCH - sample->count);
}

static wsm5_status survey_with(findings *all, batch *sample, survey *found, wsm5_error *error)
{
    POOL_ROOM(sample->memory, all->excess, all->columns);
    POOL_ROOM(sample->memory, all->layout.columns, all->columns);
    WSM5_TRY(make_room(sample->of, &all->theirs, error));
    WSM5_TRY(make_room(sample->of, &all->ours, error));
    WSM5_TRY(look_at_all(all, sample, error));
    const file_request both = {.states = {&all->theirs.state, &all->ours.state},
                               .tolerance = tolerance_for(sample->of)};
    WSM5_TRY(judge_states(both, wsm5_fields_with(ROLES_STEPPED), &found->rule, error));
    found->layout = layout_fault_in(&all->layout, sample->of);
    found->sampled = !choose_sample(all, sample);
    WSM5_TRY(batch_fill(sample, error));
    return widen_floors(sample, error);
}

wsm5_status survey_domain(batch *sample, survey *found, wsm5_error *error)
{
    findings all = {.columns = sample->of->input.ni * sample->of->input.nj};
    const wsm5_status status = survey_with(&all, sample, found, error);
    dataset_free(&all.theirs);
    dataset_free(&all.ours);
    return status;
}
