/* Sums the rates of each tile while a model steps it, and adds each interval to the tile's file. */
#include "fortran/wrf/parts.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "api/step.h"
#include "base/guest.h"
#include "base/words.h"
#include "io/sums_file.h"

/* WRF's, as Fortran compilers on Linux name them. They are NULL in another host, and not safe for
 * threads. */
WSM5_API __attribute__((weak)) void get_current_time_string_(char *text, size_t length);
WSM5_API __attribute__((weak)) void get_current_grid_name_(char *text, size_t length);

/* A time step in single precision is off by less than this share. */
#define CLOCK_SLACK 2e-7

struct summed_tile {
    summed_tile *next;
    pthread_mutex_t in_use; /* against the end of the process */
    sums_head head;
    rate_sums sums;
    wsm5_state rates; /* of the latest step, with the host's strides */
    rate_marks marks;
    size_t mark_count;
    void *values; /* room for one variable */
    sums_span span;
    double every, intervals;
    char *path;
    pool memory;
};

static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;
static summed_tile *tiles;
static pid_t owner;

static void ask_host(void (*function)(char *, size_t), char *text, size_t size)
{
    if (!function)
        return;
    function(text, size - 1);
    text[size - 1] = '\0';
    text[strcspn(text, " ")] = '\0';
}

static void write_head(FILE *file, summed_tile *tile)
{
    summed_variable its;
    FOR_EACH_SUM (kind, field)
        tile->head.variable_count += rate_sums_describe(&tile->sums, kind, field, &its);
    fwrite(&tile->head, sizeof tile->head, 1, file);
    FOR_EACH_SUM (kind, field)
        if (rate_sums_describe(&tile->sums, kind, field, &its))
            fwrite(&its, sizeof its, 1, file);
}

static void write_interval(FILE *file, summed_tile *tile)
{
    summed_variable its;
    FOR_EACH_SUM (kind, field)
        if (rate_sums_describe(&tile->sums, kind, field, &its)) {
            rate_sums_get(&tile->sums, kind, field, tile->values);
            fwrite(tile->values, 1,
                   array_bytes(&tile->rates, its.has_levels ? FIELD_TH : FIELD_RAIN), file);
        }
    fwrite(&tile->span, sizeof tile->span, 1, file);
    tile->span.begin = tile->span.end;
    rate_sums_clear(&tile->sums);
}

/* Whole or not at all. */
static wsm5_status add_to_file(void (*write_part)(FILE *, summed_tile *), summed_tile *tile,
                               wsm5_error *error)
{
    const bool is_new = write_part == write_head;
    struct stat before = {0};
    FILE *file =
        is_new || stat(tile->path, &before) == 0 ? fopen(tile->path, is_new ? "wbx" : "ab") : NULL;
    if (!file)
        return wsm5_cannot("write the rates to", tile->path, error);
    write_part(file, tile);
    const bool failed = ferror(file);
    if (fclose(file) == 0 && !failed)
        return WSM5_OK;
    const wsm5_status status = wsm5_cannot("write the rates to", tile->path, error);
    const int undone = is_new ? unlink(tile->path) : truncate(tile->path, before.st_size);
    (void)undone; /* the reader leaves out what is cut off */
    return status;
}

static void write_last_intervals(void)
{
    if (getpid() != owner)
        return;
    wsm5_error error;
    wsm5_status status = WSM5_OK;
    wsm5_begin_call();
    pthread_mutex_lock(&list_lock);
    for (summed_tile *tile = tiles; tile && status == WSM5_OK; tile = tile->next) {
        pthread_mutex_lock(&tile->in_use);
        if (tile->span.end > tile->span.begin)
            status = add_to_file(write_interval, tile, &error);
        pthread_mutex_unlock(&tile->in_use);
    }
    pthread_mutex_unlock(&list_lock);
    if (wsm5_end_call(status) == WSM5_OK)
        return;
    fprintf(stderr, "wsm5: %s\n", error.message);
    exit(EXIT_FAILURE); /* which goes on with the other handlers, so that the host's files are
                           closed */
}

static wsm5_status start_tile(summed_tile *tile, wsm5_scheme scheme, const dataset *call,
                              const host_settings *settings, wsm5_error *error)
{
    const wsm5_state *state = &call->state;
    const int64_t size = (int64_t)real_size(state->precision);
    const int64_t reach =
        (state->nj - 1) * state->stride_j + (state->nk - 1) * state->stride_k + state->ni;
    tile->rates = wsm5_keeping(state, 0);
    tile->every = settings->rates_every;
    int64_t bytes = 0;
    for (field_id field = 0; field < FIELD_COUNT; field++)
        bytes += settings->rates[scheme].has[field] * reach * size;
    char *block = NULL;
    POOL_ROOM(&tile->memory, block, bytes);
    tile->marks.block = block;
    tile->mark_count = (size_t)bytes / MARKED_BYTES + 1;
    POOL_ROOM(&tile->memory, tile->marks.set, tile->mark_count);
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (settings->rates[scheme].has[field])
            wsm5_set_field(&tile->rates, field, block + (bytes -= reach * size));
    WSM5_TRY(rate_sums_open(&tile->rates, scheme, true, &tile->sums, error));
    WSM5_NEEDS(tile->values = malloc(array_bytes(state, FIELD_TH)));

    sums_head *head = &tile->head;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    head->started = now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
    head->real_size = (int32_t)size;
    ask_host(get_current_time_string_, head->date, sizeof head->date);
    snprintf(head->scheme, sizeof head->scheme, "%s", wsm5_scheme_name(scheme));
    snprintf(head->version, sizeof head->version, "%s", wsm5_version());
    const lever_texts levers = wsm5_lever_texts(&settings->levers[scheme]);
    _Static_assert(sizeof *levers.of <= SUMS_LEVER_TEXT, "a file has room for all levers");
    for (lever_kind kind = 0; kind < LEVER_KINDS; kind++)
        snprintf(head->levers[kind], SUMS_LEVER_TEXT, "%s", levers.of[kind]);
    WSM5_NEEDS(tile->path = pool_text(&tile->memory, "%s/%s_%" PRId64 "_%s" SUMS_SUFFIX,
                                      settings->rates_folder, head->domain, head->started,
                                      name_of_tile(&head->bounds, head->rank).text));
    return add_to_file(write_head, tile, error);
}

static wsm5_status find_tile(wsm5_scheme scheme, const dataset *call, const host_settings *settings,
                             summed_tile **found, wsm5_error *error)
{
    const index_ranges *domain = &call->bounds.domain, *memory = &call->bounds.memory;
    const bool is_mesh = memory->j_start == memory->j_end && domain->j_end <= memory->j_end + 1 &&
                         memory->i_start == domain->i_start && memory->i_end + 1 == domain->i_end;
    char name[sizeof tiles->head.domain] = "";
    ask_host(get_current_grid_name_, name, sizeof name);
    if (!*name)
        snprintf(name, sizeof name, is_mesh ? "mesh" : "%dx%d", domain->i_end, domain->j_end);
    for (*found = tiles; *found; *found = (*found)->next)
        if (memcmp(&(*found)->head.bounds, &call->bounds, sizeof call->bounds) == 0 &&
            strcmp((*found)->head.domain, name) == 0 && (*found)->sums.scheme == scheme)
            return WSM5_OK;

    WSM5_NEEDS(owner || atexit(write_last_intervals) == 0);
    owner = getpid();
    summed_tile *tile = calloc(1, sizeof *tile);
    WSM5_NEEDS(tile);
    pthread_mutex_init(&tile->in_use, NULL);
    tile->head =
        (sums_head){SUMS_MAGIC, .bounds = call->bounds, .rank = settings->rank, .is_mesh = is_mesh};
    memcpy(tile->head.domain, name, sizeof name);
    tile->next = tiles;
    *found = tiles = tile;
    return start_tile(tile, scheme, call, settings, error);
}

wsm5_status summing_lend_arrays(wsm5_scheme scheme, dataset *call, const host_settings *settings,
                                summed_tile **tile, wsm5_error *error)
{
    pthread_mutex_lock(&list_lock);
    const wsm5_status status = find_tile(scheme, call, settings, tile, error);
    pthread_mutex_unlock(&list_lock);
    WSM5_TRY(status);
    summed_tile *its = *tile;
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (settings->rates[scheme].has[field])
            wsm5_set_field(&call->state, field, wsm5_field(&its->rates, field));
    wsm5_context *context = NULL;
    WSM5_TRY(host_context(scheme, ON_CHOSEN_BACKEND, &context, error));
    its->sums.marks = wsm5_use_marks(context, &its->marks) ? &its->marks : NULL;
    memset(its->marks.set, false, its->mark_count);
    return WSM5_OK;
}

/* An interval ends with the first step that reaches a multiple of its length. */
static wsm5_status add_step(summed_tile *tile, const dataset *call, wsm5_error *error)
{
    rate_sums_add(&tile->sums, &call->state, call->delt, call->constants.denr);
    const double now = tile->span.begin + (tile->sums.seconds[0] + tile->sums.seconds[1]);
    const double slack = fmin(CLOCK_SLACK * now, call->delt / 2);
    const double reached = floor((now + slack) / tile->every);
    tile->span.end = now;
    if (reached <= tile->intervals)
        return WSM5_OK;
    tile->intervals = reached;
    tile->span.end = now - reached * tile->every <= slack ? reached * tile->every : now;
    return add_to_file(write_interval, tile, error);
}

wsm5_status summing_add_step(summed_tile *tile, const dataset *call, wsm5_error *error)
{
    pthread_mutex_lock(&tile->in_use);
    wsm5_begin_call();
    const wsm5_status status = wsm5_end_call(add_step(tile, call, error));
    pthread_mutex_unlock(&tile->in_use);
    return status;
}
