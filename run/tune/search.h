/* Trying block sizes on the GPU. */
#ifndef WSM5_RUN_TUNE_SEARCH_H
#define WSM5_RUN_TUNE_SEARCH_H

#include "run/bench/workload.h"
#include "run/progress.h"
#include "run/tune/ranking.h"

enum { MOST_TUNING_INPUTS = 32, STEPS_PER_INPUT = MOST_CANDIDATES };

/* Inputs that share one row of the tuning file: the same scheme, precision and level count. */
typedef struct input_group {
    workload_spec inputs[MOST_TUNING_INPUTS]; /* without a size, they are made to fill a GPU */
    int count;
    wsm5_precision precision;
    int levels;
} input_group;

/* A progress line that counts STEPS_PER_INPUT for each input. */
typedef struct search_progress {
    progress line;
    int64_t done;
} search_progress;

/* Gives the ranked candidates, and in `info` the device. */
wsm5_status search_blocks(const input_group *group, int device, search_progress *shown,
                          ranking *field, wsm5_info *info, wsm5_error *error);

#endif
