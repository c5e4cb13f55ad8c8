/* The 2008 benchmark's way to start a driver: a step number and a path prefix on standard input. */
#pragma once

#include <limits.h>
#include <stdio.h>

#include "wsm5.h"

typedef struct benchmark_files {
    int64_t step;
    char input[PATH_MAX + 32];
    char output[32];
} benchmark_files;

/* Reads up to the first line that is not blank, and no further. */
wsm5_status benchmark_read_line(FILE *stream, const char *output_stem, benchmark_files *files,
                                wsm5_error *error);
