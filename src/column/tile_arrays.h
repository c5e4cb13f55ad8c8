/* The host's arrays, as the physics sees them. */
#pragma once

#include "base/field_rows.h"
#include "wsm5.h"

#ifdef __OPENCL_C_VERSION__

/* What it uses of a state, with pointers that say where they lead. */
#define AS_POINTER(id, member, role, quantity, meaning) global void *member;
typedef struct tile_arrays {
    int64_t ni, stride_k, stride_j, surface_stride_j;
    FOR_EACH_FIELD(AS_POINTER)
} tile_arrays;

#else

typedef wsm5_state tile_arrays;

#endif
