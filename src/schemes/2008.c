#include "schemes/2008.h"

#include "schemes/describe.h"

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
    .family = "WSM5",
    .title = "WSM5 as the 2008 GPU benchmark runs it",
    .mp_physics = 4,
    .fields = {{AIR_AND_WATER}},
    .needs_ordered_levels = true,
    .parameters = &parameters,
    .passes_needed = passes_needed,
    OF_THESE_STEPS,
};
