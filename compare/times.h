/* Which time of each file stands against which of the others. */
#pragma once

#include "compare/scope.h"
#include "compare/side.h"

typedef struct paired_time {
    int64_t index; /* as the user counts it */
    int64_t in[MOST_SIDES];
} paired_time;

typedef struct time_plan {
    pool *memory;
    paired_time *times;
    int64_t count;
    bool by_date;       /* the result against the reference */
    bool is_next_frame; /* one is our output, and the other a model's file of a later date */
} time_plan;

/* Refuses files whose dates, or without dates whose numbers of times, do not fit. */
wsm5_status pair_times(const side *sides, int side_count, int64_t time, scope *chosen,
                       time_plan *plan, wsm5_error *error);

/* Whether a step from the first date may have led to the second, which is under a day later. */
bool may_be_next_frame(const char *date, const char *later);
