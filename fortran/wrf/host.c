/* What the process keeps between a host's calls: its settings, and each thread's contexts. */
#include "fortran/wrf/parts.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/backends.h"
#include "api/step.h"
#include "base/error.h"

typedef struct thread_contexts {
    wsm5_context *of[SCHEME_COUNT][2];
} thread_contexts;

static struct {
    bool ready, announced[SCHEME_COUNT];
    host_settings settings;
    pthread_key_t contexts_key;
} host;

static void destroy_contexts(void *kept)
{
    thread_contexts *contexts = kept;
    for (int scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        wsm5_destroy(contexts->of[scheme][false]);
        wsm5_destroy(contexts->of[scheme][true]);
    }
    free(contexts);
}

const host_settings *settings_of_host(void)
{
    return &host.settings;
}

wsm5_status host_context(wsm5_scheme scheme, bool on_cpu, wsm5_context **context, wsm5_error *error)
{
    thread_contexts *mine = pthread_getspecific(host.contexts_key);
    if (!mine) {
        mine = calloc(1, sizeof *mine);
        if (!mine || pthread_setspecific(host.contexts_key, mine) != 0) {
            free(mine);
            return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "out of memory for this thread's context");
        }
    }
    wsm5_context **kept = &mine->of[scheme][on_cpu];
    if (!*kept) {
        wsm5_config config =
            on_cpu ? (wsm5_config){sizeof config, .threads = 1} : host.settings.config;
        config.scheme = scheme;
        WSM5_TRY(wsm5_create(&config, kept, error));
        wsm5_use_levers(*kept, &host.settings.levers[scheme]);
    }
    *context = *kept;
    return WSM5_OK;
}

/* So that a model's log shows that the swap took effect. */
static wsm5_status announce(wsm5_scheme scheme, wsm5_error *error)
{
    wsm5_context *context = NULL;
    WSM5_TRY(host_context(scheme, false, &context, error));
    /* Nothing tells the model's precision yet, so a device is tried in it at the first step. */
    const wsm5_config *config = &host.settings.config;
    wsm5_info info = WSM5_INFO_INIT;
    WSM5_TRY(wsm5_is_gpu(config->backend)
                 ? wsm5_describe_device(config->backend, config->device, &info, error)
                 : wsm5_describe(context, WSM5_SINGLE, WSM5_MIN_LEVELS, &info, error));
    char device[sizeof info.device_name + 32] = "";
    if (wsm5_is_gpu(info.backend))
        snprintf(device, sizeof device, ", device %d (%s)", config->device, info.device_name);
    const bool is_named = scheme != WSM5_SCHEME_WRF4;
    fprintf(stderr, "wsm5 %s: back end %s%s%s%s\n", wsm5_version(), wsm5_backend_name(info.backend),
            device, is_named ? ", scheme " : "", is_named ? wsm5_scheme_name(scheme) : "");
    const lever_texts levers = wsm5_lever_texts(&host.settings.levers[scheme]);
    for (lever_kind kind = 0; kind < LEVER_KINDS; kind++)
        if (*levers.of[kind])
            fprintf(stderr, "wsm5 %s: %s=%s\n", wsm5_version(), lever_variable(kind),
                    levers.of[kind]);
    return WSM5_OK;
}

wsm5_status host_set_up(wsm5_scheme scheme, wsm5_error *error)
{
    if (!host.ready) {
        WSM5_TRY(host_settings_from_environment(&host.settings, error));
        WSM5_TRY(capture_prepare(&host.settings, error));
        if (pthread_key_create(&host.contexts_key, destroy_contexts) != 0)
            return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "no thread-local storage is left");
        host.ready = true;
    }
    if (host.announced[scheme])
        return WSM5_OK;
    WSM5_TRY(levers_from_environment(scheme, &host.settings.levers[scheme], error));
    WSM5_TRY(announce(scheme, error));
    host.announced[scheme] = true;
    return WSM5_OK;
}
