/* One worker's share of a job, by a team. Include it after a scheme and after the back end has
 * defined WIDTH, `place`, `place_of`, `fetch`, `deliver` and `sum_over_group`. */
#pragma once

#include "column/call.h"
#include "derivatives/steps.h"

enum { COEFFICIENTS = sizeof(all_coefficients) / sizeof(lane) };

/* Its description is copied, so that no store can alias it. */
#define FOR_EACH_COPY(array, k)                                                                    \
    for (int number = 0; number < job->array_count; number++)                                      \
        for (derived_array own = job->arrays[number], *array = &own; array; array = NULL)          \
            FOR_MY_LEVELS (k, 0, own.levels - 1)

LANE_FN value fetch_value(const derived_array *array, const place *here, int k)
{
    return array->read ? fetch(array->values, &here->of_values, array->levels > 1, k) : spread(0);
}

LANE_FN value fetch_slope(const derived_array *array, const place *here, int k)
{
    return array->slopes ? fetch(array->slopes, &here->of_slopes, array->levels > 1, k) : spread(0);
}

/* Without the sign of a zero, which depends on the work that was skipped. */
LANE_FN void deliver_slope(const derived_array *array, const place *here, int k, value x)
{
    if (array->slopes)
        deliver(array->slopes, &here->of_slopes, array->levels > 1, k, x + spread(0));
}

LANE_FN value above_floor(const derivative_job *job, const derived_array *array, value x,
                          value change)
{
    return array->is_hydrometeor ? on::isa_where(on::isa_above(x, spread((real)job->floor)), change)
                                 : change;
}

LANE_FN void step_copies(const derivative_job *job, const all_coefficients *c, const columns *at)
{
    step_columns(&c->step, at, job->table.substeps);
    if (job->diagnose)
        diagnose_columns(c, at);
    team_wait();
}

#ifndef WSM5_ADJOINT

LANE_FN slope slope_of_coefficient(const derivative_job *job, int n)
{
    return spread((real)job->coefficient_slopes[n]);
}

LANE_FN void derive_group(const derivative_job *job, const all_coefficients *c, const columns *at,
                          lane *copies, int64_t column)
{
    const place own_place = place_of(job, column), *here = &own_place;
    FOR_EACH_COPY (array, k) {
        const value x = fetch_value(array, here, k);
        const value change = array->read ? fetch_slope(array, here, k) : spread(0);
        copies[array->first_lane + k] = {x, above_floor(job, array, x, change)};
    }
    aim_ahead(job, here, at->ahead);
    step_copies(job, c, at);
    FOR_EACH_COPY (array, k) {
        if (!array->written)
            break;
        deliver(array->values, &here->of_values, array->levels > 1, k,
                copies[array->first_lane + k].v);
        deliver_slope(array, here, k, copies[array->first_lane + k].d);
    }
}

#else

LANE_FN slope slope_of_coefficient(const derivative_job *job, int n)
{
    return job->coefficient_slopes[n] != 0 ? (1 + n) * NOTE : 0;
}

LANE_FN void clear_weights(void)
{
    for (slope place = 0; place <= my_tape.last; place += NOTE)
        weight_of(place) = spread(0);
}

LANE_FN void start_tape(const derivative_job *job, char *room, lane *copies)
{
    my_tape.by = room + (size_t)job->column_lanes * SHARERS * sizeof(lane);
    my_tape.weights = my_tape.by + (size_t)job->notes * sizeof(partials);
    my_tape.operands = (operand_pair *)(my_tape.weights + (size_t)job->notes * NOTE);
    my_tape.last = (slope)(job->notes - 1) * NOTE;
    my_tape.copies = copies;
    clear_weights();
}

/* False if the tape was too short, and then nothing has changed. */
LANE_FN bool derive_group(const derivative_job *job, const all_coefficients *c, const columns *at,
                          lane *copies, int64_t column)
{
    const place own_place = place_of(job, column), *here = &own_place;
    const slope start = my_tape.next = FIRST_COPY + (slope)job->array_lanes * NOTE;
    const lane *first_cell = my_tape.next_cell = copies + job->array_lanes + job->scratch_lanes;
    my_tape.parts_left = job->table.substeps + job->diagnose;
    /* The fall reads slots that it has not set, and drops them. They must name no stale note. */
    for (int n = job->array_lanes; n < job->array_lanes + job->scratch_lanes; n++)
        copies[n] = 0;
    FOR_EACH_COPY (array, k) {
        const int n = array->first_lane + k;
        copies[n] = {fetch_value(array, here, k), (slope)(FIRST_COPY + n * NOTE)};
        seed_of(&copies[n]) = fetch_slope(array, here, k);
    }
    aim_ahead(job, here, at->ahead);
    step_copies(job, c, at);
    if (!tape_has_held())
        return clear_weights(), false;
    for (int n = 0; n < job->array_lanes; n++)
        weight_of(copies[n].d) += seed_of(&copies[n]);
    rewind_to(&c->step, start, first_cell);
    FOR_EACH_COPY (array, k) {
        const value taken = take_weight(FIRST_COPY + (array->first_lane + k) * NOTE);
        const value weight = array->read ? taken : spread(0);
        const value x = array->is_hydrometeor ? fetch_value(array, here, k) : spread(0);
        deliver_slope(array, here, k, above_floor(job, array, x, weight));
    }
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
            const slope its = ((const lane *)c)[n].d;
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

#endif

/* A member's share of them. */
LANE_FN void take_coefficients(const derivative_job *job, all_coefficients *c, int member,
                               int members)
{
    for (int n = member; n < COEFFICIENTS; n += members) {
        const value its = spread(job->table.BY_PRECISION(in_single, in_double)[n]);
        ((lane *)c)[n] = {its, slope_of_coefficient(job, n)};
    }
    team_wait();
}

LANE_FN void work_in(const derivative_job *job, int worker, const all_coefficients *c, char *room,
                     occupancy *occupied, lookahead *ahead, int member)
{
    lane *copies = (lane *)room + (size_t)my_column_in_group() * job->column_lanes;
    wsm5_state state = {};
    state.stride_k = sizeof(lane) / sizeof(real);
    for (int n = 0; n < job->array_count; n++)
        *(void **)((char *)&state + job->arrays[n].member) = copies + job->arrays[n].first_lane;
    columns all = {}, *at = &all;
    at->state = &state, at->near = true, at->levels = job->levels;
    at->member = member, at->occupied = occupied, at->ahead = ahead;
    lay_out_scratch(at, copies + job->array_lanes, job->table.substeps > 1);
#ifdef WSM5_ADJOINT
    start_tape(job, room, copies);
    for (int chunk = worker; chunk < job->chunks; chunk += job->workers)
        derive_chunk(job, c, at, copies, chunk);
#else
    const int64_t in_chunk = job->groups_in_chunk * WIDTH;
    for (int64_t first = worker * in_chunk; first < job->columns; first += job->workers * in_chunk)
        for (int64_t column = first; column < first + in_chunk && column < job->columns;
             column += WIDTH)
            derive_group(job, c, at, copies, column);
#endif
}
