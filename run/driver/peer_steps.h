/* A driver's steps, taken by somebody's own port. */
#pragma once

#include "run/driver/driver_request.h"

/* The status of a port that misbehaves, for which a driver exits with 1. */
#define PEER_AT_FAULT WSM5_DEVICE_ERROR

/* Adds to the seconds. A port that hangs, or ends the process, ends it with a message and exit
 * code 1. The context has the input's constants. */
wsm5_status peer_take_steps(const driver_request *request, wsm5_context *context, dataset *data,
                            double *seconds, wsm5_error *error);
