/* Checking, stepping and timing an input. */
#pragma once

#include "cli/progress.h"
#include "cli/water_budget.h"
#include "run/driver/driver_request.h"

/* Seconds over all steps. */
typedef struct driver_times {
    double host;
    double kernels, with_transfers; /* on the GPU */
    bool simulated;
    bool streamed; /* the domain did not fit the GPU, so `kernels` includes the transfers */
} driver_times;

/* A run, or one rank's share of it: all that it must give back, and what it has found so far. */
typedef struct driver_run {
    const driver_request *request;
    dataset data;
    wsm5_context *context;
    output_file files[ALL_FILES];
    progress line;

    wsm5_info info;
    water_budget budget; /* like the times, over all times of the input */
    driver_times times;
} driver_run;

/* Gives the context the input's constants and the levers, checks its values, and adds the arrays
 * for --diag and --rates. The dataset's rows may follow others of its file. */
wsm5_status driver_prepare(driver_run *job, int64_t rows_before, wsm5_error *error);
/* Adds to the budget and the times. */
wsm5_status driver_take_steps(driver_run *job, bool show_progress, wsm5_error *error);
/* Commits the files after a run that went well, and gives all back. */
wsm5_status driver_end(driver_run *job, wsm5_status status, wsm5_error *error);
