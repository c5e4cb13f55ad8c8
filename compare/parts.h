/* What the stages of a comparison share. */
#pragma once

#include "compare/file_comparison.h"
#include "compare/pairing.h"
#include "compare/scan.h"

/* omissions.c */
omission reason_to_omit(const pairing *files, const match *pair);

/* places.c. Whether its places are (i, k, j), and not by the names of its dimensions. */
bool lies_on_grid(const match *pair);

/* Each dimension with its index, or for no place with its length. */
place_text by_dimensions(const variable *which, const cell_place *place);
/* "" for a place of 0. */
place_text place_of(const match *pair, const field_comparison *found, cell_place place);

/* bounds.c. Whether variables that are not ours get the bound for what a model derives from our
 * fields. */
bool is_coarse(const pairing *files);

/* For a variable that is not ours, the atol may still lack its scale. */
cell_rule rule_for(const pairing *files, const match *pair, const field_comparison *found);
bool lacks_scale(const pairing *files, const field_comparison *found);

/* Adds the scale to such a rule. Returns the range of the reference's values. */
double add_scale(const pairing *files, const view_pair *views, cell_rule *rule);

/* allowance.c. For one of our fields that has been scanned: lowers its cap to its size, and looks
 * for flaws. */
void inspect_jumps(const view_pair *views, wsm5_tolerance tolerance, field_comparison *found);

/* From a flag for each column: counts and lists those that are off, and looks for a line. */
void inspect_off_columns(wsm5_comparison *comparison, const bool *off);

/* drift.c. Whether a yardstick has so far differed from the reference exactly as the result has. */
typedef struct echoes {
    bool apart[MOST_SIDES], any_error;
} echoes;

/* Once the result is scanned; `blank` is its comparison from before. Refuses a yardstick that is
 * broken, or unlike the reference. The result's view does not outlast it. */
wsm5_status measure_noise(pairing *files, const match *pair, view_pair views,
                          const field_comparison *blank, echoes *heard, field_comparison *found,
                          wsm5_error *error);

/* Once every time is measured, since the floor of the noise depends on them all. */
wsm5_status find_drifts(file_comparison *compared, wsm5_error *error);

/* measure.c. At the time that the files are at. `earlier` is NULL, or another time of the same
 * files, which gives the variables that have no time. The comparison is not yet judged; free it in
 * any case. */
wsm5_status measure_time(pairing *files, const wsm5_comparison *earlier, echoes *heard,
                         wsm5_comparison *comparison, wsm5_error *error);
