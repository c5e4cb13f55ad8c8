/* What the environment asks of the module; docs/wrf.md lists the variables. */
#include "fortran/wrf/parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "api/backends.h"
#include "base/error.h"
#include "base/text_lines.h"

/* The launchers tell a process its rank, so the library needs no MPI of its own. Slurm comes last:
 * under mpirun in a batch job, its variables are those of the job's script. */
static const char *const rank_variables[] = {
    "OMPI_COMM_WORLD_RANK", "MV2_COMM_WORLD_RANK", "PMI_RANK", "PALS_RANKID", "SLURM_PROCID", NULL};
static const char *const local_rank_variables[] = {"OMPI_COMM_WORLD_LOCAL_RANK",
                                                   "MV2_COMM_WORLD_LOCAL_RANK",
                                                   "MPI_LOCALRANKID",
                                                   "PALS_LOCAL_RANKID",
                                                   "SLURM_LOCALID",
                                                   NULL};

static const char separators[] = ", \t\r\n";

/* An empty variable counts as not set. */
static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool parse_index(const char *text, int *index)
{
    int64_t value = 0;
    if (!text || !wsm5_parse_integer(text, &value) || value < 0 || value > INT_MAX)
        return false;
    *index = (int)value;
    return true;
}

static int rank_from(const char *const *names)
{
    int rank = NO_RANK;
    while (*names && !parse_index(variable(*names), &rank))
        names++;
    return rank;
}

int device_for_local_rank(int device_count)
{
    const int local_rank = rank_from(local_rank_variables);
    return local_rank == NO_RANK ? 0 : local_rank % device_count;
}

static wsm5_status read_backend(wsm5_config *config, wsm5_error *error)
{
    const char *name = variable("WSM5_BACKEND"), *device = variable("WSM5_DEVICE");
    wsm5_error cause;
    if (name && wsm5_backend_from_name(name, &config->backend, &cause) != WSM5_OK)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "WSM5_BACKEND: %s", cause.message);
    if (device && !parse_index(device, &config->device))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "WSM5_DEVICE is '%s', not a device number from 0 on", device);
    if (!wsm5_is_gpu(config->backend) || device)
        return WSM5_OK;

    int device_count = 0;
    const wsm5_status status = wsm5_count_for_ranks(config->backend, &device_count, &cause);
    if (status != WSM5_OK)
        return wsm5_fail(error, status, "WSM5_BACKEND is %s, but %s", name, cause.message);
    config->device = device_for_local_rank(device_count);
    return WSM5_OK;
}

/* -1 where it is not set. */
static wsm5_status read_switch(const char *name, int *choice, wsm5_error *error)
{
    const char *value = variable(name);
    *choice = value ? strcmp(value, "1") == 0 : -1;
    if (*choice == 0 && strcmp(value, "0") != 0)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "%s is '%s', not 0 or 1", name, value);
    return WSM5_OK;
}

static wsm5_status read_folder(const char *name, const char *usual, char folder[PATH_MAX],
                               wsm5_error *error)
{
    if (snprintf(folder, PATH_MAX, "%s", variable(name) ? variable(name) : usual) >= PATH_MAX)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "%s is too long", name);
    return WSM5_OK;
}

static wsm5_status read_captures(host_settings *settings, wsm5_error *error)
{
    const char *list = variable("WSM5_CAPTURE");
    while (list && *(list += strspn(list, separators))) {
        const size_t length = strcspn(list, separators);
        if (settings->capture_count == MAX_CAPTURE_RANGES)
            return wsm5_fail(error, WSM5_BAD_ARGUMENT, "WSM5_CAPTURE has more than %d entries",
                             MAX_CAPTURE_RANGES);
        char entry[48];
        int64_t calls[2] = {0};
        if (snprintf(entry, sizeof entry, "%.*s", (int)length, list) >= (int)sizeof entry ||
            !wsm5_parse_range(entry, calls))
            return wsm5_fail(
                error, WSM5_BAD_ARGUMENT,
                "WSM5_CAPTURE holds '%.*s'; it lists calls from 1 on, as in 1,50,300-302",
                (int)length, list);
        settings->captures[settings->capture_count++] = (call_range){calls[0], calls[1]};
        list += length;
    }
    return read_folder("WSM5_CAPTURE_DIR", "wsm5_captures", settings->capture_folder, error);
}

static wsm5_status read_summing(host_settings *settings, wsm5_error *error)
{
    const char *every = variable("WSM5_RATES_EVERY");
    settings->sums_rates = variable("WSM5_RATES");
    settings->rates_every = 3600;
    if (every && !(wsm5_parse_real(every, &settings->rates_every) && settings->rates_every >= 1e-3))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "WSM5_RATES_EVERY is '%s', not a number of seconds such as 600", every);
    return read_folder("WSM5_RATES_DIR", "wsm5_rates", settings->rates_folder, error);
}

wsm5_status host_settings_from_environment(host_settings *settings, wsm5_error *error)
{
    *settings = (host_settings){.config = WSM5_CONFIG_INIT, .rank = rank_from(rank_variables)};
    settings->config.threads = 1; /* the host's own threads share out the tiles */
    WSM5_TRY(read_backend(&settings->config, error));
    int check = 0;
    WSM5_TRY(read_switch("WSM5_CHECK", &check, error));
    settings->check_values = check == 1;
    WSM5_TRY(read_switch("WSM5_HAIL_OPT", &settings->hail_opt, error));
    WSM5_TRY(read_summing(settings, error));
    return read_captures(settings, error);
}

static bool is_word(const char *text, int length, const char *word)
{
    return strncasecmp(text, word, (size_t)length) == 0 && !word[length];
}

static wsm5_status read_rates(wsm5_scheme scheme, field_set *chosen, wsm5_error *error)
{
    const field_set offered = fields_of_scheme(scheme, ROLE_RATE);
    const char *list = variable("WSM5_RATES");
    *chosen = (field_set){.has[FIELD_HEATING] = list != NULL};
    while (list && *(list += strspn(list, separators))) {
        const int length = (int)strcspn(list, separators);
        char known[sizeof *error] = "all";
        bool is_known = false;
        for (field_id field = 0; field < FIELD_COUNT; field++) {
            const char *name = wsm5_fields[field].name;
            if (!offered.has[field])
                continue;
            const bool is_named = is_word(list, length, "all") || is_word(list, length, name);
            chosen->has[field] |= is_named;
            is_known |= is_named;
            snprintf(known + strlen(known), sizeof known - strlen(known), ", %s", name);
        }
        if (!is_known)
            return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                             "WSM5_RATES: scheme %s has no rate called '%.*s'; the choices are %s",
                             wsm5_scheme_name(scheme), length, list, known);
        list += length;
    }
    return WSM5_OK;
}

wsm5_status scheme_settings_from_environment(wsm5_scheme scheme, host_settings *settings,
                                             wsm5_error *error)
{
    lever_set *levers = &settings->levers[scheme];
    *levers = (lever_set){0};
    WSM5_TRY(read_rates(scheme, &settings->rates[scheme], error));
    for (lever_kind kind = 0; kind < LEVER_KINDS; kind++) {
        const char *list = variable(lever_variable(kind));
        wsm5_error cause;
        if (list && wsm5_parse_levers(scheme, kind, list, levers, &cause) != WSM5_OK)
            return wsm5_fail(error, WSM5_BAD_ARGUMENT, "%s: %s", lever_variable(kind),
                             cause.message);
    }
    return WSM5_OK;
}
