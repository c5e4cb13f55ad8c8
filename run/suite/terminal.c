/* The suite's table on standard output, a row at a time. */
#include "run/suite/summary.h"

#include <inttypes.h>

#include "cli/cli.h"

/* Characters, not bytes. */
static int width_of(const char *text)
{
    int width = 0;
    for (; *text; text++)
        width += (*text & 0xc0) != 0x80;
    return width;
}

static void print_cells(const table_layout *layout, const phrase cells[SUITE_COLUMNS])
{
    for (int column = 0; column < COLUMN_VERDICT; column++) {
        const int room = layout->widths[column] - width_of(cells[column].text);
        const int spaces = room > 0 ? room : 0;
        const int before = column >= COLUMN_CPU && column <= COLUMN_SPEED_UP ? spaces : 0;
        printf("%*s%s%*s  ", before, "", cells[column].text, spaces - before, "");
    }
    printf("%s\n", cells[COLUMN_VERDICT].text);
    cli_flush();
}

table_layout print_headings(const suite_run *run)
{
    table_layout layout;
    phrase cells[SUITE_COLUMNS];
    for (int column = 0; column < SUITE_COLUMNS; column++)
        layout.widths[column] = width_of(suite_headings[column]);
    layout.widths[COLUMN_DIGITS] = width_of("10.0 (refl_10cm)");
    for (int first = 0; first < run->list.count; first += group_size(&run->list, first)) {
        suite_row(run, first, group_size(&run->list, first), cells);
        for (int column = COLUMN_SET; column <= COLUMN_WEATHER; column++)
            if (width_of(cells[column].text) > layout.widths[column])
                layout.widths[column] = width_of(cells[column].text);
    }
    for (int column = 0; column < SUITE_COLUMNS; column++)
        cells[column] = wsm5_phrase("%s", suite_headings[column]);
    print_cells(&layout, cells);
    return layout;
}

void print_row(const table_layout *layout, const suite_run *run, int first, int count)
{
    phrase cells[SUITE_COLUMNS];
    suite_row(run, first, count, cells);
    print_cells(layout, cells);
}

static void print_off_columns(const suite_run *run)
{
    const char *heading = "\nColumns off, no more than the tolerance allows:\n";
    for (int n = 0; n < run->list.count; n++) {
        const suite_case *item = &run->list.cases[n];
        const wsm5_comparison *comparison = &run->outcomes[n].cpu_against_reference;
        if (case_verdict(&run->outcomes[n]) != VERDICT_COLUMNS_OFF)
            continue;
        printf("%s  %s %s: %" PRId64 " of %" PRId64 ". %s\n", heading, item->name,
               wsm5_scheme_name(item->scheme), comparison->columns_off,
               comparison->ni * comparison->nj, wsm5_off_columns_phrase(comparison, 3).text);
        heading = "";
    }
}

static void print_difference(const char *what, const wsm5_comparison *comparison)
{
    if (!was_made(comparison) || wsm5_comparison_passes(comparison))
        return;
    printf("%s: ", what);
    wsm5_print_verdict(comparison, stdout);
}

void print_remarks(const suite_run *run)
{
    print_off_columns(run);
    for (int n = 0; n < run->list.count; n++) {
        const suite_case *item = &run->list.cases[n];
        const case_outcome *outcome = &run->outcomes[n];
        if (case_verdict(outcome) != VERDICT_DIFFER)
            continue;
        printf("\n%s %s (%s, line %d)\n", item->name, wsm5_scheme_name(item->scheme),
               run->list.path, item->line);
        if (*outcome->explanation.message)
            printf("%s\n", outcome->explanation.message);
        if (!outcome->is_explained)
            print_difference("CPU against the reference", &outcome->cpu_against_reference);
        print_difference("GPU against CPU", &outcome->gpu_against_cpu);
        if (*outcome->trouble.message)
            printf("%s\n", outcome->trouble.message);
    }
    printf("\n%s\n%s\n", digits_remark, gpu_phrase(run).text);
}
