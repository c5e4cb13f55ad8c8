#include <stdlib.h>

#include "io/large_memory.h"
#include "io/wrfout_carry.h"

wsm5_status wrfout_available(const char *path, wsm5_error *error)
{
    (void)path;
    (void)error;
    return WSM5_OK;
}

static wsm5_status read_input(const wrfout_file *file, const read_options *options, dataset *data,
                              wsm5_error *error)
{
    wrf_input input;
    WSM5_TRY(wrf_input_choose(&file->set, options->scheme, &input, error));
    WSM5_TRY(check_time(&file->set, options->time, error));
    carried *kept = NULL;
    const int code =
        options->for_netcdf ? carry_keep(file, &input, options->time, &kept) : NC_NOERR;
    const wsm5_precision precision =
        options->convert ? options->precision : input.arrays[WRF_THETA].precision;
    const wsm5_status status =
        wrf_input_read(&input, options->time, precision, options->threads, data, error);
    if (status != WSM5_OK) {
        free(kept);
        return status;
    }
    data->carried = kept;
    data->carried_size = kept ? kept->size : 0;
    wrfout_date(file, options->time, data->date);
    if (code != NC_NOERR)
        dataset_note(data, "its coordinates and attributes cannot be kept for NetCDF output: %s",
                     nc_strerror(code));
    return WSM5_OK;
}

static field_set fields_in(const variable_set *set, int roles)
{
    field_set found;
    for (field_id field = 0; field < FIELD_COUNT; field++)
        found.has[field] = wsm5_fields[field].role & roles && wrf_find_field(set, field);
    return found;
}

static wsm5_status read_stored(const variable_set *set, field_id field, int64_t time, dataset *data,
                               wsm5_error *error)
{
    const variable *which = wrf_find_field(set, field);
    const wsm5_state *state = &data->state;
    const extents has = extents_of(which);
    if (!holds_numbers(&which->coding) || has.ni != state->ni || has.nj != state->nj ||
        has.nk != (wsm5_fields[field].has_levels ? state->nk : 1))
        return wsm5_fail(error, WSM5_BAD_FILE, "%s is not numbers on the grid of the other fields",
                         which->name);
    WSM5_TRY(dataset_add_field(data, field, error));
    void *stored = allocate_large((size_t)field_length(state, field) * real_size(state->precision));
    if (!stored)
        return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "out of memory for %s", which->name);
    const wsm5_status status =
        read_variable(set, which, time, state->precision, stored, &(decoding){0}, error);
    if (status == WSM5_OK)
        wrf_output_to_state(stored, wrf_offset_of(which, field), field, state);
    free(stored);
    return status;
}

/* A dataset without arrays, on the grid of the first of these fields that has levels. */
static wsm5_status begin_stored(const variable_set *set, field_set fields,
                                const read_options *options, dataset *data, wsm5_error *error)
{
    WSM5_TRY(check_time(set, options->time, error));
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        if (!fields.has[field] || !wsm5_fields[field].has_levels)
            continue;
        const variable *first = wrf_find_field(set, field);
        const wsm5_precision own = first->coding.type == STORED_DOUBLE ? WSM5_DOUBLE : WSM5_SINGLE;
        const extents grid = extents_of(first);
        *data = dataset_without_arrays(DATASET_OUTPUT, options->convert ? options->precision : own,
                                       grid.ni, grid.nk, grid.nj);
        data->delt = set->dt;
        data->time_count = set->time_count;
        return check_memory_for(&data->state, cells_in(first) * sizeof(double), error);
    }
    return wsm5_fail(error, WSM5_BAD_FILE, "it holds no field with levels");
}

static wsm5_status read_as_stored(const wrfout_file *file, const read_options *options,
                                  dataset *data, wsm5_error *error)
{
    const variable_set *set = &file->set;
    const field_set rates = fields_in(set, ROLE_RATE);
    const bool has_vapour = wrf_find_field(set, FIELD_Q);
    const bool has_pressure = find_variable(set, "P") || find_variable(set, "air_pressure");
    const bool is_input = set->is_ours ? has_vapour && has_pressure
                                       : has_vapour || wsm5_first_of(rates) == FIELD_COUNT;
    const field_set wanted = is_input ? rates : fields_in(set, ALL_ROLES);
    wsm5_status status = is_input ? read_input(file, options, data, error)
                                  : begin_stored(set, wanted, options, data, error);
    for (field_id field = 0; status == WSM5_OK && field < FIELD_COUNT; field++)
        if (wanted.has[field])
            status = read_stored(set, field, options->time, data, error);
    if (status != WSM5_OK)
        dataset_free(data);
    return status;
}

wsm5_status wrfout_read_input(const char *path, const read_options *options, dataset *data,
                              wsm5_error *error)
{
    *data = (dataset){0};
    wrfout_file file;
    WSM5_TRY(wrfout_open(path, &file, error));
    const wsm5_status status =
        (options->as_stored ? read_as_stored : read_input)(&file, options, data, error);
    wrfout_close(&file);
    return in_file(path, status, error);
}
