/* The CPU back end: strips of columns, shared out among threads. */
#pragma once

#include "physics/coefficient_table.h"

struct gpu_driver;

/* The functions of api/backends.h. */
wsm5_status wsm5_cpu_open(const wsm5_config *config, const struct gpu_driver *none, void **engine,
                          wsm5_error *error);
void wsm5_cpu_close(void *engine);
wsm5_status wsm5_cpu_describe(void *engine, wsm5_precision precision, int levels, wsm5_info *info,
                              wsm5_error *error);
wsm5_status wsm5_cpu_step(void *engine, const coefficient_table *table, const wsm5_state *state,
                          double *seconds, wsm5_error *error);
