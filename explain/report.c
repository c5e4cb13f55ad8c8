#include "explain/report.h"

#include "compare/report/figures.h"
#include "compare/report/html.h"
#include "explain/parts.h"

enum { SECTION_COLUMNS = 120, MOST_FIELDS_SHOWN = 3 };

static const char terms[] =
    "<dt>ours</dt><dd>One step of the input by this library, in double precision.</dd>\n"
    "<dt>sections</dt><dd>They go through the column with the most cells beyond rounding. Where "
    "the suspect is right, the first two pictures of a row are alike and the third is blank.</dd>\n"
    "<dt>match</dt><dd>The share of the differing cells in which every field differs as a change "
    "in that process would make it.</dd>\n"
    "<dt>(i, k, j)</dt><dd>West to east, upward, and south to north, counted from 1.</dd>\n";

/* A vertical section through the worst column, along i unless the grid is far longer in j. */
typedef struct section {
    batch columns;
    double *suspected; /* our step with the suspects' factors */
    bool along_j;
    int64_t first; /* from 1 */
} section;

static wsm5_status cut_section(section *cut, cell_place worst, const suspect *suspects, int count,
                               wsm5_error *error)
{
    batch *columns = &cut->columns;
    const wsm5_state *grid = &columns->of->input;
    cut->along_j = grid->nj > 2 * grid->ni;
    cut->first = 1;
    int64_t last = cut->along_j ? grid->nj : grid->ni;
    close_in(&cut->first, &last, cut->along_j ? worst.j : worst.i, SECTION_COLUMNS);
    columns->count = (int)(last - cut->first + 1);
    for (int n = 0; n < columns->count; n++)
        columns->columns[n] = cut->along_j ? worst.i - 1 + (cut->first - 1 + n) * grid->ni
                                           : cut->first - 1 + n + (worst.j - 1) * grid->ni;
    WSM5_TRY(batch_fill(columns, error));
    BATCH_ROOM(columns, cut->suspected);
    return step_with_suspects(columns, suspects, count, cut->suspected, error);
}

/* Of those given, the one with the most cells beyond rounding. */
static field_id worst_field(const batch *columns, field_set among)
{
    field_id worst = FIELD_COUNT;
    int most = -1;
    FOR_EACH_RESULT_FIELD (field, columns) {
        int over = 0;
        for (int n = 0; n < columns->rows[field] * columns->count; n++)
            over += is_over(columns, columns->base, columns->starts[field] + n);
        if (among.has[field] && wsm5_fields[field].has_levels && over > most) {
            most = over;
            worst = field;
        }
    }
    return worst;
}

static wsm5_status draw_field(FILE *out, const section *cut, field_id field,
                              const explanation *answer, const char *pattern, wsm5_error *error)
{
    const batch *b = &cut->columns;
    const int start = b->starts[field];
    const section_row row = {
        .field = field,
        .columns = b->count,
        .levels = b->levels,
        .first = cut->first,
        .along_j = cut->along_j,
        .at = cut->along_j ? answer->where.worst.i : answer->where.worst.j,
        .count = pattern ? 3 : 1,
        .panels = {{"Result \u2212 ours", b->result + start, b->base + start},
                   {pattern, cut->suspected + start, b->base + start},
                   {"What that leaves", b->result + start, cut->suspected + start}}};
    fprintf(out, "<section class=\"card\"><h3>%s <small>%s</small></h3>\n", wsm5_fields[field].name,
            wsm5_fields[field].meaning);
    WSM5_TRY(draw_difference_sections(out, &row, error));
    fputs("</section>\n", out);
    return WSM5_OK;
}

static wsm5_status draw_fields(FILE *out, section *cut, const explanation *answer,
                               wsm5_error *error)
{
    const bool has_nearest = answer->nearest.cause != NO_CAUSE;
    const bool shows_closest =
        answer->found == FINDING_UNEXPLAINED && (has_nearest || answer->ranked_count > 0);
    const suspect *shown = !shows_closest ? answer->suspects
                           : has_nearest  ? &answer->nearest
                                          : answer->ranking;
    const int count = shows_closest ? 1 : answer->suspect_count;
    const bool is_one_factor =
        count == 1 && shown->cause != CAUSE_MOISTURE && shown->cause != CAUSE_WRFS_CONSTANTS;
    const phrase pattern = is_one_factor
                               ? wsm5_phrase("%s \u00d7 %s \u2212 ours", cause_name(shown->cause),
                                             factor_phrase(shown->factor).text)
                               : wsm5_phrase("The suspect%s \u2212 ours", plural(count));
    WSM5_TRY(cut_section(cut, answer->where.worst, shown, count, error));
    field_set left = answer->where.fields;
    left.has[FIELD_Q] |= wsm5_first_of(left) == FIELD_COUNT;
    for (int n = 0; n < MOST_FIELDS_SHOWN; n++) {
        const field_id field = worst_field(&cut->columns, left);
        if (field == FIELD_COUNT)
            break;
        WSM5_TRY(draw_field(out, cut, field, answer, count ? pattern.text : NULL, error));
        left.has[field] = false;
    }
    return WSM5_OK;
}

static void write_ranking(FILE *out, const explanation *answer)
{
    static const char *const headings[] = {"process", "match", "median factor",
                                           "four fifths between"};
    fputs("<h2>Each process alone</h2><section class=\"card\">", out);
    table_begin(out, "fields", headings, sizeof headings / sizeof *headings);
    for (const suspect *one = answer->ranking; one < answer->ranking + answer->ranked_count; one++)
        fprintf(out, "<tr><th>%s</th><td>%.2f</td><td>%s</td><td>%s and %s</td></tr>\n",
                cause_name(one->cause), one->match, factor_phrase(one->factor).text,
                factor_phrase(one->low).text, factor_phrase(one->high).text);
    table_end(out);
    fputs("</section>\n", out);
}

wsm5_status explanation_write_report(const explain_request *request, const subject *asked,
                                     const explanation *answer, FILE *out, wsm5_error *error)
{
    const wsm5_verdict passing = answer->where.columns ? VERDICT_COLUMNS_OFF : VERDICT_AGREE;
    page_begin(out, wsm5_phrase("%s - wsm5", answer->headline).text);
    banner_begin(out, answer->found == FINDING_ROUNDING ? passing : VERDICT_DIFFER,
                 answer->headline);
    html_element(out, "p", "", answer->detail);
    banner_end(out);
    fputs("<dl class=\"facts\">", out);
    html_fact(
        out, "Input", request->input,
        wsm5_phrase("one step of %g s by %s", asked->dt, wsm5_scheme_name(asked->scheme)).text);
    html_fact(out, "Result", request->result,
              wsm5_phrase("%s precision", precision_name(asked->precision)).text);
    fputs("</dl>\n", out);

    pool memory = {0};
    section cut = {0};
    wsm5_status status = batch_open(asked, &memory, &cut.columns, error);
    if (status == WSM5_OK)
        status = draw_fields(out, &cut, answer, error);
    pool_free(&memory);
    if (answer->ranked_count > 0 && answer->found != FINDING_ROUNDING)
        write_ranking(out, answer);
    page_end(out, terms);
    return status;
}
