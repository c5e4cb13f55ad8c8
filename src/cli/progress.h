/* A line of progress on standard error. It shows only on a terminal, once the work has taken a
 * moment, and leaves no trace. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    const char *label; /* may be changed along the way */
    int64_t total;
    double started, drawn;
    bool on_terminal, visible;
} progress;

progress progress_start(const char *label, int64_t total);
void progress_update(progress *line, int64_t done);
/* For work that cannot be counted: names it at once, if it has enough bytes to take a while. */
void progress_stage(progress *line, const char *stage, double bytes);
/* Call it at the end, and before printing anything else; a later update draws the line again. */
void progress_clear(progress *line);
