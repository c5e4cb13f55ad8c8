/* A state as the kernel takes it, since no argument may hold a pointer. */
#pragma once

#include <stdint.h>

#include "base/field_rows.h"

typedef struct tile_offsets {
    int64_t ni, stride_k, stride_j, surface_stride_j;
    uint64_t of[FIELD_COUNT]; /* bytes into the buffer; 0 for an array that is absent */
} tile_offsets;
