/* What the process keeps between a host's calls: its settings, and each thread's contexts. */
#include "fortran/wrf/parts.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "api/backends.h"
#include "api/step.h"
#include "base/error.h"

enum { MOST_GPUS = 64, PLACES = MOST_GPUS - ON_CPU };

typedef struct thread_contexts {
    wsm5_context *of[SCHEME_COUNT][PLACES];
} thread_contexts;

static struct {
    bool ready, announced[SCHEME_COUNT];
    host_settings settings;
    pthread_key_t contexts_key;
} host;

static void destroy_contexts(void *kept)
{
    thread_contexts *contexts = kept;
    for (int scheme = 0; scheme < SCHEME_COUNT; scheme++)
        for (int place = 0; place < PLACES; place++)
            wsm5_destroy(contexts->of[scheme][place]);
    free(contexts);
}

const host_settings *settings_of_host(void)
{
    return &host.settings;
}

wsm5_status host_context(wsm5_scheme scheme, int place, wsm5_context **context, wsm5_error *error)
{
    if (place >= MOST_GPUS)
        return wsm5_fail(error, WSM5_UNAVAILABLE, "a model may use %d GPUs of a node", MOST_GPUS);
    thread_contexts *mine = pthread_getspecific(host.contexts_key);
    if (!mine) {
        mine = calloc(1, sizeof *mine);
        if (!mine || pthread_setspecific(host.contexts_key, mine) != 0) {
            free(mine);
            return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "out of memory for this thread's context");
        }
    }
    wsm5_context **kept = &mine->of[scheme][place - ON_CPU];
    if (!*kept) {
        wsm5_config config = host.settings.config;
        if (place != ON_CHOSEN_BACKEND) {
            config.backend = place == ON_CPU ? WSM5_BACKEND_CPU : WSM5_BACKEND_CUDA;
            config.device = place == ON_CPU ? 0 : place;
        }
        config.scheme = scheme;
        WSM5_TRY(wsm5_create(&config, kept, error));
        if (place >= 0)
            fprintf(stderr, "wsm5 %s: the arrays on GPU %d are stepped there\n", wsm5_version(),
                    place);
        wsm5_use_levers(*kept, &host.settings.levers[scheme]);
    }
    *context = *kept;
    return WSM5_OK;
}

static __attribute__((format(printf, 2, 3))) void say(wsm5_error *said, const char *format, ...)
{
    char line[sizeof(lever_texts)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, "wsm5 %s: %s\n", wsm5_version(), line);
    wsm5_set_message(said, "%swsm5 %s: %s\n", said->message, wsm5_version(), line);
}

/* So that a model's log shows that the swap took effect. */
static wsm5_status announce(wsm5_scheme scheme, wsm5_error *error)
{
    wsm5_context *context = NULL;
    WSM5_TRY(host_context(scheme, ON_CHOSEN_BACKEND, &context, error));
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
    say(error, "back end %s%s%s%s", wsm5_backend_name(info.backend), device,
        is_named ? ", scheme " : "", is_named ? wsm5_scheme_name(scheme) : "");
    const lever_texts levers = wsm5_lever_texts(&host.settings.levers[scheme]);
    for (lever_kind kind = 0; kind < LEVER_KINDS; kind++)
        if (*levers.of[kind])
            say(error, "%s=%s", lever_variable(kind), levers.of[kind]);
    if (host.settings.sums_rates)
        say(error, "the rates go to %s every %g s", host.settings.rates_folder,
            host.settings.rates_every);
    return WSM5_OK;
}

/* So that a bad one stops a run at its start, and not hours into it. */
static wsm5_status make_folder(const char *folder, wsm5_error *error)
{
    char inside[PATH_MAX + 2];
    snprintf(inside, sizeof inside, "%s/.", folder);
    if ((mkdir(folder, 0777) != 0 && errno != EEXIST) || access(inside, W_OK | X_OK) != 0)
        return wsm5_cannot("write into", folder, error);
    return WSM5_OK;
}

wsm5_status host_set_up(wsm5_scheme *scheme, wsm5_error *said)
{
    host_settings *settings = &host.settings;
    *said->message = '\0';
    if (!host.ready) {
        WSM5_TRY(host_settings_from_environment(settings, said));
        if (settings->capture_count)
            WSM5_TRY(make_folder(settings->capture_folder, said));
        if (settings->sums_rates)
            WSM5_TRY(make_folder(settings->rates_folder, said));
        if (pthread_key_create(&host.contexts_key, destroy_contexts) != 0)
            return wsm5_fail(said, WSM5_OUT_OF_MEMORY, "no thread-local storage is left");
        host.ready = true;
    }
    if (settings->hail_opt >= 0 && wsm5_first_with_kernels_of(*scheme) == WSM5_SCHEME_WSM6)
        *scheme = settings->hail_opt ? WSM5_SCHEME_WSM6_HAIL : WSM5_SCHEME_WSM6;
    if (host.announced[*scheme])
        return WSM5_OK;
    WSM5_TRY(scheme_settings_from_environment(*scheme, settings, said));
    WSM5_TRY(announce(*scheme, said));
    host.announced[*scheme] = true;
    return WSM5_OK;
}
