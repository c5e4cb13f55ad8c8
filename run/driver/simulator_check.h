/* A simulator can get a kernel wrong and not notice, so the CPU repeats each of its steps. */
#pragma once

#include "run/driver/driver_request.h"

typedef struct simulator_check {
    wsm5_context *cpu; /* NULL on anything but a simulator */
    dataset *data;
    dataset expected;
} simulator_check;

/* Before the first step. Close it whatever comes of this. */
wsm5_status simulator_check_open(const driver_request *request, wsm5_backend backend, dataset *data,
                                 simulator_check *check, wsm5_error *error);

/* After a step of the data or its copy on the device; with a dt of 0, after the diagnostics alone.
 * Fails unless the result agrees with the CPU's at the tolerance `single`. */
wsm5_status simulator_check_step(simulator_check *check, wsm5_context *context,
                                 const wsm5_state *stepped, double dt, wsm5_error *error);
void simulator_check_close(simulator_check *check);
