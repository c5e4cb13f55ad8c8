#include "compare/side.h"

#include <stdlib.h>

#include "io/large_memory.h"
#include "io/wrf_variables.h"

wsm5_status side_open(const char *path, bool as_input, side *opened, wsm5_error *error)
{
    opened->path = path;
    WSM5_TRY(file_format_of(path, &opened->format, error));
    if (opened->format == FORMAT_NETCDF) {
        WSM5_TRY(wrfout_open(path, &opened->netcdf, error));
        opened->time = EVERY_TIME;
        opened->state = as_input ? &opened->data.state : NULL;
        return WSM5_OK;
    }
    opened->state = &opened->data.state;
    return (as_input ? dataset_read_input : dataset_read)(path, NULL, &opened->data, error);
}

wsm5_status side_borrow(const wsm5_state *state, const char *name, side *opened, wsm5_error *error)
{
    opened->path = name;
    opened->state = state;
    if (state->memory != WSM5_HOST)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "only states in host memory can be compared");
    return WSM5_OK;
}

bool could_be_field(const variable *which)
{
    return which && holds_numbers(&which->coding) && spatial_rank(which) <= 3;
}

double offset_of(const variable *which, field_id field)
{
    return field == FIELD_COUNT || is_in_state(which) ? 0 : wrf_offset_of(which, field);
}

/* A series from elsewhere may well have one of our names, so at least one must lie on a grid. */
static void find_stored_fields(side *from)
{
    bool has_grid = false;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        variable *which = wrf_find_field(&from->netcdf.set, field);
        from->fields[field] = could_be_field(which) ? which : NULL;
        has_grid |= which && (spatial_rank(which) > 1 || dimension_on(which, AXIS_K));
    }
    if (!has_grid)
        memset(from->fields, 0, sizeof from->fields);
}

void side_describe(side *from, field_set fields)
{
    const wsm5_state *state = from->state;
    if (!state)
        find_stored_fields(from);
    for (field_id field = 0; state && field < FIELD_COUNT; field++) {
        const field_info *info = &wsm5_fields[field];
        if (!fields.has[field] || !wsm5_field(state, field))
            continue;
        dimension *along = from->state_dimensions[field];
        along[0] = (dimension){"bottom_top", state->nk, .axis = AXIS_K};
        along[1] = (dimension){"south_north", state->nj, .axis = AXIS_J};
        along[2] = (dimension){"west_east", state->ni, .axis = AXIS_I};
        from->fields[field] = &from->state_variables[field];
        from->state_variables[field] = (variable){
            .name = info->name,
            .units = info->units,
            .description = info->meaning,
            .rank = 2 + info->has_levels,
            .dimensions = along + !info->has_levels,
            .coding = plain_coding(state->precision == WSM5_DOUBLE ? STORED_DOUBLE : STORED_FLOAT),
            .id = (int)field,
            .data = state};
    }
}

void side_close(side *from)
{
    wrfout_close(&from->netcdf);
    dataset_free(&from->data);
    memset(from, 0, sizeof *from);
}

int64_t side_time_count(const side *from)
{
    return from->format == FORMAT_NETCDF ? from->netcdf.set.time_count : 1;
}

wsm5_status side_seek(side *from, int64_t time, wsm5_scheme scheme, wsm5_error *error)
{
    const variable_set times = {.time_count = side_time_count(from)};
    WSM5_TRY(in_file(from->path, check_time(&times, time, error), error));
    const bool reads = from->state && time != from->time;
    from->time = time;
    if (!reads)
        return WSM5_OK;
    dataset_free(&from->data);
    return dataset_read_input(from->path, &(read_options){.time = time, .scheme = scheme},
                              &from->data, error);
}

wsm5_precision side_precision(const side *from)
{
    bool any_ours = false, ours_wide = false, any_narrow = false;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const variable *which = from->fields[field];
        any_ours |= which != NULL;
        ours_wide |= which && which->coding.type == STORED_DOUBLE;
    }
    for (int n = 0; n < from->netcdf.set.count; n++)
        any_narrow |= from->netcdf.set.variables[n].coding.type == STORED_FLOAT;
    return (any_ours ? ours_wide : !any_narrow) ? WSM5_DOUBLE : WSM5_SINGLE;
}

static wsm5_status make_room(value_room *into, const variable *which, wsm5_precision precision,
                             wsm5_error *error)
{
    const double bytes = cells_in(which) * (double)real_size(precision);
    if (into->memory && bytes <= (double)into->size)
        return WSM5_OK;
    free(into->memory);
    *into = (value_room){0};
    if (could_allocate(SIDES * bytes))
        *into = (value_room){allocate_large((size_t)bytes), (size_t)bytes};
    if (into->memory)
        return WSM5_OK;
    return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "out of memory: %s needs %.3g GB", which->name,
                     bytes / 1e9);
}

static wsm5_status read_as_stored(const side *from, variable which, wsm5_precision precision,
                                  void *values, decoding *found, wsm5_error *error)
{
    which.coding = hiding_nothing(which.coding);
    return read_variable(&from->netcdf.set, &which, from->time, precision, values, found, error);
}

static wsm5_status add_buckets(const side *from, const variable *buckets, const variable *total,
                               double *totals, decoding *found, wsm5_error *error)
{
    dimension along[MOST_DIMENSIONS];
    variable aligned = *buckets;
    aligned.dimensions = memcpy(along, buckets->dimensions, (size_t)buckets->rank * sizeof *along);
    assign_axes(&aligned, total);
    const extents has = extents_of(&aligned), needs = extents_of(total);
    if (memcmp(&has, &needs, sizeof has) != 0)
        return wsm5_fail(error, WSM5_BAD_FILE, "%s and %s have different shapes", total->name,
                         buckets->name);
    value_room counts = {0};
    wsm5_status status = make_room(&counts, total, WSM5_DOUBLE, error);
    if (status == WSM5_OK)
        status = read_as_stored(from, aligned, WSM5_DOUBLE, counts.memory, &(decoding){0}, error);
    for (int64_t n = 0; status == WSM5_OK && n < (int64_t)cells_in(total); n++) {
        const double count = ((double *)counts.memory)[n], rest = totals[n];
        const double taken = total->bucket_size * count;
        if (!isfinite(rest) || count == 0)
            continue;
        totals[n] = isfinite(count) ? rest + taken : count;
        note_lost_digits(found, n, isfinite(count) ? totals[n] - taken - rest : 0);
    }
    free(counts.memory);
    return status;
}

static wsm5_status load_stored(const side *from, const variable *which, double offset,
                               value_room *into, loaded *values, wsm5_error *error)
{
    const variable *buckets = which->bucket_size > 0 ? which->buckets : NULL;
    const bool narrow =
        which->coding.type == STORED_FLOAT && !is_packed(&which->coding) && !buckets;
    const wsm5_precision precision = narrow ? WSM5_SINGLE : WSM5_DOUBLE;
    decoding found;
    WSM5_TRY(make_room(into, which, precision, error));
    WSM5_TRY(read_as_stored(from, *which, precision, into->memory, &found, error));
    if (buckets)
        WSM5_TRY(add_buckets(from, buckets, which, into->memory, &found, error));

    const extents has = extents_of(which);
    for (int64_t n = 0; offset != 0 && n < has.ni * has.nj * has.nk; n++) {
        const double value = real_at(into->memory, precision, n);
        if (isfinite(value))
            set_real_at(into->memory, precision, n, value + offset);
    }
    *values = (loaded){{into->memory, precision, has.ni, has.nk, has.nj,
                        .stride_k = has.ni * has.nj, .stride_j = has.ni},
                       found.lost};
    return WSM5_OK;
}

wsm5_status side_load(const side *from, const variable *which, double offset, value_room *into,
                      loaded *values, wsm5_error *error)
{
    if (!is_in_state(which))
        return in_file(from->path, load_stored(from, which, offset, into, values, error), error);
    *values = (loaded){.view = view_of(from->state, (field_id)which->id)};
    return WSM5_OK;
}
