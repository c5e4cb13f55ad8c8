/* Where wsm5_runit finds the drivers and its suite, and where it writes. */
#ifndef WSM5_RUN_SUITE_PLACES_H
#define WSM5_RUN_SUITE_PLACES_H

#include <limits.h>

#include "wsm5.h"

typedef struct path {
    char text[PATH_MAX];
} path;

/* Empty if it would be too long, which no file is called. */
path path_in(const char *folder, const char *name);

/* The folder of this program, with links followed. */
wsm5_status find_programs(path *folder, wsm5_error *error);
/* The list that is installed with the programs, or built with them. */
wsm5_status find_bundled_suite(const path *programs, path *list, wsm5_error *error);

/* In the current folder, unless that is part of the installation or cannot be written. */
wsm5_status default_report_path(const path *programs, path *report, wsm5_error *error);

typedef enum scratch_file {
    CPU_OUTPUT,
    CPU_NETCDF,
    CPU_DIAGNOSTICS,
    GPU_OUTPUT,
    GPU_NETCDF,
    GPU_DIAGNOSTICS,
    DRIVER_MESSAGES,
    REPORT_FIGURES,
    SCRATCH_FILES
} scratch_file;

/* The process's folder for the drivers' results. It also goes when a signal ends the process. */
wsm5_status scratch_create(wsm5_error *error);
const char *scratch_path(scratch_file file);
void scratch_empty(void);
void scratch_remove(void);

#endif
