/* What a context says of its block, for arrays with the levels fastest. */
#include "tests/core/support.h"

static wsm5_info described_after_column(wsm5_scheme scheme, double dt, int columns)
{
    dataset set = frontal_rain(scheme, WSM5_SINGLE), column = resized(&set, 1, 1);
    wsm5_context *context = context_with((wsm5_config){.size = sizeof(wsm5_config),
                                                       .scheme = scheme,
                                                       .backend = WSM5_BACKEND_CUDA,
                                                       .block_columns = columns});
    wsm5_info info = WSM5_INFO_INIT;
    REQUIRE_OK(wsm5_step(context, &column.state, dt, &error));
    REQUIRE_OK(wsm5_describe(context, WSM5_SINGLE, column.state.nk, &info, &error));
    wsm5_destroy(context);
    dataset_free(&set);
    dataset_free(&column);
    return info;
}

int main(void)
{
    enum { ONE_SUBSTEP = 60, TWO_SUBSTEPS = 240 };
    CHECK(described_after_column(WSM5_SCHEME_WRF4, ONE_SUBSTEP, 0).block_columns == 8);
    CHECK(described_after_column(WSM5_SCHEME_WRF4, TWO_SUBSTEPS, 4).block_columns == 4);

    wsm5_info info = described_after_column(WSM5_SCHEME_WRF4, TWO_SUBSTEPS, 0);
    CHECK(info.block_columns == 16);
    CHECK_CONTAINS(info.block_source, "widened from 8x");

    for (int dt = ONE_SUBSTEP; dt <= TWO_SUBSTEPS; dt *= 4) {
        info = described_after_column(WSM5_SCHEME_WSM6, dt, 0);
        CHECK(info.block_columns == 16);
        CHECK_THAT(!strstr(info.block_source, "ed from 8x"), "%s", info.block_source);
    }
    return checks_done();
}
