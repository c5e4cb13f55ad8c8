#include "schemes/wsm7.h"

#include "schemes/describe.h"

const scheme_descriptor wsm5_descriptor_WSM7 = {
    .name = "wsm7",
    .family = "WSM7",
    .title = "WSM7 as WRF 4.3 to 4.7 run it",
    .mp_physics = 24,
    .fields = {{AIR_AND_WATER RADAR RADII RATES}},
    .leak = LEAK_OF_PARCELS,
    .parameters = &parameters,
    .has_long_kernel = true,
    OF_THESE_STEPS,
};
