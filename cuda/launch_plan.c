/* The block size of a launch: looked up once for a kind of state, then fitted to each call. */
#include <stdio.h>
#include <string.h>

#include "base/integers.h"
#include "cuda/backend.h"

enum { REGISTER_UNIT = 8 };

static size_t shared_per_block(const struct cudaDeviceProp *device)
{
#ifndef WSM5_SIMULATOR
    if (device->sharedMemPerBlockOptin > device->sharedMemPerBlock)
        return device->sharedMemPerBlockOptin;
#endif
    return device->sharedMemPerBlock;
}

/* Loads a kernel, and lowers the limits to what its registers allow. */
static wsm5_status admit_kernel(const void *kernel, const struct cudaDeviceProp *device,
                                block_limits *limits, wsm5_error *error)
{
    struct cudaFuncAttributes built;
    CUDA_TRY(cudaFuncGetAttributes(&built, kernel), "load the kernel");
#ifndef WSM5_SIMULATOR
    CUDA_TRY(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                  (int)limits->shared_per_block),
             "grant shared memory");
#endif
    /* A simulator may leave these 0. */
    if (built.maxThreadsPerBlock > 0)
        limits->threads_per_block =
            (int)smaller(limits->threads_per_block, built.maxThreadsPerBlock);
    if (built.numRegs > 0) {
        const int64_t registers = divide_up(built.numRegs, REGISTER_UNIT) * REGISTER_UNIT;
        limits->threads_per_multiprocessor = (int)smaller(
            limits->threads_per_multiprocessor, device->regsPerMultiprocessor / registers);
    }
    return WSM5_OK;
}

static wsm5_status find_limits(const gpu_backend *gpu, wsm5_precision precision,
                               block_limits *limits, wsm5_error *error)
{
    const struct cudaDeviceProp *device = &gpu->device;
    *limits = (block_limits){.shared_per_block = shared_per_block(device),
                             .shared_per_multiprocessor = device->sharedMemPerMultiprocessor,
                             .multiprocessors = device->multiProcessorCount,
                             .threads_per_block = device->maxThreadsPerBlock,
                             .threads_per_multiprocessor = device->maxThreadsPerMultiProcessor};
    for (kernel_variant variant = 0; variant < KERNEL_VARIANTS; variant++)
        WSM5_TRY(admit_kernel(step_kernel_of(gpu, precision, variant), device, limits, error));
    return WSM5_OK;
}

static wsm5_status fit_block(launch_plan *plan, bool has_substeps, int64_t grid_columns,
                             wsm5_error *error)
{
    block_size size = plan->wanted.size;
    const size_t shared = plan->limits.shared_per_block;
    size.columns = wsm5_columns_that_fit(
        size.columns, wsm5_column_pitch(plan->levels, has_substeps), plan->precision, shared);
    if (size.columns == 0)
        return wsm5_fail(
            error, WSM5_UNAVAILABLE,
            "a column of %d levels does not fit in this GPU's %zu bytes of shared memory",
            plan->levels, shared);
    if (!plan->wanted.from_user)
        size.threads = wsm5_threads_to_fill(&plan->limits, size, plan->levels, plan->precision,
                                            has_substeps, grid_columns);
    plan->used = size;
    return WSM5_OK;
}

static wsm5_status find_plan(gpu_backend *gpu, wsm5_precision precision, int levels,
                             launch_plan **found, wsm5_error *error)
{
    for (*found = gpu->plans; *found < gpu->plans + KEPT_PLANS; ++*found) {
        if ((*found)->levels == levels && (*found)->precision == precision)
            return WSM5_OK;
    }
    launch_plan plan = {.levels = levels, .precision = precision};
    WSM5_TRY(find_limits(gpu, precision, &plan.limits, error));
    const block_query query = {.device_name = gpu->device.name,
                               .architecture = gpu->device.major * 10 + gpu->device.minor,
                               .scheme = gpu->config.scheme,
                               .precision = precision,
                               .levels = levels,
                               .requested = {gpu->config.block_columns, gpu->config.block_threads},
                               .fallback = wsm5_default_block(&plan.limits, levels, precision),
                               .max_threads = plan.limits.threads_per_block};
    WSM5_TRY(wsm5_choose_block(&query, &plan.wanted, error));
    WSM5_TRY(fit_block(&plan, false, INT32_MAX, error));
    *found = &gpu->plans[gpu->oldest_plan];
    gpu->plans[gpu->oldest_plan] = plan;
    gpu->oldest_plan = (gpu->oldest_plan + 1) % KEPT_PLANS;
    return WSM5_OK;
}

wsm5_status wsm5_plan_launch(gpu_backend *gpu, const coefficient_table *table,
                             const wsm5_state *state, block_size *size, wsm5_error *error)
{
    launch_plan *plan = NULL;
    WSM5_TRY(find_plan(gpu, state->precision, (int)state->nk, &plan, error));
    WSM5_TRY(fit_block(plan, table->substeps > 1, state->ni * state->nj, error));
    *size = plan->used;
    return WSM5_OK;
}

wsm5_status wsm5_describe_launch(gpu_backend *gpu, wsm5_precision precision, int levels,
                                 wsm5_info *info, wsm5_error *error)
{
    launch_plan *plan = NULL;
    WSM5_TRY(find_plan(gpu, precision, levels, &plan, error));
    const block_size wanted = plan->wanted.size, used = plan->used;
    info->block_columns = used.columns;
    info->block_threads = used.threads;
    memcpy(info->block_source, plan->wanted.source, sizeof info->block_source);
    const size_t length = strlen(info->block_source);
    char *end = info->block_source + length;
    if (used.columns != wanted.columns)
        snprintf(end, sizeof info->block_source - length,
                 "; narrowed from %dx%d to fit in shared memory", wanted.columns, wanted.threads);
    else if (used.threads != wanted.threads)
        snprintf(end, sizeof info->block_source - length, "; raised from %dx%d to fill the GPU",
                 wanted.columns, wanted.threads);
    return WSM5_OK;
}
