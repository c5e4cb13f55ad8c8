/* The adjoint of a chunk of columns. */
#pragma once

#include "derivatives/copies.h"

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
        move_all<BATCH / 4>(count, load, store, first);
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
    for (note place = 0; place <= my_tape.last + SPARE_NOTES * NOTE; place += NOTE)
        weight_of(place) = spread(0);
}

LANE_FN void start_tape(const derivative_job *job, char *room, lane *copies)
{
    char *const by = room + job->to_tape, *const weights = by + (size_t)job->notes * 2 * NOTE;
    my_tape.by = address_of(by + MINE * sizeof(partials));
    my_tape.weights = address_of(weights + MINE * sizeof(value));
    my_tape.operands = address_of(weights + (size_t)job->notes * NOTE);
    my_tape.last = (note)(job->notes - 1 - SPARE_NOTES) * NOTE;
    my_tape.copies = copies;
    my_tape.has_levers = job->slope_count > 0;
    clear_weights();
}

LANE_FN note note_of_copy(const derived_array *array, int k)
{
    return FIRST_COPY + (array->first_lane + k) * NOTE;
}

LANE_FN void copy_in(const derivative_job *job, const place *here, lane *copies)
{
    FOR_EACH_ARRAY (array) {
        const auto load = [&](int k) {
            return value_and_slope{fetch_value(array, here, k),
                                   array->written ? fetch_slope(array, here, k) : spread(0)};
        };
        move_all(array->levels, load, [&](int k, value_and_slope x) {
            copy_of(copies, array->first_lane + k) = {x.v, slope_of(note_of_copy(array, k))};
            if (array->written)
                seed_in(note_of_copy(array, k)) = x.d;
        });
    }
}

/* Those that no level has taken. */
LANE_FN void sow_seeds(const derivative_job *job, lane *copies)
{
    FOR_EACH_ARRAY (array) {
        const auto load = [&](int k) {
            return lane(seed_in(note_of_copy(array, k)), copy_of(copies, array->first_lane + k).d);
        };
        move_all(array->written ? array->levels : 0, load,
                 [&](int, lane seed) { add_weight(seed.d, seed.v); });
    }
}

LANE_FN void deliver_gradients(const derivative_job *job, const place *here)
{
    FOR_EACH_ARRAY (array) {
        /* Beside the weight, the value that has a floor, or the gradient that is added to. */
        const auto load = [&](int k) {
            const value other = array->is_hydrometeor ? fetch_value(array, here, k)
                                : array->written      ? spread(0)
                                                      : fetch_slope(array, here, k);
            return value_and_slope{other, weight_of(note_of_copy(array, k))};
        };
        move_all(array->levels, load, [&](int k, value_and_slope x) {
            weight_of(note_of_copy(array, k)) = spread(0);
            const value gradient = array->written ? above_floor(job, array, x.v, x.d) : x.v + x.d;
            deliver_slope(array, here, k, array->read ? gradient : spread(0));
        });
    }
}

/* False if the tape was too short, and then nothing has changed. */
LANE_FN bool derive_group(const derivative_job *job, const all_coefficients *c, const columns *at,
                          lane *copies, int64_t column)
{
    const place own_place = place_of(job, column), *here = &own_place;
    const note start = my_tape.next = FIRST_COPY + (note)job->array_lanes * NOTE;
    keep_in_step();
    const int in_fall = lanes_in_fall(job);
    const lane *first_cell = my_tape.next_cell =
        (lane *)at->totals + (job->scratch_lanes - in_fall);
    my_tape.parts_left = job->table.substeps + job->diagnose;
    /* The fall sets all slots but those past its layers, and drops what it reads of these. They
     * must name no stale note. */
    for (int n = in_fall - LANES_IN(fall_per_column); n < in_fall; n++)
        copy_of((lane *)at->fall, n) = 0;
    for (lane *slot = (lane *)at->totals; slot < first_cell; slot++)
        *slot = 0;
    copy_in(job, here, copies);
    aim_ahead(job, here, at->ahead);
    step_copies(job, c, at);
    if (!tape_has_held())
        return clear_weights(), false;
    sow_seeds(job, copies);
    keep_in_step();
    rewind_to(&c->step, start, first_cell);
    deliver_gradients(job, here);
    return true;
}

/* Goes on where an earlier try ran out of tape. */
LANE_FN void derive_chunk(const derivative_job *job, const all_coefficients *c, const columns *at,
                          lane *copies, int chunk)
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
