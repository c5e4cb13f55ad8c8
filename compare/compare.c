#include "compare/compare.h"

#include <stdlib.h>

void wsm5_comparison_free(wsm5_comparison *comparison)
{
    pool_free(&comparison->memory);
    *comparison = (wsm5_comparison){0};
}

bool wsm5_field_fails(const field_comparison *found)
{
    if (!was_measured(found) || cells_broken(found) > 0 || found->above_cap ||
        found->flaw != NO_FLAW || found->lacks_yardstick)
        return true;
    if ((found->rule.bit_for_bit && !found->identical) || (found->is_label && found->beyond_double))
        return true;
    if (found->judge == BY_DRIFT)
        return !(found->drift <= DRIFT_ALLOWED);
    return found->judge == BY_CELLS && found->cells_off > 0;
}

wsm5_verdict wsm5_field_verdict(const wsm5_comparison *comparison, const field_comparison *found)
{
    if (wsm5_field_fails(found))
        return VERDICT_DIFFER;
    if (found->columns_off == 0)
        return found->identical ? VERDICT_IDENTICAL : VERDICT_AGREE;
    const bool is_allowed =
        comparison->columns_off <= comparison->columns_allowed && comparison->line.count == 0;
    return is_allowed ? VERDICT_COLUMNS_OFF : VERDICT_DIFFER;
}

/* From worst to best. */
static int standing_of(const field_comparison *found)
{
    if (wsm5_field_fails(found))
        return was_measured(found) && cells_broken(found) == 0;
    if (found->columns_off > 0)
        return 2;
    return found->identical ? 4 : 3;
}

static double closeness_of(const field_comparison *found)
{
    if (found->judge == BY_DRIFT)
        return -found->drift;
    if (isnan(found->digits))
        return found->rms_error > found->rms_reference && found->cells_off ? -INFINITY : INFINITY;
    return found->digits;
}

static int worse_first(const void *one, const void *other)
{
    const field_comparison *a = *(field_comparison *const *)one;
    const field_comparison *b = *(field_comparison *const *)other;
    if (standing_of(a) != standing_of(b))
        return standing_of(a) - standing_of(b);
    if (!a->identical && closeness_of(a) != closeness_of(b))
        return closeness_of(a) < closeness_of(b) ? -1 : 1;
    return a < b ? -1 : a > b;
}

void wsm5_judge(wsm5_comparison *comparison)
{
    comparison->verdict = VERDICT_IDENTICAL;
    for (int n = 0; n < comparison->field_count; n++) {
        const field_comparison *found = comparison->worst_first[n] = &comparison->fields[n];
        const wsm5_verdict verdict = wsm5_field_verdict(comparison, found);
        if (verdict < comparison->verdict)
            comparison->verdict = verdict;
    }
    qsort(comparison->worst_first, (size_t)comparison->field_count, sizeof(field_comparison *),
          worse_first);
}

const field_comparison *wsm5_weakest_field(const wsm5_comparison *comparison)
{
    const field_comparison *weakest = NULL;
    for (int n = 0; n < comparison->field_count; n++) {
        const field_comparison *found = &comparison->fields[n];
        if (!isnan(found->digits) && (!weakest || found->digits < weakest->digits))
            weakest = found;
    }
    return weakest;
}

double wsm5_fewest_digits(const wsm5_comparison *comparison)
{
    const field_comparison *weakest = wsm5_weakest_field(comparison);
    return weakest ? weakest->digits : INFINITY;
}

const field_comparison *wsm5_farthest_field(const wsm5_comparison *comparison)
{
    const field_comparison *farthest = NULL;
    for (int n = 0; n < comparison->field_count; n++) {
        const field_comparison *found = &comparison->fields[n];
        if (found->judge == BY_DRIFT && was_measured(found) &&
            (!farthest || found->drift > farthest->drift))
            farthest = found;
    }
    return farthest;
}
