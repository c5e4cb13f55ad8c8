#include "compare/wording.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#include "io/units.h"

phrase wsm5_phrase(const char *format, ...)
{
    phrase words;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words.text, sizeof words.text, format, arguments);
    va_end(arguments);
    for (char *letter = words.text; *letter; letter++)
        if ((unsigned char)*letter < ' ' || *letter == 0x7f)
            *letter = '?';
    return words;
}

static phrase column_phrase(cell_place place)
{
    return wsm5_phrase("(%" PRId64 ", %" PRId64 ")", place.i, place.j);
}

phrase wsm5_place_phrase(bool has_levels, cell_place place)
{
    if (!has_levels)
        return column_phrase(place);
    return wsm5_phrase("(%" PRId64 ", %" PRId64 ", %" PRId64 ")", place.i, place.k, place.j);
}

phrase wsm5_amount_phrase(const field_comparison *found, double value)
{
    const char *units = found->units + strspn(found->units, " -");
    return wsm5_phrase("%.2e%s%s", value, *units ? " " : "", units);
}

phrase wsm5_digits_phrase(double digits)
{
    if (isnan(digits))
        return wsm5_phrase("-");
    return isinf(digits) ? wsm5_phrase("all") : wsm5_phrase("%.1f", digits);
}

/* Rounded up, so that a drift that fails never reads as the limit. */
phrase wsm5_drift_phrase(double drift)
{
    if (!isfinite(drift))
        return wsm5_phrase("infinite");
    if (drift == 0 || drift >= 1e6)
        return wsm5_phrase("%.2g", drift);
    return drift < 10 ? wsm5_phrase("%.2f", ceil(100 * drift) / 100) : wsm5_phrase("%.0f", drift);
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

static phrase drift_finding(const wsm5_comparison *comparison)
{
    const field_comparison *farthest = wsm5_farthest_field(comparison);
    const phrase drift = wsm5_drift_phrase(farthest ? farthest->drift : 0);
    if (wsm5_comparison_passes(comparison))
        return wsm5_phrase("PASS: the difference is within the reference's own noise, with a drift "
                           "of at most %s where %d is allowed",
                           drift.text, DRIFT_ALLOWED);
    if (!farthest || farthest->drift <= DRIFT_ALLOWED)
        return wsm5_phrase("FAIL: the results differ, whatever the noise");
    if (isinf(farthest->drift))
        return wsm5_phrase("FAIL: %s differs, and the yardstick has no noise in it",
                           farthest->name);
    return wsm5_phrase(
        "FAIL: the difference in %s is %s times the reference's own noise, where %d is "
        "allowed",
        farthest->name, drift.text, DRIFT_ALLOWED);
}

phrase wsm5_finding_phrase(const wsm5_comparison *comparison)
{
    const char *tolerance = wsm5_tolerance_name(comparison->tolerance);
    const int64_t columns = comparison->ni * comparison->nj;
    if (comparison->verdict == VERDICT_IDENTICAL)
        return wsm5_phrase("PASS: the results agree, identical in every bit");
    if (comparison->by_yardstick)
        return drift_finding(comparison);
    if (comparison->verdict == VERDICT_AGREE)
        return wsm5_phrase("PASS: the results agree at tolerance %s in every cell", tolerance);
    if (comparison->verdict == VERDICT_COLUMNS_OFF)
        return wsm5_phrase("PASS WITH %" PRId64 " OF %" PRId64
                           " COLUMN%s OFF: tolerance %s allows %" PRId64,
                           comparison->columns_off, columns, columns == 1 ? "" : "S", tolerance,
                           comparison->columns_allowed);
    return wsm5_phrase("FAIL: the results differ at tolerance %s", tolerance);
}

phrase wsm5_verdict_phrase(const wsm5_comparison *comparison)
{
    return wsm5_phrase("%s.", wsm5_finding_phrase(comparison).text);
}

static const char *kind_of_value(double value)
{
    if (isfinite(value))
        return "finite";
    if (kinds_of_mask(value) == MASK_UNWRITTEN)
        return "never written";
    return is_mask(value) ? "masked" : isnan(value) ? "NaN" : "infinite";
}

static phrase broken_cause(const field_comparison *found)
{
    const char *what = !found->cells_not_finite    ? "is masked on one side only"
                       : found->cells_masked_apart ? "holds NaN or infinity, or other masks,"
                                                   : "holds NaN or infinity";
    const bool alike =
        !is_mask(found->broken_result) && !is_mask(found->broken_reference) &&
        (isnan(found->broken_result) ? isnan(found->broken_reference)
                                     : found->broken_result == found->broken_reference);
    return wsm5_phrase(
        "%s %s in %" PRId64 " cell%s; at %s the result is %s and the reference %s.%s", found->name,
        what, cells_broken(found), plural(cells_broken(found)), found->broken_at.text,
        kind_of_value(found->broken_result), kind_of_value(found->broken_reference),
        alike ? " --equal-nan lets that pass." : "");
}

/* "" if its finite cells alone would not fail it. */
static phrase error_cause(const field_comparison *found)
{
    const char *name = found->name, *place = found->worst_at.text;
    const int64_t cells = found->cells_off - cells_broken(found);
    if (found->above_cap)
        return wsm5_phrase("%s is off by %s at %s, above the cap of %g.", name,
                           wsm5_amount_phrase(found, found->largest_error).text, place,
                           found->rule.cap);
    if (found->judge == BY_DRIFT && !(found->drift <= DRIFT_ALLOWED))
        return wsm5_phrase("%s is off by %s on average, where the noise is %.2e.", name,
                           wsm5_amount_phrase(found, found->mean_error).text, found->noise);
    if (found->beyond_double && (found->rule.bit_for_bit || found->is_label))
        return wsm5_phrase("%s differs past the 16 digits that a double holds.", name);
    if (cells <= 0 || (found->judge != BY_CELLS && !found->rule.bit_for_bit))
        return wsm5_phrase("%s", "");
    if (found->is_text)
        return wsm5_phrase("%s has other contents, first at %s.", name, place);
    if (found->rule.bit_for_bit)
        return wsm5_phrase(
            "%s has other bits in %" PRId64 " cell%s; at %s it is %.17g against %.17g.", name,
            cells, plural(cells), place, found->worst_result, found->worst_reference);
    if (found->is_label)
        return wsm5_phrase(
            "%s is a label, and differs in %" PRId64 " cell%s; at %s it is %.15g against %.15g.",
            name, cells, plural(cells), place, found->worst_result, found->worst_reference);
    return wsm5_phrase("%s is beyond atol %.3g and rtol %.3g in %" PRId64
                       " cell%s; at %s it is %.9g against %.9g.",
                       name, found->rule.atol, found->rule.rtol, cells, plural(cells), place,
                       found->worst_result, found->worst_reference);
}

static phrase flaw_cause(const field_comparison *found)
{
    static const char *const flaws[] = {[FLAW_NEGATIVE] = "is further below 0 than the reference",
                                        [FLAW_THROUGHOUT] =
                                            "is wrong in most of the cells that hold any",
                                        [FLAW_IMPOSSIBLE] = "holds an impossible value"};
    return wsm5_phrase("%s %s, which rounding cannot do; at %s it is %.9g against %.9g.",
                       found->name, flaws[found->flaw], found->flawed_at.text, found->flawed_result,
                       found->flawed_reference);
}

enum { CAUSES_OF_A_FIELD = 4, CAUSES_OF_THE_WHOLE = 4 };

static int field_causes(const field_comparison *found, phrase *causes)
{
    int count = 0;
    if (found->presence != IN_BOTH)
        causes[count++] = wsm5_phrase("%s is only in the %s.", found->name,
                                      found->presence == ONLY_IN_RESULT ? "result" : "reference");
    else if (found->other_shape)
        causes[count++] = wsm5_phrase("%s has another shape or kind: %s against %s.", found->name,
                                      found->worst_at.text, found->broken_at.text);
    else if (found->other_meaning && same_units(found->worst_at.text, found->broken_at.text))
        causes[count++] =
            wsm5_phrase("%s is WRF's potential temperature on one side only.", found->name);
    else if (found->other_meaning)
        causes[count++] = wsm5_phrase("%s has other units: '%s' against '%s'.", found->name,
                                      found->worst_at.text, found->broken_at.text);
    else if (found->lacks_yardstick)
        causes[count++] =
            wsm5_phrase("%s is not in the yardstick, or has another shape there.", found->name);
    if (cells_broken(found) > 0)
        causes[count++] = broken_cause(found);
    if (found->flaw != NO_FLAW)
        causes[count++] = flaw_cause(found);
    causes[count] = error_cause(found);
    return count + (*causes[count].text != '\0');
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
    int count = 0, untold = 0;
    for (int n = 0; n < comparison->field_count && wsm5_field_fails(comparison->worst_first[n]);
         n++) {
        if (count + CAUSES_OF_A_FIELD + CAUSES_OF_THE_WHOLE > MOST_CAUSES)
            untold++;
        else
            count += field_causes(comparison->worst_first[n], causes + count);
    }
    if (untold)
        causes[count++] =
            wsm5_phrase("%d more variable%s too.", untold, untold == 1 ? " fails" : "s fail");
    if (off > comparison->columns_allowed)
        causes[count++] = wsm5_phrase("%" PRId64 " of %" PRId64 " column%s %s off; the tolerance "
                                      "allows %" PRId64 ".",
                                      off, columns, plural(columns), off == 1 ? "is" : "are",
                                      comparison->columns_allowed);
    if (comparison->line.count > 0)
        causes[count++] = wsm5_phrase(
            "%" PRId64 " of the columns that are off lie in a line, at %s = %" PRId64
            ", where rounding would scatter them.",
            comparison->line.count, comparison->line.is_row ? "j" : "i", comparison->line.at);
    if (off > 0)
        causes[count++] = wsm5_off_columns_phrase(comparison, 8);
    if (comparison->verdict == VERDICT_COLUMNS_OFF)
        causes[count++] = wsm5_phrase(
            "Rounding can do this, and so can a small fault: only double or exact proves a port.");
    return count;
}

void wsm5_print_verdict(const wsm5_comparison *comparison, FILE *out)
{
    phrase causes[MOST_CAUSES];
    fprintf(out, "%s\n", wsm5_verdict_phrase(comparison).text);
    const int count = wsm5_causes(comparison, causes);
    for (int n = 0; n < count; n++)
        fprintf(out, "  %s\n", causes[n].text);
}
