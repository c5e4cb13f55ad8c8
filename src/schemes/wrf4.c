#include "schemes/wrf4.h"

#include "schemes/describe.h"

const scheme_descriptor wsm5_descriptor_WRF4 = {
    .name = "wrf4",
    .other_name = "wsm5",
    .family = "WSM5",
    .title = "WSM5 as WRF 4.3 to 4.7 run it",
    .mp_physics = 4,
    .fields = {{AIR_AND_WATER RADAR RADII RATES}},
    .leak = LEAK_OF_PARCELS,
    .needs_ordered_levels = true,
    .parameters = &parameters,
    OF_THESE_STEPS,
};
