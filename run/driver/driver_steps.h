/* Checking, stepping and timing an input. */
#pragma once

#include "run/driver/driver_request.h"

/* Seconds over all steps. */
typedef struct driver_times {
    double host;
    double kernels, with_transfers; /* on the GPU */
    bool simulated;
    bool streamed; /* the domain did not fit the GPU, so `kernels` includes the transfers */
} driver_times;

/* Gives the context the input's constants and the levers, checks its values, adds the arrays for
 * --diag and --rates and tells how it will be stepped. The dataset's rows may follow others of its
 * file. */
wsm5_status driver_prepare(const driver_request *request, wsm5_context *context, dataset *data,
                           int64_t rows_before, wsm5_info *info, wsm5_error *error);

/* Adds to the times. */
wsm5_status driver_take_steps(const driver_request *request, wsm5_context *context, dataset *data,
                              bool show_progress, driver_times *times, wsm5_error *error);

/* After the steps, this tells the block size that they really used. */
wsm5_status driver_describe(wsm5_context *context, const dataset *data, wsm5_info *info,
                            wsm5_error *error);
