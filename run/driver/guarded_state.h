/* A copy of a state for a port to step, which shows where it wrote and should not have. */
#pragma once

#include "base/fields.h"

typedef struct guarded_state {
    wsm5_state source; /* borrowed */
    wsm5_state state;  /* dense, with a guard before and after each array */
    void *memory;
    int64_t guard_length;
} guarded_state;

/* The source may have any strides. Close it after a failure too. */
wsm5_status guarded_open(const wsm5_state *source, guarded_state *copy, wsm5_error *error);
void guarded_close(guarded_state *copy);

/* The first of these fields that is no longer as in the source, or FIELD_COUNT. */
field_id guarded_changed(const guarded_state *copy, int roles);
/* The first field with a write just outside its array, or FIELD_COUNT. */
field_id guarded_overrun(const guarded_state *copy, bool *is_past_the_end);

/* Copies what a step writes back to the source. */
void guarded_keep(const guarded_state *copy);
