#include "schemes/wrf4.h"

#include "column/call.h"
#include "schemes/schemes.h"

const scheme_descriptor wsm5_descriptor_WRF4 = {
    .name = "wrf4",
    .required = FIELDS_OF_WSM5,
    .optional = FIELDS_OF_SNOWFALL | FIELDS_OF_RADAR_AND_RADII | FIELDS_OF_RATES(IN_WSM5),
    .levers = IN_WSM5,
    .scratch = SCRATCH_SHAPE,
    .gpu_registers = {GPU_REGISTERS_32, GPU_REGISTERS_64},
    .parameters = &parameters,
    .leak = LEAK_OF_PARCELS,
};
