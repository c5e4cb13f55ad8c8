/* Rounding sends a few scattered columns down another branch. This finds what it cannot do. */
#pragma once

#include "compare/scan.h"

/* For one of our fields that has been scanned: lowers its cap to its size, and looks for flaws. */
void inspect_jumps(const view_pair *views, wsm5_tolerance tolerance, field_comparison *found);

/* From a flag for each column: counts and lists those that are off, and looks for a line. */
void inspect_off_columns(wsm5_comparison *comparison, const bool *off);
