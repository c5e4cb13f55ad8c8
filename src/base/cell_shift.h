/* wsm5_check counts cells from the corner of the state that it is given. Where that is a part of a
 * larger grid, the user wants them counted in the whole. */
#ifndef WSM5_BASE_CELL_SHIFT_H
#define WSM5_BASE_CELL_SHIFT_H

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

/* Adds to the indices of the cell that a failed check names, and passes the status on. */
static inline wsm5_status shift_cell(wsm5_status status, int64_t by_i, int64_t by_k, int64_t by_j,
                                     wsm5_error *error)
{
    static const char lead_in[] = "j) = (";
    char *first = status == WSM5_BAD_VALUE ? strstr(error->message, lead_in) : NULL;
    if (!first)
        return status;
    first += strlen(lead_in);
    const int kept = (int)(first - error->message);
    char *rest = NULL;
    const int64_t i = strtoll(first, &rest, 10) + by_i;
    const int64_t second = strtoll(rest + 1, &rest, 10);
    if (*rest == ')')
        return wsm5_fail(error, status, "%.*s%" PRId64 ", %" PRId64 "%s", kept, error->message, i,
                         second + by_j, rest);
    const int64_t j = strtoll(rest + 1, &rest, 10) + by_j;
    return wsm5_fail(error, status, "%.*s%" PRId64 ", %" PRId64 ", %" PRId64 "%s", kept,
                     error->message, i, second + by_k, j, rest);
}

#endif
