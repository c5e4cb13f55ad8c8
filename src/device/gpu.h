/* The back end of every kind of GPU, over its driver. States have been checked, are not empty and
 * have their strides spelled out. */
#pragma once

#include "device/driver.h"

typedef struct gpu_backend gpu_backend;

/* Fails for a number that no device has. */
wsm5_status wsm5_gpu_identify(const gpu_driver *driver, int number, gpu_facts *facts,
                              wsm5_error *error);

wsm5_status wsm5_gpu_open(const wsm5_config *config, const gpu_driver *driver, gpu_backend **opened,
                          wsm5_error *error);
void wsm5_gpu_close(gpu_backend *gpu);
wsm5_status wsm5_gpu_describe(gpu_backend *gpu, wsm5_precision precision, int levels,
                              wsm5_info *info, wsm5_error *error);
/* `seconds` is for device arrays, which are then waited for. */
wsm5_status wsm5_gpu_step(gpu_backend *gpu, const coefficient_table *table, const wsm5_state *state,
                          double *seconds, wsm5_error *error);

wsm5_status wsm5_gpu_allocate(gpu_backend *gpu, wsm5_state *state, wsm5_error *error);
void wsm5_gpu_release(gpu_backend *gpu, const wsm5_state *state);
wsm5_status wsm5_gpu_copy(gpu_backend *gpu, const wsm5_state *from, const wsm5_state *to, int roles,
                          wsm5_error *error);
wsm5_status wsm5_gpu_move(gpu_backend *gpu, void *queue, void *to, const void *from, size_t bytes,
                          bool upward, wsm5_error *error);
/* With 0 bytes it unpins. */
wsm5_status wsm5_gpu_pin(gpu_backend *gpu, void *array, size_t bytes, wsm5_error *error);
