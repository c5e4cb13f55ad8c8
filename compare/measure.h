/* Every matched variable at one time: how each is judged, and what it measures. */
#pragma once

#include "compare/drift.h"

/* At the time that the files are at. `earlier` is NULL, or another time of the same files, which
 * gives the variables that have no time. The comparison is not yet judged; free it in any case. */
wsm5_status measure_time(pairing *files, const wsm5_comparison *earlier, echoes *heard,
                         wsm5_comparison *comparison, wsm5_error *error);
