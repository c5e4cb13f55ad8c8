/* What a driver prints. */
#pragma once

#include "run/driver/driver_steps.h"

/* The 2008 benchmark's lines on standard error, the summary, and a draft of its JSON. The grid is
 * that of the dataset's bounds, of which it may hold only some rows. */
wsm5_status driver_report(driver_run *job, wsm5_error *error);

/* Of one kind of GPU, or of ANY_GPU. Fails if there is none. */
wsm5_status driver_list_devices(int kind, wsm5_error *error);

/* Answers --describe. */
wsm5_status driver_describe_scheme(const driver_request *request, wsm5_error *error);
