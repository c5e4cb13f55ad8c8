/* Checks of what callers pass, short of the values in their arrays. */
#pragma once

#include "wsm5.h"

/* Copies a struct that starts with its size, which may be that of an older header. Members
 * that it lacks become 0, and `size` stays the caller's. */
wsm5_status wsm5_take_sized(const char *type, const void *theirs, void *ours, size_t our_size,
                            wsm5_error *error);
/* The way back, which writes no more than the caller has room for. */
void wsm5_give_sized(void *theirs, const void *ours, size_t their_size);

wsm5_status wsm5_accept_context(const wsm5_context *context, wsm5_error *error);
wsm5_status wsm5_accept_gpu_context(const wsm5_context *context, wsm5_error *error);
wsm5_status wsm5_accept_config(const wsm5_config *theirs, wsm5_config *ours, wsm5_error *error);
wsm5_status wsm5_accept_constants(const wsm5_constants *constants, wsm5_error *error);
wsm5_status wsm5_accept_kind(wsm5_precision precision, int64_t nk, wsm5_error *error);

/* `ours` gets its strides spelled out. Arrays may be missing. */
wsm5_status wsm5_accept_shape(const wsm5_state *theirs, wsm5_state *ours, wsm5_error *error);
/* The same, for a state that is to be stepped. */
wsm5_status wsm5_accept_step(const wsm5_context *context, const wsm5_state *theirs, double dt,
                             wsm5_state *ours, wsm5_error *error);
