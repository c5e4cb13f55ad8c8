/* What rounding can do to a step, found by trying it. */
#pragma once

#include "explain/batch.h"

/* The error of a process's constants in single precision. WRF's gamma function, a product of 10,000
 * factors, reaches it. */
#define ROUNDING_OF_CONSTANTS 2e-4

/* Raises each floor to what rounding does to that very value, as in a column that jumps. */
wsm5_status widen_floors(batch *b, wsm5_error *error);
