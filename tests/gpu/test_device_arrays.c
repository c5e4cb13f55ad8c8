/* Arrays that live on the GPU: halos, streams, block sizes and tall columns change no bit. With
 * "far", nor do offsets of over 32 bits. */
#include <cuda_runtime_api.h>

#include "tests/core/cases.h"
#include "tests/core/halo.h"
#include "tests/core/random_state.h"

#define REQUIRE_CUDA(call) REQUIRE((call) == cudaSuccess, "failed: %s", #call)

static wsm5_context *context_with_block(wsm5_scheme scheme, int columns, int threads)
{
    return context_with((wsm5_config){.size = sizeof(wsm5_config),
                                      .scheme = scheme,
                                      .backend = WSM5_BACKEND_CUDA,
                                      .block_columns = columns,
                                      .block_threads = threads});
}

/* Everything is queued on one stream of the caller's, with no wait in between. */
static void check_in_halo(wsm5_context *context, const dataset *input, const dataset *expected,
                          array_order order)
{
    haloed h = with_halo(&input->state, order);
    cudaStream_t stream = NULL;
    unsigned char *memory = NULL;
    REQUIRE_CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    REQUIRE_CUDA(cudaMalloc((void **)&memory, h.bytes));
    wsm5_state device = h.state;
    device.memory = WSM5_DEVICE;
    device.stream = stream;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const unsigned char *array = wsm5_field(&h.state, field);
        wsm5_set_field(&device, field, array ? memory + (array - h.memory) : NULL);
    }
    REQUIRE_CUDA(cudaMemcpyAsync(memory, h.memory, h.bytes, cudaMemcpyHostToDevice, stream));
    REQUIRE_OK(wsm5_step(context, &device, input->delt, &error));
    REQUIRE_CUDA(cudaMemcpyAsync(h.memory, memory, h.bytes, cudaMemcpyDeviceToHost, stream));
    REQUIRE_CUDA(cudaStreamSynchronize(stream));
    check_same_bits("on the device", &h.state, &expected->state);
    check_halo_untouched(&h);
    cudaFree(memory);
    cudaStreamDestroy(stream);
}

static void check_upload_and_download(wsm5_context *context, const dataset *input,
                                      const dataset *expected, array_order order)
{
    haloed h = with_halo(&input->state, order);
    wsm5_state device;
    double seconds = 0;
    REQUIRE_OK(wsm5_device_allocate(context, &h.state, &device, &error));
    REQUIRE_OK(wsm5_upload(context, &h.state, &device, &error));
    REQUIRE_OK(wsm5_step_timed(context, &device, input->delt, &seconds, &error));
    REQUIRE_OK(wsm5_download(context, &device, &h.state, &error));
    CHECK(seconds > 0);
    check_same_bits("uploaded", &h.state, &expected->state);

    wsm5_state mislabelled = device;
    mislabelled.memory = WSM5_HOST;
    CHECK_REFUSED(wsm5_step(context, &mislabelled, 1, &error), WSM5_BAD_ARGUMENT,
                  "is in device memory");
    mislabelled = h.state;
    mislabelled.memory = WSM5_DEVICE;
    CHECK_REFUSED(wsm5_step(context, &mislabelled, 1, &error), WSM5_BAD_ARGUMENT,
                  "is in host memory");
    wsm5_device_free(context, &device);
    check_halo_untouched(&h);
}

static void check_grid(wsm5_scheme scheme, const random_grid *grid)
{
    static const int blocks[][2] = {{0, 0}, {8, 8},  {32, 8},  {1, 1},
                                    {7, 3}, {64, 2}, {16, 32}, {2, 200}};
    dataset input = random_state(scheme, grid);
    add_diagnostics(&input, scheme);
    dataset expected = stepped_by(WSM5_BACKEND_CPU, scheme, &input);
    for (size_t n = 0; n < sizeof blocks / sizeof *blocks; n++) {
        wsm5_context *context = context_with_block(scheme, blocks[n][0], blocks[n][1]);
        REQUIRE_OK(wsm5_set_constants(context, &input.constants, &error));
        check_in_halo(context, &input, &expected, n % ORDER_COUNT);
        if (n < ORDER_COUNT)
            check_upload_and_download(context, &input, &expected, n);
        wsm5_destroy(context);
    }
    dataset_free(&input);
    dataset_free(&expected);
}

static void check_described_blocks(void)
{
    wsm5_info info = WSM5_INFO_INIT;
    wsm5_context *context = context_with_block(WSM5_SCHEME_WRF4, 32, 8);
    REQUIRE_OK(wsm5_describe(context, WSM5_SINGLE, 27, &info, &error));
    CHECK(info.block_columns == 32 && info.block_threads == 8);
    REQUIRE_OK(wsm5_describe(context, WSM5_DOUBLE, 512, &info, &error));
    CHECK(info.block_columns < 32);
    CHECK_CONTAINS(info.block_source, "narrowed from 32x8");
    wsm5_destroy(context);

    context = context_with_block(WSM5_SCHEME_WRF4, 64, 64);
    CHECK_REFUSED(wsm5_describe(context, WSM5_SINGLE, 27, &info, &error), WSM5_BAD_ARGUMENT,
                  "64x64");
    wsm5_destroy(context);
}

static int check_far_offsets(void)
{
    float *memory = NULL;
    const cudaError_t allocated = cudaMalloc((void **)&memory, FAR_BYTES);
    if (allocated == cudaErrorMemoryAllocation)
        skip_test("offsets of over 32 bits need 9 GB on the GPU");
    REQUIRE(allocated == cudaSuccess, "%s", cudaGetErrorString(allocated));
    FOR_EVERY_SCHEME (scheme) {
        dataset data = edge_case("three_levels", scheme, WSM5_SINGLE);
        dataset expected = stepped_by(WSM5_BACKEND_CPU, scheme, &data), far = data;
        far.state = with_far_levels(&data.state, memory);
        far.state.memory = WSM5_DEVICE;
        wsm5_context *context = context_for(WSM5_BACKEND_CUDA, scheme, 0);
        REQUIRE_OK(wsm5_upload(context, &data.state, &far.state, &error));
        step_dataset(context, &far);
        REQUIRE_OK(wsm5_download(context, &far.state, &data.state, &error));
        check_same_bits("far offsets", &data.state, &expected.state);
        wsm5_destroy(context);
        dataset_free(&data);
        dataset_free(&expected);
    }
    cudaFree(memory);
    return checks_done();
}

int main(int argc, char **argv)
{
    backend_argument(argc, argv);
    if (argc > 2)
        return check_far_offsets();
    FOR_EACH_SCHEME_AND_PRECISION (scheme, precision) {
        check_grid(scheme, &(random_grid){1, precision, .ni = 45, .nk = 3, .nj = 3, .dt = 30});
        check_grid(scheme, &(random_grid){2, precision, .ni = 37, .nk = 34, .nj = 3, .dt = 200});
        check_grid(scheme, &(random_grid){4, precision, .ni = 1, .nk = 34, .nj = 101, .dt = 30});
        check_grid(scheme, &(random_grid){3, precision, .ni = 1, .nk = 512, .nj = 9, .dt = 200,
                                          .thinnest = 64});
    }
    check_described_blocks();
    return checks_done();
}
