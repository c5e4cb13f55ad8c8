/* Each tile of each domain counts its own calls, so that call N is time step N however the tiles
 * fall to threads and ranks. */
#pragma once

#include "io/dataset.h"

/* Gives this call's number, from 1. Any number of threads may ask. */
wsm5_status count_call(const grid_bounds *bounds, int64_t *number, wsm5_error *error);
