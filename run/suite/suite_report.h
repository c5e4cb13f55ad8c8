/* The whole suite as one HTML page. */
#pragma once

#include "io/output_file.h"
#include "run/suite/summary.h"

/* The page opens with the verdict, so each case's figures wait in a temporary file until all have
 * run. A zeroed report is closed. */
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
