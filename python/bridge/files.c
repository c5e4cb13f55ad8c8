#include <stdlib.h>

#include "base/error.h"
#include "io/files.h"
#include "python/bridge/bridge.h"

static wsm5_status hand_over(dataset *made, dataset **data, py_contents *contents,
                             wsm5_error *error)
{
    *data = malloc(sizeof **data);
    if (!*data) {
        dataset_free(made);
        return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "out of memory");
    }
    **data = *made;
    (*data)->carried = NULL;
    *contents = (py_contents){.state = made->state,
                              .dt = made->delt,
                              .constants = made->constants,
                              .source = made->source,
                              .carried = made->carried,
                              .carried_size = made->carried_size,
                              .bounds = made->bounds,
                              .time_count = made->time_count};
    return WSM5_OK;
}

wsm5_status wsm5_py_read(const char *path, int64_t time, wsm5_scheme scheme, bool convert,
                         wsm5_precision precision, dataset **data, py_contents *contents,
                         wsm5_error *error)
{
    const read_options options = {.time = time,
                                  .convert = convert,
                                  .precision = precision,
                                  .for_netcdf = true,
                                  .as_stored = true,
                                  .scheme = scheme};
    dataset made;
    WSM5_TRY(dataset_read(path, &options, &made, error));
    return hand_over(&made, data, contents, error);
}

wsm5_status wsm5_py_choose(variable_set *set, wsm5_scheme scheme, int *roles, wsm5_error *error)
{
    wrf_input input;
    wrf_find_axes(set);
    WSM5_TRY(wrf_input_choose(set, scheme, &input, error));
    for (wrf_part part = 0; part < WRF_PART_COUNT; part++) {
        const bool is_folded = wrf_part_is_folded(&input, part);
        if (input.variables[part])
            roles[input.variables[part] - set->variables] = part == WRF_THETA     ? PY_THETA
                                                            : part == WRF_BUCKETS ? PY_BUCKETS
                                                            : is_folded           ? PY_FOLDED
                                                                                  : PY_KEPT;
    }
    if (input.second_theta)
        roles[input.second_theta - set->variables] = PY_KEPT;
    return WSM5_OK;
}

wsm5_status wsm5_py_from_wrf(const variable_set *set, wsm5_scheme scheme, dataset **data,
                             py_contents *contents, wsm5_error *error)
{
    wrf_input input;
    dataset made;
    WSM5_TRY(wrf_input_choose(set, scheme, &input, error));
    WSM5_TRY(wrf_input_read(&input, 0, input.arrays[WRF_THETA].precision, 0, &made, error));
    return hand_over(&made, data, contents, error);
}

const char *wsm5_py_note(const dataset *data, int index)
{
    return index < data->note_count ? data->notes[index] : NULL;
}

void wsm5_py_free(dataset *data)
{
    dataset_free(data);
    free(data);
}

void wsm5_py_free_memory(void *memory)
{
    free(memory);
}

static bool tile_fits(const index_ranges *tile, const wsm5_state *state)
{
    return tile->i_end - tile->i_start + 1 == state->ni &&
           tile->k_end - tile->k_start + 1 == state->nk &&
           tile->j_end - tile->j_start + 1 == state->nj;
}

wsm5_status wsm5_py_write(const char *path, dataset_kind kind, const py_contents *contents,
                          wsm5_error *error)
{
    const wsm5_state *state = &contents->state;
    WSM5_TRY(output_spares_input(path, contents->source, error));

    dataset data = dataset_without_arrays(kind, state->precision, state->ni, state->nk, state->nj);
    data.state = *state;
    data.delt = contents->dt;
    data.constants = contents->constants;
    data.scale = contents->scale;
    data.set = contents->set;
    /* A part of a state does not lie on its source's grid. */
    if (contents->source && tile_fits(&contents->bounds.tile, state)) {
        data.bounds = contents->bounds;
        data.source = (char *)contents->source;
        data.carried = (void *)contents->carried;
        data.carried_size = contents->carried_size;
        data.may_be_edited = true;
    }
    return dataset_write(&data, kind, path, error);
}
