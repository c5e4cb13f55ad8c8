#include "device/gpu.h"

#include <stdlib.h>

#include "device/parts.h"

static wsm5_status give_up(gpu_backend *gpu, wsm5_status status)
{
    DRIVE(gpu, select, false, NULL);
    return status;
}

wsm5_status wsm5_gpu_identify(const gpu_driver *driver, int number, gpu_facts *facts,
                              wsm5_error *error)
{
    device_tally count;
    WSM5_TRY(driver->count(&count, error));
    if (number < 0 || number >= count.all)
        return wsm5_fail(error, WSM5_UNAVAILABLE,
                         "there is no %s number %d; this machine has %d, counted from 0",
                         count.all == count.gpus ? "GPU" : "device", number, count.all);
    return driver->identify(number, facts, error);
}

wsm5_status wsm5_gpu_open(const wsm5_config *config, const gpu_driver *driver, gpu_backend **opened,
                          wsm5_error *error)
{
    gpu_facts facts;
    WSM5_TRY(wsm5_gpu_identify(driver, config->device, &facts, error));
    gpu_backend *gpu = *opened = malloc(sizeof *gpu);
    WSM5_NEEDS(gpu);
    *gpu = (gpu_backend){.config = *config, .driver = driver, .facts = facts};
    const wsm5_status status = driver->open(config->device, &gpu->handle, error);
    if (status != WSM5_OK)
        free(gpu);
    return status;
}

void wsm5_gpu_close(gpu_backend *gpu)
{
    if (DRIVE(gpu, select, true, NULL) == WSM5_OK) {
        wsm5_release_slots(gpu);
        if (gpu->workspace_bytes)
            DRIVE(gpu, release, gpu->workspace);
        give_up(gpu, WSM5_OK);
    }
    gpu->driver->close(gpu->handle);
    free(gpu);
}

wsm5_status wsm5_gpu_describe(gpu_backend *gpu, wsm5_precision precision, int levels,
                              wsm5_info *info, wsm5_error *error)
{
    info->backend = gpu->config.backend;
    info->architecture = gpu->facts.compute_capability;
    memcpy(info->device_name, gpu->facts.name, sizeof info->device_name);
    WSM5_TRY(DRIVE(gpu, select, true, error));
    return give_up(gpu, wsm5_describe_launch(gpu, precision, levels, info, error));
}

wsm5_status wsm5_refuse_misplaced(gpu_backend *gpu, const wsm5_state *state, wsm5_error *error)
{
    memory_kind kind;
    int number;
    WSM5_TRY(DRIVE(gpu, locate, place_of_row(state, FIELD_TH, 0, 0), &kind, &number, error));
    if (state->memory == WSM5_HOST && kind == MEMORY_DEVICE)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "th is in device memory, but the state says WSM5_HOST");
    if (state->memory == WSM5_DEVICE && kind == MEMORY_ORDINARY)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "th is in host memory, but the state says WSM5_DEVICE");
    if (kind == MEMORY_DEVICE && number != gpu->config.device)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "th is on device %d, but the context on device %d", number,
                         gpu->config.device);
    return WSM5_OK;
}

static wsm5_status step(gpu_backend *gpu, const coefficient_table *table, const wsm5_state *state,
                        double *seconds, wsm5_error *error)
{
    WSM5_TRY(wsm5_refuse_misplaced(gpu, state, error));
    if (state->memory == WSM5_HOST)
        return wsm5_step_host_arrays(gpu, table, state, error);
    gpu_launch launch;
    WSM5_TRY(wsm5_plan_launch(gpu, table, state, &launch, error));
    if (seconds)
        WSM5_TRY(DRIVE(gpu, clock, state->stream, false, NULL, error));
    WSM5_TRY(wsm5_launch(gpu, &launch, state, error));
    return seconds ? DRIVE(gpu, clock, state->stream, false, seconds, error) : WSM5_OK;
}

wsm5_status wsm5_gpu_step(gpu_backend *gpu, const coefficient_table *table, const wsm5_state *state,
                          double *seconds, wsm5_error *error)
{
    WSM5_TRY(DRIVE(gpu, select, true, error));
    return give_up(gpu, step(gpu, table, state, seconds, error));
}

wsm5_status wsm5_gpu_allocate(gpu_backend *gpu, wsm5_state *state, wsm5_error *error)
{
    WSM5_TRY(DRIVE(gpu, select, true, error));
    return give_up(gpu, wsm5_allocate_state(gpu, state, error));
}

void wsm5_gpu_release(gpu_backend *gpu, const wsm5_state *state)
{
    if (DRIVE(gpu, select, true, NULL) != WSM5_OK)
        return;
    wsm5_release_state(gpu, state);
    give_up(gpu, WSM5_OK);
}

static wsm5_status copy_and_wait(gpu_backend *gpu, const wsm5_state *from, const wsm5_state *to,
                                 int roles, wsm5_error *error)
{
    if (from->memory == WSM5_DEVICE)
        WSM5_TRY(DRIVE(gpu, wait, from->stream, error));
    if (to->memory == WSM5_DEVICE)
        WSM5_TRY(DRIVE(gpu, wait, to->stream, error));
    WSM5_TRY(wsm5_queue_copies(gpu, NULL, from, to, roles, error));
    return DRIVE(gpu, wait, NULL, error);
}

wsm5_status wsm5_gpu_copy(gpu_backend *gpu, const wsm5_state *from, const wsm5_state *to, int roles,
                          wsm5_error *error)
{
    WSM5_TRY(DRIVE(gpu, select, true, error));
    return give_up(gpu, copy_and_wait(gpu, from, to, roles, error));
}

wsm5_status wsm5_gpu_move(gpu_backend *gpu, void *queue, void *to, const void *from, size_t bytes,
                          bool upward, wsm5_error *error)
{
    const gpu_copy copy = copy_of_bytes((memory_place){NULL, (uintptr_t)to, upward},
                                        (memory_place){NULL, (uintptr_t)from, !upward}, bytes);
    WSM5_TRY(DRIVE(gpu, select, true, error));
    const wsm5_status status = DRIVE(gpu, copy, queue, &copy, error);
    return give_up(gpu, status == WSM5_OK ? DRIVE(gpu, wait, queue, error) : status);
}

wsm5_status wsm5_gpu_pin(gpu_backend *gpu, void *array, size_t bytes, wsm5_error *error)
{
    WSM5_TRY(DRIVE(gpu, select, true, error));
    return give_up(gpu, DRIVE(gpu, pin, array, bytes, error));
}
