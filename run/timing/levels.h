/* The same weather on another number of levels, or with the levels fastest. */
#pragma once

#include "io/dataset.h"

/* Interpolates an input linearly in the level index, and keeps each column's depth. */
wsm5_status interpolate_levels(const dataset *from, int64_t nk, dataset *to, wsm5_error *error);

/* Makes a row of each column of an input, as in MPAS. */
wsm5_status put_levels_fastest(const dataset *from, dataset *to, wsm5_error *error);
