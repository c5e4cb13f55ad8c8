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
#include "derivatives/adjoint_arrays.h"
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
/* Nor should it keep the coefficients from one step for another. */
LANE_FN const lane *anew(const lane *c, int step)
{
    return c + threadIdx.z * step;
}
#endif

/* What the levers need costs a GPU a tenth, even where it is passed over. */
#if defined(__CUDACC__) && !REAL_IS_DOUBLE
#define SPARES_LEVERS
#endif

/* Passed by value, since on a GPU's stack each would be waited for as it comes. */
struct result_weights {
    value of[CELL_RESULTS];
};

#define WRITTEN_FN static ON_DEVICE __attribute__((noinline))
#include WSM5_WRITTEN_STEPS

LANE_FN void go_back(const coefficients *c, const lane *inputs, result_weights weights)
{
#ifdef SPARES_LEVERS
    if (!my_tape.has_levers)
        return take_back_without_levers((const lane *)c, inputs, weights);
#endif
    take_steps_back((const lane *)c, inputs, weights);
}

/* In the order of FOR_EACH_CELL_RESULT, of which a scheme has the first few. */
#define RESULT_ARRAYS(s) (s)->th, (s)->q, (s)->qc, (s)->qr, (s)->qi, (s)->qs, (s)->qg, (s)->qh
#define FOR_OWN_RESULTS(n)                                                                         \
    UNROLLED                                                                                       \
    for (int n = 0; (n) < 3 + SPECIES - parameters.has_simple_ice; (n)++)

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

/* The results have notes without operands. The place of the first is kept after the inputs. */
LANE_FN void keep_level(const coefficients *c, const lane *inputs, lane *results)
{
    take_steps((const lane *)c, inputs, results);
    UNROLLED
    for (int n = 0; n < CELL_RESULTS; n++)
        results[n].d = slope_of(new_note());
    lane *kept = my_group.next_cell;
    ROLLED
    for (int n = 0; n < CELL_INPUTS; n++)
        kept[n] = inputs[n];
    kept[CELL_INPUTS].d = results[0].d;
    my_group.next_cell += KEPT_LANES;
    results[1] = unless_equal(results[1], inputs[1]);
}

struct seeded_level {
    lane inputs[CELL_INPUTS];
    result_weights seeds;
};

/* Nothing needs the results of the call's last part, so they take their seeds at once. True for a
 * level that can then go straight back. */
LANE_FN bool take_level(const coefficients *c, const columns *at, const fall_result *fall, int k,
                        bool is_last, seeded_level *level)
{
    void *const arrays[CELL_RESULTS] = {RESULT_ARRAYS(at->state)};
    will_read(fall->layers[k]), will_read(fall->layers[k + 1]);
    const note start = my_tape.next;
    result_weights seeds = {};
    FOR_OWN_RESULTS (n)
        seeds.of[n] = fetch_slope((const derived_array *)arrays[n], &my_group.cells, k, is_last);
    const bool is_open = open_inputs(c, at, fall, k, level->inputs);
    if (!tape_has_held())
        return false;
    if (!is_open) {
        my_tape.next = start;
        if (is_last)
            FOR_OWN_RESULTS (n)
                add_weight(load(arrays[n], k).d, seeds.of[n]);
        return false;
    }
    /* With simple ice, the lowest level still has its say in what lands. */
    if (is_last && !(parameters.has_simple_ice && k == 0))
        return level->seeds = seeds, true;
    lane results[CELL_RESULTS];
    keep_level(c, level->inputs, results);
    FOR_OWN_RESULTS (n)
        is_last ? add_weight(results[n].d.of, seeds.of[n]) : store(arrays[n], k, results[n]);
    return false;
}

LANE_FN void run_steps(const coefficients *c, const columns *at, const fall_result *fall, bool)
{
    const bool is_last = --my_tape.parts_left == 0;
    ROLLED
    for (int lowest = 0; lowest < at->levels; lowest += LEVELS_AT_ONCE) {
        seeded_level batch[LEVELS_AT_ONCE];
        note start = 0;
        int count = 0;
        ROLLED
        for (int k = lowest; k < lowest + LEVELS_AT_ONCE && k < at->levels; k++) {
            start = count ? start : my_tape.next;
            count += take_level(c, at, fall, k, is_last, &batch[count]);
            if (!tape_has_held())
                return;
        }
        keep_in_step();
        if (count == 0)
            continue;
        ROLLED
        for (int n = 0; n < count; n++)
            go_back(c, batch[n].inputs, batch[n].seeds);
        rewind_notes(start, my_tape.next);
        my_tape.next = start;
    }
}

/* Back through the tape, and the cells between its parts. */
LANE_FN void rewind_to(const coefficients *c, note first, const lane *first_cell)
{
    note end = my_tape.next;
    ROLLED
    for (const lane *kept = my_group.next_cell; kept > first_cell;) {
        kept -= KEPT_LANES;
        rewind_notes(kept[CELL_INPUTS].d.of + CELL_RESULTS * NOTE, end);
        end = kept[CELL_INPUTS].d.of;
        result_weights weights;
        UNROLLED
        for (int n = 0; n < CELL_RESULTS; n++)
            weights.of[n] = take_weight(end + n * NOTE);
        go_back(c, kept, weights);
    }
    rewind_notes(first, end);
}

#endif
