/* The report's kinds of figure. */
#pragma once

#include "compare/file_comparison.h"
#include "compare/report/field_pair.h"

/* maps.c. Rows of result, reference and difference: from above, close up if the grid is large, and
 * as a vertical section if the field has levels. */
wsm5_status draw_field_maps(FILE *out, const field_pair *pair, wsm5_error *error);

/* Differences of one field in one vertical section, on one scale. Each array has the columns of the
 * lowest level first. */
typedef struct section_row {
    field_id field;
    int columns, levels;
    bool along_j;
    int64_t first, at; /* the first column's index along the section, and the other index */
    int count;
    struct {
        const char *title;
        const double *values, *less;
    } panels[3];
} section_row;

wsm5_status draw_difference_sections(FILE *out, const section_row *row, wsm5_error *error);

/* One map of the columns that are off in any field. */
wsm5_status draw_off_columns(FILE *out, const file_comparison *compared, wsm5_error *error);

/* graphs.c. A row of the two sides through the worst cell, the digits by level and a histogram of
 * errors. */
wsm5_status draw_field_graphs(FILE *out, const field_pair *pair, wsm5_error *error);

/* growth.c. The largest drift at each time, and then the variables that drift farthest. */
void draw_growth(FILE *out, const file_comparison *compared);
