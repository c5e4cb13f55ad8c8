/* Outcomes in words, the same on the terminal and in the report. */
#pragma once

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
