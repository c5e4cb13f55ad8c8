/* How the difference grows with time, against the yardstick. */
#pragma once

#include "compare/file_comparison.h"

/* The largest drift at each time, and then the variables that drift farthest. */
void draw_growth(FILE *out, const file_comparison *compared);
