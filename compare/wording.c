#include "compare/wording.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#include "compare/rule.h"

const char *const wsm5_table_headings[TABLE_COLUMNS] = {
    "field", "digits", "diffwrf DIGITS", "largest error", "at (i, k, j)", "columns off"};

phrase wsm5_phrase(const char *format, ...)
{
    phrase words;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words.text, sizeof words.text, format, arguments);
    va_end(arguments);
    return words;
}

static phrase column_phrase(cell_place place)
{
    return wsm5_phrase("(%" PRId64 ", %" PRId64 ")", place.i, place.j);
}

phrase wsm5_place_phrase(field_id field, cell_place place)
{
    if (!wsm5_fields[field].has_levels)
        return column_phrase(place);
    return wsm5_phrase("(%" PRId64 ", %" PRId64 ", %" PRId64 ")", place.i, place.k, place.j);
}

phrase wsm5_amount_phrase(field_id field, double value)
{
    const char *units = wsm5_fields[field].units;
    return wsm5_phrase("%.2e%s%s", value, *units ? " " : "", units);
}

phrase wsm5_digits_phrase(double digits)
{
    if (isnan(digits))
        return wsm5_phrase("-");
    return isinf(digits) ? wsm5_phrase("all") : wsm5_phrase("%.1f", digits);
}

phrase wsm5_weakest_phrase(const wsm5_comparison *comparison)
{
    const field_comparison *weakest = wsm5_weakest_field(comparison);
    if (!weakest)
        return wsm5_digits_phrase(NAN);
    if (isinf(weakest->digits))
        return wsm5_digits_phrase(weakest->digits);
    return wsm5_phrase("%s (%s)", wsm5_digits_phrase(weakest->digits).text, weakest->name);
}

const char *wsm5_verdict_name(wsm5_verdict verdict)
{
    static const char *const names[] = {"differ", "agree_with_columns_off", "agree", "identical"};
    return names[verdict];
}

phrase wsm5_verdict_phrase(const wsm5_comparison *comparison)
{
    const char *tolerance = wsm5_tolerance_name(comparison->tolerance);
    const int64_t columns = comparison->ni * comparison->nj;
    switch (comparison->verdict) {
    case VERDICT_IDENTICAL:
        return wsm5_phrase("PASS: the results agree, identical in every bit.");
    case VERDICT_AGREE:
        return wsm5_phrase("PASS: the results agree at tolerance %s in every cell.", tolerance);
    case VERDICT_COLUMNS_OFF:
        return wsm5_phrase("PASS WITH %" PRId64 " OF %" PRId64
                           " COLUMN%s OFF: tolerance %s allows %" PRId64 ".",
                           comparison->columns_off, columns, columns == 1 ? "" : "S", tolerance,
                           comparison->columns_allowed);
    default:
        return wsm5_phrase("FAIL: the results differ at tolerance %s.", tolerance);
    }
}

static const char *kind_of_value(double value)
{
    if (isfinite(value))
        return "finite";
    return isnan(value) ? "NaN" : "infinite";
}

static int field_causes(const field_comparison *found, wsm5_tolerance tolerance, phrase *causes)
{
    const field_id field = found->field;
    int count = 0;
    if (found->presence != IN_BOTH)
        causes[count++] = wsm5_phrase("%s is only in the %s.", found->name,
                                      found->presence == ONLY_IN_RESULT ? "result" : "reference");
    if (found->cells_not_finite > 0)
        causes[count++] = wsm5_phrase(
            "%s holds NaN or infinity in %" PRId64 " cell%s; at %s the result is %s and the "
            "reference %s.",
            found->name, found->cells_not_finite, plural(found->cells_not_finite),
            wsm5_place_phrase(field, found->first_not_finite).text,
            kind_of_value(found->not_finite_result), kind_of_value(found->not_finite_reference));
    if (found->above_cap)
        causes[count++] = wsm5_phrase("%s is off by %s at %s, above the cap of %g.", found->name,
                                      wsm5_amount_phrase(field, found->largest_error).text,
                                      wsm5_place_phrase(field, found->worst_cell).text,
                                      wsm5_cell_rule(field, tolerance).cap);
    else if (tolerance == TOLERANCE_EXACT && found->worst_cell.i > 0) {
        const int64_t cells = found->cells_off - found->cells_not_finite;
        causes[count++] = wsm5_phrase(
            "%s has other bits in %" PRId64 " cell%s; at %s it is %.17g against %.17g.",
            found->name, cells, plural(cells), wsm5_place_phrase(field, found->worst_cell).text,
            found->worst_result, found->worst_reference);
    }
    return count;
}

phrase wsm5_off_columns_phrase(const wsm5_comparison *comparison, int most)
{
    const int64_t shown = comparison->columns_off < most ? comparison->columns_off : most;
    phrase list = wsm5_phrase("Off at (i, j) =");
    for (int64_t n = 0; n < shown; n++)
        list = wsm5_phrase("%s%s %s", list.text, n ? "," : "",
                           column_phrase(comparison->off_columns[n]).text);
    if (shown == comparison->columns_off)
        return wsm5_phrase("%s.", list.text);
    return wsm5_phrase("%s and %" PRId64 " more, all between %s and %s.", list.text,
                       comparison->columns_off - shown, column_phrase(comparison->off_lowest).text,
                       column_phrase(comparison->off_highest).text);
}

int wsm5_causes(const wsm5_comparison *comparison, phrase causes[MOST_CAUSES])
{
    const int64_t off = comparison->columns_off, columns = comparison->ni * comparison->nj;
    int count = 0;
    for (int n = 0; n < comparison->field_count; n++)
        count += field_causes(&comparison->fields[n], comparison->tolerance, causes + count);
    if (off > comparison->columns_allowed)
        causes[count++] = wsm5_phrase("%" PRId64 " of %" PRId64 " column%s %s off; the tolerance "
                                      "allows %" PRId64 ".",
                                      off, columns, plural(columns), off == 1 ? "is" : "are",
                                      comparison->columns_allowed);
    if (off > 0)
        causes[count++] = wsm5_off_columns_phrase(comparison, 8);
    if (comparison->verdict == VERDICT_COLUMNS_OFF)
        causes[count++] = wsm5_phrase(
            "Rounding can do this, and so can a small fault: only double or exact proves a port.");
    return count;
}

void wsm5_table_row(const field_comparison *found, phrase cells[TABLE_COLUMNS])
{
    for (int column = 1; column < TABLE_COLUMNS; column++)
        cells[column] = wsm5_phrase("-");
    cells[0] = wsm5_phrase("%s", found->name);
    if (found->presence != IN_BOTH) {
        cells[3] = wsm5_phrase("not in the %s",
                               found->presence == ONLY_IN_RESULT ? "reference" : "result");
        return;
    }
    cells[5] = wsm5_phrase("%" PRId64, found->columns_off);
    if (found->cells_not_finite > 0) {
        cells[3] = wsm5_phrase("not finite");
        cells[4] = wsm5_place_phrase(found->field, found->first_not_finite);
        return;
    }
    cells[2] = wsm5_phrase("%d", found->diffwrf_digits);
    if (found->identical) {
        cells[1] = wsm5_phrase("identical");
        cells[3] = wsm5_phrase("0");
        return;
    }
    cells[1] = wsm5_digits_phrase(found->digits);
    cells[3] = wsm5_amount_phrase(found->field, found->largest_error);
    cells[4] = wsm5_place_phrase(found->field, found->worst_cell);
}

static void print_row(const phrase cells[TABLE_COLUMNS], FILE *out)
{
    fprintf(out, "%-10s %9s  %14s   %-20s %-18s %11s\n", cells[0].text, cells[1].text,
            cells[2].text, cells[3].text, cells[4].text, cells[5].text);
}

void wsm5_print_table(const wsm5_comparison *comparison, FILE *out)
{
    phrase cells[TABLE_COLUMNS];
    for (int column = 0; column < TABLE_COLUMNS; column++)
        cells[column] = wsm5_phrase("%s", wsm5_table_headings[column]);
    print_row(cells, out);
    for (int n = 0; n < comparison->field_count; n++) {
        wsm5_table_row(&comparison->fields[n], cells);
        print_row(cells, out);
    }
}

void wsm5_print_verdict(const wsm5_comparison *comparison, FILE *out)
{
    phrase causes[MOST_CAUSES];
    fprintf(out, "%s\n", wsm5_verdict_phrase(comparison).text);
    const int count = wsm5_causes(comparison, causes);
    for (int n = 0; n < count; n++)
        fprintf(out, "  %s\n", causes[n].text);
}

void wsm5_comparison_print(const wsm5_comparison *comparison, FILE *out)
{
    wsm5_print_table(comparison, out);
    fputc('\n', out);
    wsm5_print_verdict(comparison, out);
}

void wsm5_comparison_text(const wsm5_comparison *comparison, char *buffer, size_t size)
{
    if (size == 0)
        return;
    memset(buffer, 0, size);
    FILE *out = fmemopen(buffer, size, "w");
    if (!out)
        return;
    wsm5_comparison_print(comparison, out);
    fclose(out);
    buffer[size - 1] = '\0';
}
