/* What a GPU's kernel is told of its launch, beside the arrays and the coefficients. */
#pragma once

/* Columns are numbered along i, then j, so a block is full however narrow the tile is. */
typedef struct grid_shape {
    unsigned columns;              /* at most 2^30 */
    unsigned per_ni, per_ni_shift; /* 2^(31 + shift) / ni, which saves each thread a division */
    int substeps;
    int column_pitch; /* reals of scratch from one column to the next */
    int levels;       /* of 32 bits, since GPGPU-Sim misreads the constants that go with 64 */
} grid_shape;

/* Each promise saves a few per cent. With instruments, KERNEL_NEAR serves one sub-step too. */
typedef enum kernel_kind {
    KERNEL_GENERAL,
    KERNEL_NEAR, /* every offset in the state fits in 32 bits, and there is not just one sub-step */
    KERNEL_ONE_SUBSTEP /* they fit, and there is */
} kernel_kind;
