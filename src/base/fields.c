#include "base/fields.h"

#include <string.h>

#define AS_POTENTIAL_TEMPERATURE .units = "K", .has_levels = true
#define AS_VAPOUR .units = "kg/kg", .has_levels = true
#define AS_HYDROMETEOR .units = "kg/kg", .has_levels = true
#define AS_PRECIPITATION .units = "mm"
#define AS_SURFACE_SHARE .units = ""
#define AS_DENSITY .units = "kg/m3", .has_levels = true
#define AS_EXNER .units = "", .has_levels = true
#define AS_PRESSURE .units = "Pa", .has_levels = true
#define AS_DEPTH .units = "m", .has_levels = true
#define AS_WIND .units = "m/s", .has_levels = true
#define AS_REFLECTIVITY .units = "dBZ", .has_levels = true
#define AS_RADIUS .units = "m", .has_levels = true
#define AS_RATE .units = "kg/kg/s", .has_levels = true
#define AS_HEATING .units = "K/s", .has_levels = true

#define AS_INFO(id, name, its_role, its_quantity, meaning)                                         \
    {#name,                                                                                        \
     meaning,                                                                                      \
     .member = offsetof(wsm5_state, name),                                                         \
     .role = ROLE_##its_role,                                                                      \
     .quantity = QUANTITY_##its_quantity,                                                          \
     .read = ROLE_##its_role <= ROLE_UPDATED,                                                      \
     .written = ROLE_##its_role != ROLE_READ,                                                      \
     AS_##its_quantity},
const field_info wsm5_fields[FIELD_COUNT] = {FOR_EACH_FIELD(AS_INFO)};

#define AS_PROCESS(unused, id, name, from, to, meaning, source)                                    \
    [FIELD_##id] = {FIELD_##from, FIELD_##to, source},
const process_info wsm5_processes[FIELD_COUNT] = {FOR_EACH_RATE(AS_PROCESS, )};

field_id wsm5_field_named(const char *name, size_t length)
{
    field_id field = 0;
    while (field < FIELD_COUNT &&
           (strncmp(wsm5_fields[field].name, name, length) != 0 || wsm5_fields[field].name[length]))
        field++;
    return field;
}

field_set wsm5_fields_with(int roles)
{
    field_set found;
    for (field_id field = 0; field < FIELD_COUNT; field++)
        found.has[field] = wsm5_fields[field].role & roles;
    return found;
}

field_set wsm5_fields_among(field_set fields, int roles)
{
    for (field_id field = 0; field < FIELD_COUNT; field++)
        fields.has[field] = fields.has[field] && wsm5_fields[field].role & roles;
    return fields;
}

field_id wsm5_first_of(field_set fields)
{
    field_id field = 0;
    while (field < FIELD_COUNT && !fields.has[field])
        field++;
    return field;
}

void *wsm5_field(const wsm5_state *state, field_id field)
{
    void *data;
    memcpy(&data, (const char *)state + wsm5_fields[field].member, sizeof data);
    return data;
}

void wsm5_set_field(wsm5_state *state, field_id field, const void *data)
{
    memcpy((char *)state + wsm5_fields[field].member, &data, sizeof data);
}

field_set wsm5_fields_of(const wsm5_state *state)
{
    field_set found;
    for (field_id field = 0; field < FIELD_COUNT; field++)
        found.has[field] = wsm5_field(state, field);
    return found;
}

bool wsm5_holds_any(const wsm5_state *state, int roles)
{
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (wsm5_fields[field].role & roles && wsm5_field(state, field))
            return true;
    return false;
}

wsm5_state wsm5_keeping(const wsm5_state *state, int roles)
{
    wsm5_state rest = *state;
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (!(wsm5_fields[field].role & roles))
            wsm5_set_field(&rest, field, NULL);
    return rest;
}

wsm5_state wsm5_with_strides(const wsm5_state *state)
{
    wsm5_state strided = *state;
    if (!state->stride_k && !state->stride_j && !state->surface_stride_j) {
        strided.stride_k = state->ni;
        strided.stride_j = state->ni * state->nk;
        strided.surface_stride_j = state->ni;
    }
    return strided;
}

void *wsm5_row_of(const wsm5_state *state, field_id field, int64_t k, int64_t j)
{
    const int64_t offset = wsm5_fields[field].has_levels ? k * state->stride_k + j * state->stride_j
                                                         : j * state->surface_stride_j;
    return (char *)wsm5_field(state, field) + offset * (int64_t)real_size(state->precision);
}

void wsm5_copy_fields(const wsm5_state *from, const wsm5_state *to, int roles, int part, int parts)
{
    const wsm5_state source = wsm5_with_strides(from), target = wsm5_with_strides(to);
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        if (!(wsm5_fields[field].role & roles) || !wsm5_field(from, field) ||
            !wsm5_field(to, field))
            continue;
        const int64_t levels = wsm5_fields[field].has_levels ? to->nk : 1, rows = levels * to->nj;
        for (int64_t row = rows * part / parts; row < rows * (part + 1) / parts; row++)
            memcpy(wsm5_row_of(&target, field, row % levels, row / levels),
                   wsm5_row_of(&source, field, row % levels, row / levels),
                   (size_t)to->ni * real_size(to->precision));
    }
}

wsm5_state wsm5_tile_of(const wsm5_state *state, int64_t i, int64_t ni, int64_t j, int64_t nj)
{
    wsm5_state tile = wsm5_with_strides(state);
    tile.ni = ni;
    tile.nj = nj;
    const int64_t skipped = i * (int64_t)real_size(tile.precision);
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        if (wsm5_field(&tile, field))
            wsm5_set_field(&tile, field, (char *)wsm5_row_of(&tile, field, 0, j) + skipped);
    }
    return tile;
}
