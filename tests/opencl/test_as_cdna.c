/* The default block gives work to most of the 2,048 threads of a compute unit of AMD's CDNA. */
#include "device/block_limits.h"
#include "tests/opencl/disguise.h"

enum { LOCAL_BYTES = 64 << 10 };

static cl_int as_cdna(cl_device_id id, cl_device_info what, size_t size, void *answer, size_t *used)
{
    switch (what) {
    case CL_DEVICE_TYPE:
        return ANSWER(cl_device_type, CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_VENDOR_ID:
        return ANSWER(cl_uint, 0x1002);
    case CL_DEVICE_NAME:
        return ANSWER_TEXT("gfx90a");
    case CL_DEVICE_LOCAL_MEM_SIZE:
        return ANSWER(cl_ulong, LOCAL_BYTES);
    default:
        return genuine.GetDeviceInfo(id, what, size, answer, used);
    }
}

int main(void)
{
    come_between();
    wsm5_cl.GetDeviceInfo = as_cdna;
    wsm5_context *context = opencl_context(WSM5_SCHEME_WRF4);
    for (int levels = 27; levels < 90; levels += 7) {
        wsm5_info info = WSM5_INFO_INIT;
        REQUIRE_OK(wsm5_describe(context, WSM5_SINGLE, levels, &info, &error));
        const int blocks = LOCAL_BYTES / (int)wsm5_shared_bytes(info.block_columns,
                                                                (column_kind){.levels = levels});
        CHECK_THAT(blocks * info.block_columns * info.block_threads > 1024, "%dx%d at %d levels",
                   info.block_columns, info.block_threads, levels);
    }
    wsm5_destroy(context);
    return checks_done();
}
