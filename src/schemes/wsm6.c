#include "schemes/wsm6.h"

#include "schemes/describe.h"

static const parameter_set with_hail = {GRAUPEL_PARAMETERS(4e4, 700, 285, 2e4)};

#define OF_WSM6                                                                                    \
    .family = "WSM6", .mp_physics = 6, .fields = {{AIR_AND_WATER RADAR RADII RATES}},              \
    .leak = LEAK_OF_PARCELS, .has_long_kernel = true, OF_THESE_STEPS

const scheme_descriptor wsm5_descriptor_WSM6 = {
    "wsm6", .title = "WSM6 as WRF 4.3 to 4.7 and MPAS run it", .parameters = &parameters, OF_WSM6};
const scheme_descriptor wsm5_descriptor_WSM6_HAIL = {
    "wsm6-hail", .title = "WSM6 with WRF's hail_opt = 1", .parameters = &with_hail, OF_WSM6};
