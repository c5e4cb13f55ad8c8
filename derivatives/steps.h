/* A sub-step's levels after the fall. Include it after a scheme. */
#pragma once

/* False for clear air that no process would change. */
LANE_FN bool open_if_needed(const coefficients *c, const columns *at, const fall_result *fall,
                            int k, open_level *level)
{
    look_ahead(at->ahead, k);
    level->host = load_cell(at, k);
    const fallen_layer fallen = fallen_layer_at(at, fall, k);
    if (!fall_touches(&fallen) && stays_clear(c, &level->host))
        return false;
    fill_level(at, &fallen, level);
    begin_level(c, at, level, NULL);
    return true;
}

#ifndef WSM5_ADJOINT

LANE_FN void run_steps(const coefficients *c, const columns *at, const fall_result *fall, bool)
{
    FOR_MY_LEVELS (k, 0, at->levels - 1) {
        open_level level = {};
        if (!open_if_needed(c, at, fall, k, &level))
            continue;
#define TAKE_STEP(step) step(c, &level.x);
#define TAKE_IF(needs, steps)                                                                      \
    if (meets(&level.x, needs)) {                                                                  \
        steps                                                                                      \
    }
        FOR_EACH_STEP(TAKE_STEP, TAKE_IF)
        store_cell(at, &level.host, &level.x);
    }
}

#else

/* By the code that write_steps.cpp has written. */
#include "derivatives/cell_lanes.h"

#ifdef __CUDACC__
/* Going back, a GPU works each step out again. To keep them all would take gigabytes of stacks.
 * This changes no bit, but hides from the compiler that it has done so before. */
LANE_FN value anew(value x)
{
    return plain::from_bits(plain::bits_of(x) | threadIdx.z);
}
template <class Other> LANE_FN Other anew(Other x)
{
    return x;
}
#endif

/* What the levers need costs a GPU a tenth, even where it is passed over. */
#if defined(__CUDACC__) && !REAL_IS_DOUBLE
#define SPARES_LEVERS
#endif

#define WRITTEN_FN static ON_DEVICE __attribute__((noinline))
#include WSM5_WRITTEN_STEPS

LANE_FN void go_back(const coefficients *c, const lane *inputs, const value *weights)
{
#ifdef SPARES_LEVERS
    if (!my_tape.has_levers)
        return take_back_without_levers((const lane *)c, inputs, weights);
#endif
    take_steps_back((const lane *)c, inputs, weights);
}

/* In the order of FOR_EACH_CELL_RESULT; NULL for what the scheme lacks. */
#define RESULT_ARRAYS(s) (s)->th, (s)->q, (s)->qc, (s)->qr, (s)->qi, (s)->qs, (s)->qg, (s)->qh

LANE_FN lane *copy_at(const columns *at, void *array, int k)
{
    return in_global((lane *)((real *)array + cell_offset(at, k)));
}

LANE_FN void store_results(const columns *at, int k, lane *results)
{
    void *const arrays[CELL_RESULTS] = {RESULT_ARRAYS(at->state)};
    results[1] = unless_equal(results[1], *copy_at(at, at->state->q, k));
    UNROLLED
    for (int n = 0; n < CELL_RESULTS; n++)
        if (arrays[n])
            *copy_at(at, arrays[n], k) = results[n];
}

LANE_FN bool open_inputs(const coefficients *c, const columns *at, const fall_result *fall, int k,
                         lane *inputs)
{
    open_level level;
#define ZERO(member) level.member = 0;
    FOR_EACH_CELL_INPUT(ZERO) /* a scheme sets only those that it has */
    if (!open_if_needed(c, at, fall, k, &level))
        return false;
#define GIVE_INPUT(member) *inputs++ = level.member;
    FOR_EACH_CELL_INPUT(GIVE_INPUT)
    return true;
}

/* The tape starts with the notes of the constants, the coefficients and the copies. */
enum { FIRST_COPY = (1 + sizeof(all_coefficients) / sizeof(lane)) * NOTE };

/* The weight of a copy's result waits in the note of its input, until it is taken. */
LANE_FN value &seed_in(note place)
{
    return partials_of(place)->by[0];
}

LANE_FN value &seed_of(const lane *copy)
{
    return seed_in(FIRST_COPY + (note)(copy - my_tape.copies) / SHARERS * NOTE);
}

/* Nothing needs the results of the call's last sub-step, so its levels go straight back. */
LANE_FN void rewind_level(const coefficients *c, const columns *at, int k, const lane *inputs)
{
    void *const arrays[CELL_RESULTS] = {RESULT_ARRAYS(at->state)};
    value weights[CELL_RESULTS] = {};
    UNROLLED
    for (int n = 0; n < CELL_RESULTS; n++)
        if (arrays[n])
            weights[n] = seed_of(copy_at(at, arrays[n], k));
    UNROLLED
    for (int n = 0; n < CELL_RESULTS; n++)
        if (arrays[n])
            seed_of(copy_at(at, arrays[n], k)) = spread(0);
    go_back(c, inputs, weights);
}

/* The results have notes without operands. The place of the first is kept after the inputs. */
LANE_FN void keep_level(const coefficients *c, const columns *at, int k, const lane *inputs)
{
    lane results[CELL_RESULTS];
    take_steps((const lane *)c, inputs, results);
    UNROLLED
    for (lane &result : results)
        result.d = slope_of(new_note());
    ROLLED
    for (int n = 0; n < CELL_INPUTS; n++)
        my_tape.next_cell[n] = inputs[n];
    my_tape.next_cell[CELL_INPUTS].d = results[0].d;
    my_tape.next_cell += KEPT_LANES;
    store_results(at, k, results);
}

LANE_FN void run_steps(const coefficients *c, const columns *at, const fall_result *fall, bool)
{
    const bool is_last = --my_tape.parts_left == 0;
    FOR_MY_LEVELS (k, 0, at->levels - 1) {
        keep_in_step();
        const note start = my_tape.next;
        lane inputs[CELL_INPUTS];
        const bool is_open = open_inputs(c, at, fall, k, inputs);
        if (!tape_has_held())
            return;
        /* With simple ice, the lowest level still has its say in what lands. */
        if (is_open && (!is_last || (parameters.has_simple_ice && k == 0))) {
            keep_level(c, at, k, inputs);
            continue;
        }
        if (is_open) {
            rewind_level(c, at, k, inputs);
            rewind_notes(start, my_tape.next);
        }
        my_tape.next = start;
    }
}

/* Back through the tape, and the cells between its parts. */
LANE_FN void rewind_to(const coefficients *c, note first, const lane *first_cell)
{
    note end = my_tape.next;
    ROLLED
    for (const lane *kept = my_tape.next_cell; kept > first_cell;) {
        kept -= KEPT_LANES;
        rewind_notes(kept[CELL_INPUTS].d.of + CELL_RESULTS * NOTE, end);
        end = kept[CELL_INPUTS].d.of;
        value weights[CELL_RESULTS];
        UNROLLED
        for (int n = 0; n < CELL_RESULTS; n++)
            weights[n] = take_weight(end + n * NOTE);
        go_back(c, kept, weights);
    }
    rewind_notes(first, end);
}

#endif
