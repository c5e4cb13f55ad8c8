/* For the adjoint, a slope is the place of a note on a tape, and 0 is that of every constant. The
 * columns of a lane, or of a GPU's warp, share the places and differ only in the numbers. */
#pragma once

#include "derivatives/lanes/plain.h"

namespace on = plain;
typedef plain::lane value;
typedef unsigned slope; /* in bytes */
using plain::mask;

#ifdef __CUDACC__
enum { SHARERS = 32 };
#define MINE threadIdx.x
LANE_FN bool in_any_column(bool here) { return __any_sync(~0U, here); }
#else
enum { SHARERS = 1, MINE = 0 };
LANE_FN bool in_any_column(bool here) { return here; }
#endif

/* A note has a result's weight, its two operands, and its partial derivatives by those. */
struct partials {
    value by[2][SHARERS];
};
struct operand_pair {
    slope of[2];
};
enum { NOTE = sizeof(value) * SHARERS, NOTE_BYTES = 3 * NOTE + sizeof(operand_pair) };

struct tape {
    char *weights; /* 0 until a rewind reaches them, and again after it */
    char *by;
    operand_pair *operands;
    slope next, last; /* a full tape writes the last note over and over */

    /* For steps.h. */
    struct lane *copies, *next_cell;
    int parts_left;
};

#ifdef __CUDACC__
static __shared__ tape tapes[SHARERS];
#define my_tape tapes[MINE]
#else
/* Or GCC would look it up for every few notes, and spill all vectors to do so. */
static __attribute__((const, noinline)) tape *tape_of_thread(void)
{
    static __thread tape own; /* as initial-exec, it could make dlopen fail */
    return &own;
}
#define my_tape (*tape_of_thread())
#endif

LANE_FN value &weight_of(slope place) { return ((value *)(my_tape.weights + place))[MINE]; }
LANE_FN partials *partials_of(slope place) { return (partials *)(my_tape.by + 2 * (size_t)place); }
LANE_FN operand_pair *operands_of(slope place) { return my_tape.operands + place / NOTE; }
LANE_FN bool tape_has_held(void) { return my_tape.next < my_tape.last; }

LANE_FN value take_weight(slope place)
{
    const value weight = weight_of(place);
    weight_of(place) = on::spread(0);
    return weight;
}

LANE_FN slope new_note(void)
{
    const slope place = my_tape.next;
    my_tape.next = place < my_tape.last ? place + NOTE : place;
    return place;
}

struct sum_of_slopes {
    slope sum = 0;
    int terms = 0;

    MEMBER_FN void plus(slope a) { add(on::spread(1), a); }
    MEMBER_FN void minus(slope a) { add(on::spread(-1), a); }
    MEMBER_FN void only_where(mask kept, slope a) { add(on::isa_where(kept, on::spread(1)), a); }

    /* What a choice drops may have an infinite derivative, and the fall's sentinels are huge ones
     * by what is fixed at 0. Neither must make a NaN. */
    MEMBER_FN void times(value by, slope a)
    {
        add(on::isa_where(on::isa_above(on::spread(STEEPEST), on::lane_abs(by)), by), a);
    }

    MEMBER_FN void set(int n, value by, slope a)
    {
        partials_of(sum)->by[n][MINE] = by, operands_of(sum)->of[n] = a;
    }
    MEMBER_FN void add(value by, slope a)
    {
        const slope before = sum;
        if (terms != 1)
            sum = new_note();
        if (terms == 0)
            operands_of(sum)->of[1] = 0;
        if (terms > 1)
            set(0, on::spread(1), before);
        set(terms++ > 0, by, a);
    }
};

/* Hands the weights down, from `end` back to `first`. */
LANE_FN void rewind_notes(slope first, slope end)
{
    const partials *its = partials_of(end);
    const operand_pair *next = operands_of(end) - 1;
    /* Each is read a turn early, so that no load need wait to learn where a store goes. */
    operand_pair coming = *next;
    for (slope place = end; place > first;) {
        place -= NOTE, its--;
        const operand_pair operands = coming;
        coming = *--next;
        const value weight = take_weight(place);
        UNROLLED
        for (int n = 0; n < 2; n++)
            if (n == 0 || operands.of[n]) {
                value &to = weight_of(operands.of[n]);
                to = on::isa_fma(its->by[n][MINE], weight, to);
            }
    }
    team_wait(); /* or a thread that is ahead might write over the operands */
}

#include "derivatives/lanes/active.h"
