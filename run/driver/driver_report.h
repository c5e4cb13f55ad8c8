/* What a driver prints. */
#pragma once

#include "run/driver/driver_steps.h"
#include "run/driver/water_budget.h"

/* The 2008 benchmark's lines, on standard error. After several steps they give the mean of one. */
void driver_print_times(const driver_request *request, int64_t time_count,
                        const driver_times *times);

/* The grid is that of `data->bounds`, of which the dataset may hold only some rows. */
void driver_print_summary(const driver_request *request, const dataset *data, const wsm5_info *info,
                          const water_budget *budget);

/* Of one kind of GPU, or of ANY_GPU. Fails if there is none. */
wsm5_status driver_list_devices(int kind, wsm5_error *error);

/* Does nothing without --json. The caller commits or discards the file. */
wsm5_status driver_draft_json(const driver_request *request, const dataset *data,
                              const wsm5_info *info, const water_budget *budget,
                              const driver_times *times, output_file *file, wsm5_error *error);

/* Answers --describe. */
wsm5_status driver_describe_scheme(const driver_request *request, wsm5_error *error);
