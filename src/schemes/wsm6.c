#include "schemes/wsm6.h"

#include "column/call.h"
#include "schemes/schemes.h"

static const parameter_set with_hail = {WSM6_PARAMETERS(4e4, 700, 285, 2e4)};

#define OF_WSM6                                                                                    \
    .required = FIELDS_OF_WSM5 | FIELD_BIT(FIELD_QG),                                              \
    .optional = FIELDS_OF_SNOWFALL | FIELD_BIT(FIELD_GRAUPEL) | FIELD_BIT(FIELD_GRAUPELNCV) |      \
                FIELDS_OF_RADAR_AND_RADII | FIELDS_OF_RATES(IN_WSM6),                              \
    .levers = IN_WSM6, .scratch = SCRATCH_SHAPE,                                                   \
    .gpu_registers = {GPU_REGISTERS_32, GPU_REGISTERS_64}, .leak = LEAK_OF_PARCELS

const scheme_descriptor wsm5_descriptor_WSM6 = {.name = "wsm6", .parameters = &parameters, OF_WSM6};
const scheme_descriptor wsm5_descriptor_WSM6_HAIL = {
    .name = "wsm6-hail", .parameters = &with_hail, OF_WSM6};
