#include "explain/batch.h"

#include "api/step.h"
#include "compare/rule.h"

static void lay_out(batch *columns)
{
    columns->whole_length = 0;
    for (int written = true; written >= false; written--) {
        columns->length = columns->whole_length;
        for (field_id field = 0; field < FIELD_COUNT; field++) {
            const field_info *info = &wsm5_fields[field];
            if (info->written != written || !wsm5_field(&columns->of->input, field))
                continue;
            columns->starts[field] = columns->whole_length;
            columns->rows[field] = info->has_levels ? columns->levels : 1;
            columns->whole_length += columns->rows[field] * columns->count;
        }
    }
}

wsm5_status batch_open(const subject *of, pool *memory, batch *made, wsm5_error *error)
{
    *made = (batch){of, memory, MOST_IN_BATCH, .levels = (int)of->input.nk};
    lay_out(made);
    BATCH_ROOM(made, made->input);
    BATCH_ROOM(made, made->spare);
    BATCH_ROOM(made, made->result);
    BATCH_ROOM(made, made->base);
    BATCH_ROOM(made, made->floor);
    return WSM5_OK;
}

static wsm5_state state_over(const batch *columns, wsm5_precision precision, void *written,
                             void *read)
{
    wsm5_state state = {sizeof state, precision, .ni = columns->count, .nk = columns->levels,
                        .nj = 1};
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (columns->rows[field])
            wsm5_set_field(&state, field,
                           (char *)(wsm5_fields[field].written ? written : read) +
                               columns->starts[field] * real_size(precision));
    return state;
}

wsm5_status batch_advance(const batch *columns, const lever_set *levers, double dt,
                          wsm5_precision precision, void *written, void *read, wsm5_error *error)
{
    const wsm5_state state = state_over(columns, precision, written, read);
    wsm5_use_levers(columns->of->context, levers);
    return wsm5_step(columns->of->context, &state, dt, error);
}

static void gather(const batch *columns, field_id field, field_view from, double *to)
{
    int64_t offsets[MOST_IN_BATCH];
    for (int n = 0; n < columns->count; n++)
        offsets[n] = columns->columns[n] % from.ni + columns->columns[n] / from.ni * from.stride_j;
    for (int k = 0; k < columns->rows[field]; k++)
        for (int n = 0; n < columns->count; n++)
            to[batch_index(columns, field, k, n)] =
                real_at(from.data, from.precision, offsets[n] + k * from.stride_k);
}

/* Never above what the agreement rule allows. In single it is about a tenth of that, but cloud
 * takes on the rounding of the vapour. */
static void set_floors(batch *columns, field_id field)
{
    const bool single = columns->of->precision == WSM5_SINGLE;
    const wsm5_tolerance tolerance = single ? TOLERANCE_SINGLE : TOLERANCE_DOUBLE;
    const cell_rule rule = wsm5_cell_rule(field, tolerance);
    const double *base = columns->base + columns->starts[field],
                 *vapour = columns->base + columns->starts[FIELD_Q];
    const double *fallen = columns->base + columns->starts[FIELD_RAINNCV];
    double *floor = columns->floor + columns->starts[field];
    for (int n = 0; n < columns->rows[field] * columns->count; n++) {
        const double allowed = rule.atol + rule.rtol * fabs(base[n]);
        const double of_vapour = field == FIELD_Q || field == FIELD_QC ? 3e-6 * fabs(vapour[n]) : 0;
        const double of_water = 2e-9 + 1e-5 * fabs(base[n]) + of_vapour;
        const double in_single = field == FIELD_TH               ? 2.5e-4
                                 : wsm5_fields[field].has_levels ? of_water
                                                                 : allowed;
        floor[n] = single && in_single < allowed ? in_single : allowed;
        if (field == FIELD_SR && fallen[n] < wsm5_least_judged_fall(tolerance))
            floor[n] = 1;
    }
}

wsm5_status batch_fill(batch *columns, wsm5_error *error)
{
    lay_out(columns);
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (columns->rows[field])
            gather(columns, field, view_of(&columns->of->input, field), columns->input);
    memcpy(columns->base, columns->input, columns->length * sizeof *columns->base);
    WSM5_TRY(batch_advance(columns, &(lever_set){0}, columns->of->dt, WSM5_DOUBLE, columns->base,
                           columns->input, error));
    for (int n = 0; n < columns->length; n++) {
        columns->result[n] = columns->base[n];
        columns->floor[n] = INFINITY;
    }
    FOR_EACH_RESULT_FIELD (field, columns) {
        gather(columns, field, columns->of->result[field], columns->result);
        set_floors(columns, field);
    }
    return WSM5_OK;
}

double columns_over(const batch *columns, const double *ours)
{
    double sum = 0;
    for (int column = 0; column < columns->count; column++) {
        int n = column;
        while (n < columns->length && !is_over(columns, ours, n))
            n += columns->count;
        sum += n < columns->length ? columns->weights[column] : 0;
    }
    return sum;
}
