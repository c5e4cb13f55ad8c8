/* Outcomes in words, the same on the terminal and in the report. */
#pragma once

#include "io/output_file.h"
#include "run/suite/run_case.h"

typedef struct suite_run {
    suite_list list;
    drivers drivers;
    case_outcome *outcomes; /* one for each case */
} suite_run;

enum {
    COLUMN_SET,
    COLUMN_SCHEME,
    COLUMN_WEATHER,
    COLUMN_CPU,
    COLUMN_GPU,
    COLUMN_SPEED_UP,
    COLUMN_SAME_BITS,
    COLUMN_DIGITS,
    COLUMN_VERDICT,
    SUITE_COLUMNS
};

extern const char *const suite_headings[SUITE_COLUMNS];
extern const char digits_remark[];

/* The row of one case, or that of `count` cases of a group together. */
void suite_row(const suite_run *run, int first, int count, phrase cells[SUITE_COLUMNS]);
/* How many cases share a row from `first` on. */
int group_size(const suite_list *list, int first);

int count_skipped(const case_outcome *outcomes, int count);
/* A skipped case has the best, so that it spoils no other's. */
wsm5_verdict case_verdict(const case_outcome *outcome);
wsm5_verdict worst_verdict(const case_outcome *outcomes, int count);

phrase duration_phrase(double seconds);
/* What the times are, or why there is no GPU run. */
phrase gpu_phrase(const suite_run *run);
/* The verdict on the whole suite, in one sentence. */
phrase suite_phrase(const suite_run *run);

/* terminal.c */
typedef struct table_layout {
    int widths[SUITE_COLUMNS];
} table_layout;

table_layout print_headings(const suite_run *run);
/* One row for the `count` cases from `first` on. */
void print_row(const table_layout *layout, const suite_run *run, int first, int count);
/* What goes under the table: where columns are off, why cases failed, and what of the GPU. */
void print_remarks(const suite_run *run);

/* suite_report.c. The page opens with the verdict, so each case's figures wait in a temporary file
 * until all have run. A zeroed report is closed. */
typedef struct suite_report {
    output_file file;
    FILE *cases;
} suite_report;

wsm5_status suite_report_open(const char *name, suite_report *report, wsm5_error *error);
wsm5_status suite_report_add(suite_report *report, const suite_run *run, int index,
                             const case_evidence *evidence, wsm5_error *error);
wsm5_status suite_report_finish(suite_report *report, const suite_run *run, wsm5_error *error);
/* Leaves nothing of a report that was not committed. */
void suite_report_close(suite_report *report);
