/* The table of schemes. The back ends build one kernel from each row. */
#ifndef WSM5_PHYSICS_SCHEMES_H
#define WSM5_PHYSICS_SCHEMES_H

#include <assert.h>

#include "physics/scheme_2008.h"
#include "physics/scheme_wrf4.h"

#define FOR_EACH_SCHEME(ROW)                                                                       \
    ROW(WSM5_SCHEME_WRF4, wrf4_substep)                                                            \
    ROW(WSM5_SCHEME_2008, scheme_2008_substep)

static_assert(sizeof(layer) == LEVEL_LANES * sizeof(lane), "scratch for a level");
static_assert(sizeof(upwind_layer) == LEVEL_LANES * sizeof(lane), "scratch for a level");
static_assert(sizeof(column_scratch) == COLUMN_LANES * sizeof(lane), "scratch for a column");
static_assert(sizeof(heat_terms) == CARRIED_LANES * sizeof(lane), "scratch between sub-steps");

/* `lanes` has room for scratch_lanes(). */
LANE_FN void lay_out_scratch(columns *at, lane *lanes, int substeps)
{
    at->scratch = (column_scratch *)lanes;
    at->level_scratch = lanes + COLUMN_LANES;
    at->fixed = (heat_terms *)(lanes + COLUMN_LANES + (at->levels + 1) * LEVEL_LANES);
    at->has_substeps = substeps > 1;
}

/* One call. The scheme is a constant, so that only its code remains. */
LANE_FN void step_columns(wsm5_scheme scheme, const coefficients *c, const columns *at,
                          int substeps)
{
    begin_call(c, at);
    ROLLED
    for (int substep = 0; substep < substeps; substep++) {
        begin_substep(at, substep);
#define RUN_SUBSTEP(id, function)                                                                  \
    if (scheme == (id))                                                                            \
        function(c, at, substep == 0);
        FOR_EACH_SCHEME(RUN_SUBSTEP)
#undef RUN_SUBSTEP
    }
}

#endif
