/* What a device's shared memory and registers allow a block. */
#pragma once

#include "device/block_choice.h"
#include "schemes/schemes.h"

typedef struct block_limits {
    size_t shared_per_block, shared_per_multiprocessor;
    int multiprocessors;
    int threads_per_block, threads_per_multiprocessor; /* with this kernel's registers */
    bool can_spill; /* scratch that is too large for shared memory goes to global memory */
} block_limits;

/* Columns of one kind. */
typedef struct column_kind {
    wsm5_scheme scheme;
    wsm5_precision precision;
    int levels;
    bool has_substeps;
} column_kind;

/* The reals from one column's scratch to the next, and the bytes of a block's, in shared memory. */
int wsm5_column_pitch(column_kind kind);
size_t wsm5_shared_bytes(int columns, column_kind kind);

/* The fewest threads that take the levels in as few rounds as `most` would. */
int wsm5_balanced_threads(int most, int levels);

block_size wsm5_default_block(const block_limits *limits, column_kind kind);
/* For arrays with the levels fastest, where a warp must take several levels of few columns. */
block_size wsm5_narrow_block(const block_limits *limits, column_kind kind);
/* With fewer threads for each column, or even fewer columns, where the device demands it. */
block_size wsm5_block_within(block_size size, int most_threads);

/* Sizes are tuned for one sub-step on a full GPU. Where a small grid, or the scratch of sub-steps,
 * leaves a multiprocessor fewer blocks, these threads per column fill it as well again. */
int wsm5_threads_to_fill(const block_limits *limits, block_size tuned, column_kind kind,
                         int64_t grid_columns);

/* Halves the columns until they fit in shared memory; 0 if not even one does. */
int wsm5_columns_that_fit(int columns, column_kind kind, size_t shared_per_block);
