/* For the checking function: how many passes the fall of scheme 2008 asks for. */
#ifndef WSM5_PHYSICS_PASSES_H
#define WSM5_PHYSICS_PASSES_H

#include "physics/coefficient_table.h"

typedef struct falling_layer {
    double qr, qs, qi, density, kelvin, depth;
} falling_layer;

/* The table is one for double precision. */
double wsm5_passes_needed(const coefficient_table *table, const falling_layer *layer);

#endif
