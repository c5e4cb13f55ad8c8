/* The block size of a launch: looked up once for a kind of state, then fitted to each call. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "device/parts.h"

/* One size for all, since OpenCL on a CPU builds its kernel anew for each. */
static const block_size on_cpus = {16, 4};

static block_size default_for(const gpu_backend *gpu, const block_limits *limits, column_kind kind,
                              call_kind call)
{
    const block_size size = gpu->facts.is_cpu             ? on_cpus
                            : call == CALL_LEVELS_FASTEST ? wsm5_narrow_block(limits, kind)
                                                          : wsm5_default_block(limits, kind);
    return wsm5_block_within(size, limits->threads_per_block);
}

static wsm5_status fit_block(const gpu_backend *gpu, launch_plan *plan, bool has_substeps,
                             int64_t grid_columns, wsm5_error *error)
{
    const block_choice *wanted = &plan->wanted[plan->call];
    block_size size = wanted->size;
    const size_t shared = plan->limits.shared_per_block;
    column_kind kind = plan->kind;
    kind.has_substeps = has_substeps;
    if (plan->call == CALL_LEVELS_FASTEST && has_substeps && !wanted->from_user)
        size = default_for(gpu, &plan->limits, kind, plan->call);
    const int fitting = wsm5_columns_that_fit(size.columns, kind, shared);
    if (fitting == 0 && !plan->limits.can_spill)
        return wsm5_fail(
            error, WSM5_UNAVAILABLE,
            "a column of %d levels does not fit in this GPU's %zu bytes of shared memory",
            kind.levels, shared);
    plan->spills = fitting == 0;
    size.columns = plan->spills ? size.columns : fitting;
    if (!wanted->from_user && !gpu->facts.is_cpu)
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
    block_query query = {.device_name = gpu->facts.name,
                         .architecture = gpu->facts.architecture,
                         .scheme = gpu->config.scheme,
                         .precision = precision,
                         .levels = levels,
                         .requested = {gpu->config.block_columns, gpu->config.block_threads},
                         .max_threads = plan.limits.threads_per_block};
    for (query.call = CALL_PLAIN; query.call < CALL_KINDS; query.call++) {
        query.fallback = default_for(gpu, &plan.limits, plan.kind, query.call);
        WSM5_TRY(wsm5_choose_block(&query, &plan.wanted[query.call], error));
    }
    WSM5_TRY(fit_block(gpu, &plan, false, INT32_MAX, error));
    *found = &gpu->plans[gpu->oldest_plan];
    gpu->plans[gpu->oldest_plan] = plan;
    gpu->oldest_plan = (gpu->oldest_plan + 1) % KEPT_PLANS;
    return WSM5_OK;
}

/* Host arrays are dense by the time that they are on the device. */
static call_kind kind_of_call(const coefficient_table *table, const wsm5_state *state)
{
    if (state->ni == 1 &&
        (state->memory == WSM5_HOST || llabs(state->stride_k) < llabs(state->stride_j)))
        return CALL_LEVELS_FASTEST;
    return call_with(wants_diagnostics(state), needs_instruments(table, state));
}

wsm5_status wsm5_plan_launch(gpu_backend *gpu, const coefficient_table *table,
                             const wsm5_state *state, gpu_launch *launch, wsm5_error *error)
{
    launch_plan *plan = NULL;
    WSM5_TRY(find_plan(gpu, state->precision, (int)state->nk, &plan, error));
    plan->call = kind_of_call(table, state);
    WSM5_TRY(fit_block(gpu, plan, table->substeps > 1, state->ni * state->nj, error));
    *launch = (gpu_launch){gpu->config.scheme, table, .block = plan->used};
    return WSM5_OK;
}

wsm5_status wsm5_describe_launch(gpu_backend *gpu, wsm5_precision precision, int levels,
                                 wsm5_info *info, wsm5_error *error)
{
    launch_plan *plan = NULL;
    WSM5_TRY(find_plan(gpu, precision, levels, &plan, error));
    const block_size wanted = plan->wanted[plan->call].size, used = plan->used;
    info->block_columns = used.columns;
    info->block_threads = used.threads;
    memcpy(info->block_source, plan->wanted[plan->call].source, sizeof info->block_source);
    const size_t length = strlen(info->block_source);
    char *end = info->block_source + length;
    if (plan->spills)
        snprintf(end, sizeof info->block_source - length,
                 "; in global memory, since no column fits in shared memory");
    else if (used.columns > wanted.columns)
        snprintf(end, sizeof info->block_source - length, "; widened from %dx%d for the sub-steps",
                 wanted.columns, wanted.threads);
    else if (used.columns < wanted.columns)
        snprintf(end, sizeof info->block_source - length,
                 "; narrowed from %dx%d to fit in shared memory", wanted.columns, wanted.threads);
    else if (used.threads != wanted.threads)
        snprintf(end, sizeof info->block_source - length, "; raised from %dx%d to fill the GPU",
                 wanted.columns, wanted.threads);
    return WSM5_OK;
}
