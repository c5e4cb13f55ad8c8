/* Writes a dataset under WRF's names. */
#include <stdlib.h>

#include "io/large_memory.h"
#include "io/wrf_rules.h"
#include "io/wrfout_carry.h"

enum { WRF_FIELD_TYPE_REAL = 104, WRF_FIELD_TYPE_DOUBLE = 105 };

static const wrf_output carried_parts[WRF_FRAME_PARTS] = {
    {"P", "Pa", "perturbation pressure", .offset = 0},
    {"PB", "Pa", "base-state pressure", .offset = 0},
    {"PH", "m2 s-2", "perturbation geopotential", .offset = 0},
    {"PHB", "m2 s-2", "base-state geopotential", .offset = 0}};

/* A state has whole values, not WRF's two parts. These split them so that the sums are right. */
static const wrf_output own_parts[WRF_FRAME_PARTS] = {
    {"P", "Pa", "pressure", .offset = 0},
    {"PB", "Pa", "zero, since P is the whole pressure", .offset = 0},
    {"PH", "m2 s-2", "geopotential", .offset = 0},
    {"PHB", "m2 s-2", "what rounding took from PH", .offset = 0}};

static const wrf_output wind = {"W", "m s-1", "vertical wind", .offset = 0};

typedef enum origin { LEFT_OUT, FROM_STATE, FROM_WRFOUT } origin;

typedef struct writer {
    const dataset *data;
    dataset_kind kind;
    int64_t time;
    const carried *kept; /* NULL unless the state came from a wrfout */
    wrf_input frame;
    origin origins[WRF_FRAME_PARTS];
    int id, dimensions[GRID_DIMENSIONS];
    void *buffer; /* room for one variable */
} writer;

typedef enum vertical { AT_SURFACE, ON_LEVELS, ON_FACES } vertical;

static vertical vertical_of(field_id field)
{
    return wsm5_fields[field].has_levels ? ON_LEVELS : AT_SURFACE;
}

static vertical vertical_of_part(wrf_part part)
{
    return part >= WRF_PH ? ON_FACES : ON_LEVELS;
}

static bool writes(const writer *out, field_id field)
{
    const int roles = out->kind == DATASET_DIAGNOSTICS ? ROLE_DIAGNOSTIC
                      : out->kind == DATASET_RATES     ? ROLE_RATE
                                                       : ALL_ROLES;
    return wrf_outputs[field].name && wsm5_field(&out->data->state, field) &&
           wsm5_fields[field].role & roles;
}

static bool writes_wind(const writer *out)
{
    return out->data->state.w && out->origins[WRF_PH] != LEFT_OUT && out->kind <= DATASET_OUTPUT;
}

static bool has_time(const writer *out)
{
    return !out->kept || *out->kept->dimensions[ALONG_TIME];
}

static size_t length_along(const writer *out, int along)
{
    const wsm5_state *state = &out->data->state;
    return (size_t)(int64_t[]){1, state->nk, state->nj, state->ni, state->nk + 1}[along];
}

/* The output's dimensions and lengths for one variable. Returns the rank. */
static int shape_of(const writer *out, vertical place, int ids[4], size_t counts[4])
{
    int rank = 0;
    for (int along = has_time(out) ? ALONG_TIME : ALONG_K; along <= ALONG_I; along++)
        if (along != ALONG_K || place != AT_SURFACE) {
            const int taken = along == ALONG_K && place == ON_FACES ? ALONG_FACES : along;
            ids[rank] = out->dimensions[taken];
            counts[rank++] = length_along(out, taken);
        }
    return rank;
}

static int put_integer(int id, int varid, const char *name, int64_t value)
{
    const int stored = (int)value;
    return nc_put_att_int(id, varid, name, NC_INT, 1, &stored);
}

static int define_variable(const writer *out, const wrf_output *what, vertical place,
                           wsm5_precision precision)
{
    const bool wide = precision == WSM5_DOUBLE;
    int ids[4], id;
    size_t counts[4];
    const int rank = shape_of(out, place, ids, counts);
    NC_TRY(nc_def_var(out->id, what->name, wide ? NC_DOUBLE : NC_FLOAT, rank, ids, &id));
    NC_TRY(
        put_integer(out->id, id, "FieldType", wide ? WRF_FIELD_TYPE_DOUBLE : WRF_FIELD_TYPE_REAL));
    NC_TRY(netcdf_put_text(out->id, id, "MemoryOrder", place == AT_SURFACE ? "XY " : "XYZ"));
    NC_TRY(netcdf_put_text(out->id, id, "description", what->description));
    NC_TRY(netcdf_put_text(out->id, id, "units", what->units));
    NC_TRY(netcdf_put_text(out->id, id, "stagger", place == ON_FACES ? "Z" : ""));
    return out->kept ? carry_name_coordinates(out->kept, out->id, id) : NC_NOERR;
}

static int define_field(const writer *out, field_id field)
{
    const wrf_output *what = &wrf_outputs[field];
    NC_TRY(define_variable(out, what, vertical_of(field), out->data->state.precision));
    if (wsm5_fields[field].role != ROLE_RATE)
        return NC_NOERR;
    int id;
    NC_TRY(nc_inq_varid(out->id, what->name, &id));
    return netcdf_put_text(out->id, id, "long_name", what->description);
}

static int define_grid(writer *out)
{
    static const dimension_names usual = WRF_DIMENSION_NAMES;
    const int last = out->origins[WRF_PH] == LEFT_OUT ? ALONG_I : ALONG_FACES;
    for (int along = has_time(out) ? ALONG_TIME : ALONG_K; along <= last; along++)
        NC_TRY(nc_def_dim(out->id, out->kept ? out->kept->dimensions[along] : usual[along],
                          along == ALONG_TIME ? NC_UNLIMITED : length_along(out, along),
                          &out->dimensions[along]));
    return out->kept ? carry_define(out->kept, out->id)
                     : netcdf_put_text(out->id, NC_GLOBAL, "TITLE", TITLE_FROM_SNAPSHOT);
}

/* Those of an earlier step, which came along from the input, do not hold for this one. */
static int put_levers(int id, const char *name, const char *list)
{
    if (list && *list)
        return netcdf_put_text(id, NC_GLOBAL, name, list);
    return list && nc_inq_attid(id, NC_GLOBAL, name, NULL) == NC_NOERR
               ? nc_del_att(id, NC_GLOBAL, name)
               : NC_NOERR;
}

static int define_attributes(const writer *out)
{
    const double dt = out->data->delt;
    NC_TRY(netcdf_put_text(out->id, NC_GLOBAL, "WSM5_VERSION", wsm5_version()));
    NC_TRY(put_levers(out->id, "WSM5_SCALE", out->data->scale));
    NC_TRY(put_levers(out->id, "WSM5_SET", out->data->set));
    const wsm5_scheme scheme = wsm5_scheme_for(wsm5_fields_of(&out->data->state));
    NC_TRY(put_integer(out->id, NC_GLOBAL, "MP_PHYSICS", wsm5_schemes[scheme]->mp_physics));
    /* RAINNC is the whole total. */
    if (netcdf_number(out->id, NC_GLOBAL, "BUCKET_MM",
                      netcdf_number(out->id, NC_GLOBAL, "config_bucket_rainnc", 0)) > 0)
        NC_TRY(nc_put_att_float(out->id, NC_GLOBAL, "BUCKET_MM", NC_FLOAT, 1, &(float){-1}));
    if (dt > 0)
        NC_TRY(nc_put_att_double(out->id, NC_GLOBAL, "DT", (float)dt == dt ? NC_FLOAT : NC_DOUBLE,
                                 1, &dt));
    return NC_NOERR;
}

static int define_all(writer *out)
{
    const wsm5_precision precision = out->data->state.precision;
    NC_TRY(define_grid(out));
    NC_TRY(define_attributes(out));
    for (wrf_part part = 0; part < WRF_FRAME_PARTS; part++) {
        const bool own = out->origins[part] == FROM_STATE;
        if (out->origins[part] != LEFT_OUT)
            NC_TRY(define_variable(out, own ? &own_parts[part] : &carried_parts[part],
                                   vertical_of_part(part),
                                   own ? precision : out->frame.arrays[part].precision));
    }
    if (writes_wind(out))
        NC_TRY(define_variable(out, &wind, ON_FACES, precision));
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (writes(out, field))
            NC_TRY(define_field(out, field));
    return nc_enddef(out->id);
}

static int write_values(const writer *out, const char *name, vertical place, const void *values)
{
    const size_t start[4] = {has_time(out) ? (size_t)out->time : 0};
    int ids[4], id;
    size_t counts[4];
    shape_of(out, place, ids, counts);
    NC_TRY(nc_inq_varid(out->id, name, &id));
    return nc_put_vara(out->id, id, start, counts, values);
}

static void stack_layers(const writer *out, bool remainder)
{
    const wsm5_state *state = &out->data->state;
    const int64_t plane = state->ni * state->nj;
    for (int64_t column = 0; column < plane; column++) {
        const int64_t i = column % state->ni, j = column / state->ni;
        const double ground = out->kept ? wrf_frame_ground(&out->frame, i, j) : 0;
        double height = 0;
        for (int64_t k = 0; k <= state->nk; k++) {
            const double whole = ground + height * wsm5_wrf_constants()->g;
            const double rounded = state->precision == WSM5_SINGLE ? (float)whole : whole;
            set_real_at(out->buffer, state->precision, column + k * plane,
                        remainder ? whole - rounded : rounded);
            if (k < state->nk)
                height +=
                    real_at(state->delz, state->precision, i + (j * state->nk + k) * state->ni);
        }
    }
}

static const void *own_values(const writer *out, wrf_part part)
{
    const wsm5_state *state = &out->data->state;
    if (part == WRF_P)
        wrf_output_from_state(state, FIELD_P, 0, out->buffer);
    else if (part == WRF_PB)
        memset(out->buffer, 0, array_bytes(state, FIELD_P));
    else
        stack_layers(out, part == WRF_PHB);
    return out->buffer;
}

/* Cropped or repeated as the state was. */
static const void *carried_values(const writer *out, wrf_part part)
{
    const wsm5_state *state = &out->data->state;
    const extents grid = out->frame.grid;
    const wrf_array *array = &out->frame.arrays[part];
    const size_t size = real_size(array->precision);
    if (state->ni == grid.ni && state->nj == grid.nj)
        return array->data;
    for (int64_t k = 0; k < grid.nk + (part >= WRF_PH); k++)
        for (int64_t j = 0; j < state->nj; j++)
            repeat_row((char *)array->data + (k * grid.nj + j % grid.nj) * grid.ni * size,
                       grid.ni * size, (char *)out->buffer + (k * state->nj + j) * state->ni * size,
                       state->ni * size);
    return out->buffer;
}

/* The top face is the wrfout's, or else 0. */
static const void *wind_values(const writer *out)
{
    const wsm5_state *state = &out->data->state;
    const wrf_array *kept = &out->frame.arrays[WRF_W];
    const extents grid = out->frame.grid;
    wrf_output_from_state(state, FIELD_W, 0, out->buffer);
    for (int64_t j = 0; j < state->nj; j++)
        for (int64_t i = 0; i < state->ni; i++)
            set_real_at(out->buffer, state->precision, (state->nk * state->nj + j) * state->ni + i,
                        kept->data
                            ? real_at(kept->data, kept->precision,
                                      (grid.nk * grid.nj + j % grid.nj) * grid.ni + i % grid.ni)
                            : 0);
    return out->buffer;
}

static int write_all(writer *out)
{
    int old_mode;
    NC_TRY(nc_set_fill(out->id, NC_NOFILL, &old_mode));
    if (out->time == 0)
        NC_TRY(define_all(out));
    if (out->kept)
        NC_TRY(carry_write(out->kept, out->id, out->time));
    for (wrf_part part = 0; part < WRF_FRAME_PARTS; part++)
        if (out->origins[part] != LEFT_OUT)
            NC_TRY(write_values(out, own_parts[part].name, vertical_of_part(part),
                                out->origins[part] == FROM_STATE ? own_values(out, part)
                                                                 : carried_values(out, part)));
    if (writes_wind(out))
        NC_TRY(write_values(out, wind.name, ON_FACES, wind_values(out)));
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (writes(out, field)) {
            wrf_output_from_state(&out->data->state, field, wrf_outputs[field].offset, out->buffer);
            NC_TRY(write_values(out, wrf_outputs[field].name, vertical_of(field), out->buffer));
        }
    return NC_NOERR;
}

static origin origin_of(const writer *out, field_id field)
{
    const wsm5_state *state = &out->data->state;
    if (!out->kept)
        return state->p && state->delz ? FROM_STATE : LEFT_OUT;
    const bool edited = out->data->may_be_edited && wsm5_field(state, field) &&
                        !wrf_frame_gives(&out->frame, state, field);
    return edited ? FROM_STATE : FROM_WRFOUT;
}

wsm5_status wrfout_write(const dataset *data, dataset_kind kind, int64_t time, output_file *output,
                         wsm5_error *error)
{
    if (field_length(&data->state, FIELD_TH) == 0)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "cannot write %s: the arrays are empty",
                         output->name);
    writer out = {.data = data, .kind = kind, .time = time, .kept = data->carried};
    if (out.kept)
        out.frame = carried_frame(out.kept);
    out.origins[WRF_P] = out.origins[WRF_PB] = origin_of(&out, FIELD_P);
    out.origins[WRF_PH] = out.origins[WRF_PHB] = origin_of(&out, FIELD_DELZ);
    const int64_t cells = data->state.ni * data->state.nj * (data->state.nk + 1);
    WSM5_TRY(netcdf_begin_writing(output, time == 0, (double)cells, &out.id, error));
    out.buffer = allocate_large((size_t)cells * sizeof(double));
    const int code = out.buffer ? write_all(&out) : NC_ENOMEM;
    free(out.buffer);
    return netcdf_end_writing(output, out.id, code, error);
}
