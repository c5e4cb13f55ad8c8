/* Rounding sends a few scattered columns down another branch. This finds what it cannot do. */
#include "compare/parts.h"

enum { SHORTEST_RUN = 4, FEWEST_IN_LINE = 4, FEWEST_LINES = 8 };

/* A cell holds a species if it has this many times the atol of `single`. */
enum { HELD = 10 };

typedef struct jump_tally {
    double largest;
    int64_t held, held_wrongly;
    int64_t first_wrong_column;
    bool in_several_columns;
} jump_tally;

static void tally_cell(jump_tally *tally, const cell_rule *fine, double a, double b, int64_t column)
{
    tally->largest = fmax(tally->largest, fabs(b));
    if (fmax(fabs(a), fabs(b)) <= HELD * fine->atol)
        return;
    tally->held++;
    if (!is_beyond(fine, a, b))
        return;
    if (tally->held_wrongly++ == 0)
        tally->first_wrong_column = column;
    tally->in_several_columns |= column != tally->first_wrong_column;
}

/* By the limits of `single`, since the wider ones of `substeps` are for a few cells too. */
void inspect_jumps(const view_pair *views, wsm5_tolerance tolerance, field_comparison *found)
{
    const quantity kind = wsm5_fields[found->field].quantity;
    const bool is_water =
        kind == QUANTITY_VAPOUR || kind == QUANTITY_HYDROMETEOR || kind == QUANTITY_PRECIPITATION;
    const cell_rule fine = wsm5_cell_rule(found->field, TOLERANCE_SINGLE);
    if (!wsm5_allows_branches(tolerance) || found->largest_error <= fine.atol ||
        !(is_water || found->field == FIELD_TH))
        return;
    const field_view *result = &views->result;
    jump_tally tally = {0};
    FOR_EACH_CELL (result) {
        const double a = view_at(result, i, k, j), b = view_at(&views->reference, i, k, j);
        if (!isfinite(a - b))
            continue;
        tally_cell(&tally, &fine, a, b, i + j * result->ni);
        if (is_water && a < fmin(b, 0) && is_beyond(&fine, a, fmin(b, 0)))
            note_flaw(views, FLAW_NEGATIVE, (cell_place){i + 1, k + 1, j + 1}, found);
    }
    if (tally.in_several_columns && 2 * tally.held_wrongly > tally.held)
        note_flaw(views, FLAW_THROUGHOUT, found->worst_cell, found);
    if (is_water) {
        found->rule.cap = fmin(found->rule.cap, fmax(found->rule.cap / 10, tally.largest / 2));
        found->above_cap = found->largest_error > found->rule.cap;
    }
}

static void list_off_columns(wsm5_comparison *comparison, const bool *off)
{
    cell_place *lowest = &comparison->off_lowest, *highest = &comparison->off_highest;
    for (int64_t column = 0; column < comparison->ni * comparison->nj; column++) {
        if (!off[column])
            continue;
        const cell_place place = {column % comparison->ni + 1, 1, column / comparison->ni + 1};
        if (comparison->columns_off == 0)
            *lowest = *highest = place;
        if (comparison->columns_off < LISTED_COLUMNS)
            comparison->off_columns[comparison->columns_off] = place;
        comparison->columns_off++;
        lowest->i = place.i < lowest->i ? place.i : lowest->i;
        highest->i = place.i > highest->i ? place.i : highest->i;
        highest->j = place.j;
    }
}

/* A fault shows only where there is weather, so its line may be broken. Two-dimensional cases have
 * two equal rows, which jump together. */
static off_line line_at(const wsm5_comparison *comparison, const bool *off, bool is_row, int64_t at)
{
    const int64_t ni = comparison->ni, length = is_row ? ni : comparison->nj;
    const int64_t lines = is_row ? comparison->nj : ni;
    int64_t count = 0, run = 0, longest = 0;
    for (int64_t n = 0; n < length; n++) {
        run = off[is_row ? n + at * ni : at + n * ni] ? run + 1 : 0;
        longest = run > longest ? run : longest;
        count += run > 0;
    }
    const bool is_whole = count == length && length > (at == 0 || at == lines - 1 ? 1 : 2);
    const bool stands_out =
        4 * count >= length || (lines >= FEWEST_LINES && 3 * count > comparison->columns_off);
    const bool is_line =
        is_whole || longest >= SHORTEST_RUN || (count >= FEWEST_IN_LINE && stands_out);
    return (off_line){is_line ? count : 0, is_row, at + 1};
}

void inspect_off_columns(wsm5_comparison *comparison, const bool *off)
{
    list_off_columns(comparison, off);
    comparison->columns_allowed =
        wsm5_columns_allowed(comparison->ni * comparison->nj, comparison->tolerance);
    if (comparison->columns_off == 0 || comparison->columns_off > comparison->columns_allowed)
        return;
    for (int is_row = false; is_row <= true; is_row++)
        for (int64_t at = 0; at < (is_row ? comparison->nj : comparison->ni); at++) {
            const off_line line = line_at(comparison, off, is_row, at);
            comparison->line = line.count > comparison->line.count ? line : comparison->line;
        }
}
