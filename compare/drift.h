/* How far a result has drifted, in units of the yardsticks' noise: docs/comparing.md. */
#pragma once

#include "compare/file_comparison.h"

/* Whether a yardstick has so far differed from the reference exactly as the result has. */
typedef struct echoes {
    bool apart[MOST_SIDES], any_error;
} echoes;

/* Once the result is scanned; `blank` is its comparison from before. Refuses a yardstick that is
 * broken, or unlike the reference. The result's view does not outlast it. */
wsm5_status measure_noise(pairing *files, const match *pair, view_pair views,
                          const field_comparison *blank, echoes *heard, field_comparison *found,
                          wsm5_error *error);

/* Once every time is measured, since the floor of the noise depends on them all. */
wsm5_status find_drifts(file_comparison *compared, wsm5_error *error);
