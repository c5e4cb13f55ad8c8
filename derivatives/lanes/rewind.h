/* Handing weights down the tape, from results to their operands. */
#pragma once

#include "derivatives/lanes/tape.h"

LANE_FN value take_weight(note place)
{
    const value weight = weight_of(place);
    weight_of(place) = spread(0);
    return weight;
}

#ifdef __CUDACC__

/* Without a branch or a wait. A weight has one thread, so its terms keep their order. */
LANE_FN void add_if(bool wanted, value *to, value share)
{
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %2, 0; @p red.global.add." BY_PRECISION(
                         "f32", "f64") " [%0], %1; }"
                     :
                     : "l"(to), BY_PRECISION("f", "d")(share), "r"((unsigned)wanted));
}

LANE_FN void add_weight(note to, value weight) { atomicAdd(&weight_of(to), weight); }

enum { WINDOW = 16 };

/* A warp would wait for memory at every note, so it loads a window of them at once. Notes past the
 * end hold anything, but have no weight. A last slot takes what goes to notes below the window. */
static __device__ __noinline__ void rewind_notes(note first, note end)
{
    __shared__ value windows[WARPS][WINDOW + 1][SHARERS];
    __shared__ operand_pair operands_in_windows[WARPS][WINDOW];
    operand_pair *const operands = operands_in_windows[threadIdx.y];
    char *const window = (char *)&windows[threadIdx.y][0][MINE];
    char *const weights = (char *)found_at(my_tape.weights);
    team_wait();
    ROLLED
    while (end > first) {
        const int count = min((int)WINDOW, (int)((end - first) / NOTE));
        end -= count * NOTE;
        const operand_pair mine = operands_of(end)[MINE % WINDOW];
        partials its[WINDOW];
        value taken[WINDOW], *const from = (value *)(weights + end);
        const partials *const stored = partials_of(end);
        UNROLLED
        for (int n = 0; n < WINDOW; n++)
            taken[n] = from[n * SHARERS], its[n] = stored[n * SHARERS];
        UNROLLED
        for (int n = 0; n < WINDOW; n++) {
            *(value *)(window + n * NOTE) = taken[n];
            if (plain::any_bit_set(taken[n]))
                from[n * SHARERS] = 0;
        }
        if (MINE < WINDOW)
            operands[MINE] = (int)MINE < count ? mine : operand_pair();
        team_wait();
        UNROLLED
        for (int n = WINDOW - 1; n >= 0; n--) {
            const value weight = *(value *)(window + n * NOTE);
            const operand_pair both = operands[n];
            UNROLLED
            for (int operand = 0; operand < 2; operand++) {
                const note to = both.of[operand];
                const value share = its[n].by[operand] * weight;
                *(value *)(window + min(to - end, WINDOW * NOTE)) += share;
                add_if(to - 1 < end - 1, (value *)(weights + to), share);
            }
        }
        team_wait(); /* or a thread that is ahead might write over the operands */
    }
}

#else

LANE_FN void add_weight(note to, value weight) { weight_of(to) += weight; }

LANE_FN void rewind_notes(note first, note end)
{
    const partials *its = partials_of(end);
    const operand_pair *next = operands_of(end) - 1;
    char *const weights = my_tape.weights;
    /* Each is read a turn early, so that no load need wait to learn where a store goes. */
    operand_pair coming = *next;
    value carried = spread(0); /* to the next note, which would wait for it in memory */
    for (note place = end; place > first;) {
        place -= NOTE, its--;
        const operand_pair operands = coming;
        coming = *--next;
        const value weight = *(value *)(weights + place) + carried;
        *(value *)(weights + place) = carried = spread(0);
        UNROLLED
        for (int n = 0; n < 2; n++) {
            value &to = *(value *)(weights + operands.of[n]);
            if (operands.of[n] == place - NOTE)
                carried = on::isa_fma(its->by[n], weight, carried);
            else if (operands.of[n])
                to = on::isa_fma(its->by[n], weight, to);
        }
    }
    add_weight(first - NOTE, carried);
}

#endif

LANE_FN void add_weight(slope to, value weight) { add_weight(to.of, factor_of(to) * weight); }
