/* A device is admitted by its trial in the precision that WRF steps in, whatever it advertises. */
#include "fortran/wrf/entry.h"
#include "tests/opencl/disguise.h"

static bool keeps_denormals;

static cl_int advertise_nothing(cl_device_id id, cl_device_info what, size_t size, void *answer,
                                size_t *used)
{
    return what == CL_DEVICE_SINGLE_FP_CONFIG ? ANSWER(cl_device_fp_config, 0)
                                              : genuine.GetDeviceInfo(id, what, size, answer, used);
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *ids, const char *options,
                    void (*notify)(cl_program, void *), void *data)
{
    static const char flushing[] = "-cl-denorms-are-zero";
    if (strstr(options, "correctly-rounded"))
        return CL_INVALID_BUILD_OPTIONS;
    char others[512];
    snprintf(others, sizeof others, "%s", options);
    char *found = keeps_denormals ? strstr(others, flushing) : NULL;
    if (found)
        memset(found, ' ', strlen(flushing));
    return genuine.BuildProgram(program, count, ids, others, notify, data);
}

static wsm5_status step_as_wrf(wsm5_precision precision, wsm5_error *refusal)
{
    dataset data = frontal_rain(WSM5_SCHEME_WRF4, precision);
    dataset expected = stepped_by(WSM5_BACKEND_CPU, WSM5_SCHEME_WRF4, &data);
    double scalars[SCALAR_COUNT];
    dataset_get_scalars(&data, scalars);
    void *arrays[WRF_ARRAY_COUNT];
    for (int n = 0; n < WRF_ARRAY_COUNT; n++)
        arrays[n] = wsm5_field(&data.state, wrf_entry_arrays[n]);
    const grid_bounds bounds = {data.bounds.domain, data.bounds.tile, data.bounds.tile};
    const wsm5_status status =
        wsm5_wrf_step(8 * (int)real_size(precision), arrays, scalars, &bounds, refusal);
    if (status == WSM5_OK)
        check_same_bits("on the device", &data.state, &expected.state);
    dataset_free(&data);
    dataset_free(&expected);
    return status;
}

int main(int argc, char **argv)
{
    keeps_denormals = argc == 2 && strcmp(argv[1], "double") == 0;
    come_between();
    wsm5_cl.GetDeviceInfo = advertise_nothing;
    wsm5_cl.BuildProgram = build;
    if (wsm5_describe_device(WSM5_BACKEND_OPENCL, 0, &(wsm5_info)WSM5_INFO_INIT, NULL) != WSM5_OK)
        skip_test("OpenCL has no CPU device");
    setenv("WSM5_BACKEND", "opencl", 1);
    REQUIRE_OK(wsm5_wrf_init(wsm5_wrf_constants()->dens, &error));
    REQUIRE_OK(step_as_wrf(keeps_denormals ? WSM5_DOUBLE : WSM5_SINGLE, &error));
    if (keeps_denormals)
        CHECK_REFUSED(step_as_wrf(WSM5_SINGLE, &error), WSM5_UNAVAILABLE, "in single precision");
    return checks_done();
}
