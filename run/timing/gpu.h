/* What timing needs of a GPU beyond the library's interface. One serves the whole program. */
#pragma once

#include "api/backends.h"

/* Two queues of work, so that copies can run in both directions at once. */
typedef enum gpu_queue { QUEUE_MAIN, QUEUE_SIDE, QUEUE_COUNT } gpu_queue;

/* Comes before all the others, and fails with the library's own reason. Later calls do nothing. */
wsm5_status gpu_open(const wsm5_config *config, wsm5_error *error);
/* The main queue, for wsm5_state. */
void *gpu_stream(void);

/* Page-locked or device memory. A zeroed place is none. */
wsm5_status gpu_allocate(memory_kind kind, size_t bytes, memory_place *place, wsm5_error *error);
void gpu_free(memory_place place);

wsm5_status gpu_queue_copy(gpu_queue queue, memory_place to, memory_place from, size_t bytes,
                           wsm5_error *error);
wsm5_status gpu_wait(wsm5_error *error);

/* Times what is put on the main queue between the two calls, without the time it takes the host to
 * put it there. */
wsm5_status gpu_start_clock(wsm5_error *error);
wsm5_status gpu_stop_clock(double *seconds, wsm5_error *error);
