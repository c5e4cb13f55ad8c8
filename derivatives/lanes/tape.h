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

/* A result's weight, and its partial derivatives by two operands. */
struct note {
    value weight[SHARERS], by[2][SHARERS];
    slope operands[2];
};
enum { NOTE = sizeof(note) };

struct tape {
    char *notes;
    slope next, last; /* a full tape writes the last note over and over */

    /* For steps.h. */
    struct lane *copies, *next_cell;
    int parts_left;
};

#ifdef __CUDACC__
static __shared__ tape tapes[SHARERS];
#define my_tape tapes[MINE]
#else
static __thread tape my_tape; /* as initial-exec, it could make dlopen fail */
#endif

LANE_FN note *note_at(slope place) { return (note *)(my_tape.notes + place); }
LANE_FN value &weight_of(slope place) { return note_at(place)->weight[MINE]; }
LANE_FN bool tape_has_held(void) { return my_tape.next < my_tape.last; }

LANE_FN slope new_note(void)
{
    const slope place = my_tape.next;
    my_tape.next = place < my_tape.last ? place + NOTE : place;
    weight_of(place) = on::spread(0);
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
        note_at(sum)->by[n][MINE] = by, note_at(sum)->operands[n] = a;
    }
    MEMBER_FN void add(value by, slope a)
    {
        const slope before = sum;
        if (terms != 1)
            sum = new_note();
        if (terms == 0)
            note_at(sum)->operands[1] = 0;
        if (terms > 1)
            set(0, on::spread(1), before);
        set(terms++ > 0, by, a);
    }
};

/* Hands the weights down, from `end` back to `first`. */
LANE_FN void rewind_notes(slope first, slope end)
{
    char *const notes = my_tape.notes;
    /* Each is read a turn early, so that no load need wait to learn where a store goes. */
    const note *next = (const note *)(notes + end) - 1;
    slope coming[] = {next->operands[0], next->operands[1]};
    for (slope place = end; place > first;) {
        place -= NOTE;
        const note *its = next--;
        const slope operands[] = {coming[0], coming[1]};
        coming[0] = next->operands[0], coming[1] = next->operands[1];
        const value weight = its->weight[MINE];
        UNROLLED
        for (int n = 0; n < 2; n++) {
            /* A constant's share goes to this finished note, so that the next need not wait. */
            value *to = &((note *)(notes + (operands[n] ? operands[n] : place)))->weight[MINE];
            *to = on::isa_fma(its->by[n][MINE], weight, *to);
        }
    }
    team_wait(); /* or a thread that is ahead might write over the operands */
}

#include "derivatives/lanes/active.h"
