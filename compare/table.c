#include "compare/table.h"

#include <inttypes.h>

enum { SHORT_TABLE = 20, MOST_ROWS = 30, WIDEST_CELL = 44 };

const char *const *wsm5_table_headings(const wsm5_comparison *comparison)
{
    static const char *const headings[][TABLE_COLUMNS] = {
        {"field", "digits", "diffwrf DIGITS", "largest error", "at (i, k, j)", "columns off"},
        {"field", "digits", "diffwrf DIGITS", "largest error", "at (i, k, j)", "drift"}};
    return headings[comparison->by_yardstick];
}

static phrase judgement_of(const field_comparison *found)
{
    if (!was_measured(found) || (found->judge == BY_DRIFT && cells_broken(found) > 0))
        return wsm5_phrase("-");
    return found->judge == BY_DRIFT ? wsm5_drift_phrase(found->drift)
                                    : wsm5_phrase("%" PRId64, found->columns_off);
}

void wsm5_table_row(const field_comparison *found, phrase cells[TABLE_COLUMNS])
{
    for (int column = 1; column < TABLE_COLUMNS; column++)
        cells[column] = wsm5_phrase("-");
    cells[0] = wsm5_phrase("%s", found->name);
    cells[5] = judgement_of(found);
    if (found->presence != IN_BOTH) {
        cells[3] = wsm5_phrase("not in the %s",
                               found->presence == ONLY_IN_RESULT ? "reference" : "result");
    } else if (!was_measured(found)) {
        cells[3] = wsm5_phrase("%s", found->other_shape ? "another shape" : "another quantity");
    } else if (cells_broken(found) > 0) {
        cells[3] = wsm5_phrase("%s", found->cells_not_finite ? "not finite" : "other masks");
        cells[4] = wsm5_phrase("%s", found->broken_at.text);
    } else if (found->identical) {
        cells[1] = wsm5_phrase("%s", found->cells          ? "identical"
                                     : found->cells_masked ? "masked"
                                                           : "empty");
        cells[2] = found->is_text ? cells[2] : wsm5_phrase("%d", found->diffwrf_digits);
        cells[3] = wsm5_phrase("0");
    } else if (found->beyond_double) {
        cells[3] = wsm5_phrase("past 16 digits");
    } else if (found->is_text) {
        cells[3] = wsm5_phrase("other contents");
        cells[4] = wsm5_phrase("%s", found->worst_at.text);
    } else {
        cells[1] = wsm5_digits_phrase(found->digits);
        cells[2] = wsm5_phrase("%d", found->diffwrf_digits);
        cells[3] = wsm5_amount_phrase(found, found->largest_error);
        cells[4] = wsm5_phrase("%s", found->worst_at.text);
    }
}

static int count_differing(const wsm5_comparison *comparison)
{
    int count = 0;
    for (int n = 0; n < comparison->field_count; n++)
        count += wsm5_field_verdict(comparison, &comparison->fields[n]) != VERDICT_IDENTICAL;
    return count;
}

int wsm5_table_length(const wsm5_comparison *comparison)
{
    if (comparison->field_count <= SHORT_TABLE)
        return comparison->field_count;
    int rows = count_differing(comparison);
    while (rows < comparison->field_count && comparison->worst_first[rows]->field != FIELD_COUNT)
        rows++;
    return rows < MOST_ROWS ? rows : MOST_ROWS;
}

phrase wsm5_table_rest(const wsm5_comparison *comparison)
{
    const int length = wsm5_table_length(comparison), rest = comparison->field_count - length;
    const int differing = count_differing(comparison) - length;
    if (rest == 0)
        return wsm5_phrase("%s", "");
    if (differing > 0)
        return wsm5_phrase("Of %d more variables, %d differ%s and %d %s identical.", rest,
                           differing, differing == 1 ? "s" : "", rest - differing,
                           rest - differing == 1 ? "is" : "are");
    return wsm5_phrase("%s%d %svariable%s identical.", length ? "" : "All ", rest,
                       length ? "more " : "", rest == 1 ? " is" : "s are");
}

static void fill_row(const wsm5_comparison *comparison, int row, phrase cells[TABLE_COLUMNS])
{
    for (int column = 0; row == 0 && column < TABLE_COLUMNS; column++)
        cells[column] = wsm5_phrase("%s", wsm5_table_headings(comparison)[column]);
    if (row > 0)
        wsm5_table_row(comparison->worst_first[row - 1], cells);
}

void wsm5_print_table(const wsm5_comparison *comparison, FILE *out)
{
    const int length = wsm5_table_length(comparison);
    int widths[TABLE_COLUMNS] = {10, 9, 14, 20, 18, 11};
    phrase cells[TABLE_COLUMNS];
    for (int row = 1; row <= length; row++) {
        fill_row(comparison, row, cells);
        for (int column = 0; column < TABLE_COLUMNS; column++) {
            const int width = (int)strlen(cells[column].text);
            widths[column] =
                width > widths[column] && width <= WIDEST_CELL ? width : widths[column];
        }
    }
    for (int row = 0; length > 0 && row <= length; row++) {
        fill_row(comparison, row, cells);
        fprintf(out, "%-*s %*s  %*s   %-*s %-*s %*s\n", widths[0], cells[0].text, widths[1],
                cells[1].text, widths[2], cells[2].text, widths[3], cells[3].text, widths[4],
                cells[4].text, widths[5], cells[5].text);
    }
    if (length < comparison->field_count)
        fprintf(out, "%s%s\n", wsm5_table_rest(comparison).text,
                count_differing(comparison) > length ? " --json and --report list them." : "");
}
