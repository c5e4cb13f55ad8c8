/* A comparison in words, the same on the terminal, in JSON and in the report. */
#pragma once

#include "base/words.h"
#include "compare/compare.h"

/* Returned by value, so that a phrase can be used inside the call that prints it. */
typedef struct phrase {
    char text[400];
} phrase;

/* A control character becomes a question mark, so that a file's own text cannot steer a terminal.
 */
phrase wsm5_phrase(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* "(i, k, j)", or "(i, j)" in a 2-D field. */
phrase wsm5_place_phrase(bool has_levels, cell_place place);
/* The value with its field's units. */
phrase wsm5_amount_phrase(const field_comparison *found, double value);
phrase wsm5_digits_phrase(double digits);
phrase wsm5_drift_phrase(double drift);
/* The fewest digits, and the field that has them. */
phrase wsm5_weakest_phrase(const wsm5_comparison *comparison);

/* Where they are, for a comparison that has any. It names `most` at most, and then their box. */
phrase wsm5_off_columns_phrase(const wsm5_comparison *comparison, int most);

/* The verdict in one sentence. */
phrase wsm5_verdict_phrase(const wsm5_comparison *comparison);
/* The same without the full stop. */
phrase wsm5_finding_phrase(const wsm5_comparison *comparison);

/* Why it fails, worst first, and where columns are off. Returns how many sentences there are. */
enum { MOST_CAUSES = 24 };
int wsm5_causes(const wsm5_comparison *comparison, phrase causes[MOST_CAUSES]);
void wsm5_print_verdict(const wsm5_comparison *comparison, FILE *out);
