// A model that keeps its state on the GPU in several boxes, as AMReX does: in the order (k, j, i),
// with ghost cells and with T in the place of theta. One CUDA graph steps all, on a stream each.
#include <cuda_runtime.h>
#include <wsm5.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int BOXES = 4, N = 32, NK = 4, GHOSTS = 2, SIDE = N + 2 * GHOSTS, PLANE = SIDE * SIDE;

static void must(bool succeeded, const char *cause)
{
    if (!succeeded) {
        std::fprintf(stderr, "boxes: %s\n", cause);
        std::exit(1);
    }
}

static void cuda(cudaError_t result)
{
    must(result == cudaSuccess, cudaGetErrorString(result));
}

// Gives the first cell that is no ghost.
static double *field(std::vector<double> by_level)
{
    std::vector<double> values;
    for (double value : by_level)
        values.insert(values.end(), PLANE, value);
    double *array = nullptr;
    cuda(cudaMalloc(&array, values.size() * sizeof(double)));
    cuda(cudaMemcpy(array, values.data(), values.size() * sizeof(double), cudaMemcpyHostToDevice));
    return array + GHOSTS * SIDE + GHOSTS;
}

static wsm5_state new_box()
{
    wsm5_state box = WSM5_STATE_INIT;
    box.precision = WSM5_DOUBLE, box.memory = WSM5_DEVICE;
    box.ni = box.nj = N, box.nk = NK;
    box.stride_j = box.surface_stride_j = SIDE, box.stride_k = PLANE;
    box.th = field({292.64, 289.575, 286.741, 283.542}), box.pii = field({1, 1, 1, 1});
    box.q = field({0.014, 0.013, 0.012, 0.011}), box.qc = field({0, 0.001, 0.002, 0.002});
    box.qr = field({0, 0, 0, 0}), box.qi = field({0, 0, 0, 0}), box.qs = field({0, 0, 0, 0});
    box.p = field({97200, 91500, 86400, 81100}), box.den = field({1.14, 1.08, 1.03, 0.98});
    box.delz = field({500, 500, 500, 500});
    box.rain = field({0}), box.rainncv = field({0}), box.sr = field({0});
    return box;
}

int main()
{
    wsm5_config config = WSM5_CONFIG_INIT;
    config.backend = WSM5_BACKEND_CUDA;
    wsm5_context *context = nullptr;
    wsm5_error error;
    must(wsm5_create(&config, &context, &error) == WSM5_OK, error.message);

    wsm5_state boxes[BOXES];
    cudaStream_t model, streams[BOXES];
    cudaEvent_t forked, joined;
    cuda(cudaStreamCreate(&model));
    cuda(cudaEventCreate(&forked)), cuda(cudaEventCreate(&joined));
    for (int n = 0; n < BOXES; n++) {
        cuda(cudaStreamCreate(&streams[n]));
        boxes[n] = new_box();
        boxes[n].stream = streams[n];
    }

    cudaGraph_t graph;
    cudaGraphExec_t minute;
    cuda(cudaStreamBeginCapture(model, cudaStreamCaptureModeGlobal));
    cuda(cudaEventRecord(forked, model));
    for (int n = 0; n < BOXES; n++) {
        cuda(cudaStreamWaitEvent(streams[n], forked, 0));
        must(wsm5_step(context, &boxes[n], 60, &error) == WSM5_OK, error.message);
        cuda(cudaEventRecord(joined, streams[n]));
        cuda(cudaStreamWaitEvent(model, joined, 0));
    }
    cuda(cudaStreamEndCapture(model, &graph));
    cuda(cudaGraphInstantiateWithFlags(&minute, graph, 0));
    for (int minutes = 0; minutes < 10; minutes++)
        cuda(cudaGraphLaunch(minute, model));

    for (const wsm5_state &box : boxes) {
        double rain[2]; // in a ghost cell, and in the first cell of the box
        cuda(cudaMemcpy(rain, static_cast<double *>(box.rain) - 1, sizeof rain,
                        cudaMemcpyDeviceToHost));
        std::printf("%.4f mm of rain in ten minutes, and %g in the ghosts\n", rain[1], rain[0]);
    }
    wsm5_destroy(context);
}
