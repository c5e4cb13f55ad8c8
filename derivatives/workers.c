/* Shares a call's columns among threads or a GPU's blocks, and finds them room. */
#include <math.h>
#include <stdlib.h>

#include "base/guest.h"
#include "base/integers.h"
#include "base/threads.h"
#include "derivatives/cell_lanes.h"
#include "derivatives/parts.h"
#include "device/parts.h"

/* A chunk's sums are its own, so that the threads change no bit of a lever's gradient. */
enum { CPU_CHUNKS = 1024, GPU_CHUNKS = 16384, LEAST_CELLS_PER_THREAD = 512 };

/* For each level, and more for each species: in the fall, and after it unless the level goes
 * straight back. That is enough for weather, and a longer tape costs a second try. */
enum { NOTES_OF_LEVEL = 26, NOTES_IN_FALL = 20, NOTES_AFTER_FALL = 30, MOST_TAPE_BYTES = 1 << 30 };

/* On a GPU: the workers' memory, and the cells of a slab of arrays that they cannot use in place.
 */
enum { GPU_WORKING_BYTES = 1850000000, SLAB_CELLS = 1 << 19, ALIGNMENT = 256 };

static size_t aligned(size_t bytes)
{
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

/* As the tangent needs them, to work in place. */
static bool slopes_mirror_values(const wsm5_state *state, const wsm5_state *slopes)
{
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (wsm5_fields[field].written && wsm5_field(state, field) && !wsm5_field(slopes, field))
            return false;
    return slopes->stride_k == state->stride_k && slopes->stride_j == state->stride_j &&
           slopes->surface_stride_j == state->surface_stride_j;
}

static void describe_arrays(const wsm5_state *state, const wsm5_state *slopes,
                            derivative_call *call)
{
    derivative_job *job = &call->job;
    job->diagnose = wants_diagnostics(state) || wants_diagnostics(slopes);
    job->slopes_mirror_values = slopes_mirror_values(state, slopes);
    const bool reads_results = job->table.substeps > 1 || job->diagnose;
    job->array_count = job->input_lanes = job->copy_lanes = 0;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const field_info *info = &wsm5_fields[field];
        const bool always = field == FIELD_RAINNCV || field == FIELD_SR;
        if (!wsm5_field(state, field) && !wsm5_field(slopes, field) && !always)
            continue;
        const int levels = info->has_levels ? (int)state->nk : 1;
        const bool is_copied =
            call->kind == TANGENT || (info->written && (reads_results || !info->has_levels));
        job->arrays[job->array_count++] =
            (derived_array){.values = wsm5_field(state, field),
                            .slopes = wsm5_field(slopes, field),
                            .field = field,
                            .member = (int)info->member,
                            .values_stride = state->stride_k,
                            .slopes_stride = slopes->stride_k,
                            .levels = levels,
                            .first_input = job->input_lanes,
                            .first_copy = job->copy_lanes,
                            .read = info->read,
                            .written = info->written,
                            .is_hydrometeor = info->quantity == QUANTITY_HYDROMETEOR,
                            .is_copied = is_copied,
                            .has_change = wsm5_field(&call->slopes, field) != NULL};
        job->input_lanes += levels, job->copy_lanes += is_copied ? levels : 0;
    }
    job->levels = (int)state->nk, job->ni = state->ni, job->columns = state->ni * state->nj;
    job->of_values = (array_strides){state->stride_k, {state->surface_stride_j, state->stride_j}};
    job->of_slopes =
        (array_strides){slopes->stride_k, {slopes->surface_stride_j, slopes->stride_j}};
}

static void plan_chunks(const wsm5_context *context, derivative_call *call)
{
    derivative_job *job = &call->job;
    const scheme_descriptor *scheme = wsm5_schemes[context->config.scheme];
    const int64_t groups = divide_up(job->columns, call->kernel->width);
    job->groups_in_chunk = divide_up(groups, context->gpu ? GPU_CHUNKS : CPU_CHUNKS);
    job->chunks = (int)divide_up(groups, job->groups_in_chunk);
    const int substeps = job->table.substeps;
    /* The last sub-step goes straight back unless diagnostics follow, but for one level at most. */
    const int kept_levels =
        call->kind == ADJOINT ? job->levels * (substeps - !job->diagnose) + 1 : 0;
    job->scratch_lanes = scratch_lanes(scheme->scratch, job->levels, substeps > 1);
    /* Odd, which spreads a block's columns over the banks of shared memory. */
    job->column_lanes = (job->scratch_lanes + KEPT_LANES * kept_levels) | 1;
    const size_t stored = (size_t)job->levels * scheme->scratch.per_level;
    job->to_tape =
        aligned((job->copy_lanes + job->column_lanes - stored) * call->kernel->lane_bytes +
                stored * call->kernel->stored_bytes);
    const int notes =
        (NOTES_OF_LEVEL + NOTES_IN_FALL * scheme->fall_count) * job->levels * substeps +
        NOTES_AFTER_FALL * scheme->fall_count * (kept_levels + job->diagnose * job->levels);
    job->notes = call->kind == TANGENT ? 0 : FIRST_INPUT_NOTE + job->input_lanes + notes + 1;
    job->slope_count = 0;
    for (int n = 0; n < COEFFICIENT_ROOM; n++)
        job->slope_count += job->coefficient_slopes[n] != 0;
}

static size_t report_bytes(const derivative_call *call)
{
    return call->kind == TANGENT
               ? 0
               : (size_t)call->job.chunks * (FIRST_SUM + call->job.slope_count) * sizeof(double);
}

static void work_on_thread(void *argument, int thread, int threads)
{
    (void)threads;
    derivative_call *call = argument;
    call->kernel->work(&call->job, thread);
}

static wsm5_status work_on_cpu(cpu_backend *cpu, derivative_call *call, double *reports,
                               wsm5_error *error)
{
    derivative_job *job = &call->job;
    job->workers = (int)smaller(smaller(threads_for(cpu->threads), job->chunks),
                                divide_up(job->columns * job->levels, LEAST_CELLS_PER_THREAD));
    WSM5_TRY(wsm5_reserve_scratch(cpu, job->room_bytes, job->workers, error));
    job->rooms = cpu->scratch, job->reports = reports;
    wsm5_run_on_threads(job->workers, call->state.precision, work_on_thread, call);
    return WSM5_OK;
}

static void release_workspace(gpu_backend *gpu)
{
    if (gpu->workspace_bytes)
        DRIVE(gpu, release, gpu->workspace);
    gpu->workspace_bytes = 0;
}

static int count_gpu_workers(gpu_backend *gpu, const derivative_call *call)
{
    size_t stack_bytes = 0;
    const int most = (int)smaller(call->kernel->most_workers(&stack_bytes), call->job.chunks);
    if (stack_bytes > gpu->stack_bytes) { /* which may leave too little for the present workspace */
        gpu->stack_bytes = stack_bytes;
        release_workspace(gpu);
    }
    return (int)larger(smaller(most, (GPU_WORKING_BYTES - (int64_t)gpu->stack_bytes) /
                                         (int64_t)call->job.room_bytes),
                       1);
}

static wsm5_status reserve_workspace(gpu_backend *gpu, size_t bytes, wsm5_error *error)
{
    if (bytes <= gpu->workspace_bytes)
        return WSM5_OK;
    release_workspace(gpu);
    WSM5_TRY(DRIVE(gpu, allocate, true, bytes, &gpu->workspace, error));
    gpu->workspace_bytes = bytes;
    return WSM5_OK;
}

static wsm5_status copy_bytes(gpu_backend *gpu, void *stream, memory_place on_device, void *on_host,
                              size_t bytes, bool upward, wsm5_error *error)
{
    const memory_place host = {NULL, (uintptr_t)on_host, false};
    const gpu_copy copy =
        upward ? copy_of_bytes(on_device, host, bytes) : copy_of_bytes(host, on_device, bytes);
    return bytes ? DRIVE(gpu, copy, stream, &copy, error) : WSM5_OK;
}

static wsm5_status work_on_gpu(gpu_backend *gpu, derivative_call *call, double *reports,
                               wsm5_error *error)
{
    derivative_job *job = &call->job;
    void *stream = call->state.stream;
    job->workers = job->room_bytes ? count_gpu_workers(gpu, call) : 0;
    const size_t to_reports = aligned(sizeof *job),
                 to_rooms = to_reports + aligned(report_bytes(call));
    WSM5_TRY(reserve_workspace(gpu, to_rooms + job->workers * job->room_bytes, error));
    const memory_place its_job = gpu->workspace, its_reports = place_after(its_job, to_reports);
    job->reports = (double *)its_reports.offset;
    job->rooms = (char *)place_after(its_job, to_rooms).offset;
    WSM5_TRY(copy_bytes(gpu, stream, its_job, job, sizeof *job, true, error));
    WSM5_TRY(copy_bytes(gpu, stream, its_reports, reports, report_bytes(call), true, error));
    const char *failure = call->kernel->launch(job, (derivative_job *)its_job.offset, stream);
    if (failure)
        return wsm5_fail(error, WSM5_DEVICE_ERROR, "could not launch the derivative: %s", failure);
    WSM5_TRY(copy_bytes(gpu, stream, its_reports, reports, report_bytes(call), false, error));
    return DRIVE(gpu, wait, stream, error);
}

/* Until the tape is long enough for every chunk. */
static wsm5_status work_to_end(wsm5_context *context, derivative_call *call, double *reports,
                               wsm5_error *error)
{
    derivative_job *job = &call->job;
    const size_t partials_bytes =
        2 * (size_t)call->kernel->width * real_size(call->state.precision);
    const size_t without_partials = job->notes ? FIRST_INPUT_NOTE + job->input_lanes : 0;
    for (bool ran_out = true; ran_out; job->notes *= 2) {
        const size_t tape_bytes =
            (size_t)job->notes * call->kernel->note_bytes - without_partials * partials_bytes;
        if (tape_bytes > MOST_TAPE_BYTES)
            return wsm5_fail(error, WSM5_OUT_OF_MEMORY,
                             "the adjoint's tape would be too long; take shorter steps");
        job->room_bytes = aligned(job->to_tape + tape_bytes), job->claimed = 0;
        WSM5_TRY(context->gpu ? work_on_gpu(context->gpu, call, reports, error)
                              : work_on_cpu(&context->cpu, call, reports, error));
        ran_out = false;
        for (int chunk = 0; call->kind == ADJOINT && chunk < job->chunks; chunk++)
            ran_out |= reports[chunk * (FIRST_SUM + job->slope_count) + RAN_OUT] != 0;
    }
    return WSM5_OK;
}

/* On arrays that the workers can reach. */
static wsm5_status run_in_place(wsm5_context *context, derivative_call *call,
                                const wsm5_state *state, const wsm5_state *slopes,
                                wsm5_error *error)
{
    derivative_job *job = &call->job;
    describe_arrays(state, slopes, call);
    plan_chunks(context, call);
    double *reports = calloc(1, report_bytes(call) + 1);
    WSM5_NEEDS(reports);
    const wsm5_status status = work_to_end(context, call, reports, error);
    for (int n = 0, count = 0; call->kind == ADJOINT && count < job->slope_count; n++) {
        for (int chunk = 0; job->coefficient_slopes[n] != 0 && chunk < job->chunks; chunk++)
            call->sums[n] += reports[chunk * (FIRST_SUM + job->slope_count) + FIRST_SUM + count];
        count += job->coefficient_slopes[n] != 0;
    }
    free(reports);
    return status;
}

static wsm5_status run_slab(wsm5_context *context, derivative_call *call, const wsm5_state host[2],
                            wsm5_error *error)
{
    gpu_backend *gpu = context->gpu;
    wsm5_state there[2] = {host[0], host[1]};
    for (field_id field = 0; call->kind == TANGENT && field < FIELD_COUNT; field++)
        if (wsm5_fields[field].written) /* any pointer asks for room */
            wsm5_set_field(&there[1], field, wsm5_field(&there[0], field));
    void *stream = call->state.stream;
    memory_place slab = {0};
    const size_t first = wsm5_lay_out(&there[0], slab, PACK_ALIGNED).size;
    const size_t bytes = first + wsm5_lay_out(&there[1], slab, PACK_ALIGNED).size;
    WSM5_TRY(DRIVE(gpu, allocate, true, bytes, &slab, error));
    wsm5_status status = WSM5_OK;
    for (int n = 0; n < 2 && status == WSM5_OK; n++) {
        wsm5_lay_out(&there[n], place_after(slab, n * first), PACK_ALIGNED);
        status =
            wsm5_queue_copies(gpu, stream, &host[n], &there[n], n ? ALL_ROLES : ROLES_READ, error);
    }
    if (status == WSM5_OK)
        status = run_in_place(context, call, &there[0], &there[1], error);
    if (status == WSM5_OK && call->kind == TANGENT)
        status = wsm5_queue_copies(gpu, stream, &there[0], &host[0], ROLES_WRITTEN, error);
    if (status == WSM5_OK)
        status = wsm5_queue_copies(gpu, stream, &there[1], &host[1], ALL_ROLES, error);
    if (status == WSM5_OK)
        status = DRIVE(gpu, wait, stream, error);
    DRIVE(gpu, release, slab);
    return status;
}

static wsm5_status run_on_gpu(wsm5_context *context, derivative_call *call, wsm5_error *error)
{
    const wsm5_state *state = &call->state;
    WSM5_TRY(wsm5_refuse_misplaced(context->gpu, state, error));
    if (call->slopes.th)
        WSM5_TRY(wsm5_refuse_misplaced(context->gpu, &call->slopes, error));
    if (state->memory != WSM5_DEVICE)
        call->state.stream = NULL;
    else if (call->kind == ADJOINT || slopes_mirror_values(state, &call->slopes))
        return run_in_place(context, call, state, &call->slopes, error);
    const int64_t width = smaller(state->ni, SLAB_CELLS / state->nk),
                  rows = SLAB_CELLS / state->nk / width;
    for (int64_t j = 0; j < state->nj; j += rows)
        for (int64_t i = 0; i < state->ni; i += width) {
            const int64_t ni = smaller(width, state->ni - i), nj = smaller(rows, state->nj - j);
            const wsm5_state tiles[] = {wsm5_tile_of(state, i, ni, j, nj),
                                        wsm5_tile_of(&call->slopes, i, ni, j, nj)};
            WSM5_TRY(run_slab(context, call, tiles, error));
        }
    return WSM5_OK;
}

wsm5_status wsm5_run_derivative(wsm5_context *context, derivative_call *call, wsm5_error *error)
{
    if (!context->gpu)
        return run_in_place(context, call, &call->state, &call->slopes, error);
    WSM5_TRY(DRIVE(context->gpu, select, true, error));
    const wsm5_status status = run_on_gpu(context, call, error);
    DRIVE(context->gpu, select, false, NULL);
    return status;
}
