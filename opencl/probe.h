/* One trial of the lanes' arithmetic, the same on the CPU and on a device. */
#pragma once

#include "lanes/lanes.h"
#include "opencl/probe_rows.h"

LANE_FN void run_trial(IN_ARRAYS real *trial)
{
    const lane x = trial[0], y = trial[1], d = trial[2];
#define RUN_PROBE(id, value, fault) trial[PROBE_INPUTS + PROBE_##id] = (value);
    FOR_EACH_PROBE(RUN_PROBE)
}
