/* States on the GPU, for hosts without GPU code of their own. */
#include "api/arguments.h"
#include "api/context.h"
#include "api/step.h"
#include "base/error.h"
#include "base/names.h"

wsm5_status wsm5_device_count(int *count, wsm5_error *error)
{
    if (!count)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "the place for the count is NULL");
    return wsm5_count_for_ranks(WSM5_BACKEND_CUDA, count, error);
}

wsm5_status wsm5_describe_device(wsm5_backend backend, int device, wsm5_info *info,
                                 wsm5_error *error)
{
    wsm5_info found;
    gpu_facts facts;
    WSM5_TRY(wsm5_take_sized("wsm5_info", info, &found, sizeof found, error));
    if (!wsm5_backend_choice(backend) || !wsm5_is_gpu(backend))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "only %s have devices",
                         wsm5_list_names(wsm5_gpu_title, " and ").text);
    WSM5_TRY(wsm5_identify_device(backend, device, &facts, error));
    found = (wsm5_info){.backend = backend, .architecture = facts.compute_capability};
    memcpy(found.device_name, facts.name, sizeof found.device_name);
    wsm5_give_sized(info, &found, info->size);
    return WSM5_OK;
}

wsm5_status wsm5_device_allocate(wsm5_context *context, const wsm5_state *like,
                                 wsm5_state *on_device, wsm5_error *error)
{
    wsm5_state state;
    WSM5_TRY(wsm5_accept_gpu_context(context, error));
    WSM5_TRY(wsm5_accept_shape(like, &state, error));
    if (!on_device)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "the place for the device state is NULL");
    wsm5_give_sized(on_device, &(wsm5_state)WSM5_STATE_INIT, state.size);
    if (has_no_columns(&state) || !state.th)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "the state to allocate is empty, or lacks th");
    state.stream = NULL;
    WSM5_TRY(wsm5_gpu_allocate(context->gpu, &state, error));
    wsm5_give_sized(on_device, &state, state.size);
    return WSM5_OK;
}

void wsm5_device_free(wsm5_context *context, wsm5_state *on_device)
{
    wsm5_state state;
    if (wsm5_accept_gpu_context(context, NULL) != WSM5_OK ||
        wsm5_take_sized("wsm5_state", on_device, &state, sizeof state, NULL) != WSM5_OK ||
        state.memory != WSM5_DEVICE)
        return;
    wsm5_gpu_release(context->gpu, &state);
    wsm5_give_sized(on_device, &(wsm5_state)WSM5_STATE_INIT, state.size);
}

wsm5_status wsm5_transfer(wsm5_context *context, const wsm5_state *their_source,
                          const wsm5_state *their_target, wsm5_memory target_memory, int roles,
                          wsm5_error *error)
{
    wsm5_state from, to;
    WSM5_TRY(wsm5_accept_gpu_context(context, error));
    WSM5_TRY(wsm5_accept_shape(their_source, &from, error));
    WSM5_TRY(wsm5_accept_shape(their_target, &to, error));
    if (to.memory != target_memory || (to.memory == WSM5_HOST && from.memory == WSM5_HOST))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "an upload goes to the device, and a download from there to the host");
    if (from.ni != to.ni || from.nk != to.nk || from.nj != to.nj || from.precision != to.precision)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "the two states differ in shape or precision");
    return has_no_columns(&to) ? WSM5_OK : wsm5_gpu_copy(context->gpu, &from, &to, roles, error);
}

wsm5_status wsm5_upload(wsm5_context *context, const wsm5_state *from, const wsm5_state *on_device,
                        wsm5_error *error)
{
    return wsm5_transfer(context, from, on_device, WSM5_DEVICE, ROLES_READ, error);
}

wsm5_status wsm5_download(wsm5_context *context, const wsm5_state *on_device,
                          const wsm5_state *on_host, wsm5_error *error)
{
    return wsm5_transfer(context, on_device, on_host, WSM5_HOST, ROLES_WRITTEN, error);
}

wsm5_status wsm5_move(wsm5_context *context, void *stream, void *to, const void *from, size_t bytes,
                      bool upward, wsm5_error *error)
{
    if (context->gpu)
        return wsm5_gpu_move(context->gpu, stream, to, from, bytes, upward, error);
    memcpy(to, from, bytes);
    return WSM5_OK;
}

static wsm5_status pin(wsm5_context *context, void *array, size_t bytes, wsm5_error *error)
{
    WSM5_TRY(wsm5_accept_context(context, error));
    if (!array)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "the array is NULL");
    return context->gpu ? wsm5_gpu_pin(context->gpu, array, bytes, error) : WSM5_OK;
}

wsm5_status wsm5_pin(wsm5_context *context, void *array, size_t bytes, wsm5_error *error)
{
    if (bytes == 0)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "the array to pin has 0 bytes");
    return pin(context, array, bytes, error);
}

wsm5_status wsm5_unpin(wsm5_context *context, void *array, wsm5_error *error)
{
    return pin(context, array, 0, error);
}
