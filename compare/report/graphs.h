/* The figures that show a field as lines and bars. */
#pragma once

#include "compare/report/field_pair.h"

/* A row of the two sides through the worst cell, the digits by level and a histogram of errors. */
wsm5_status draw_field_graphs(FILE *out, const field_pair *pair, wsm5_error *error);
