/* One column at a time, in plain C. */
#pragma once

#include "lanes/one_lane.h"

LANE_FN void lane_store(real *to, lane x) { *to = x; }
LANE_FN lane isa_min(lane a, lane b) { return a < b ? a : b; }
LANE_FN lane isa_max(lane a, lane b) { return a > b ? a : b; }
LANE_FN lane lane_reciprocal(lane x) { return 1 / x; }
LANE_FN lane lane_sqrt(lane x) { return BY_PRECISION(sqrtf, sqrt)(x); }
