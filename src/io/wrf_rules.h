/* The arithmetic between WRF's arrays and a state: in double, and rounded once. */
#pragma once

#include "io/wrf_input.h"

/* Whether the file keeps ice and snow in the variables of cloud and rain, and the scheme does not.
 */
static inline bool wrf_splits_by_phase(const wrf_input *input)
{
    const int its_own = wsm5_schemes[WSM5_SCHEME_WSM3]->mp_physics;
    return input->set->mp_physics == its_own && wsm5_schemes[input->scheme]->mp_physics != its_own;
}

/* Fills a dense input, whose arrays are zero, from arrays that have been read. */
void wrf_derive_state(const wrf_input *input, const wsm5_state *state, int threads);

/* How T stands to the THM beside it, in arrays that have been read. */
typedef enum theta_finding { THETAS_FIT, THETAS_DIFFER, T_IS_BLANK } theta_finding;
theta_finding wrf_hold_against_thm(const wrf_input *input, const void *thm);

/* These two need only the grid and the frame's arrays, which they crop or repeat to the state. */

/* Whether they give this dense state's p, or delz. */
bool wrf_frame_gives(const wrf_input *input, const wsm5_state *state, field_id field);
/* The geopotential under a column. */
double wrf_frame_ground(const wrf_input *input, int64_t i, int64_t j);
