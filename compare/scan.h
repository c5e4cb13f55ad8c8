/* One pass over the two sides of a variable. */
#pragma once

#include "compare/compare.h"
#include "compare/field_view.h"

typedef struct view_pair {
    field_view result, reference;
    const bool *waived; /* columns whose errors do not count, or NULL */
    bool equal_nan;     /* NaN equals NaN, and an infinity itself */
} view_pair;

static inline bool is_waived(const view_pair *pair, int64_t i, int64_t j)
{
    return pair->waived && pair->waived[i + j * pair->result.ni];
}

static inline bool count_as_equal(const view_pair *pair, double result, double reference)
{
    const bool both_nan =
        isnan(result) && isnan(reference) && !is_mask(result) && !is_mask(reference);
    return pair->equal_nan && (both_nan || (isinf(result) && result == reference));
}

/* The first stands. */
static inline void note_flaw(const view_pair *pair, field_flaw flaw, cell_place at,
                             field_comparison *found)
{
    if (found->flaw != NO_FLAW)
        return;
    found->flaw = flaw;
    found->flawed_cell = at;
    found->flawed_result = view_at(&pair->result, at.i - 1, at.k - 1, at.j - 1);
    found->flawed_reference = view_at(&pair->reference, at.i - 1, at.k - 1, at.j - 1);
}

/* Fills in the measures of a field that has none yet, by its rule. Also sets the flags of the
 * columns that are off, unless that is NULL. */
wsm5_status scan_pair(const view_pair *pair, field_comparison *found, bool *off_columns,
                      wsm5_error *error);
