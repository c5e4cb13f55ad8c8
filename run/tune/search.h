/* Trying block sizes on the GPU. */
#pragma once

#include "cli/progress.h"
#include "run/timing/workload.h"
#include "run/tune/ranking.h"

enum { MOST_TUNING_INPUTS = 32 };

/* Inputs that share one row of the tuning file: the same scheme, precision and level count. */
typedef struct input_group {
    workload_spec inputs[MOST_TUNING_INPUTS]; /* without a size, they are made to fill a GPU */
    int count;
    wsm5_precision precision;
    int levels;

    wsm5_info untuned; /* the device, and what the library takes by itself */
    ranking field;
} input_group;

static inline wsm5_scheme scheme_of(const input_group *group)
{
    return (wsm5_scheme)group->inputs[0].input.scheme;
}

/* A progress line that counts each candidate on each input. */
typedef struct search_progress {
    progress line;
    int64_t done;
} search_progress;

/* Asks the library for its untuned choice, and lists the group's candidates. */
wsm5_status prepare_search(input_group *group, wsm5_config gpu, wsm5_error *error);
/* Times and ranks them. */
wsm5_status search_blocks(input_group *group, wsm5_config gpu, search_progress *shown,
                          wsm5_error *error);
