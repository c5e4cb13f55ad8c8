/* Where a cell of a variable lies, in words. */
#pragma once

#include "compare/pairing.h"

/* Whether its places are (i, k, j), and not by the names of its dimensions. */
bool lies_on_grid(const match *pair);

/* Each dimension with its index, or for no place with its length. */
place_text by_dimensions(const variable *which, const cell_place *place);
/* "" for a place of 0. */
place_text place_of(const match *pair, const field_comparison *found, cell_place place);
