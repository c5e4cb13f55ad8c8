#include "schemes/wsm3.h"

#include "schemes/describe.h"

const scheme_descriptor wsm5_descriptor_WSM3 = {
    .name = "wsm3",
    .family = "WSM3",
    .title = "WSM3 as WRF 4.3 to 4.7 run it, where qc and qr are ice and snow below freezing",
    .mp_physics = 3,
    .fields = {{AIR_AND_WATER HAS(w) RADII RATES}},
    .kept_in = {[FIELD_QI] = FIELD_QC, [FIELD_QS] = FIELD_QR},
    .leak = LEAK_OF_PARCELS ", and cloud that reaches warm ground is lost",
    .parameters = &parameters,
    OF_THESE_STEPS,
};
