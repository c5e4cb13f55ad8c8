/* Which bound holds for the cells of a variable. */
#pragma once

#include "compare/pairing.h"

/* Whether variables that are not ours get the bound for what a model derives from our fields. */
bool is_coarse(const pairing *files);

/* For a variable that is not ours, the atol may still lack its scale. */
cell_rule rule_for(const pairing *files, const match *pair, const field_comparison *found);
bool lacks_scale(const pairing *files, const field_comparison *found);

/* Adds the scale to such a rule. Returns the range of the reference's values. */
double add_scale(const pairing *files, const view_pair *views, cell_rule *rule);
