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

/* Without a wait. A weight has one thread, so its terms keep their order. */
LANE_FN void add_weight(note to, value weight) { atomicAdd(&weight_of(to), weight); }

enum { WINDOW = 8, RING = 2 * WINDOW * NOTE };

/* Some notes in a row. Those under the first of a rewind hold anything. */
struct window {
    value weight[WINDOW];
    partials of[WINDOW];
    note operand; /* each of the first threads has one */
};

LANE_FN void load_window(window *these, note lowest)
{
    these->operand = ((const note *)operands_of(lowest))[MINE % (2 * WINDOW)];
    const value *const weights = &weight_of(lowest);
    const partials *const stored = partials_of(lowest);
    UNROLLED
    for (int n = 0; n < WINDOW; n++)
        these->weight[n] = weights[n * SHARERS], these->of[n] = stored[n * SHARERS];
}

/* What a window and the next get after they have been loaded. The last slot takes all else. */
LANE_FN value &in_ring(note offset)
{
    __shared__ value rings[WARPS][RING / NOTE + 1][SHARERS];
    return *(value *)((char *)&rings[threadIdx.y][0][MINE] + offset);
}

/* Where the shares of a note's operands go: to the ring, or else to these notes. */
struct alignas(16) targets {
    note slot[2], outside[2];
};

LANE_FN void find_targets(note operand, note lowest, note first, targets found[WINDOW])
{
    __shared__ targets shared[WARPS][WINDOW];
    targets *const all = shared[threadIdx.y];
    const note to = lowest + MINE / 2 * NOTE >= first ? operand : 0;
    const bool is_near = to >= max(first, lowest - WINDOW * NOTE);
    team_wait();
    if (MINE < 2 * WINDOW) {
        all[MINE / 2].slot[MINE % 2] = is_near ? to % RING : RING;
        all[MINE / 2].outside[MINE % 2] = is_near ? 0 : to;
    }
    team_wait();
    UNROLLED
    for (int n = 0; n < WINDOW; n++)
        found[n] = all[n];
}

/* It waits for its own loads before it starts the next window's, or it would wait for both. */
LANE_FN void rewind_window(const window *these, window *next, note lowest, note first)
{
    targets to[WINDOW];
    find_targets(these->operand, lowest, first, to);
    char *const weights = (char *)found_at(my_tape.weights);
    UNROLLED
    for (int n = 0; n < WINDOW; n++)
        if (lowest + n * NOTE >= first && plain::any_bit_set(these->weight[n]))
            ((value *)(weights + lowest))[n * SHARERS] = 0;
    if (lowest > first)
        load_window(next, lowest - WINDOW * NOTE);
    value shares[WINDOW][2];
    UNROLLED
    for (int n = WINDOW - 1; n >= 0; n--) {
        value &own = in_ring((lowest + n * NOTE) % RING), *const share = shares[n];
        value &left = in_ring(to[n].slot[0]), &right = in_ring(to[n].slot[1]);
        const value weight = own + these->weight[n], before[] = {left, right};
        share[0] = these->of[n].by[0] * weight, share[1] = these->of[n].by[1] * weight;
        own = 0;
        left = before[0] + share[0];
        right = (&right == &left ? before[0] + share[0] : before[1]) + share[1];
    }
    /* The constants' note takes those that went to the ring, since a branch would cost more. */
    UNROLLED
    for (int n = WINDOW - 1; n >= 0; n--) {
        UNROLLED
        for (int side = 0; side < 2; side++)
            atomicAdd((value *)(weights + to[n].outside[side]), shares[n][side]);
    }
}

/* A warp would wait for memory at every note, so it loads a window of them while it rewinds the one
 * before. The two take turns, since nvcc hangs if one is copied to the other. */
static __device__ __noinline__ void rewind_notes(note first, note end)
{
    UNROLLED
    for (note offset = 0; offset < RING; offset += NOTE)
        in_ring(offset) = 0;
    team_wait();
    window both[2];
    load_window(&both[0], end - WINDOW * NOTE);
    ROLLED
    while (end > first) {
        UNROLLED
        for (int turn = 0; turn < 2 && end > first; turn++) {
            end -= WINDOW * NOTE;
            rewind_window(&both[turn], &both[1 - turn], end, first);
        }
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
