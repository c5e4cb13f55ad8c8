/* Choosing a kernel, and launching it on a device state. */
#include <stdio.h>
#include <stdlib.h>

#include "base/integers.h"
#include "base/words.h"
#include "device/tuning_file.h"
#include "kernel_list.h"
#include "opencl/parts.h"
#include "opencl/tile_offsets.h"

enum { MOST_THREADS = 1024, MOST_SPILLED_BYTES = 32 << 20 };

#define DECLARE(id, instrumented, name, steps, unused)                                             \
    extern const char wsm5_opencl_source_##steps[];
FOR_EACH_KERNEL(DECLARE, )
#define AS_ROW(id, instrumented, name, steps, unused)                                              \
    [WSM5_SCHEME_##id][instrumented] = wsm5_opencl_source_##steps,
static const char *const sources[SCHEME_COUNT][2] = {FOR_EACH_KERNEL(AS_ROW, )};

/* The kernel that can take any call. It needs the most registers, and so sets the limits. */
static kernel_choice for_any_call(wsm5_scheme scheme, wsm5_precision precision, bool spills)
{
    return (kernel_choice){scheme,
                           precision,
                           KERNEL_GENERAL,
                           sources[scheme][true] != NULL,
                           scheme_has_any(scheme, ROLE_DIAGNOSTIC),
                           spills};
}

static bool is_same(kernel_choice a, kernel_choice b)
{
    return a.scheme == b.scheme && a.precision == b.precision && a.kind == b.kind &&
           a.instrumented == b.instrumented && a.diagnoses == b.diagnoses && a.spills == b.spills;
}

/* NVIDIA's driver gives 256 as the limit of every kernel, but launches what the registers hold. */
static size_t threads_by_registers(const opencl_device *device, int registers)
{
    enum { REGISTERS_PER_BLOCK = 0x4002, THREADS_ALLOTTED_TOGETHER = 128 };
    cl_uint all;
    CL_ASK(device, REGISTERS_PER_BLOCK, all);
    return (size_t)all / (size_t)registers / THREADS_ALLOTTED_TOGETHER * THREADS_ALLOTTED_TOGETHER;
}

static wsm5_status make_kernel(opencl_device *device, own_kernel *made, wsm5_error *error)
{
    const kernel_choice choice = made->choice;
    /* As in CUDA's build, the instruments get the most that allow a block of any size. */
    const int usual = wsm5_schemes[choice.scheme]->gpu_registers[choice.precision];
    const int registers = choice.instrumented && usual < 64 ? 64 : usual;
    char options[BUILD_OPTIONS_SIZE / 2];
    const int length = snprintf(options, sizeof options,
                                "-DWSM5_KIND=%d -DWSM5_DIAGNOSES=%d -DWSM5_SCRATCH_SPACE=%s%s",
                                choice.kind, choice.diagnoses, choice.spills ? "global" : "local",
                                choice.instrumented ? " -DWSM5_INSTRUMENTED" : "");
    if (device->takes_ptx)
        snprintf(options + length, sizeof options - (size_t)length, " -cl-nv-maxrregcount=%d",
                 registers);
    WSM5_TRY(wsm5_cl_make_kernel(device, sources[choice.scheme][false], choice.precision, options,
                                 &made->kernel, error));
    if (device->takes_ptx) {
        made->most_threads = threads_by_registers(device, registers);
        return WSM5_OK;
    }
    cl_int result =
        wsm5_cl.GetKernelWorkGroupInfo(made->kernel, device->id, CL_KERNEL_WORK_GROUP_SIZE,
                                       sizeof made->most_threads, &made->most_threads, NULL);
    if (result != CL_SUCCESS)
        wsm5_cl.ReleaseKernel(made->kernel);
    return wsm5_cl_status(result, "describe the kernel", error);
}

static wsm5_status find_kernel(gpu_handle *handle, kernel_choice choice, own_kernel **found,
                               wsm5_error *error)
{
    for (*found = handle->kernels; *found; *found = (*found)->next)
        if (is_same((*found)->choice, choice))
            return WSM5_OK;
    own_kernel made = {.choice = choice, .next = handle->kernels};
    WSM5_TRY(make_kernel(handle->device, &made, error));
    *found = malloc(sizeof made);
    if (!*found) {
        wsm5_cl.ReleaseKernel(made.kernel);
        return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "no memory for a kernel");
    }
    **found = made;
    handle->kernels = *found;
    return WSM5_OK;
}

void wsm5_cl_release_kernels(gpu_handle *handle)
{
    for (own_kernel *next; handle->kernels; handle->kernels = next) {
        next = handle->kernels->next;
        wsm5_cl.ReleaseKernel(handle->kernels->kernel);
        free(handle->kernels);
    }
    if (handle->coefficients)
        wsm5_cl.ReleaseMemObject(handle->coefficients);
}

/* Some compilers keep a few bytes for themselves. */
static size_t local_bytes(const opencl_device *device)
{
    cl_ulong bytes;
    CL_ASK(device, CL_DEVICE_LOCAL_MEM_SIZE, bytes);
    return bytes > 64 ? bytes - 64 : 0;
}

static wsm5_status load_general(gpu_handle *handle, wsm5_scheme scheme, wsm5_precision precision,
                                own_kernel **general, wsm5_error *error)
{
    WSM5_TRY(wsm5_cl_check_bits(handle->device, precision, error));
    return find_kernel(handle, for_any_call(scheme, precision, false), general, error);
}

/* OpenCL does not tell what a compute unit holds. Most hold two of the largest blocks. By AMD's
 * figures one of GCN or CDNA, gfx9 and before, has only the local memory that one block may take,
 * and room for 32 waves of 64 threads, or half that with the registers of double. */
static void add_compute_unit(const opencl_device *device, wsm5_precision precision,
                             block_limits *limits)
{
    static const char amd[] = OPENCL_ARCHITECTURE "amd/gfx";
    const char *architecture = device->facts.architecture;
    const bool is_cdna = starts_with(architecture, amd) && architecture[strlen(amd)] != '1';
    limits->shared_per_multiprocessor = (is_cdna ? 1 : 2) * limits->shared_per_block;
    limits->threads_per_multiprocessor =
        (is_cdna && precision == WSM5_SINGLE ? 2 : 1) * MOST_THREADS;
}

wsm5_status wsm5_cl_load_kernels(gpu_handle *handle, wsm5_scheme scheme, wsm5_precision precision,
                                 block_limits *limits, wsm5_error *error)
{
    opencl_device *device = handle->device;
    own_kernel *general;
    wsm5_status status;
    IN_DEFAULT_FLOAT_MODE(status = load_general(handle, scheme, precision, &general, error));
    WSM5_TRY(status);
    cl_uint units;
    CL_ASK(device, CL_DEVICE_MAX_COMPUTE_UNITS, units);
    handle->local_bytes = local_bytes(device);
    *limits = (block_limits){.shared_per_block = handle->local_bytes,
                             .multiprocessors = units ? (int)units : 1,
                             .threads_per_block =
                                 (int)smaller((int64_t)general->most_threads, MOST_THREADS),
                             .can_spill = true};
    add_compute_unit(device, precision, limits);
    return WSM5_OK;
}

/* A GPU gets a kernel without what the call does not need. A CPU would take longer to build that
 * than it saves. */
static wsm5_status kernel_for(gpu_handle *handle, const gpu_launch *launch, own_kernel **found,
                              wsm5_error *error)
{
    const bool spills = launch->scratch_bytes > handle->local_bytes;
    const kernel_choice general = for_any_call(launch->scheme, launch->state->precision, spills);
    if (!spills && !launch->instrumented && !handle->device->facts.is_cpu) {
        const kernel_choice lean = {general.scheme, general.precision, launch->kind,
                                    .diagnoses = launch->diagnoses};
        WSM5_TRY(find_kernel(handle, lean, found, error));
        if ((*found)->most_threads >= (size_t)launch->block.columns * launch->block.threads)
            return WSM5_OK;
    }
    return find_kernel(handle, general, found, error);
}

/* A new buffer, since launches that are under way still read the old one. */
static wsm5_status send_coefficients(gpu_handle *handle, const coefficient_table *table,
                                     wsm5_precision precision, wsm5_error *error)
{
    const size_t bytes = COEFFICIENT_ROOM * real_size(precision);
    if (handle->coefficient_bytes == bytes && memcmp(handle->sent, table->in_double, bytes) == 0)
        return WSM5_OK;
    cl_int result;
    cl_mem buffer =
        wsm5_cl.CreateBuffer(handle->device->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                             bytes, (void *)table->in_double, &result);
    CL_TRY(result, "take the coefficients");
    if (handle->coefficients)
        wsm5_cl.ReleaseMemObject(handle->coefficients);
    handle->coefficients = buffer;
    handle->coefficient_bytes = bytes;
    memcpy(handle->sent, table->in_double, bytes);
    return WSM5_OK;
}

typedef struct argument {
    size_t size;
    const void *value;
} argument;

/* As IN_TABLE has it. */
static argument table_argument(const gpu_handle *handle, const gpu_launch *launch)
{
    if (handle->device->takes_ptx)
        return (argument){COEFFICIENT_ROOM * real_size(launch->state->precision),
                          launch->table->in_double};
    return (argument){sizeof(cl_mem), &handle->coefficients};
}

/* The blocks from `first` on. Without a buffer their scratch is in local memory. */
static cl_int enqueue_blocks(const gpu_handle *handle, cl_kernel kernel, const gpu_launch *launch,
                             cl_mem spilled, cl_uint first, size_t count)
{
    const wsm5_state *s = launch->state;
    tile_offsets tile = {s->ni, s->stride_k, s->stride_j, s->surface_stride_j, {0}};
    for (field_id field = 0; field < FIELD_COUNT; field++)
        tile.of[field] = (uintptr_t)wsm5_field(s, field);
    const cl_uint block_stride = spilled ? (cl_uint)launch->scratch_bytes : 0;
    const argument arguments[] = {
        {sizeof(cl_mem), &s->buffer},
        {sizeof tile, &tile},
        {sizeof launch->grid, &launch->grid},
        table_argument(handle, launch),
        {spilled ? sizeof(cl_mem) : launch->scratch_bytes, spilled ? &spilled : NULL},
        {sizeof block_stride, &block_stride},
        {sizeof first, &first}};
    for (cl_uint n = 0; n < sizeof arguments / sizeof *arguments; n++) {
        const cl_int result =
            wsm5_cl.SetKernelArg(kernel, n, arguments[n].size, arguments[n].value);
        if (result != CL_SUCCESS)
            return result;
    }
    const size_t block[] = {(size_t)launch->block.columns, (size_t)launch->block.threads};
    const size_t all[] = {count * block[0], block[1]};
    cl_command_queue queue = queue_of(handle, s->stream);
    const cl_int result = wsm5_cl.EnqueueNDRangeKernel(queue, kernel, 2, NULL, all, block, 0, NULL,
                                                       wsm5_cl_timed_event(queue));
    return result == CL_SUCCESS ? wsm5_cl.Flush(queue) : result;
}

/* The blocks take turns in a buffer, which lasts until they are done. */
static cl_int enqueue_spilling(const gpu_handle *handle, cl_kernel kernel, const gpu_launch *launch,
                               int64_t blocks)
{
    const int64_t at_once =
        smaller(blocks, divide_up(MOST_SPILLED_BYTES, (int64_t)launch->scratch_bytes));
    cl_int result;
    cl_mem spilled = wsm5_cl.CreateBuffer(handle->device->context, 0,
                                          (size_t)at_once * launch->scratch_bytes, NULL, &result);
    for (int64_t first = 0; result == CL_SUCCESS && first < blocks; first += at_once)
        result = enqueue_blocks(handle, kernel, launch, spilled, (cl_uint)first,
                                (size_t)smaller(at_once, blocks - first));
    if (spilled)
        wsm5_cl.ReleaseMemObject(spilled);
    return result;
}

wsm5_status wsm5_cl_launch(gpu_handle *handle, const gpu_launch *launch, wsm5_error *error)
{
    own_kernel *own;
    WSM5_TRY(kernel_for(handle, launch, &own, error));
    if (!handle->device->takes_ptx)
        WSM5_TRY(send_coefficients(handle, launch->table, launch->state->precision, error));
    const int64_t blocks = divide_up(launch->grid.columns, launch->block.columns);
    return wsm5_cl_status(
        own->choice.spills ? enqueue_spilling(handle, own->kernel, launch, blocks)
                           : enqueue_blocks(handle, own->kernel, launch, NULL, 0, (size_t)blocks),
        "launch the kernel", error);
}
