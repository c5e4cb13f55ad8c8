#include "compare/report/report.h"

#include <inttypes.h>

#include "base/error.h"
#include "cli/progress.h"
#include "compare/file_text.h"
#include "compare/report/figures.h"
#include "compare/report/html.h"
#include "compare/table.h"

enum { MOST_CARDS = 20, MOST_OPEN_OF_MANY = 4 };

static bool has_figures(const field_comparison *found)
{
    const bool one_number = found->field == FIELD_COUNT && found->cells + cells_broken(found) <= 1;
    return was_measured(found) && !found->is_text && !one_number &&
           (found->worst_cell.i > 0 || cells_broken(found) > 0);
}

static const char *tone_of(const wsm5_comparison *comparison, const field_comparison *found)
{
    return verdict_class(wsm5_field_verdict(comparison, found));
}

static int card_count(const wsm5_comparison *comparison)
{
    const int rows = wsm5_table_length(comparison);
    return rows < MOST_CARDS ? rows : MOST_CARDS;
}

static void write_digits_cell(FILE *out, const field_comparison *found, const char *text,
                              double full_scale)
{
    const double share = found->identical ? 1 : fmax(0, fmin(found->digits / full_scale, 1));
    fprintf(out, "<td><span class=\"meter\"><i style=\"width:%.0f%%\"></i></span>%s</td>",
            isnan(found->digits) && !found->identical ? 0 : 100 * share, text);
}

/* Of the worst, those from `first` to before `end`. */
static void write_table(FILE *out, const wsm5_comparison *comparison, int first, int end,
                        const char *id)
{
    const field_comparison *weakest = wsm5_weakest_field(comparison);
    const bool beyond_single = weakest && isfinite(weakest->digits) && weakest->digits > 8;
    table_begin(out, "fields", wsm5_table_headings(comparison), TABLE_COLUMNS);
    for (int n = first; n < end; n++) {
        const field_comparison *found = comparison->worst_first[n];
        const bool linked = id && n < card_count(comparison);
        phrase cells[TABLE_COLUMNS];
        wsm5_table_row(found, cells);
        fprintf(out, "<tr class=\"%s\"><th>", tone_of(comparison, found));
        html_element(out, linked ? "a" : "span",
                     linked ? wsm5_phrase("href=\"#%s%d\"", id, n).text : "", found->name);
        fputs("</th>", out);
        write_digits_cell(out, found, cells[1].text,
                          beyond_single || comparison->tolerance == TOLERANCE_DOUBLE ? 16 : 8);
        for (int column = 2; column < TABLE_COLUMNS; column++)
            html_element(out, "td", "", cells[column].text);
        fputs("</tr>\n", out);
    }
    table_end(out);
}

static void write_tables(FILE *out, const wsm5_comparison *comparison, const char *id)
{
    const int length = wsm5_table_length(comparison);
    fputs("<div class=\"scroll\">", out);
    if (length > 0)
        write_table(out, comparison, 0, length, id);
    if (length < comparison->field_count) {
        fputs("<details class=\"rest\">", out);
        html_element(out, "summary", "", wsm5_table_rest(comparison).text);
        write_table(out, comparison, length, comparison->field_count, NULL);
        fputs("</details>", out);
    }
    fputs("</div>", out);
}

static phrase field_summary(const field_comparison *found)
{
    if (found->presence != IN_BOTH)
        return wsm5_phrase("Only in the %s.",
                           found->presence == ONLY_IN_RESULT ? "result" : "reference");
    if (!was_measured(found))
        return wsm5_phrase("%s against %s.", found->worst_at.text, found->broken_at.text);
    if (found->identical)
        return wsm5_phrase("%s", found->cells ? "Identical in every bit." : "Holds no values.");
    if (cells_broken(found) > 0)
        return wsm5_phrase("%s in %" PRId64 " cell%s, first at %s.",
                           found->cells_not_finite ? "NaN or infinity" : "Other masks",
                           cells_broken(found), plural(cells_broken(found)), found->broken_at.text);
    if (found->is_text || found->beyond_double)
        return wsm5_phrase("%s", found->is_text ? "Other contents." : "Differs past 16 digits.");
    const phrase digits = isfinite(found->digits) ? wsm5_phrase("%.1f digits, ", found->digits)
                                                  : wsm5_phrase("%s", "");
    const phrase judged = found->judge == BY_DRIFT
                              ? wsm5_phrase("drift %s", wsm5_drift_phrase(found->drift).text)
                              : wsm5_phrase("%" PRId64 " column%s off", found->columns_off,
                                            plural(found->columns_off));
    const double equal_places = log10(fabs(found->worst_reference) / found->largest_error);
    const int shown = (int)fmin(fmax(equal_places, 1) + 3, 17);
    return wsm5_phrase("%s%s. Worst at %s: %.*g against %.*g.", digits.text, judged.text,
                       found->worst_at.text, shown, found->worst_result, shown,
                       found->worst_reference);
}

static phrase meaning_of(const file_comparison *compared, const field_comparison *found)
{
    const match *pair = &compared->files->matches[found - compared->shown->comparison.fields];
    const variable *which = variable_of(pair);
    if (found->field == FIELD_COUNT)
        return wsm5_phrase("%s", which->description);
    const bool stored_theta = found->field == FIELD_TH && found->name[0] == 'T';
    return wsm5_phrase("%s%s", wsm5_fields[found->field].meaning,
                       stored_theta ? " \u2212 300 K" : "");
}

static wsm5_status write_field(FILE *out, const file_comparison *compared, int place,
                               const char *id, bool open, wsm5_error *error)
{
    const field_comparison *found = compared->shown->comparison.worst_first[place];
    const char *tone = tone_of(&compared->shown->comparison, found);
    if (has_figures(found))
        fprintf(out, "<details class=\"card %s\"%s><summary>", tone, open ? " open" : "");
    else
        fprintf(out, "<div class=\"card line %s\">", tone);
    fprintf(out, "<h3 id=\"%s%d\">", id, place);
    html_text(out, found->name);
    fputc(' ', out);
    html_element(out, "small", "", meaning_of(compared, found).text);
    fputs("</h3>", out);
    html_element(out, "span", "", field_summary(found).text);
    fputs(has_figures(found) ? "</summary>\n" : "</div>\n", out);
    if (!has_figures(found))
        return WSM5_OK;
    field_pair pair;
    WSM5_TRY(load_pair(compared, found, &pair, error));
    WSM5_TRY(draw_field_maps(out, &pair, error));
    WSM5_TRY(draw_field_graphs(out, &pair, error));
    fputs("</details>\n", out);
    return WSM5_OK;
}

wsm5_status report_write_fields(const file_comparison *compared, report_detail detail,
                                const char *id, FILE *out, wsm5_error *error)
{
    const wsm5_comparison *comparison = &compared->shown->comparison;
    fputs("<section class=\"card overview\">", out);
    write_tables(out, comparison, detail == TABLE_ONLY ? NULL : id);
    if (comparison->columns_off > 0)
        WSM5_TRY(draw_off_columns(out, compared, error));
    fputs("</section>\n", out);
    if (detail == TABLE_ONLY)
        return WSM5_OK;

    const int cards = card_count(comparison);
    const int open = detail != FIGURES_OPEN            ? 1
                     : cards < comparison->field_count ? MOST_OPEN_OF_MANY
                                                       : cards;
    progress line = progress_start("drawing", cards);
    wsm5_status status = WSM5_OK;
    for (int n = 0; status == WSM5_OK && n < cards; n++) {
        status = write_field(out, compared, n, id, n < open, error);
        progress_update(&line, n + 1);
    }
    progress_clear(&line);
    return status;
}

static phrase measure_of(const wsm5_comparison *comparison)
{
    const field_comparison *farthest = wsm5_farthest_field(comparison);
    if (!farthest)
        return wsm5_phrase("%" PRId64, comparison->columns_off);
    if (farthest->drift == 0)
        return wsm5_drift_phrase(0);
    return wsm5_phrase("%s (%s)", wsm5_drift_phrase(farthest->drift).text, farthest->name);
}

static void write_times(FILE *out, const file_comparison *compared)
{
    enum { CAUSES_SHOWN = 3 };
    const char *const headings[] = {
        "time", "fewest digits",
        compared->request.yardstick_count ? "largest drift" : "columns off", "verdict"};
    fputs("<h2>Every time</h2><section class=\"card\">", out);
    table_begin(out, "times", headings, sizeof headings / sizeof *headings);
    for (int64_t n = 0; n < compared->time_count; n++) {
        const wsm5_comparison *comparison = &compared->times[n].comparison;
        phrase causes[MOST_CAUSES];
        const int count = wsm5_causes(comparison, causes);
        fprintf(out, "<tr class=\"%s\">", verdict_class(comparison->verdict));
        html_element(out, "th", "", time_phrase(&compared->times[n]).text);
        html_element(out, "td", "", wsm5_weakest_phrase(comparison).text);
        html_element(out, "td", "", measure_of(comparison).text);
        fputs("<td>", out);
        html_text(out, wsm5_verdict_phrase(comparison).text);
        html_list(out, causes, count < CAUSES_SHOWN ? count : CAUSES_SHOWN);
        fputs("</td></tr>\n", out);
    }
    table_end(out);
    fputs("</section>\n", out);
}

static void write_file_facts(FILE *out, const file_comparison *compared)
{
    fputs("<dl class=\"facts\">", out);
    for (int of = 0; of < compared->files->side_count; of++) {
        const side *file = &compared->files->sides[of];
        const char *title = file->netcdf.title;
        html_fact(out, side_name(of), compared->request.paths[of],
                  wsm5_phrase("%s%s%s", compared->shown->file ? "a folder" : file_phrase(file).text,
                              *title ? "; " : "", title)
                      .text);
    }
    html_fact(out, "Grid", grid_phrase(&compared->shown->comparison).text,
              has_netcdf(compared) || compared->shown->file
                  ? wsm5_phrase("shown at %s", time_phrase(compared->shown).text).text
                  : "");
    fputs("</dl>\n", out);
}

static phrase headline(const file_comparison *compared)
{
    const wsm5_comparison *comparison = &compared->shown->comparison;
    const char *in_part = compared->chosen.left_out.count > 0 ? " in what was compared" : "";
    switch (compared->verdict) {
    case VERDICT_IDENTICAL:
        return wsm5_phrase("The results are identical%s", in_part);
    case VERDICT_AGREE:
        if (comparison->by_yardstick)
            return wsm5_phrase("The difference is within the noise");
        return wsm5_phrase("The results agree%s", in_part);
    case VERDICT_COLUMNS_OFF:
        return wsm5_phrase("A pass, with %" PRId64 " column%s off", comparison->columns_off,
                           plural(comparison->columns_off));
    default:
        return wsm5_phrase("The results differ");
    }
}

wsm5_status report_write(const file_comparison *compared, FILE *out, wsm5_error *error)
{
    const wsm5_comparison *comparison = &compared->shown->comparison;
    phrase causes[MOST_CAUSES], notes[MOST_FILE_NOTES];
    page_begin(out, wsm5_phrase("%s - wsm5", headline(compared).text).text);
    banner_begin(out, compared->verdict, headline(compared).text);
    html_element(out, "p", "", overall_phrase(compared).text);
    html_list(out, causes, wsm5_causes(comparison, causes));
    html_list(out, causes, overall_causes(compared, causes));
    html_list(out, notes, file_notes(compared, notes));
    banner_end(out);
    write_file_facts(out, compared);
    if (comparison->by_yardstick && compared->time_count > 1)
        draw_growth(out, compared);
    WSM5_TRY(report_write_fields(compared, FIGURES_OPEN, "field-", out, error));
    if (compared->time_count > 1)
        write_times(out, compared);
    page_end(out, comparison_terms);
    return WSM5_OK;
}
