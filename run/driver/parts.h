/* What a driver's steps and its start draw on. */
#pragma once

#include <limits.h>
#include <stdio.h>

#include "base/fields.h"
#include "io/dataset.h"
#include "run/driver/driver_request.h"
#include "wsm5.h"

/* benchmark_line.c */
typedef struct benchmark_files {
    int64_t step;
    char input[PATH_MAX + 32];
    char output[32];
} benchmark_files;

/* Reads up to the first line that is not blank, and no further. */
wsm5_status benchmark_read_line(FILE *stream, const char *output_stem, benchmark_files *files,
                                wsm5_error *error);

/* guarded_state.c */
typedef struct guarded_state {
    wsm5_state source; /* borrowed */
    wsm5_state state;  /* dense, with a guard before and after each array */
    void *memory;
    int64_t guard_length;
} guarded_state;

/* The source may have any strides. Close it after a failure too. */
wsm5_status guarded_open(const wsm5_state *source, guarded_state *copy, wsm5_error *error);
void guarded_close(guarded_state *copy);

/* The first of these fields that is no longer as in the source, or FIELD_COUNT. */
field_id guarded_changed(const guarded_state *copy, int roles);
/* The first field with a write just outside its array, or FIELD_COUNT. */
field_id guarded_overrun(const guarded_state *copy, bool *is_past_the_end);

/* Copies what a step writes back to the source. */
void guarded_keep(const guarded_state *copy);

/* peer_steps.c. The status of a port that misbehaves, for which a driver exits with 1. */
#define PEER_AT_FAULT WSM5_DEVICE_ERROR

/* Adds to the seconds. A port that hangs, or ends the process, ends it with a message and exit
 * code 1. The context has the input's constants. */
wsm5_status peer_take_steps(const driver_request *request, wsm5_context *context, dataset *data,
                            double *seconds, wsm5_error *error);

/* simulator_check.c */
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
