/* From 4.6 on, WRF tells WSM6 the range of each effective radius. */
#pragma once

#include <stdbool.h>

#include "wsm5.h"

enum { RADII = 3 };

/* Of cloud, ice and snow. */
typedef struct radius_limits {
    double background[RADII], most[RADII];
} radius_limits;

/* The kernels have clamped to WRF's usual range, so a higher limit cannot be met. */
wsm5_status check_radius_limits(wsm5_scheme scheme, const radius_limits *limits, wsm5_error *error);

/* On a tile with all three radii, whose strides are spelled out. */
void apply_radius_limits(wsm5_scheme scheme, const radius_limits *limits, const wsm5_state *tile);
bool are_usual_limits(wsm5_scheme scheme, const radius_limits *limits, wsm5_precision precision);
