/* The library as a guest: it runs on the host's threads and on those of the host's OpenMP, and
 * leaves each as it found it. */
#pragma once

#include "wsm5.h"

/* Around a public function that computes, so that it neither depends on the host's floating-point
 * mode nor changes it. They do not nest. The second passes the status on. */
void wsm5_begin_call(void);
wsm5_status wsm5_end_call(wsm5_status status);

/* Inside a call, runs the work on at most this many threads, each in the mode for the precision.
 * OpenMP may grant fewer, so the work is told how many there are. */
typedef void threaded_work(void *job, int thread, int threads);
void wsm5_run_on_threads(int threads, wsm5_precision precision, threaded_work *work, void *job);

/* From now on, a child of fork can start threads of its own. */
void wsm5_allow_threads_after_fork(void);
