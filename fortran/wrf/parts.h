/* What the parts behind a model's entry share. */
#pragma once

#include <limits.h>
#include <stdbool.h>

#include "io/dataset.h"
#include "schemes/levers.h"

/* settings.c */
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
    int hail_opt; /* in place of the host's, or -1 */
    bool sums_rates;
    double rates_every;
    char rates_folder[PATH_MAX];

    /* Of the schemes that the host has set up. */
    lever_set levers[SCHEME_COUNT];
    field_set rates[SCHEME_COUNT];
} host_settings;

wsm5_status host_settings_from_environment(host_settings *settings, wsm5_error *error);
/* Which levers and rates there are depends on the scheme. */
wsm5_status scheme_settings_from_environment(wsm5_scheme scheme, host_settings *settings,
                                             wsm5_error *error);

static inline const char *lever_variable(lever_kind kind)
{
    return kind == LEVER_SCALE ? "WSM5_SCALE" : "WSM5_SET";
}

/* The GPU that this process takes among `device_count`, by its MPI rank on its node. */
int device_for_local_rank(int device_count);

/* host.c. The first call reads the environment, which may choose another variant of the scheme. The
 * first for a scheme tries its back end, and leaves in `said` the lines that it has printed. */
wsm5_status host_set_up(wsm5_scheme *scheme, wsm5_error *said);

const host_settings *settings_of_host(void);

/* This thread's. The place is one of these two, or the GPU that holds the host's arrays. */
enum { ON_CPU = -2, ON_CHOSEN_BACKEND = -1 };
wsm5_status host_context(wsm5_scheme scheme, int place, wsm5_context **context, wsm5_error *error);

/* device_arrays.c. Finds where the tile's arrays are, and says so in the state. The stream is NULL
 * from a host that gives none. */
wsm5_status find_place(wsm5_state *tile, const intptr_t *stream, int *place, wsm5_error *error);

/* For what needs a GPU's values on the host. Free the copy after a failure too. */
wsm5_status copy_to_host(wsm5_context *gpu, const dataset *call, dataset *copy, wsm5_error *error);

/* call_count.c. Gives this call's number, from 1. Any number of threads may ask. */
wsm5_status count_call(const grid_bounds *bounds, int64_t *number, wsm5_error *error);

/* capture.c. A call is a dataset that borrows the tile from the host's arrays, with its strides
 * spelled out.
 */
typedef wsm5_status host_stepper(wsm5_scheme scheme, const dataset *call, wsm5_error *error);

/* The tile tells threads apart, and the rank the members of an ensemble. */
choice_list name_of_tile(const grid_bounds *bounds, int rank);

bool is_captured(const host_settings *settings, int64_t number);

/* Makes the call, with snapshots before and after if its number is a chosen one. */
wsm5_status capture_around(host_stepper *advance, wsm5_scheme scheme, const dataset *call,
                           int64_t number, const host_settings *settings, wsm5_error *error);

/* summing.c. Before a call, gives its state the arrays for the rates; after it, adds those. */
typedef struct summed_tile summed_tile;
wsm5_status summing_lend_arrays(wsm5_scheme scheme, dataset *call, const host_settings *settings,
                                summed_tile **tile, wsm5_error *error);
wsm5_status summing_add_step(summed_tile *tile, const dataset *call, wsm5_error *error);
