#include "io/dataset.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/large_memory.h"

enum { CONSTANTS_IN_FILE = SCALAR_COUNT - 1 };

_Static_assert(offsetof(wsm5_constants, dens) == CONSTANTS_IN_FILE * sizeof(double),
               "the constants are in a snapshot's order");

const char *format_choice(int format)
{
    static const char *const names[] = {[FORMAT_SNAPSHOT] = "snapshot", [FORMAT_NETCDF] = "netcdf"};
    return format <= FORMAT_NETCDF ? names[format] : NULL;
}

const char *dataset_kind_name(dataset_kind kind)
{
    static const char *const names[] = {"an input", "an output", "diagnostics", "rates"};
    return names[kind];
}

field_set fields_of_kind(dataset_kind kind, wsm5_scheme scheme)
{
    static const int roles[] = {ROLE_READ | ROLES_STEPPED, ROLES_STEPPED, ROLE_DIAGNOSTIC,
                                ROLE_RATE};
    field_set fields = fields_of_scheme(scheme, roles[kind]);
    fields.has[FIELD_HEATING] = false;
    return fields;
}

grid_bounds bounds_of_grid(int64_t ni, int64_t nk, int64_t nj)
{
    /* WRF's domain counts the staggered points, one more than the cells. */
    const index_ranges cells = {1, (int32_t)ni, 1, (int32_t)nj, 1, (int32_t)nk};
    const index_ranges points = {1, (int32_t)(ni + 1), 1, (int32_t)(nj + 1), 1, (int32_t)(nk + 1)};
    return (grid_bounds){.domain = points, .memory = points, .tile = cells};
}

int64_t field_length(const wsm5_state *state, field_id field)
{
    return state->ni * (wsm5_fields[field].has_levels ? state->nk : 1) * state->nj;
}

void copy_reals(void *to, wsm5_precision to_precision, const void *from,
                wsm5_precision from_precision, int64_t count)
{
    if (to_precision == from_precision)
        memcpy(to, from, count * real_size(to_precision));
    else if (to_precision == WSM5_DOUBLE)
        for (int64_t n = 0; n < count; n++)
            ((double *)to)[n] = ((const float *)from)[n];
    else
        for (int64_t n = 0; n < count; n++)
            ((float *)to)[n] = (float)((const double *)from)[n];
}

void dataset_get_scalars(const dataset *data, double scalars[SCALAR_COUNT])
{
    scalars[0] = data->delt;
    memcpy(scalars + 1, &data->constants, CONSTANTS_IN_FILE * sizeof(double));
}

void dataset_set_scalars(dataset *data, const double scalars[SCALAR_COUNT])
{
    double rounded[SCALAR_COUNT];
    for (int n = 0; n < SCALAR_COUNT; n++)
        rounded[n] = data->state.precision == WSM5_SINGLE ? (float)scalars[n] : scalars[n];
    data->delt = rounded[0];
    memcpy(&data->constants, rounded + 1, CONSTANTS_IN_FILE * sizeof(double));
}

dataset dataset_without_arrays(dataset_kind kind, wsm5_precision precision, int64_t ni, int64_t nk,
                               int64_t nj)
{
    dataset data = {.kind = kind,
                    .state = WSM5_STATE_INIT,
                    .bounds = bounds_of_grid(ni, nk, nj),
                    .constants = *wsm5_wrf_constants()};
    data.state.precision = precision;
    data.state.ni = ni;
    data.state.nk = nk;
    data.state.nj = nj;
    double scalars[SCALAR_COUNT];
    dataset_get_scalars(&data, scalars);
    dataset_set_scalars(&data, scalars);
    return data;
}

static wsm5_status out_of_memory(const wsm5_state *grid, double bytes, wsm5_error *error)
{
    return wsm5_fail(error, WSM5_OUT_OF_MEMORY,
                     "out of memory: a grid of %" PRId64 " x %" PRId64 " columns and %" PRId64
                     " levels needs %.3g GB",
                     grid->ni, grid->nj, grid->nk, bytes / 1e9);
}

wsm5_status check_memory_for(const wsm5_state *grid, double bytes, wsm5_error *error)
{
    return could_allocate(bytes) ? WSM5_OK : out_of_memory(grid, bytes, error);
}

static double field_bytes(const wsm5_state *state, field_id field)
{
    const double levels = wsm5_fields[field].has_levels ? (double)state->nk : 1;
    return (double)state->ni * levels * (double)state->nj * (double)real_size(state->precision);
}

double dataset_bytes(const dataset *data)
{
    double total = 0;
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (wsm5_field(&data->state, field))
            total += field_bytes(&data->state, field);
    return total;
}

wsm5_status dataset_add_fields(dataset *data, field_set wanted, wsm5_error *error)
{
    wsm5_state *state = &data->state;
    const int64_t longest = INT32_MAX - 1;
    if (state->ni < 0 || state->nk < 0 || state->nj < 0 || state->ni > longest ||
        state->nk > longest || state->nj > longest)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "a grid's extents must be from 0 to %" PRId64,
                         longest);
    double total = 0;
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (wanted.has[field] || wsm5_field(state, field))
            total += field_bytes(state, field);
    WSM5_TRY(check_memory_for(state, total, error));

    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (wanted.has[field] && !wsm5_field(state, field)) {
            void *array = allocate_large(array_bytes(state, field));
            if (!array)
                return out_of_memory(state, total, error);
            wsm5_set_field(state, field, array);
        }
    return WSM5_OK;
}

wsm5_status dataset_add_field(dataset *data, field_id field, wsm5_error *error)
{
    field_set wanted = {0};
    wanted.has[field] = true;
    return dataset_add_fields(data, wanted, error);
}

static wsm5_status free_on_failure(dataset *data, wsm5_status status)
{
    if (status != WSM5_OK)
        dataset_free(data);
    return status;
}

wsm5_status dataset_create(dataset_kind kind, wsm5_scheme scheme, wsm5_precision precision,
                           int64_t ni, int64_t nk, int64_t nj, dataset *data, wsm5_error *error)
{
    *data = dataset_without_arrays(kind, precision, ni, nk, nj);
    return free_on_failure(data, dataset_add_fields(data, fields_of_kind(kind, scheme), error));
}

void dataset_free(dataset *data)
{
    for (field_id field = 0; field < FIELD_COUNT; field++)
        free(wsm5_field(&data->state, field));
    free(data->source);
    free(data->carried);
    *data = (dataset){0};
}

void dataset_note(dataset *data, const char *format, ...)
{
    if (data->note_count == MAX_NOTES)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(data->notes[data->note_count++], NOTE_SIZE, format, arguments);
    va_end(arguments);
}

void repeat_row(const void *from, size_t from_size, void *to, size_t to_size)
{
    for (size_t done = 0; done < to_size; done += from_size)
        memcpy((char *)to + done, from, to_size - done < from_size ? to_size - done : from_size);
}

static void repeat_field(const wsm5_state *from, const wsm5_state *to, field_id field)
{
    const size_t from_size = from->ni * real_size(from->precision);
    const size_t to_size = to->ni * real_size(to->precision);
    const int64_t levels = wsm5_fields[field].has_levels ? from->nk : 1;
    const char *source = wsm5_field(from, field);
    char *target = wsm5_field(to, field);
    for (int64_t j = 0; j < to->nj; j++)
        for (int64_t k = 0; k < levels; k++)
            repeat_row(source + (j % from->nj * levels + k) * from_size, from_size,
                       target + (j * levels + k) * to_size, to_size);
}

wsm5_status dataset_resize(const dataset *from, int64_t ni, int64_t nj, dataset *to,
                           wsm5_error *error)
{
    const wsm5_state *state = &from->state;
    const bool same_size = ni == state->ni && nj == state->nj;
    *to = (dataset){0};
    if (!same_size && (state->ni < 1 || state->nj < 1))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "a grid without columns cannot be resized");

    *to = *from;
    to->state = dataset_without_arrays(from->kind, state->precision, ni, state->nk, nj).state;
    if (!same_size)
        to->bounds = bounds_of_grid(ni, state->nk, nj);
    to->source = from->source ? strdup(from->source) : NULL;
    to->carried = from->carried ? malloc(from->carried_size) : NULL;
    if ((from->source && !to->source) || (from->carried && !to->carried))
        return free_on_failure(to, wsm5_fail(error, WSM5_OUT_OF_MEMORY, "out of memory"));
    if (to->carried)
        memcpy(to->carried, from->carried, from->carried_size);

    WSM5_TRY(free_on_failure(to, dataset_add_fields(to, wsm5_fields_of(state), error)));
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (wsm5_field(state, field))
            repeat_field(state, &to->state, field);
    return WSM5_OK;
}

wsm5_status dataset_copy(const dataset *from, dataset *to, wsm5_error *error)
{
    return dataset_resize(from, from->state.ni, from->state.nj, to, error);
}

wsm5_status dataset_convert(const dataset *from, wsm5_precision precision, dataset *to,
                            wsm5_error *error)
{
    const wsm5_state *state = &from->state;
    *to = dataset_without_arrays(from->kind, precision, state->ni, state->nk, state->nj);
    to->delt = from->delt;
    to->constants = from->constants;
    WSM5_TRY(free_on_failure(to, dataset_add_fields(to, wsm5_fields_of(state), error)));
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (wsm5_field(state, field))
            copy_reals(wsm5_field(&to->state, field), precision, wsm5_field(state, field),
                       state->precision, field_length(state, field));
    return WSM5_OK;
}
