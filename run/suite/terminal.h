/* The suite's table on standard output, a row at a time. */
#pragma once

#include "run/suite/summary.h"

typedef struct table_layout {
    int widths[SUITE_COLUMNS];
} table_layout;

table_layout print_headings(const suite_run *run);
/* One row for the `count` cases from `first` on. */
void print_row(const table_layout *layout, const suite_run *run, int first, int count);
/* What goes under the table: where columns are off, why cases failed, and what of the GPU. */
void print_remarks(const suite_run *run);
