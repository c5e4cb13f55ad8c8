/* Stands in for a GPU behind the driver, and prints each call that reaches it. The CPU does the
 * work, on a copy of the arrays. With TRACED_GPU=full nothing fits, and with TRACED_GPU=broken a
 * step fails. The linker sends the library's calls here. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/dataset.h"

static const double seconds_per_launch = 250e-6;

static dataset device;

static bool is(const char *condition)
{
    const char *set = getenv("TRACED_GPU");
    return set && strcmp(set, condition) == 0;
}

static wsm5_status transfer(const wsm5_state *from, const wsm5_state *to, bool up)
{
    printf("gpu: %s\n", up ? "upload" : "download");
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if ((up ? wsm5_fields[field].read : wsm5_fields[field].written) && wsm5_field(to, field))
            copy_reals(wsm5_field(to, field), to->precision, wsm5_field(from, field),
                       from->precision, field_length(to, field));
    return WSM5_OK;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(bugprone-reserved-identifier, misc-unused-parameters) */
__typeof__(wsm5_create) __real_wsm5_create, __wrap_wsm5_create;

static wsm5_config asked;

wsm5_status __wrap_wsm5_default_gpu(bool device_is_named, wsm5_backend *chosen, wsm5_error *error)
{
    *chosen = WSM5_BACKEND_CUDA;
    return WSM5_OK;
}

wsm5_status __wrap_wsm5_create(const wsm5_config *config, wsm5_context **context, wsm5_error *error)
{
    asked = *config;
    return __real_wsm5_create(&(wsm5_config){sizeof asked, .scheme = config->scheme}, context,
                              error);
}

wsm5_status __wrap_wsm5_describe(wsm5_context *context, wsm5_precision precision, int64_t nk,
                                 wsm5_info *info, wsm5_error *error)
{
    *info = (wsm5_info){.backend = asked.backend,
                        .block_columns = asked.block_columns,
                        .block_threads = asked.block_threads,
                        .block_source = "as asked"};
    snprintf(info->device_name, sizeof info->device_name, "traced GPU %d", asked.device);
    return WSM5_OK;
}

wsm5_status __wrap_wsm5_device_allocate(wsm5_context *context, const wsm5_state *like,
                                        wsm5_state *on_device, wsm5_error *error)
{
    if (is("full"))
        return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "the GPU is full");
    device = dataset_without_arrays(DATASET_INPUT, like->precision, like->ni, like->nk, like->nj);
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (wsm5_field(like, field))
            WSM5_TRY(dataset_add_field(&device, field, error));
    *on_device = device.state;
    on_device->memory = WSM5_DEVICE;
    return WSM5_OK;
}

void __wrap_wsm5_device_free(wsm5_context *context, wsm5_state *on_device)
{
    dataset_free(&device);
}

wsm5_status __wrap_wsm5_upload(wsm5_context *context, const wsm5_state *from,
                               const wsm5_state *on_device, wsm5_error *error)
{
    return transfer(from, on_device, true);
}

wsm5_status __wrap_wsm5_download(wsm5_context *context, const wsm5_state *on_device,
                                 const wsm5_state *on_host, wsm5_error *error)
{
    return transfer(on_device, on_host, false);
}

wsm5_status __wrap_wsm5_step_timed(wsm5_context *context, const wsm5_state *state, double dt,
                                   double *seconds, wsm5_error *error)
{
    if (is("broken"))
        return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "the GPU ran out of memory");
    printf("gpu: %s%s\n", state->memory == WSM5_DEVICE ? "launch" : "stream",
           state->refl_10cm ? "+diag" : "");
    wsm5_state on_host = *state;
    on_host.memory = WSM5_HOST;
    *seconds = seconds_per_launch;
    return wsm5_step(context, &on_host, dt, error);
}
/* NOLINTEND(bugprone-reserved-identifier, misc-unused-parameters) */
