/* What a device's shared memory and registers allow a block. Plain C that needs no GPU. */
#ifndef WSM5_CUDA_BLOCK_LIMITS_H
#define WSM5_CUDA_BLOCK_LIMITS_H

#include <stdbool.h>

#include "cuda/block_choice.h"

typedef struct block_limits {
    size_t shared_per_block, shared_per_multiprocessor;
    int multiprocessors;
    int threads_per_block, threads_per_multiprocessor; /* with this kernel's registers */
} block_limits;

/* The scratch of one column, and of a block of them, in shared memory. */
int wsm5_column_pitch(int levels, bool has_substeps);
size_t wsm5_shared_bytes(int columns, int pitch, wsm5_precision precision);

block_size wsm5_default_block(const block_limits *limits, int levels, wsm5_precision precision);

/* Sizes are tuned for one sub-step on a full GPU. Where a small grid, or the scratch of sub-steps,
 * leaves a multiprocessor fewer blocks, these threads per column fill it as well again. */
int wsm5_threads_to_fill(const block_limits *limits, block_size tuned, int levels,
                         wsm5_precision precision, bool has_substeps, int64_t grid_columns);

/* Halves the columns until they fit in shared memory; 0 if not even one does. */
int wsm5_columns_that_fit(int columns, int pitch, wsm5_precision precision,
                          size_t shared_per_block);

#endif
