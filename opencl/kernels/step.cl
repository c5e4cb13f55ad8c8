/* Embedded once for each scheme. launch.c defines the kind of kernel, and where its scratch is. */
#include "opencl/kernels/dialect.cl"

#include WSM5_SCHEME_HEADER

#include "column/block.h"
#include "opencl/tile_offsets.h"
#include "physics/coefficient_table.h"

/* The physics asks only of these whether they are there, so the others need no test. */
#define MAY_BE_ABSENT(role, quantity)                                                              \
    ((role) == ROLE_DIAGNOSTIC || (role) == ROLE_RATE || (quantity) == QUANTITY_PRECIPITATION)

#ifdef WSM5_NVIDIA
typedef union table_argument {
    all_coefficients used;
    real room[COEFFICIENT_ROOM];
} table_argument;
#define COEFFICIENTS_IN(table) (&(table).used)
#else
typedef all_coefficients *table_argument;
#define COEFFICIENTS_IN(table) (table)
#endif

kernel void entry(global char *buffer, const tile_offsets tile, const grid_shape grid,
                  const table_argument table, IN_SCRATCH real *scratch, uint block_stride,
                  uint first_block)
{
    tile_arrays state = {tile.ni, tile.stride_k, tile.stride_j, tile.surface_stride_j};
#define FIND_ARRAY(id, member, role, quantity, meaning)                                            \
    if (!MAY_BE_ABSENT(ROLE_##role, QUANTITY_##quantity) || tile.of[FIELD_##id])                   \
        state.member = buffer + tile.of[FIELD_##id];
    FOR_EACH_FIELD(FIND_ARRAY)
    step_block(COEFFICIENTS_IN(table), &state, &grid, first_block + block_number(),
               (IN_SCRATCH char *)scratch + block_number() * block_stride, WSM5_KIND,
               WSM5_DIAGNOSES);
}
