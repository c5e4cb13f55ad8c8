/* Halos, the order of the arrays, tiles, threads and absent arrays change no bit. */
#define _DEFAULT_SOURCE
#include <sys/mman.h>

#include "base/integers.h"
#include "tests/core/cases.h"
#include "tests/core/halo.h"

static void check_tiles(wsm5_context *context, const dataset *input, const dataset *expected,
                        array_order order, int64_t tile_ni, int64_t tile_nj)
{
    haloed h = with_halo(&input->state, order);
    for (int64_t j = 0; j < h.state.nj; j += tile_nj) {
        for (int64_t i = 0; i < h.state.ni; i += tile_ni) {
            const wsm5_state tile = wsm5_tile_of(&h.state, i, smaller(tile_ni, h.state.ni - i), j,
                                                 smaller(tile_nj, h.state.nj - j));
            REQUIRE_OK(wsm5_step(context, &tile, input->delt, &error));
        }
    }
    check_agreement("tiles", &h.state, &expected->state, wsm5_fields_with(ALL_ROLES),
                    TOLERANCE_EXACT);
    check_halo_untouched(&h);
}

static void check_optional_arrays(wsm5_context *context, const dataset *input,
                                  const dataset *expected)
{
    dataset data = copy_of(input);
    wsm5_state bare = data.state;
    bare.snow = bare.snowncv = bare.graupel = bare.graupelncv = NULL;
    bare.refl_10cm = bare.re_cloud = bare.re_snow = NULL;
    REQUIRE_OK(wsm5_step(context, &bare, data.delt, &error));
    const field_set kept = wsm5_fields_among(wsm5_fields_of(&bare), ROLES_WRITTEN);
    check_agreement("without the optional arrays", &bare, &expected->state, kept, TOLERANCE_EXACT);
    dataset_free(&data);
}

static void check_input(wsm5_backend backend, wsm5_scheme scheme, dataset input)
{
    static const int tiles[][2] = {{99, 99}, {99, 1}, {1, 99}, {17, 2}, {16, 3}, {5, 4}};
    static const int thread_counts[] = {1, 2, 3, 16};
    add_diagnostics(&input, scheme);
    dataset expected = stepped_by(WSM5_BACKEND_SCALAR, scheme, &input);
    for (size_t n = 0; n < sizeof tiles / sizeof *tiles; n++) {
        wsm5_context *context =
            context_for(backend, scheme, threads_or_one(thread_counts[(n + 3) % 4]));
        REQUIRE_OK(wsm5_set_constants(context, &input.constants, &error));
        check_tiles(context, &input, &expected, n % ORDER_COUNT, tiles[n][0], tiles[n][1]);
        if (n == 0)
            check_optional_arrays(context, &input, &expected);
        wsm5_destroy(context);
    }
    dataset_free(&input);
    dataset_free(&expected);
}

/* Levels so far apart that offsets need over 32 bits. Only the pages in use take memory. */
static void check_far_offsets(wsm5_backend backend)
{
    dataset input = read_file("WSM5_DATA", "edge/three_levels_in", WSM5_SINGLE);
    dataset expected = stepped_by(WSM5_BACKEND_SCALAR, WSM5_SCHEME_WRF4, &input);
    void *memory = mmap(NULL, FAR_BYTES, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    REQUIRE(memory != MAP_FAILED, "no address space");
    dataset far = input;
    far.state = with_far_levels(&input.state, memory);
    copy_columns(&input.state, &far.state);
    wsm5_context *context = context_for(backend, WSM5_SCHEME_WRF4, 0);
    step_dataset(context, &far);
    check_same_bits("far offsets", &far.state, &expected.state);
    wsm5_destroy(context);
    munmap(memory, FAR_BYTES);
    dataset_free(&input);
    dataset_free(&expected);
}

int main(int argc, char **argv)
{
    const wsm5_backend backend = backend_argument(argc, argv);
    FOR_EACH_SCHEME_AND_PRECISION (scheme, precision) {
        check_input(backend, scheme, frontal_rain(scheme, precision));
        check_input(backend, scheme, edge_case("scatter_b", scheme, precision));
        dataset with_rates = frontal_rain(scheme, precision);
        REQUIRE_OK(dataset_add_fields(&with_rates, fields_of_scheme(scheme, ROLE_RATE), &error));
        check_input(backend, scheme, with_rates);
    }
    check_far_offsets(backend);
    return checks_done();
}
