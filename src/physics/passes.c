/* Built in double. */
#include "physics/passes.h"

#include "physics/fall_upwind.h"

double wsm5_passes_needed(const coefficient_table *table, const falling_layer *layer)
{
    coefficients c;
    memcpy(&c, table->in_double, sizeof c);
    const lane q[SPECIES] = {[RAIN] = layer->qr, [SNOW] = layer->qs, [ICE] = layer->qi};
    lane courant[SPECIES];
    courant_numbers(&c, q, layer->density, layer->kelvin - c.t0, layer->depth, courant);
    return floor(fmax(courant[RAIN], fmax(courant[SNOW], courant[ICE]))) + 1;
}
