#include "base/fields.h"

#include <string.h>

#define FIELD(member_name, in_units)                                                               \
    .name = #member_name, .units = (in_units), .member = offsetof(wsm5_state, member_name)
#define UPDATED .read = true, .written = true
#define DIAGNOSTIC .has_levels = true, .written = true, .optional = true

const field_info wsm5_fields[FIELD_COUNT] = {
    [FIELD_TH] = {FIELD(th, "K"), .has_levels = true, UPDATED},
    [FIELD_Q] = {FIELD(q, "kg/kg"), .has_levels = true, UPDATED},
    [FIELD_QC] = {FIELD(qc, "kg/kg"), .has_levels = true, UPDATED},
    [FIELD_QR] = {FIELD(qr, "kg/kg"), .has_levels = true, UPDATED},
    [FIELD_QI] = {FIELD(qi, "kg/kg"), .has_levels = true, UPDATED},
    [FIELD_QS] = {FIELD(qs, "kg/kg"), .has_levels = true, UPDATED},
    [FIELD_RAIN] = {FIELD(rain, "mm"), UPDATED},
    [FIELD_RAINNCV] = {FIELD(rainncv, "mm"), .written = true},
    [FIELD_SR] = {FIELD(sr, ""), .written = true},
    [FIELD_SNOW] = {FIELD(snow, "mm"), UPDATED, .optional = true},
    [FIELD_SNOWNCV] = {FIELD(snowncv, "mm"), .written = true, .optional = true},
    [FIELD_DEN] = {FIELD(den, "kg/m3"), .has_levels = true, .read = true},
    [FIELD_PII] = {FIELD(pii, ""), .has_levels = true, .read = true},
    [FIELD_P] = {FIELD(p, "Pa"), .has_levels = true, .read = true},
    [FIELD_DELZ] = {FIELD(delz, "m"), .has_levels = true, .read = true},
    [FIELD_REFL_10CM] = {FIELD(refl_10cm, "dBZ"), DIAGNOSTIC},
    [FIELD_RE_CLOUD] = {FIELD(re_cloud, "m"), DIAGNOSTIC},
    [FIELD_RE_ICE] = {FIELD(re_ice, "m"), DIAGNOSTIC},
    [FIELD_RE_SNOW] = {FIELD(re_snow, "m"), DIAGNOSTIC},
};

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
