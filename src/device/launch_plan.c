/* The block size of a launch: looked up once for a kind of state, then fitted to each call. */
#include <stdio.h>
#include <string.h>

#include "device/parts.h"

/* One size for all, since OpenCL on a CPU builds its kernel anew for each. */
static const block_size on_cpus = {16, 4};

static wsm5_status fit_block(launch_plan *plan, bool has_substeps, int64_t grid_columns,
                             wsm5_error *error)
{
    block_size size = plan->wanted.size;
    const size_t shared = plan->limits.shared_per_block;
    column_kind kind = plan->kind;
    kind.has_substeps = has_substeps;
    const int fitting = wsm5_columns_that_fit(size.columns, kind, shared);
    if (fitting == 0 && !plan->limits.can_spill)
        return wsm5_fail(
            error, WSM5_UNAVAILABLE,
            "a column of %d levels does not fit in this GPU's %zu bytes of shared memory",
            kind.levels, shared);
    plan->spills = fitting == 0;
    size.columns = plan->spills ? size.columns : fitting;
    if (plan->may_add_threads)
        size.threads = wsm5_threads_to_fill(&plan->limits, size, kind, grid_columns);
    plan->used = size;
    return WSM5_OK;
}

static wsm5_status find_plan(gpu_backend *gpu, wsm5_precision precision, int levels,
                             launch_plan **found, wsm5_error *error)
{
    for (*found = gpu->plans; *found < gpu->plans + KEPT_PLANS; ++*found) {
        if ((*found)->kind.levels == levels && (*found)->kind.precision == precision)
            return WSM5_OK;
    }
    launch_plan plan = {.kind = {gpu->config.scheme, precision, levels, false}};
    WSM5_TRY(DRIVE(gpu, load, gpu->config.scheme, precision, &plan.limits, error));
    const block_query query = {
        .device_name = gpu->facts.name,
        .architecture = gpu->facts.architecture,
        .scheme = gpu->config.scheme,
        .precision = precision,
        .levels = levels,
        .requested = {gpu->config.block_columns, gpu->config.block_threads},
        .fallback = wsm5_block_within(
            gpu->facts.is_cpu ? on_cpus : wsm5_default_block(&plan.limits, plan.kind),
            plan.limits.threads_per_block),
        .max_threads = plan.limits.threads_per_block};
    WSM5_TRY(wsm5_choose_block(&query, &plan.wanted, error));
    plan.may_add_threads = !plan.wanted.from_user && !gpu->facts.is_cpu;
    WSM5_TRY(fit_block(&plan, false, INT32_MAX, error));
    *found = &gpu->plans[gpu->oldest_plan];
    gpu->plans[gpu->oldest_plan] = plan;
    gpu->oldest_plan = (gpu->oldest_plan + 1) % KEPT_PLANS;
    return WSM5_OK;
}

wsm5_status wsm5_plan_launch(gpu_backend *gpu, const coefficient_table *table,
                             const wsm5_state *state, gpu_launch *launch, wsm5_error *error)
{
    launch_plan *plan = NULL;
    WSM5_TRY(find_plan(gpu, state->precision, (int)state->nk, &plan, error));
    WSM5_TRY(fit_block(plan, table->substeps > 1, state->ni * state->nj, error));
    *launch = (gpu_launch){gpu->config.scheme, table, .block = plan->used};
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
    if (plan->spills)
        snprintf(end, sizeof info->block_source - length,
                 "; in global memory, since no column fits in shared memory");
    else if (used.columns != wanted.columns)
        snprintf(end, sizeof info->block_source - length,
                 "; narrowed from %dx%d to fit in shared memory", wanted.columns, wanted.threads);
    else if (used.threads != wanted.threads)
        snprintf(end, sizeof info->block_source - length, "; raised from %dx%d to fill the GPU",
                 wanted.columns, wanted.threads);
    return WSM5_OK;
}
