/* The default block launches on any GPU. */
#include "cuda/block_limits.h"
#include "tests/check.h"

static void check_default_launches(const block_limits *limits, int levels, wsm5_precision precision)
{
    const block_size size = wsm5_default_block(limits, levels, precision);
    const size_t bytes =
        wsm5_shared_bytes(size.columns, wsm5_column_pitch(levels, false), precision);
    CHECK_THAT(size.columns >= 1 && size.threads >= 1 &&
                   size.columns * size.threads <= limits->threads_per_block &&
                   bytes <= limits->shared_per_block,
               "%dx%d for %d levels", size.columns, size.threads, levels);
}

int main(void)
{
    static const block_limits pascal = {48 << 10, 64 << 10, 56, 512, 512};
    static const block_limits turing = {64 << 10, 64 << 10, 40, 1024, 1024};
    static const block_limits hopper = {227 << 10, 228 << 10, 132, 1024, 1280};
    for (wsm5_precision precision = WSM5_SINGLE; precision <= WSM5_DOUBLE; precision++) {
        for (int levels = WSM5_MIN_LEVELS; levels <= WSM5_MAX_LEVELS; levels++) {
            check_default_launches(&pascal, levels, precision);
            check_default_launches(&turing, levels, precision);
            check_default_launches(&hopper, levels, precision);
        }
    }
    CHECK(wsm5_default_block(&hopper, 34, WSM5_SINGLE).columns == 32);

    const block_size tuned = {32, 7};
    CHECK(wsm5_threads_to_fill(&hopper, tuned, 34, WSM5_SINGLE, false, 1000000) == 7);
    CHECK(wsm5_threads_to_fill(&hopper, tuned, 34, WSM5_SINGLE, true, 1000000) == 9);
    CHECK(wsm5_threads_to_fill(&hopper, tuned, 27, WSM5_SINGLE, false, 71 * 58) == 27);
    CHECK(wsm5_threads_to_fill(&hopper, tuned, 34, WSM5_SINGLE, false, 1) == 17);

    const int tallest = wsm5_column_pitch(WSM5_MAX_LEVELS, true);
    CHECK(wsm5_columns_that_fit(32, tallest, WSM5_DOUBLE, hopper.shared_per_block) == 4);
    CHECK(wsm5_columns_that_fit(32, tallest, WSM5_DOUBLE, turing.shared_per_block) == 1);
    CHECK(wsm5_columns_that_fit(32, tallest, WSM5_DOUBLE, 16 << 10) == 0);
    return checks_done();
}
