/* One way of running a workload, and the times that it took. */
#pragma once

#include "run/peer.h"
#include "run/timing/workload.h"

enum { MOST_REPEATS = 1000 };

typedef struct entrant entrant;

/* A method's `verify` returns WSM5_BAD_VALUE for a wrong result. */
typedef struct method {
    const char *id;    /* in JSON */
    const char *title; /* in tables; `open` may give the entrant a closer one */
    const char *proof; /* what a passed `verify` shows; both are NULL for a bare copy */
    memory_kind memory;
    wsm5_status (*open)(entrant *self);
    wsm5_status (*time)(entrant *self, double *seconds); /* restores the input first */
    wsm5_status (*verify)(entrant *self);
} method;

extern const method on_cpu, by_peer;
extern const method gpu_resident, gpu_page_locked, gpu_pinned, gpu_ordinary;
extern const method traffic_time, bare_copy, bare_fmas;

typedef struct entrant_spec {
    const method *method;
    wsm5_config config;  /* its size and scheme are filled in */
    const char *library; /* of a peer */
} entrant_spec;

typedef struct timing {
    int repeats;
    double median, fastest, slowest; /* seconds */
    double spread;                   /* between the quartiles, over the median */
} timing;

struct entrant {
    entrant_spec spec;
    workload *load;
    char title[256];
    wsm5_info info;

    wsm5_status status; /* once it has failed, it is left out of everything */
    wsm5_error error;
    bool wrong; /* the failure is a wrong result */

    double samples[MOST_REPEATS];
    int sample_count;

    wsm5_context *context;
    peer port;
    memory_place on_host, on_device; /* a bare copy's */
    haloed_domain pinned;
    domain slopes; /* of a derivative */
};

/* Failures are kept in the entrant. Close it either way. */
void entrant_open(entrant *self, workload *load, entrant_spec spec);
void entrant_close(entrant *self);

/* Runs the entrants in turn, so that a machine's drift hits all alike: once to warm up, then
 * `repeats` times, or with 0 for about two seconds. Each one's last result is verified. */
void race(entrant *entrants, int count, int repeats);

timing timing_of(const double *samples, int count);
/* NaN after a failure. */
double median_seconds(const entrant *self);
