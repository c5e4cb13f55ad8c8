/* The columns at the ends of rows that do not fill a lane. They are copied side by side until they
 * do, so the kernels need no masks and a narrow tile still runs at full width. */
#pragma once

#include "cpu/kernel.h"

enum { WIDEST_LANE = 16 };

typedef struct leftovers {
    const cpu_kernel *kernel;
    const cpu_call *call;
    void *room; /* wsm5_leftover_lanes() lanes */
    int columns;
    int64_t i[WIDEST_LANE], j[WIDEST_LANE];
} leftovers;

int64_t wsm5_leftover_lanes(int64_t levels);

/* The columns are stepped once there are enough, or else by the flush. */
void wsm5_add_leftovers(leftovers *waiting, strip part);
void wsm5_flush_leftovers(leftovers *waiting);
