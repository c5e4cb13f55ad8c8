/* A comparison as one HTML page that needs nothing outside itself. */
#pragma once

#include "compare/file_comparison.h"
#include "compare/report/picture.h"

wsm5_status report_write(const file_comparison *compared, FILE *out, wsm5_error *error);

typedef enum report_detail {
    TABLE_ONLY,
    FIGURES_FOLDED, /* but for the field to look at first */
    FIGURES_OPEN
} report_detail;

/* The table and the figures alone, for a page of many comparisons. `id` makes its anchors unique.
 */
wsm5_status report_write_fields(const file_comparison *compared, report_detail detail,
                                const char *id, FILE *out, wsm5_error *error);
