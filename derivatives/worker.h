/* One worker's share of a job. Include it after a scheme, and after the back end has defined how it
 * holds and moves a group of columns, and claims a chunk. */
#pragma once

#ifdef WSM5_ADJOINT
#include "derivatives/adjoint_chunk.h"
#else
#include "derivatives/tangent_chunk.h"
#endif

enum { COEFFICIENTS = sizeof(all_coefficients) / sizeof(lane) };

LANE_FN void take_coefficients(const derivative_job *job, all_coefficients *c, int thread,
                               int threads)
{
    for (int n = thread; n < COEFFICIENTS; n += threads) {
        const value its = spread(job->table.BY_PRECISION(in_single, in_double)[n]);
        ((lane *)c)[n] = {its, slope_of_coefficient(job, n)};
    }
}

LANE_FN void work_in(derivative_job *job, int worker, const all_coefficients *c, views *seen,
                     occupancy *occupied, lookahead *ahead)
{
    lane *const room = in_global((lane *)(job->rooms + worker * job->room_bytes));
    const int me = my_column_in_group();
    columns own = {}, *at = &own;
    at->state = &seen->state, at->near = true, at->levels = job->levels;
    at->occupied = occupied, at->ahead = ahead;
    const int in_fall = lanes_in_fall(job);
    stored_lane *const fall = (stored_lane *)&copy_of(room, job->copy_lanes);
    lane *const rest = (lane *)(fall + in_fall) + me * (job->column_lanes - in_fall);
    at->fall = (char *)fall + me * sizeof(stored_lane) / THREADS_ACROSS;
    at->totals = (column_totals *)rest, at->fixed = (heat_terms *)(at->totals + 1);
    at->has_substeps = job->table.substeps > 1;
#ifdef WSM5_ADJOINT
    start_tape(job, (char *)room);
#endif
    for (int chunk = claim_chunk(job); chunk < job->chunks; chunk = claim_chunk(job))
        derive_chunk(job, c, at, seen, room + me, chunk);
}
