/* Built once for each scheme, instruction set and precision, under the name WSM5_KERNEL. */
#include WSM5_SCHEME_HEADER

#include "cpu/kernel.h"
#include "column/call.h"

static __attribute__((noinline)) void step_lane(const coefficients *c, const columns *shared,
                                                int substeps)
{
    const columns at = *shared; /* a copy that no store can alias */
    step_columns(c, &at, substeps);
}

#ifdef HAS_DIAGNOSTICS
static __attribute__((noinline)) void diagnose_lane(const all_coefficients *c,
                                                    const columns *shared)
{
    const wsm5_state state = *shared->state;
    columns at = *shared;
    at.state = &state;
    diagnose_columns(c, &at);
}
#endif

static void spread_coefficients(const real *table, all_coefficients *c)
{
    for (size_t byte = 0; byte < sizeof c->step; byte += sizeof(lane))
        lane_store((real *)((char *)&c->step + byte), as_lane(*table++));
    memcpy(&c->diagnostic, table, sizeof c->diagnostic);
}

static void step_strip(const cpu_call *call, strip part)
{
    const wsm5_state *state = call->state;
    all_coefficients c;
    spread_coefficients(call->table->BY_PRECISION(in_single, in_double), &c);
    occupancy occupied[SPECIES];
    columns at = {.state = state,
                  .levels = (int)state->nk,
                  .occupied = occupied,
                  .ahead = call->ahead,
                  .marks = call->marks};
    lay_out_scratch(&at, call->scratch, call->table->substeps > 1);

    for (int64_t i = part.i; i < part.i + part.columns; i += LANE_WIDTH) {
        at.first = i + part.j * state->stride_j;
        at.surface = i + part.j * state->surface_stride_j;
        catch_up(call->ahead, (part.i + part.columns - i) / LANE_WIDTH, at.levels);
        prefetch_surface(&at);
        step_lane(&c.step, &at, call->table->substeps);
#ifdef HAS_DIAGNOSTICS
        if (call->diagnose)
            diagnose_lane(&c, &at);
#endif
    }
    leave_lanes();
}

const cpu_kernel WSM5_KERNEL = {LANE_WIDTH, step_strip};
