/* The whole suite as one HTML page. */
#include "run/suite/summary.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "compare/file_text.h"
#include "compare/report/colours.h"
#include "compare/report/html.h"
#include "compare/report/report.h"

static wsm5_status cannot_hold_figures(wsm5_error *error)
{
    return wsm5_fail(error, WSM5_BAD_FILE,
                     "cannot keep the report's figures in a temporary file: %s", strerror(errno));
}

wsm5_status suite_report_open(const char *name, suite_report *report, wsm5_error *error)
{
    WSM5_TRY(output_open(name, &report->file, error));
    report->cases = fopen(scratch_path(REPORT_FIGURES), "w+");
    if (!report->cases)
        return cannot_hold_figures(error);
    remove(scratch_path(REPORT_FIGURES));
    return WSM5_OK;
}

void suite_report_close(suite_report *report)
{
    output_discard(&report->file);
    if (report->cases)
        fclose(report->cases);
    report->cases = NULL;
}

static wsm5_status write_comparison(FILE *out, const char *what, const file_comparison *compared,
                                    report_detail detail, const char *id, wsm5_error *error)
{
    const wsm5_comparison *comparison = &compared->shown->comparison;
    phrase causes[MOST_CAUSES];
    fputs("<div class=\"remarks\">", out);
    html_element(out, "b", "", what);
    fputc(' ', out);
    html_text(out, wsm5_verdict_phrase(comparison).text);
    html_list(out, causes, wsm5_causes(comparison, causes));
    fputs("</div>\n", out);
    return report_write_fields(compared, detail, id, out, error);
}

static const char *tone_of(const case_outcome *outcomes, int count)
{
    return count_skipped(outcomes, count) == count ? "unjudged"
                                                   : verdict_class(worst_verdict(outcomes, count));
}

static void write_case_heading(FILE *out, const suite_run *run, int index)
{
    const suite_case *item = &run->list.cases[index];
    const case_outcome *outcome = &run->outcomes[index];
    const wsm5_verdict verdict = case_verdict(outcome);
    phrase cells[SUITE_COLUMNS];
    suite_row(run, index, 1, cells);
    fprintf(out, "<details class=\"card case %s\"%s><summary><h3>", tone_of(outcome, 1),
            verdict == VERDICT_DIFFER ? " open" : "");
    html_text(out, item->name);
    fputc(' ', out);
    html_element(
        out, "small", "",
        wsm5_phrase("%s%s%s", cells[COLUMN_SCHEME].text, *item->weather ? ", " : "", item->weather)
            .text);
    fputs("</h3>", out);
    html_element(out, "span", "", cells[COLUMN_VERDICT].text);

    fprintf(out, "</summary>\n<dl class=\"facts\" id=\"case-%d\">", index);
    html_fact(out, "Input", item->input,
              was_made(&outcome->cpu_against_reference)
                  ? grid_phrase(&outcome->cpu_against_reference).text
                  : "");
    html_fact(out, "Reference", item->reference, "");
    html_fact(out, "CPU time", cells[COLUMN_CPU].text, "");
    const phrase with_transfers =
        wsm5_phrase("%s with transfers", duration_phrase(outcome->gpu_with_transfer_seconds).text);
    html_fact(out, "GPU time", cells[COLUMN_GPU].text,
              isnan(outcome->gpu_with_transfer_seconds) ? "" : with_transfers.text);
    fputs("</dl>\n", out);
}

wsm5_status suite_report_add(suite_report *report, const suite_run *run, int index,
                             const case_evidence *evidence, wsm5_error *error)
{
    FILE *out = report->cases;
    const case_outcome *outcome = &run->outcomes[index];
    const bool routine =
        group_name_length(&run->list.cases[index]) > 0 && case_verdict(outcome) >= VERDICT_AGREE;
    write_case_heading(out, run, index);
    if (*outcome->trouble.message)
        html_element(out, "p", "class=\"remarks\"", outcome->trouble.message);
    if (*outcome->explanation.message)
        html_element(out, "p", "class=\"remarks\"", outcome->explanation.message);
    if (outcome->gpu == GPU_DIFFERENT)
        WSM5_TRY(write_comparison(out, "GPU against CPU.", &evidence->gpu_against_cpu,
                                  FIGURES_FOLDED, wsm5_phrase("gpu-%d-", index).text, error));
    if (was_made(&outcome->cpu_against_reference))
        WSM5_TRY(write_comparison(
            out, "CPU against the reference.", &evidence->cpu_against_reference,
            routine ? TABLE_ONLY : FIGURES_FOLDED, wsm5_phrase("case-%d-", index).text, error));
    fputs("</details>\n", out);
    return ferror(out) ? cannot_hold_figures(error) : WSM5_OK;
}

static void write_case_link(FILE *out, int index, const char *text)
{
    fputs("<th>", out);
    html_element(out, "a", wsm5_phrase("href=\"#case-%d\"", index).text, text);
    fputs("</th>", out);
}

static void write_runs(FILE *out, const suite_run *run)
{
    fputs("<section class=\"card\">", out);
    table_begin(out, "runs", suite_headings, SUITE_COLUMNS);
    for (int first = 0; first < run->list.count; first += group_size(&run->list, first)) {
        const int count = group_size(&run->list, first);
        phrase cells[SUITE_COLUMNS];
        suite_row(run, first, count, cells);
        fprintf(out, "<tr class=\"%s\">", tone_of(&run->outcomes[first], count));
        write_case_link(out, first, cells[COLUMN_SET].text);
        for (int column = COLUMN_SET + 1; column < SUITE_COLUMNS; column++)
            html_element(out, "td", "", cells[column].text);
        fputs("</tr>\n", out);
    }
    table_end(out);
    fputs("</section>\n", out);
}

static const field_comparison *field_in(const wsm5_comparison *comparison, field_id field)
{
    for (int n = 0; n < comparison->field_count; n++)
        if (comparison->fields[n].field == field)
            return &comparison->fields[n];
    return NULL;
}

static void write_digits_cell(FILE *out, const field_comparison *found)
{
    if (!found || !isfinite(found->digits)) {
        fprintf(out, "<td>%s</td>", !found ? "" : found->identical ? "=" : "-");
        return;
    }
    /* Leaves out the middle of the scale, where neither dark nor white text can be read. */
    const double darkness = found->digits < 9 ? found->digits / 20 : 0.6 + found->digits / 80;
    const colour shade = colour_at(SEQUENTIAL, darkness);
    fprintf(out, "<td style=\"background:#%02x%02x%02x%s\">%.1f</td>", shade.red, shade.green,
            shade.blue, darkness > 0.62 ? ";color:#fff" : "", found->digits);
}

/* Returns whether it has any. */
static bool note_fields(const wsm5_comparison *comparison, int roles, field_set *in_use)
{
    bool any = false;
    for (int n = 0; n < comparison->field_count; n++) {
        const field_id field = comparison->fields[n].field;
        if (field != FIELD_COUNT && wsm5_fields[field].role & roles)
            any = in_use->has[field] = true;
    }
    return any;
}

/* The cases that have any fields of these roles, against the fields. */
static void write_digits_matrix(FILE *out, const suite_run *run, int roles)
{
    field_set in_use = {0};
    for (int n = 0; n < run->list.count; n++)
        note_fields(&run->outcomes[n].cpu_against_reference, roles, &in_use);
    if (wsm5_first_of(in_use) == FIELD_COUNT)
        return;
    const char *headings[2 + FIELD_COUNT] = {"set", "scheme"};
    int columns = 2;
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (in_use.has[field])
            headings[columns++] = wsm5_fields[field].name;

    fputs("<section class=\"card\">", out);
    table_begin(out, "matrix", headings, columns);
    for (int n = 0; n < run->list.count; n++) {
        const wsm5_comparison *comparison = &run->outcomes[n].cpu_against_reference;
        if (!note_fields(comparison, roles, &in_use))
            continue;
        fputs("<tr>", out);
        write_case_link(out, n, run->list.cases[n].name);
        html_element(out, "td", "", wsm5_scheme_name(run->list.cases[n].scheme));
        for (field_id field = 0; field < FIELD_COUNT; field++)
            if (in_use.has[field])
                write_digits_cell(out, field_in(comparison, field));
        fputs("</tr>\n", out);
    }
    table_end(out);
    fputs("</section>\n", out);
}

wsm5_status suite_report_finish(suite_report *report, const suite_run *run, wsm5_error *error)
{
    FILE *out = report->file.stream;
    const wsm5_verdict worst = worst_verdict(run->outcomes, run->list.count);
    const char *headline = worst == VERDICT_DIFFER ? "The suite fails"
                           : worst == VERDICT_COLUMNS_OFF
                               ? "The suite passes, with a few columns off"
                               : "The suite passes";
    const phrase remarks[] = {gpu_phrase(run), wsm5_phrase("%s", digits_remark),
                              wsm5_phrase("The list is %s.", run->list.path)};
    page_begin(out, headline);
    banner_begin(out, worst, headline);
    html_element(out, "p", "", suite_phrase(run).text);
    html_list(out, remarks, sizeof remarks / sizeof *remarks);
    banner_end(out);
    write_runs(out, run);
    fputs("<h2>Digits against the reference <small>darker is closer, = is identical, "
          "and - has no digits to give</small></h2>\n",
          out);
    write_digits_matrix(out, run, ROLES_STEPPED);
    write_digits_matrix(out, run, ROLE_DIAGNOSTIC);

    fputs("<h2>The cases</h2>\n", out);
    if (fflush(report->cases) != 0 || fseek(report->cases, 0, SEEK_SET) != 0)
        return cannot_hold_figures(error);
    char block[1 << 14];
    for (size_t size; (size = fread(block, 1, sizeof block, report->cases)) > 0;)
        fwrite(block, 1, size, out);
    if (ferror(report->cases))
        return cannot_hold_figures(error);
    page_end(out, comparison_terms);
    return output_finish(&report->file, error);
}
