/* Where wsm5_runit writes. */
#pragma once

#include "run/bundled.h"

/* In the current folder, unless that is part of the installation or cannot be written. */
wsm5_status default_report_path(const file_path *programs, file_path *report, wsm5_error *error);

typedef enum scratch_file {
    CPU_OUTPUT,
    CPU_NETCDF,
    CPU_DIAGNOSTICS,
    GPU_OUTPUT,
    GPU_NETCDF,
    GPU_DIAGNOSTICS,
    DRIVER_SUMMARY,
    DRIVER_MESSAGES,
    REPORT_FIGURES,
    SCRATCH_FILES
} scratch_file;

/* The process's folder for the drivers' results. It also goes when a signal ends the process. */
wsm5_status scratch_create(wsm5_error *error);
const char *scratch_path(scratch_file file);
void scratch_empty(void);
void scratch_remove(void);
