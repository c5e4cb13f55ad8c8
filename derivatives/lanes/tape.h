/* For the adjoint, a slope is a multiple of that of a note on a tape, so only an operation that
 * joins two slopes needs a new note. The columns of a lane, or of a GPU's warp, share the notes and
 * differ only in the numbers. */
#pragma once

#include "derivatives/lanes/plain.h"

namespace on = plain;
typedef plain::lane value;
using plain::mask;

typedef unsigned note; /* its place in bytes; 0 is that of every constant */
struct slope {
    value by;
    note of;
#ifdef __CUDACC__
    note padding; /* so that a lane moves in one piece */
#endif
};

#ifdef __CUDACC__
enum { SHARERS = 32, WARPS = BY_PRECISION(8, 4) };
/* A join with a constant makes no note. On a CPU the test would cost more than the note. */
enum { SPARES_CONSTANTS = 1 };
#define MINE threadIdx.x
LANE_FN void team_wait(void) { __syncwarp(); }
LANE_FN bool in_any_column(bool here) { return __any_sync(~0U, here); }
#else
enum { SHARERS = 1, MINE = 0, SPARES_CONSTANTS = 0 };
using plain::team_wait;
LANE_FN bool in_any_column(bool here) { return here; }
#endif

LANE_FN int team_size(void) { return 1; }

/* A note has a result's weight, its two operands, and its partial derivatives by those. */
struct alignas(2 * sizeof(value)) partials {
    value by[2];
};
/* A GPU moves it in one piece. A CPU's may lie after an odd number of single reals. */
struct alignas((SHARERS > 1 ? 2 : 1) * sizeof(note)) operand_pair {
    note of[2];
};
enum { NOTE = sizeof(value) * SHARERS, NOTE_BYTES = 3 * NOTE + sizeof(operand_pair) };

/* As in_global, which would make nvcc slow if it were said of every note. */
#ifdef __CUDACC__
typedef size_t address;
LANE_FN address address_of(char *memory) { return __cvta_generic_to_global(memory); }
LANE_FN void *found_at(address place) { return __cvta_global_to_generic(place); }
#else
typedef char *address;
LANE_FN address address_of(char *memory) { return memory; }
LANE_FN void *found_at(address place) { return place; }
#endif

struct tape {
    address weights; /* 0 until a rewind reaches them, and again after it */
    address by, operands;
    note next, last; /* a full tape writes the last note over and over */
    int parts_left;  /* sub-steps and diagnostics that are still to come */
    bool has_levers;
};

#ifdef __CUDACC__
/* A thread's stack is too far away, since the tape pushes it out of the caches. */
template <class Own> LANE_FN Own *of_thread(void)
{
    __shared__ Own all[WARPS][SHARERS];
    return &all[threadIdx.y][MINE];
}
#else
/* Or GCC would look it up for every few notes, and spill all vectors to do so. */
template <class Own> static __attribute__((const, noinline)) Own *of_thread(void)
{
    static __thread Own own; /* as initial-exec, it could make dlopen fail */
    return &own;
}
#endif
#define my_tape (*of_thread<tape>())

LANE_FN value &weight_of(note place) { return *(value *)found_at(my_tape.weights + place); }
LANE_FN partials *partials_of(note place)
{
    return (partials *)found_at(my_tape.by + 2 * (size_t)place);
}
LANE_FN operand_pair *operands_of(note place)
{
    return (operand_pair *)found_at(my_tape.operands + place / NOTE * sizeof(operand_pair));
}
LANE_FN bool tape_has_held(void) { return my_tape.next < my_tape.last; }
LANE_FN slope slope_of(note place) { return {on::spread(1), place}; }

LANE_FN note new_note(bool is_kept = true)
{
    const note place = my_tape.next;
    my_tape.next = is_kept && place < my_tape.last ? place + NOTE : place;
    return place;
}

/* What a choice drops may have an infinite derivative, and the fall's sentinels are huge ones by
 * what is fixed at 0. Neither must make a NaN. */
LANE_FN value if_under(real bound, value by)
{
    return on::isa_where(on::isa_above(on::spread(bound), on::lane_abs(by)), by);
}
LANE_FN value factor_of(slope a) { return if_under(REAL_MAX, a.by); }

/* As one number where that fits, which nvcc cannot store in halves. */
template <class Pair> LANE_FN void put_pair(Pair *to, Pair both)
{
#ifdef __CUDACC__
    if constexpr (sizeof both == sizeof(double)) {
        int halves[2];
        memcpy(halves, &both, sizeof both);
        *(double *)to = __hiloint2double(halves[1], halves[0]);
    } else
#endif
        *to = both;
}

struct sum_of_slopes {
    slope sum = {};
    bool is_empty = true;

    MEMBER_FN void minus(slope a) { plus({-a.by, a.of}); }
    MEMBER_FN void only_where(mask kept, slope a) { plus({on::isa_where(kept, a.by), a.of}); }
    MEMBER_FN void times(value by, slope a) { plus({if_under(STEEPEST, by) * a.by, a.of}); }
    MEMBER_FN void plus(slope a) { sum = is_empty ? a : joined(sum, a), is_empty = false; }

    static MEMBER_FN slope joined(slope a, slope b)
    {
        const bool is_needed = !SPARES_CONSTANTS || (a.of && b.of);
        const note place = new_note(is_needed);
        put_pair(partials_of(place), {{factor_of(a), factor_of(b)}});
        put_pair(operands_of(place), {{a.of, b.of}});
        return {is_needed ? on::spread(1) : a.of ? a.by : b.by, is_needed ? place : a.of | b.of};
    }
};

/* Nothing needs the notes of what is worked out only to be compared. */
struct dropping_notes {
    const note first = my_tape.next;
    MEMBER_FN mask operator()(mask m) const { return my_tape.next = first, m; }
};
#undef above
#define above(a, b) dropping_notes()(isa_above(a, b))

#include "derivatives/lanes/active.h"
