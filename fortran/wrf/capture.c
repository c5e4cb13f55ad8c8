/* Saves the input and output of chosen calls as snapshots, and lists them as a suite. */
#include "fortran/wrf/parts.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "io/snapshot.h"

enum {
    NAME_SIZE = 200,
    PATH_SIZE = PATH_MAX + 2 * NAME_SIZE,
    LINE_SIZE = 4 * NAME_SIZE + sizeof(lever_texts)
};

typedef struct capture {
    const char *folder;
    wsm5_scheme scheme;
    const lever_set *levers;
    char name[NAME_SIZE];
    dataset copy;
} capture;

bool is_captured(const host_settings *settings, int64_t number)
{
    for (int n = 0; n < settings->capture_count; n++)
        if (number >= settings->captures[n].first && number <= settings->captures[n].last)
            return true;
    return false;
}

choice_list name_of_tile(const grid_bounds *bounds, int rank)
{
    const index_ranges *tile = &bounds->tile;
    choice_list name;
    const int length = snprintf(name.text, sizeof name, "i%d-%d_j%d-%d", tile->i_start, tile->i_end,
                                tile->j_start, tile->j_end);
    if (rank != NO_RANK)
        snprintf(name.text + length, sizeof name - (size_t)length, "_rank%d", rank);
    return name;
}

static wsm5_status save(capture *c, const wsm5_state *tile, dataset_kind kind, wsm5_error *error)
{
    wsm5_copy_fields(tile, &c->copy.state, ALL_ROLES, 0, 1);
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/wsm5_%s_%s", c->folder, kind == DATASET_INPUT ? "in" : "out",
             c->name);
    return snapshot_write(&c->copy, kind, path, error);
}

static bool holds_line(FILE *list, const char *wanted)
{
    char line[LINE_SIZE];
    rewind(list);
    while (fgets(line, sizeof line, list))
        if (strcmp(line, wanted) == 0)
            return true;
    return false;
}

static bool append_once(const char *path, const char *line)
{
    FILE *list = fopen(path, "a+");
    if (!list)
        return false;
    /* Appending is atomic by itself except over a network. Some cluster file systems have no
     * locks, which is no reason to stop a forecast. */
    const int locked = lockf(fileno(list), F_LOCK, 0);
    (void)locked;
    const bool listed =
        holds_line(list, line) || (fseek(list, 0, SEEK_END) == 0 && fputs(line, list) != EOF);
    return fclose(list) == 0 && listed;
}

static wsm5_status add_to_suite(const capture *c, wsm5_error *error)
{
    /* A file's lock keeps out other processes only. */
    static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;
    char path[PATH_SIZE], line[LINE_SIZE];
    snprintf(path, sizeof path, "%s/suite.txt", c->folder);
    const lever_texts levers = wsm5_lever_texts(c->levers);
    const char *scale = levers.of[LEVER_SCALE], *set = levers.of[LEVER_SET];
    snprintf(line, sizeof line, "%s wsm5_in_%s wsm5_out_%s %s exact%s%s%s%s\n", c->name, c->name,
             c->name, wsm5_scheme_name(c->scheme), *scale ? " --scale " : "", scale,
             *set ? " --set " : "", set);

    pthread_mutex_lock(&list_lock);
    const wsm5_status status =
        append_once(path, line) ? WSM5_OK : wsm5_cannot("write", path, error);
    pthread_mutex_unlock(&list_lock);
    return status;
}

static wsm5_status step_between_snapshots(capture *c, host_stepper *advance, const dataset *call,
                                          wsm5_error *error)
{
    c->copy.bounds = call->bounds;
    c->copy.constants = call->constants;
    c->copy.delt = call->delt;
    WSM5_TRY(save(c, &call->state, DATASET_INPUT, error));
    WSM5_TRY(advance(c->scheme, call, error));
    WSM5_TRY(save(c, &call->state, DATASET_OUTPUT, error));
    return add_to_suite(c, error);
}

/* A snapshot always has the frozen totals, so a host without them is lent some. */
static wsm5_status step_with_totals(capture *c, host_stepper *advance, dataset call,
                                    wsm5_error *error)
{
    const size_t size = real_size(call.state.precision);
    const size_t length = (size_t)(call.state.nj * call.state.surface_stride_j);
    char *lent = calloc(FIELD_COUNT * length, size);
    WSM5_NEEDS(lent);
    const field_set outputs = fields_of_kind(DATASET_OUTPUT, c->scheme);
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (outputs.has[field] && !wsm5_fields[field].has_levels && !wsm5_field(&call.state, field))
            wsm5_set_field(&call.state, field, lent + field * length * size);
    const wsm5_status status = step_between_snapshots(c, advance, &call, error);
    free(lent);
    return status;
}

wsm5_status capture_around(host_stepper *advance, wsm5_scheme scheme, const dataset *call,
                           int64_t number, const host_settings *settings, wsm5_error *error)
{
    if (!is_captured(settings, number))
        return advance(scheme, call, error);
    if (call->constants.dens != wsm5_wrf_constants()->dens &&
        !snapshot_form_for(DATASET_INPUT, &call->state).is_named)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "cannot capture: the density of snow is %g, and a snapshot implies %g",
                         call->constants.dens, wsm5_wrf_constants()->dens);

    const wsm5_state *tile = &call->state;
    capture c = {
        .folder = settings->capture_folder, .scheme = scheme, .levers = &settings->levers[scheme]};
    snprintf(c.name, sizeof c.name, "%03" PRId64 "_%dx%d_%s", number, call->bounds.domain.i_end,
             call->bounds.domain.j_end, name_of_tile(&call->bounds, settings->rank).text);
    WSM5_TRY(dataset_create(DATASET_INPUT, scheme, tile->precision, tile->ni, tile->nk, tile->nj,
                            &c.copy, error));
    const wsm5_status status = step_with_totals(&c, advance, *call, error);
    dataset_free(&c.copy);
    return status;
}
