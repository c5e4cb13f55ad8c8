/* The arithmetic between WRF's arrays and a state: in double, and rounded once. */
#pragma once

#include "io/wrf_input.h"

enum { MP_PHYSICS_WSM3 = 3 };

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
