#include "schemes/2008.h"

#include "column/call.h"
#include "schemes/schemes.h"

static double passes_needed(const coefficient_table *table, const falling_layer *layer)
{
    coefficients c;
    memcpy(&c, table->in_double, sizeof c);
    const lane q[SPECIES] = {[RAIN] = layer->qr, [SNOW] = layer->qs, [ICE] = layer->qi};
    lane courant[SPECIES];
    courant_numbers(&c, q, layer->density, layer->kelvin - c.t0, layer->depth, courant);
    return floor(fmax(courant[RAIN], fmax(courant[SNOW], courant[ICE]))) + 1;
}

const scheme_descriptor wsm5_descriptor_2008 = {
    .name = "2008",
    .required = FIELDS_OF_WSM5,
    .optional = FIELDS_OF_SNOWFALL,
    .scratch = SCRATCH_SHAPE,
    .gpu_registers = {GPU_REGISTERS_32, GPU_REGISTERS_64},
    .parameters = &parameters,
    .passes_needed = passes_needed,
};
