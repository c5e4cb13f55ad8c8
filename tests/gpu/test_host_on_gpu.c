/* Over a mock of CUDA: a model's arrays on a GPU are stepped there, on its stream, and nothing is
 * allocated, copied or waited for. With "checked" they pass through the host, and get its bits. */
#include <cuda_runtime_api.h>

#include "fortran/wrf/entry.h"
#include "tests/core/support.h"
#include "tests/gpu/mock_cuda.h"

enum { GPU = 1 };

/* All but the first and last column and row. */
static wsm5_status call_wsm5(const dataset *data, const wsm5_state *s, const intptr_t *stream,
                             wsm5_error *error)
{
    static const char names[] = "th q qc qr qi qs den pii p delz rain rainncv sr";
    void *arrays[] = {s->refl_10cm,   NULL,
                      NULL,           NULL,
                      s->th,          s->q,
                      s->qc,          s->qr,
                      s->qi,          s->qs,
                      (void *)s->den, (void *)s->pii,
                      (void *)s->p,   (void *)s->delz,
                      s->rain,        s->rainncv,
                      s->sr};
    double scalars[SCALAR_COUNT];
    dataset_get_scalars(data, scalars);
    grid_bounds bounds = {data->bounds.domain, data->bounds.tile, data->bounds.tile};
    bounds.tile.i_start++, bounds.tile.j_start++, bounds.tile.i_end--, bounds.tile.j_end--;
    return wsm5_wrf_advance(4, 32, names, sizeof names - 1, arrays, scalars, &bounds, NULL, stream,
                            error);
}

static void check_stays_on_gpu(const dataset *data, const wsm5_state *on_gpu, intptr_t stream)
{
    const mock_device *gpu = mock_cuda_device(GPU), before = *gpu;
    for (int call = 0; call < 3; call++)
        REQUIRE_OK(call_wsm5(data, on_gpu, &stream, &error));
    CHECK(gpu->launches == before.launches + 3 && gpu->stream == (void *)stream);
    CHECK(gpu->allocations == before.allocations && gpu->copies == before.copies);
    CHECK(gpu->waits == before.waits);
    REQUIRE_OK(call_wsm5(data, on_gpu, NULL, &error));
    CHECK(!gpu->stream && gpu->waits == before.waits + 1);

    wsm5_state mixed = *on_gpu;
    mixed.pii = data->state.pii;
    CHECK_REFUSED(call_wsm5(data, &mixed, &stream, &error), WSM5_BAD_ARGUMENT,
                  "th is on GPU 1, but pii is on the host");
    mixed = *on_gpu, mixed.th = data->state.th;
    CHECK_REFUSED(call_wsm5(data, &mixed, NULL, &error), WSM5_BAD_ARGUMENT, "q is on GPU 1");
    CHECK_REFUSED(call_wsm5(data, &data->state, &stream, &error), WSM5_BAD_ARGUMENT,
                  "has a stream, but the arrays are on the host");
    CHECK_REFUSED(call_wsm5(data, on_gpu, &(intptr_t){7}, &error), WSM5_BAD_ARGUMENT,
                  "the number 7, not a cudaStream_t");
    CHECK(gpu->launches == before.launches + 4 && !mock_cuda_device(0)->opened);
}

int main(int argc, char **argv)
{
    const bool is_checked = argc > 1 && strcmp(argv[1], "checked") == 0;
    setenv("WSM5_CHECK", is_checked ? "1" : "0", 1);
    dataset data = read_file("WSM5_DATA", "wsm5_in_004", WSM5_SINGLE);
    add_diagnostics(&data, WSM5_SCHEME_WRF4);
    wsm5_context *context = context_with(
        (wsm5_config){sizeof(wsm5_config), .backend = WSM5_BACKEND_CUDA, .device = GPU});
    wsm5_state on_gpu;
    REQUIRE_OK(wsm5_device_allocate(context, &data.state, &on_gpu, &error));
    wsm5_copy_fields(&data.state, &on_gpu, ALL_ROLES, 0, 1); /* the mock's memory is the host's */
    REQUIRE_OK(wsm5_wrf_init(data.constants.dens, &error));
    const intptr_t stream = (intptr_t)&data;
    if (is_checked) {
        REQUIRE_OK(call_wsm5(&data, &on_gpu, &stream, &error));
        REQUIRE_OK(call_wsm5(&data, &data.state, NULL, &error));
        on_gpu.memory = WSM5_HOST;
        check_same_bits("through the host", &on_gpu, &data.state);
        on_gpu.memory = WSM5_DEVICE;
        *(float *)address_of(&on_gpu, FIELD_QR, 2, 3, 4) = 5;
        CHECK_REFUSED(call_wsm5(&data, &on_gpu, &stream, &error), WSM5_BAD_VALUE, "qr");
    } else {
        check_stays_on_gpu(&data, &on_gpu, stream);
    }
    wsm5_device_free(context, &on_gpu);
    wsm5_destroy(context);
    dataset_free(&data);
    return checks_done();
}
