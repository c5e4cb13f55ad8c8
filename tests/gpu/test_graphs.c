/* A step is one kernel node of a CUDA graph, even as a context's first call. */
#include <cuda_runtime_api.h>

#include "tests/core/random_state.h"

#define REQUIRE_CUDA(call) REQUIRE((call) == cudaSuccess, "failed: %s", #call)

static void check_graph(wsm5_scheme scheme, wsm5_precision precision)
{
    dataset data =
        random_state(scheme, &(random_grid){1, precision, .ni = 45, .nk = 20, .nj = 3, .dt = 30});
    add_diagnostics(&data, scheme);
    dataset once = stepped_by(WSM5_BACKEND_CPU, scheme, &data);
    dataset twice = stepped_by(WSM5_BACKEND_CPU, scheme, &once), resident = data;
    wsm5_context *context = context_for(WSM5_BACKEND_CUDA, scheme, 0);
    REQUIRE_OK(wsm5_device_allocate(context, &data.state, &resident.state, &error));
    REQUIRE_OK(wsm5_upload(context, &data.state, &resident.state, &error));

    cudaStream_t stream = NULL;
    cudaGraph_t graph = NULL;
    cudaGraphExec_t ready = NULL;
    size_t nodes = 0;
    REQUIRE_CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    resident.state.stream = stream;
    /* In this mode an allocation or a wait fails. */
    REQUIRE_CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    step_dataset(context, &resident);
    REQUIRE_CUDA(cudaStreamEndCapture(stream, &graph));
    REQUIRE_CUDA(cudaGraphGetNodes(graph, NULL, &nodes));
    CHECK(nodes == 1);
    REQUIRE_CUDA(cudaGraphInstantiateWithFlags(&ready, graph, 0));
    /* The graph keeps the coefficients that it was captured with. */
    wsm5_state nothing = {sizeof nothing, precision, .nk = WSM5_MIN_LEVELS};
    REQUIRE_OK(wsm5_step(context, &nothing, 1, &error));
    REQUIRE_CUDA(cudaGraphLaunch(ready, stream));
    REQUIRE_CUDA(cudaGraphLaunch(ready, stream));
    REQUIRE_OK(wsm5_download(context, &resident.state, &data.state, &error));
    check_same_bits("in a graph", &data.state, &twice.state);

    cudaGraphExecDestroy(ready);
    cudaGraphDestroy(graph);
    cudaStreamDestroy(stream);
    wsm5_device_free(context, &resident.state);
    wsm5_destroy(context);
    dataset_free(&data);
    dataset_free(&once);
    dataset_free(&twice);
}

int main(int argc, char **argv)
{
    backend_argument(argc, argv);
    FOR_EACH_SCHEME_AND_PRECISION (scheme, precision)
        check_graph(scheme, precision);
    return checks_done();
}
