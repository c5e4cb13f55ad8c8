#pragma once

#include "base/rate_marks.h"
#include "schemes/levers.h"

/* As wsm5_step_timed, but writes only the diagnostics, of the state as it is. */
wsm5_status wsm5_diagnose(wsm5_context *context, const wsm5_state *state, double *seconds,
                          wsm5_error *error);

/* In place of the context's own. They are ones that its scheme has accepted. */
void wsm5_use_levers(wsm5_context *context, const lever_set *levers);

/* An upload or a download of the arrays that have these roles. */
wsm5_status wsm5_transfer(wsm5_context *context, const wsm5_state *source, const wsm5_state *target,
                          wsm5_memory target_memory, int roles, wsm5_error *error);

/* Copies from or, upward, to the memory that the context's states are in, once the stream has got
 * that far. */
wsm5_status wsm5_move(wsm5_context *context, void *stream, void *to, const void *from, size_t bytes,
                      bool upward, wsm5_error *error);

/* The diagnostics depend on no time step, but the checks and the coefficients want one. */
#define ANY_DT 1.0

/* For the following calls, whose rates lie in that block. False for a GPU, which marks nothing and
 * writes all. */
bool wsm5_use_marks(wsm5_context *context, const rate_marks *marks);
