/* The table of back ends. */
#pragma once

#include "device/driver.h"

bool wsm5_is_gpu(wsm5_backend backend);

/* NULL for the CPU. Fails for a kind of GPU that this build lacks. */
wsm5_status wsm5_driver_of(wsm5_backend backend, const gpu_driver **driver, wsm5_error *error);
wsm5_status wsm5_count_devices(wsm5_backend backend, device_tally *count, wsm5_error *error);
/* The devices that ranks are dealt to: the GPUs, or without any, the CPUs. */
wsm5_status wsm5_count_for_ranks(wsm5_backend backend, int *count, wsm5_error *error);
/* For a kind of GPU. */
wsm5_status wsm5_identify_device(wsm5_backend backend, int device, gpu_facts *facts,
                                 wsm5_error *error);

/* For a program that was not told the kind of GPU: the first that has one here. Without any it
 * gives the first kind in this build and fails, unless the user has named one of its devices. */
wsm5_status wsm5_default_gpu(bool device_is_named, wsm5_backend *chosen, wsm5_error *error);

/* Choices: all back ends; "cpu" and the GPUs; the GPUs; the instruction sets; the GPUs' proper
 * names. */
const char *wsm5_backend_choice(int backend);
const char *wsm5_machine_choice(int backend);
const char *wsm5_gpu_choice(int backend);
const char *wsm5_isa_choice(int backend);
const char *wsm5_gpu_title(int backend);
