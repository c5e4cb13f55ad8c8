/* Saves the input and output of chosen calls as snapshots, and lists them as a suite. */
#pragma once

#include "fortran/wrf/settings.h"
#include "io/dataset.h"

/* A call is a dataset that borrows the tile from the host's arrays, with its strides spelled out.
 */
typedef wsm5_status host_stepper(wsm5_scheme scheme, const dataset *call, wsm5_error *error);

/* Makes the folder, so that a bad one stops a run at its start and not hours into it. */
wsm5_status capture_prepare(const host_settings *settings, wsm5_error *error);

/* Makes the call, with snapshots before and after if its number is a chosen one. */
wsm5_status capture_around(host_stepper *advance, wsm5_scheme scheme, const dataset *call,
                           int64_t number, const host_settings *settings, wsm5_error *error);
