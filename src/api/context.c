/* Making, setting up and describing a context. */
#include "api/context.h"

#include <stdlib.h>
#include <string.h>

#include "api/arguments.h"
#include "api/step.h"
#include "base/error.h"
#include "base/guest.h"
#include "base/threads.h"

wsm5_status wsm5_create(const wsm5_config *config, wsm5_context **context, wsm5_error *error)
{
    if (!context)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "the place for the context is NULL");
    *context = NULL;
    wsm5_config accepted;
    WSM5_TRY(wsm5_accept_config(config, &accepted, error));
    WSM5_TRY(wsm5_require_kernel(accepted.scheme, false, error));
    const gpu_driver *driver;
    WSM5_TRY(wsm5_driver_of(accepted.backend, &driver, error));
    if (accepted.threads != 1)
        wsm5_allow_threads_after_fork();
    wsm5_context *made = calloc(1, sizeof *made);
    WSM5_NEEDS(made);
    made->size = sizeof *made;
    made->version = WSM5_VERSION;
    made->config = accepted;
    made->constants = *wsm5_wrf_constants();
    made->floor = USUAL_FLOOR;
    const wsm5_status status = driver ? wsm5_gpu_open(&accepted, driver, &made->gpu, error)
                                      : wsm5_cpu_open(&accepted, &made->cpu, error);
    if (status == WSM5_OK)
        *context = made;
    else
        free(made);
    return status;
}

void wsm5_destroy(wsm5_context *context)
{
    if (!context)
        return;
    if (context->gpu)
        wsm5_gpu_close(context->gpu);
    free(context->cpu.scratch);
    free(context);
}

wsm5_status wsm5_set_constants(wsm5_context *context, const wsm5_constants *constants,
                               wsm5_error *error)
{
    WSM5_TRY(wsm5_accept_context(context, error));
    if (!constants)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "the constants are NULL");
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are what is meant */
    if (memcmp(constants, &context->constants, sizeof *constants) == 0)
        return WSM5_OK;
    wsm5_begin_call();
    WSM5_TRY(wsm5_end_call(wsm5_accept_constants(constants, error)));
    context->constants = *constants;
    context->table_dt = 0;
    return WSM5_OK;
}

void wsm5_use_levers(wsm5_context *context, const lever_set *levers)
{
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): at worst the table is made again */
    if (memcmp(levers, &context->levers, sizeof *levers) != 0)
        context->table_dt = 0;
    context->levers = *levers;
}

bool wsm5_use_marks(wsm5_context *context, const rate_marks *marks)
{
    context->cpu.marks = marks;
    return !context->gpu;
}

static wsm5_status put_lever(wsm5_context *context, lever_kind kind, const char *name, double value,
                             wsm5_error *error)
{
    WSM5_TRY(wsm5_accept_context(context, error));
    context->table_dt = 0;
    wsm5_begin_call();
    return wsm5_end_call(
        wsm5_put_lever(context->config.scheme, kind, name, value, &context->levers, error));
}

wsm5_status wsm5_scale_process(wsm5_context *context, const char *name, double factor,
                               wsm5_error *error)
{
    return put_lever(context, LEVER_SCALE, name, factor, error);
}

wsm5_status wsm5_set_parameter(wsm5_context *context, const char *name, double value,
                               wsm5_error *error)
{
    return put_lever(context, LEVER_SET, name, value, error);
}

void wsm5_clear_levers(wsm5_context *context)
{
    if (context)
        wsm5_use_levers(context, &(lever_set){0});
}

wsm5_status wsm5_describe(wsm5_context *context, wsm5_precision precision, int64_t nk,
                          wsm5_info *info, wsm5_error *error)
{
    wsm5_info found;
    WSM5_TRY(wsm5_accept_context(context, error));
    WSM5_TRY(wsm5_accept_kind(precision, nk, error));
    WSM5_TRY(wsm5_take_sized("wsm5_info", info, &found, sizeof found, error));
    found = (wsm5_info)WSM5_INFO_INIT;
    found.backend = context->cpu.isa.backend;
    found.threads = context->gpu ? 0 : threads_for(context->cpu.threads);
    if (context->gpu)
        WSM5_TRY(wsm5_gpu_describe(context->gpu, precision, (int)nk, &found, error));
    wsm5_give_sized(info, &found, info->size);
    return WSM5_OK;
}
