/* The adjoint of a chunk of columns. */
#pragma once

#include "derivatives/steps.h"

/* A GPU's compiler moves no load ahead of a store, and would wait for each. */
template <int BATCH = LOADS_AT_ONCE, class Load, class Store>
LANE_FN void move_all(int count, Load load, Store store, int first = 0)
{
    ROLLED
    for (; first + BATCH <= count; first += BATCH) {
        decltype(load(0)) loaded[BATCH];
        UNROLLED
        for (int n = 0; n < BATCH; n++)
            loaded[n] = load(first + n);
        UNROLLED
        for (int n = 0; n < BATCH; n++)
            store(first + n, loaded[n]);
    }
    if constexpr (BATCH > 1)
        move_all<(BATCH + 3) / 4>(count, load, store, first);
}

struct value_and_slope {
    value v, d;
};

LANE_FN slope slope_of_coefficient(const derivative_job *job, int n)
{
    return slope_of(job->coefficient_slopes[n] != 0 ? (1 + n) * NOTE : 0);
}

LANE_FN void clear_weights(void)
{
    for (note place = 0; place <= my_tape.last; place += NOTE)
        weight_of(place) = spread(0);
}

LANE_FN note first_free_note(const derivative_job *job)
{
    return (note)(FIRST_INPUT_NOTE + job->input_lanes) * NOTE;
}

LANE_FN void start_tape(const derivative_job *job, char *room)
{
    char *const by = room + job->to_tape - 2 * (size_t)first_free_note(job);
    char *const weights = by + (size_t)job->notes * 2 * NOTE;
    my_tape.by = address_of(by + MINE * sizeof(partials));
    my_tape.weights = address_of(weights + MINE * sizeof(value));
    my_tape.operands = address_of(weights + (size_t)job->notes * NOTE);
    my_tape.last = (note)(job->notes - 1) * NOTE;
    my_tape.has_levers = job->slope_count > 0;
    clear_weights();
}

LANE_FN void copy_in(const derivative_job *job, const place *places, lane *copies)
{
    FOR_EACH_ARRAY (array, here, places)
        move_all(
            array->is_copied ? array->levels : 0,
            [&](int k) {
                return lane(fetch_value(array, here, k), slope_of(note_of_input(array, k)));
            },
            [&](int k, lane x) { copy_of(copies, array->first_copy + k) = x; });
}

/* Those that no level has taken. */
LANE_FN void sow_seeds(const derivative_job *job, const place *places, lane *copies)
{
    FOR_EACH_ARRAY (array, here, places) {
        const auto load = [&](int k) {
            return lane(fetch_slope(array, here, k), copy_of(copies, array->first_copy + k).d);
        };
        const bool is_left = array->written && (job->diagnose || array->levels == 1);
        move_all(is_left ? array->levels : 0, load,
                 [&](int, lane seed) { add_weight(seed.d, seed.v); });
    }
}

LANE_FN void deliver_gradients(const derivative_job *job, const place *places)
{
    FOR_EACH_ARRAY (array, here, places) {
        /* Beside the weight, the value that has a floor, or the gradient that is added to. */
        const bool has_floor = array->is_hydrometeor;
        const void *other = has_floor ? array->values : array->written ? NULL : array->slopes;
        const offsets in_other = has_floor ? here->of_values : here->of_slopes;
        const int64_t stride = has_floor ? array->values_stride : array->slopes_stride;
        value *const weights = &weight_of(note_of_input(array, 0));
        const auto load = [&](int k) {
            return value_and_slope{fetch_if(other, other, &in_other, k * stride),
                                   weights[k * SHARERS]};
        };
        move_all(array->levels, load, [&](int k, value_and_slope x) {
            weights[k * SHARERS] = spread(0);
            const value gradient = array->written ? above_floor(job, array, x.v, x.d) : x.v + x.d;
            deliver_slope(array, here, k, array->read ? gradient : spread(0));
        });
    }
}

/* False if the tape was too short, and then nothing has changed. */
LANE_FN bool derive_group(const derivative_job *job, const all_coefficients *c, const columns *at,
                          lane *copies, int64_t column)
{
    const place places[] = {place_of(job, column, false), place_of(job, column, true)};
    const int in_fall = lanes_in_fall(job);
    lane *const first_cell = (lane *)at->totals + (job->scratch_lanes - in_fall);
    my_group = {places[1], copies, first_cell};
    my_tape.parts_left = job->table.substeps + job->diagnose;
    my_tape.next = first_free_note(job);
    keep_in_step();
    /* The fall sets all slots but those past its layers, and drops what it reads of these. They
     * must name no stale note. */
    for (int n = in_fall - LANES_IN(fall_per_column); n < in_fall; n++)
        ((stored_lane *)at->fall)[n] = lane(0);
    for (lane *slot = (lane *)at->totals; slot < first_cell; slot++)
        *slot = 0;
    copy_in(job, places, copies);
    aim_ahead(job, column, at->ahead);
    step_group(job, c, at);
    if (!tape_has_held())
        return clear_weights(), false;
    sow_seeds(job, places, copies);
    keep_in_step();
    rewind_to(&c->step, first_free_note(job), first_cell);
    deliver_gradients(job, places);
    return true;
}

/* Goes on where an earlier try ran out of tape. */
LANE_FN void derive_chunk(const derivative_job *job, const all_coefficients *c, const columns *at,
                          views *, lane *copies, int chunk)
{
    double *report = job->reports + (size_t)chunk * (FIRST_SUM + job->slope_count);
    const bool reports = my_column_in_group() == 0;
    int64_t done = (int64_t)report[GROUPS_DONE];
    team_wait();
    bool has_held = true;
    for (; done < job->groups_in_chunk; done++) {
        const int64_t column = (chunk * job->groups_in_chunk + done) * WIDTH;
        if (column >= job->columns)
            break;
        if (!(has_held = derive_group(job, c, at, copies, column)))
            break;
        for (int n = 0, count = 0; count < job->slope_count; n++) {
            const note its = ((const lane *)c)[n].d.of;
            if (!its)
                continue;
            const double sum = sum_over_group(take_weight(its), job->columns - column);
            if (reports)
                report[FIRST_SUM + count] += sum;
            count++;
        }
    }
    if (reports)
        report[GROUPS_DONE] = (double)done, report[RAN_OUT] = !has_held;
}
