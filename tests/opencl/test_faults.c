/* A device with the fault that the argument names is refused, by its name and before any change. */
#include "tests/opencl/disguise.h"

static const struct fault {
    const char *name, *words;
    const char *text, *in_its_place; /* in a kernel's source */
    const char *ignored_option;
    cl_device_info unanswered;
} faults[] = {{"denormals", "treats denormals otherwise", .ignored_option = "-cl-denorms-are-zero"},
              {"fused_denormals", "denormals otherwise in multiply-adds",
               .text = "#define fmaf fma",
               "#define fmaf(a, b, c) (fma(a, b, c) == 0 ? as_float(1) : fma(a, b, c))"},
              {"unfused", "is not fused", .text = "#define fmaf fma",
               "#define fmaf(a, b, c) ((a) * (b) + (c))"},
              {"contracted", "fuses what must stay apart", .text = "FP_CONTRACT OFF",
               "FP_CONTRACT ON"},
              {"root", "square root is not exact", .text = "#define sqrtf sqrt",
               "#define sqrtf(x) (1 / sqrt(1 / (x)))"},
              {"syntax", "'lost_lane'", .text = "lane lane_abs(", "lost_lane lane_abs("},
              {"division", "division is not exact", .text = "return 1 / x;",
               "return rsqrt(x) * rsqrt(x);", .unanswered = CL_DEVICE_SINGLE_FP_CONFIG},
              {"double", "no double precision", .unanswered = CL_DEVICE_EXTENSIONS}},
  *fault = faults;

static cl_program spoil_source(cl_context context, cl_uint count, const char **source,
                               const size_t *lengths, cl_int *result)
{
    const char *found = strstr(*source, fault->text);
    REQUIRE(found && count == 1 && !lengths, "the source lacks %s", fault->text);
    const char *parts[] = {*source, fault->in_its_place, found + strlen(fault->text)};
    const size_t part_lengths[] = {(size_t)(found - *source), 0, 0};
    return genuine.CreateProgramWithSource(context, 3, parts, part_lengths, result);
}

static cl_int ignore_option(cl_program program, cl_uint count, const cl_device_id *ids,
                            const char *options, void (*notify)(cl_program, void *), void *data)
{
    char others[512];
    snprintf(others, sizeof others, "%s", options);
    char *found = strstr(others, fault->ignored_option);
    REQUIRE(found, "%s is not passed", fault->ignored_option);
    memset(found, ' ', strlen(fault->ignored_option));
    return genuine.BuildProgram(program, count, ids, others, notify, data);
}

static cl_int answer_less(cl_device_id id, cl_device_info what, size_t size, void *answer,
                          size_t *used)
{
    return what == fault->unanswered ? CL_INVALID_VALUE
                                     : genuine.GetDeviceInfo(id, what, size, answer, used);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2, "name a fault");
    while (strcmp(fault->name, argv[1]) != 0)
        REQUIRE(++fault < faults + sizeof faults / sizeof *faults, "no such fault");
    come_between();
    wsm5_cl.GetDeviceInfo = answer_less;
    if (fault->text)
        wsm5_cl.CreateProgramWithSource = spoil_source;
    if (fault->ignored_option)
        wsm5_cl.BuildProgram = ignore_option;

    const bool in_double = strcmp(fault->name, "double") == 0;
    dataset data = frontal_rain(WSM5_SCHEME_WRF4, in_double ? WSM5_DOUBLE : WSM5_SINGLE);
    dataset before = copy_of(&data);
    wsm5_context *context = opencl_context(WSM5_SCHEME_WRF4);
    wsm5_info info = WSM5_INFO_INIT;
    REQUIRE_OK(wsm5_describe_device(WSM5_BACKEND_OPENCL, 0, &info, &error));
    wsm5_error refusal = {""};
    const wsm5_status status = wsm5_step(context, &data.state, data.delt, &refusal);
    CHECK(status == (strcmp(fault->name, "syntax") == 0 ? WSM5_DEVICE_ERROR : WSM5_UNAVAILABLE));
    CHECK_CONTAINS(refusal.message, info.device_name);
    CHECK_CONTAINS(refusal.message, fault->words);
    if (status == WSM5_DEVICE_ERROR)
        CHECK_CONTAINS(refusal.message, "lanes/one_lane.h");
    check_same_bits("after the refusal", &data.state, &before.state);
    wsm5_destroy(context);
    dataset_free(&data);
    dataset_free(&before);
    return checks_done();
}
