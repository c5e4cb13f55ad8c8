/* For the tangent, a slope is the change of a value along one direction. */
#pragma once

#include "derivatives/lanes/plain.h"

namespace on = plain;
typedef plain::lane value;
typedef value slope;
using plain::mask, plain::team_size, plain::team_wait;
enum { NOTE_BYTES = 0 }; /* it has no tape */

struct sum_of_slopes {
    slope sum = {};
    bool is_empty = true;

    MEMBER_FN void plus(slope a) { sum = is_empty ? a : sum + a, is_empty = false; }
    MEMBER_FN void minus(slope a) { plus(-a); }
    MEMBER_FN void only_where(mask kept, slope a) { plus(on::isa_where(kept, a)); }
    MEMBER_FN void times(value by, slope a)
    {
        sum = is_empty ? by * a : on::isa_fma(by, a, sum), is_empty = false;
    }
};

LANE_FN bool in_any_column(bool here) { return here; }

#include "derivatives/lanes/active.h"
