/* The default block launches on any GPU. */
#include "device/block_limits.h"
#include "tests/core/support.h"

static void check_default_launches(const block_limits *limits, column_kind kind)
{
    const block_size size = wsm5_default_block(limits, kind);
    const size_t bytes = wsm5_shared_bytes(size.columns, kind);
    CHECK_THAT(size.columns >= 1 && size.threads >= 1 &&
                   size.columns * size.threads <= limits->threads_per_block &&
                   bytes <= limits->shared_per_block,
               "%dx%d for %d levels", size.columns, size.threads, kind.levels);
}

int main(void)
{
    static const block_limits pascal = {48 << 10, 64 << 10, 56, 512, 512, false};
    static const block_limits turing = {64 << 10, 64 << 10, 40, 1024, 1024, false};
    static const block_limits hopper = {227 << 10, 228 << 10, 132, 1024, 1280, false};
    FOR_EACH_SCHEME_AND_PRECISION (scheme, precision) {
        for (int levels = WSM5_MIN_LEVELS; levels <= WSM5_MAX_LEVELS; levels++) {
            const column_kind kind = {scheme, precision, levels, false};
            const bool hail = is_of_family(scheme, "WSM7"), single = precision == WSM5_SINGLE;
            if (!has_graupel(scheme) || single || levels <= (hail ? 382 : 470)) /* or none fits */
                check_default_launches(&pascal, kind);
            if (!hail || single || levels <= 510)
                check_default_launches(&turing, kind);
            check_default_launches(&hopper, kind);
        }
    }
    const column_kind usual = {.levels = 34}, with_substeps = {.levels = 34, .has_substeps = true};
    CHECK(wsm5_default_block(&hopper, usual).columns == 32);

    static const struct {
        column_kind kind;
        block_size best;
    } narrow[] = {{{WSM5_SCHEME_WRF4, .levels = 27}, {8, 12}},
                  {{WSM5_SCHEME_WRF4, .levels = 50}, {8, 20}},
                  {{WSM5_SCHEME_WSM6, .levels = 27, .has_substeps = true}, {16, 12}},
                  {{WSM5_SCHEME_WSM6, .levels = 34}, {16, 14}},
                  {{WSM5_SCHEME_WSM6, .levels = 40}, {8, 16}},
                  {{WSM5_SCHEME_WSM7, .levels = 40}, {16, 16}}};
    for (size_t n = 0; n < sizeof narrow / sizeof *narrow; n++) {
        const block_size size = wsm5_narrow_block(&hopper, narrow[n].kind);
        CHECK_THAT(size.columns == narrow[n].best.columns && size.threads == narrow[n].best.threads,
                   "%dx%d in row %zu", size.columns, size.threads, n);
    }

    const block_size small = wsm5_block_within((block_size){16, 4}, 32);
    CHECK(small.columns == 16 && small.threads == 2);

    const block_size tuned = {32, 7};
    CHECK(wsm5_threads_to_fill(&hopper, tuned, usual, 1000000) == 7);
    CHECK(wsm5_threads_to_fill(&hopper, tuned, with_substeps, 1000000) == 9);
    CHECK(wsm5_threads_to_fill(&hopper, tuned, (column_kind){.levels = 27}, 71 * 58) == 27);
    CHECK(wsm5_threads_to_fill(&hopper, tuned, usual, 1) == 17);
    block_limits by_opencl = hopper;
    by_opencl.shared_per_multiprocessor = 96 << 10;
    CHECK(wsm5_threads_to_fill(&by_opencl, tuned, (column_kind){.levels = 27}, 71 * 58) == 27);

    const column_kind tallest = {WSM5_SCHEME_WRF4, WSM5_DOUBLE, WSM5_MAX_LEVELS, true};
    CHECK(wsm5_columns_that_fit(32, tallest, hopper.shared_per_block) == 4);
    CHECK(wsm5_columns_that_fit(32, tallest, turing.shared_per_block) == 1);
    CHECK(wsm5_columns_that_fit(32, tallest, 16 << 10) == 0);
    return checks_done();
}
