/* The table of the fields, the same on the terminal and in the report. */
#pragma once

#include "compare/wording.h"

enum { TABLE_COLUMNS = 6 };
const char *const *wsm5_table_headings(const wsm5_comparison *comparison);
void wsm5_table_row(const field_comparison *found, phrase cells[TABLE_COLUMNS]);

/* How many of the worst get a row: in a long table those that differ, and our own fields. Then a
 * sentence on the rest if there are any. */
int wsm5_table_length(const wsm5_comparison *comparison);
phrase wsm5_table_rest(const wsm5_comparison *comparison);

void wsm5_print_table(const wsm5_comparison *comparison, FILE *out);
