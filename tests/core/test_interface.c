/* The promises of wsm5.h: refusals, the caller's floating-point mode, and memory. */
#include <fenv.h>
#include <float.h>
#include <malloc.h>

#include "tests/core/support.h"

#define CHECK_STEP_REFUSED(change, words)                                                          \
    do {                                                                                           \
        wsm5_state state = wsm5_with_strides(&data->state);                                        \
        double dt = data->delt;                                                                    \
        change;                                                                                    \
        CHECK_REFUSED(wsm5_step(context, &state, dt, &error), WSM5_BAD_ARGUMENT, words);           \
    } while (0)

static void check_refused_states(wsm5_context *context, const dataset *data)
{
    dataset before = copy_of(data);
    CHECK_STEP_REFUSED(state.size = 0, "_INIT");
    CHECK_STEP_REFUSED(state.size += 8, "newer");
    CHECK_STEP_REFUSED(state.nk = 2, "2 levels");
    CHECK_STEP_REFUSED(state.nk = 513, "513 levels");
    CHECK_STEP_REFUSED(state.ni = -1, "-1 x 9");
    CHECK_STEP_REFUSED(state.nj = INT64_MAX, "no grid");
    CHECK_STEP_REFUSED(state.stride_k = 36, "overlap");
    CHECK_STEP_REFUSED(state.surface_stride_j = 0, "overlap");
    CHECK_STEP_REFUSED(state.delz = NULL, "delz is NULL");
    CHECK_STEP_REFUSED(state.qs = state.qi, "qi and qs are the same");
    CHECK_STEP_REFUSED(state.q = (char *)state.q + 1, "aligned");
    CHECK_STEP_REFUSED(state.memory = WSM5_DEVICE, "not CUDA");
    CHECK_STEP_REFUSED(dt = 0, "time step");
    CHECK_STEP_REFUSED(dt = NAN, "time step");
    CHECK_STEP_REFUSED(dt = 86401, "time step");
    CHECK_REFUSED(wsm5_step(NULL, &data->state, 1, &error), WSM5_BAD_ARGUMENT, "context");
    CHECK_REFUSED(wsm5_step(context, NULL, 1, &error), WSM5_BAD_ARGUMENT, "NULL");
    check_same_bits("after refusals", &data->state, &before.state);
    dataset_free(&before);

    wsm5_state empty = WSM5_STATE_INIT;
    empty.nk = 3;
    CHECK(wsm5_step(context, &empty, 1, NULL) == WSM5_OK);
}

static void check_refused_settings(wsm5_context *context, const dataset *data)
{
    wsm5_context *made = NULL;
    wsm5_config config = WSM5_CONFIG_INIT;
    config.threads = -1;
    CHECK_REFUSED(wsm5_create(&config, &made, &error), WSM5_BAD_ARGUMENT, "-1 threads");
    config.threads = 0;
    config.backend = WSM5_BACKEND_CUDA;
    CHECK_REFUSED(wsm5_create(&config, &made, &error), WSM5_UNAVAILABLE, "no CUDA");
    CHECK(made == NULL);
    CHECK_REFUSED(wsm5_scheme_from_name("wsm8", &config.scheme, &error), WSM5_BAD_ARGUMENT,
                  "wrf4, 2008");

    wsm5_constants constants = *wsm5_wrf_constants();
    constants.t0c = 0;
    CHECK_REFUSED(wsm5_set_constants(context, &constants, &error), WSM5_BAD_ARGUMENT, "t0c");

    dataset diagnosed = copy_of(data);
    add_diagnostics(&diagnosed, WSM5_SCHEME_WRF4);
    made = context_for(WSM5_BACKEND_CPU, WSM5_SCHEME_2008, 1);
    CHECK_REFUSED(wsm5_step(made, &diagnosed.state, 1, &error), WSM5_BAD_ARGUMENT,
                  "no diagnostics");
    wsm5_destroy(made);
    dataset_free(&diagnosed);
}

/* What lies past the size of a struct is neither read nor written. */
static void check_shorter_structs(const dataset *data)
{
    const wsm5_config config = {offsetof(wsm5_config, threads), .threads = -1};
    wsm5_context *context = context_with(config);
    wsm5_info info = {offsetof(wsm5_info, architecture), .architecture = -1};
    REQUIRE_OK(wsm5_describe(context, WSM5_SINGLE, 30, &info, &error));
    CHECK(info.size == offsetof(wsm5_info, architecture) && info.threads > 0 &&
          info.architecture == -1);

    dataset expected = stepped_by(WSM5_BACKEND_CPU, WSM5_SCHEME_WRF4, data), result = copy_of(data);
    wsm5_state state = result.state;
    state.size = offsetof(wsm5_state, refl_10cm);
    state.refl_10cm = state.th;
    REQUIRE_OK(wsm5_step(context, &state, data->delt, &error));
    check_same_bits("a shorter state", &result.state, &expected.state);
    state.size = offsetof(wsm5_state, sr);
    CHECK_REFUSED(wsm5_step(context, &state, 1, &error), WSM5_BAD_ARGUMENT, "sr is NULL");
    state.size += 4;
    CHECK_REFUSED(wsm5_step(context, &state, 1, &error), WSM5_BAD_ARGUMENT, "_INIT");
    wsm5_destroy(context);
    dataset_free(&expected);
    dataset_free(&result);
}

static void check_float_mode(const dataset *data)
{
    dataset expected = stepped_by(WSM5_BACKEND_CPU, WSM5_SCHEME_WRF4, data);
    dataset result = copy_of(data);
    /* A new context has WRF's constants in double, which must act as the snapshot's floats do. */
    wsm5_context *context = context_for(WSM5_BACKEND_CPU, WSM5_SCHEME_WRF4, 0);
    fesetround(FE_UPWARD);
    feclearexcept(FE_ALL_EXCEPT);
    const wsm5_status status = wsm5_step(context, &result.state, result.delt, NULL);
    const int raised = fetestexcept(FE_ALL_EXCEPT);
    volatile float smallest = FLT_MIN, one = 1;
    volatile float halved = smallest / 2, nudged = one + smallest;
    fesetround(FE_TONEAREST);

    CHECK(status == WSM5_OK);
    CHECK_THAT(raised == 0, "the step left exception flags");
    CHECK_THAT(halved > 0, "denormals are still flushed");
    CHECK_THAT(nudged > 1, "the rounding was not restored");
    check_same_bits("rounding upward", &result.state, &expected.state);
    wsm5_destroy(context);
    dataset_free(&expected);
    dataset_free(&result);
}

static size_t heap_in_use(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/* More columns and more sub-steps need no more scratch than the first call took. */
static void check_no_later_allocation(const dataset *data)
{
    dataset small = copy_of(data), large = resized(data, 300, 20);
    large.delt = 300;
    wsm5_context *context = context_for(WSM5_BACKEND_CPU, WSM5_SCHEME_WRF4, 1);
    const size_t at_first = heap_in_use();
    step_dataset(context, &small);
    const size_t after_one = heap_in_use();
    step_dataset(context, &large);
    CHECK(after_one > at_first && heap_in_use() == after_one);
    wsm5_destroy(context);
    dataset_free(&small);
    dataset_free(&large);
}

int main(int argc, char **argv)
{
    dataset data = read_file("WSM5_DATA", "wsm5_in_004", WSM5_SINGLE);
    if (argc > 1 && strcmp(argv[1], "memory") == 0) {
        const char *sanitized = getenv("WSM5_SANITIZED");
        if (sanitized && *sanitized == '1') {
            dataset_free(&data);
            skip_test("the sanitizers have a heap of their own");
        }
        check_no_later_allocation(&data);
    } else {
        wsm5_context *context = context_for(WSM5_BACKEND_CPU, WSM5_SCHEME_WRF4, 0);
        check_refused_states(context, &data);
        check_refused_settings(context, &data);
        check_shorter_structs(&data);
        check_float_mode(&data);
        wsm5_destroy(context);
    }
    dataset_free(&data);
    return checks_done();
}
