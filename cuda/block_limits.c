#include "cuda/block_limits.h"

#include "base/fields.h"
#include "cuda/kernels.h"
#include "physics/scratch_size.h"

/* While one block waits for its serial sweeps, the others must keep a multiprocessor busy. */
enum { WARP = 32, FEWEST_COLUMNS = 8, WANTED_BLOCKS = 3, RESERVED_PER_BLOCK = 1024 };

int wsm5_column_pitch(int levels, bool has_substeps)
{
    /* An odd pitch puts a warp's columns in different banks. */
    return scratch_lanes(levels, has_substeps) | 1;
}

size_t wsm5_shared_bytes(int columns, int pitch, wsm5_precision precision)
{
    return BLOCK_SCRATCH_BYTES + (size_t)columns * (size_t)pitch * real_size(precision);
}

int wsm5_columns_that_fit(int columns, int pitch, wsm5_precision precision, size_t shared_per_block)
{
    while (columns > 0 && wsm5_shared_bytes(columns, pitch, precision) > shared_per_block)
        columns /= 2;
    return columns;
}

static int resident_blocks(const block_limits *limits, int columns, int pitch,
                           wsm5_precision precision)
{
    const size_t bytes = wsm5_shared_bytes(columns, pitch, precision) + RESERVED_PER_BLOCK;
    return (int)(limits->shared_per_multiprocessor / bytes);
}

static int clamped(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

block_size wsm5_default_block(const block_limits *limits, int levels, wsm5_precision precision)
{
    const int pitch = wsm5_column_pitch(levels, false);
    int columns = WARP;
    while (columns > FEWEST_COLUMNS &&
           resident_blocks(limits, columns, pitch, precision) < WANTED_BLOCKS)
        columns /= 2;
    columns = clamped(wsm5_columns_that_fit(columns, pitch, precision, limits->shared_per_block), 1,
                      WARP);

    const int blocks = clamped(resident_blocks(limits, columns, pitch, precision), 1, 8);
    const int warps =
        clamped(limits->threads_per_multiprocessor / blocks, WARP, limits->threads_per_block) /
        WARP;
    const int most = clamped(warps * WARP / columns, 1, levels);
    /* The fewest threads that take the levels in as few rounds. */
    const int rounds = (levels + most - 1) / most;
    return (block_size){columns, (levels + rounds - 1) / rounds};
}
