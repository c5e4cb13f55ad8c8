/* What the environment asks of the module; docs/wrf.md lists the variables. */
#pragma once

#include <limits.h>
#include <stdbool.h>

#include "schemes/levers.h"

enum { MAX_CAPTURE_RANGES = 256, NO_RANK = -1 };

/* Calls are counted from 1. */
typedef struct call_range {
    int64_t first, last;
} call_range;

typedef struct host_settings {
    wsm5_config config;
    bool check_values;
    int rank; /* in the whole MPI job, or NO_RANK */
    int capture_count;
    call_range captures[MAX_CAPTURE_RANGES];
    char capture_folder[PATH_MAX];
    lever_set levers[SCHEME_COUNT]; /* of those that the host has set up */
} host_settings;

wsm5_status host_settings_from_environment(host_settings *settings, wsm5_error *error);
/* Which levers there are depends on the scheme. */
wsm5_status levers_from_environment(wsm5_scheme scheme, lever_set *levers, wsm5_error *error);

static inline const char *lever_variable(lever_kind kind)
{
    return kind == LEVER_SCALE ? "WSM5_SCALE" : "WSM5_SET";
}

/* The GPU that this process takes among `device_count`, by its MPI rank on its node. */
int device_for_local_rank(int device_count);
