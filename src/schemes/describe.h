/* What a descriptor takes from a scheme's header. Include it after that. */
#pragma once

#include "column/call.h"
#include "schemes/schemes.h"

#define AS_ALIAS(id, member, ...) ID_OF_##member = FIELD_##id,
enum { FOR_EACH_FIELD(AS_ALIAS) };
#define ID_OF(member) ((field_id)ID_OF_##member)

#define AS_FALL(id, member, rate, total, of_step)                                                  \
    {ID_OF(member), ID_OF(rate), ID_OF(total), ID_OF(of_step)},
static const falling_species falls[] = {FOR_EACH_SPECIES(AS_FALL)};

/* These go into a set of fields. Two species may land in one total. */
#pragma GCC diagnostic ignored "-Woverride-init"
#define HAS(member) [ID_OF_##member] = true,
#define HAS_FALLING(id, member, rate, total, of_step) HAS(member) HAS(total) HAS(of_step)
#define AIR_AND_WATER                                                                              \
    HAS(th) HAS(den) HAS(pii) HAS(p) HAS(delz) HAS(q) HAS(qc) HAS(sr) FOR_EACH_SPECIES(HAS_FALLING)
#define RADAR HAS(refl_10cm)
#define RADII HAS(re_cloud) HAS(re_ice) HAS(re_snow)
#define RATES HAS(heating) FOR_EACH_PROCESS(HAS)

/* The build defines the last three. */
#define OF_THESE_STEPS                                                                             \
    .falls = falls, .fall_count = SPECIES, .scratch = SCRATCH_SHAPE, .steps = WSM5_STEPS,          \
    .gpu_registers = {GPU_REGISTERS_32, GPU_REGISTERS_64}

#define LEAK_OF_PARCELS                                                                            \
    "as in WRF, sedimentation does not conserve water at the ground or the model top"
