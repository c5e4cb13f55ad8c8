#include "fortran/wrf/entry.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

#include "api/check.h"
#include "api/step.h"
#include "fortran/wrf/parts.h"

/* One of WRF's modules, and what its set-up has said. */
typedef struct module {
    bool ready;
    wsm5_scheme scheme;
    double denr, dens;
} module;

/* A module has the place of the first scheme with its number. */
static module modules[SCHEME_COUNT];

static wsm5_scheme first_with(int mp_physics)
{
    int scheme = 0;
    while (scheme < SCHEME_COUNT - 1 && wsm5_schemes[scheme]->mp_physics != mp_physics)
        scheme++;
    return (wsm5_scheme)scheme;
}

static const char *name_of(const module *which)
{
    const scheme_descriptor *scheme = wsm5_schemes[which - modules];
    return scheme->other_name ? scheme->other_name : scheme->name;
}

static wsm5_status set_up(wsm5_scheme scheme, double denr, double dens, wsm5_error *error)
{
    wsm5_error cause;
    const wsm5_status status = host_set_up(&scheme, &cause);
    module *which = &modules[first_with(wsm5_schemes[scheme]->mp_physics)];
    *which = (module){status == WSM5_OK, scheme, denr, dens};
    if (!which->ready)
        return wsm5_fail(error, status, "%sinit: %s", name_of(which), cause.message);
    wsm5_set_message(error, "%s", cause.message);
    return WSM5_OK;
}

wsm5_status wsm5_wrf_set_up(const char *scheme, int length, double denr, double dens,
                            wsm5_error *error)
{
    char name[32];
    wsm5_scheme found;
    snprintf(name, sizeof name, "%.*s", length, scheme);
    WSM5_TRY(wsm5_scheme_from_name(name, &found, error));
    return set_up(found, denr, dens, error);
}

wsm5_status wsm5_wrf_init(double dens, wsm5_error *error)
{
    return set_up(WSM5_SCHEME_WRF4, 0, dens, error);
}

wsm5_status wsm5_wrf_init_wsm6(double denr, double dens, int hail_opt, wsm5_error *error)
{
    return set_up(hail_opt == 1 ? WSM5_SCHEME_WSM6_HAIL : WSM5_SCHEME_WSM6, denr, dens, error);
}

static wsm5_status accept_call(const module *which, int real_bits, wsm5_precision *precision,
                               wsm5_error *error)
{
    if (!which->ready)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "%sinit has not been called", name_of(which));
    if (real_bits != sizeof(float) * CHAR_BIT && real_bits != sizeof(double) * CHAR_BIT)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "REAL has %d bits, not 32 or 64", real_bits);
    *precision = real_bits == sizeof(double) * CHAR_BIT ? WSM5_DOUBLE : WSM5_SINGLE;
    return WSM5_OK;
}

static bool covers_nothing(const index_ranges *r)
{
    return r->i_end < r->i_start || r->j_end < r->j_start;
}

static bool lies_within(const index_ranges *inner, const index_ranges *outer)
{
    return inner->i_start >= outer->i_start && inner->i_end <= outer->i_end &&
           inner->j_start >= outer->j_start && inner->j_end <= outer->j_end &&
           inner->k_start >= outer->k_start && inner->k_end <= outer->k_end;
}

static int64_t extent(int64_t start, int64_t end)
{
    return end - start + 1;
}

typedef struct host_arrays {
    void *const *addresses;
    const field_id *fields;
    int count;
    const intptr_t *stream;
} host_arrays;

static wsm5_state tile_state(wsm5_precision precision, host_arrays arrays,
                             const grid_bounds *bounds)
{
    const index_ranges *memory = &bounds->memory, *tile = &bounds->tile;
    wsm5_state whole = WSM5_STATE_INIT;
    whole.precision = precision;
    whole.nk = extent(tile->k_start, tile->k_end);
    whole.stride_k = whole.surface_stride_j = extent(memory->i_start, memory->i_end);
    whole.stride_j = whole.stride_k * extent(memory->k_start, memory->k_end);

    const int64_t levels_below = (int64_t)tile->k_start - memory->k_start;
    const int64_t bytes_below = levels_below * whole.stride_k * (int64_t)real_size(precision);
    for (int n = 0; n < arrays.count; n++) {
        const field_id field = arrays.fields[n];
        const char *array = arrays.addresses[n];
        if (array)
            wsm5_set_field(&whole, field,
                           array + (wsm5_fields[field].has_levels ? bytes_below : 0));
    }
    return wsm5_tile_of(
        &whole, (int64_t)tile->i_start - memory->i_start, extent(tile->i_start, tile->i_end),
        (int64_t)tile->j_start - memory->j_start, extent(tile->j_start, tile->j_end));
}

static wsm5_status advance(wsm5_scheme scheme, const dataset *call, wsm5_error *error)
{
    wsm5_context *context = NULL;
    WSM5_TRY(host_context(scheme, ON_CHOSEN_BACKEND, &context, error));
    WSM5_TRY(wsm5_set_constants(context, &call->constants, error));
    const index_ranges *tile = &call->bounds.tile;
    const cell_place first = {tile->i_start, tile->k_start, tile->j_start};
    if (settings_of_host()->check_values)
        WSM5_TRY(wsm5_check_part(context, &call->state, call->delt, first, error));
    return wsm5_step(context, &call->state, call->delt, error);
}

static wsm5_status step_on_host(wsm5_scheme scheme, dataset call, int64_t number,
                                const radius_limits *limits, wsm5_error *error)
{
    const host_settings *settings = settings_of_host();
    summed_tile *summed = NULL;
    if (settings->sums_rates)
        WSM5_TRY(summing_lend_arrays(scheme, &call, settings, &summed, error));
    WSM5_TRY(capture_around(advance, scheme, &call, number, settings, error));
    if (summed)
        WSM5_TRY(summing_add_step(summed, &call, error));
    if (limits)
        apply_radius_limits(scheme, limits, &call.state);
    return WSM5_OK;
}

static wsm5_status step_on_gpu(wsm5_scheme scheme, const dataset *call, int64_t number,
                               const radius_limits *limits, int gpu, bool waits, wsm5_error *error)
{
    const host_settings *settings = settings_of_host();
    wsm5_context *context = NULL;
    WSM5_TRY(host_context(scheme, gpu, &context, error));
    if (!limits && !settings->check_values && !settings->sums_rates &&
        !is_captured(settings, number)) {
        double seconds;
        WSM5_TRY(wsm5_set_constants(context, &call->constants, error));
        return wsm5_step_timed(context, &call->state, call->delt, waits ? &seconds : NULL, error);
    }
    dataset copy;
    wsm5_status status = copy_to_host(context, call, &copy, error);
    if (status == WSM5_OK)
        status = step_on_host(scheme, copy, number, limits, error);
    if (status == WSM5_OK)
        status =
            wsm5_transfer(context, &copy.state, &call->state, WSM5_DEVICE, ROLES_WRITTEN, error);
    dataset_free(&copy);
    return status;
}

static wsm5_status step(const module *which, int real_bits, host_arrays arrays,
                        const double scalars[SCALAR_COUNT], const grid_bounds *bounds,
                        const radius_limits *limits, wsm5_error *error)
{
    const index_ranges *memory = &bounds->memory;
    wsm5_precision precision = WSM5_SINGLE;
    WSM5_TRY(accept_call(which, real_bits, &precision, error));
    if (covers_nothing(&bounds->tile))
        return WSM5_OK;
    if (!lies_within(&bounds->tile, memory))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "it lies outside the memory bounds (%d:%d, %d:%d, %d:%d)", memory->i_start,
                         memory->i_end, memory->k_start, memory->k_end, memory->j_start,
                         memory->j_end);

    dataset call = {.state = tile_state(precision, arrays, bounds),
                    .bounds = *bounds,
                    .constants.dens = which->dens};
    dataset_set_scalars(&call, scalars);
    if (!call.state.re_cloud || (limits && are_usual_limits(which->scheme, limits, precision)))
        limits = NULL;
    if (limits)
        WSM5_TRY(check_radius_limits(which->scheme, limits, error));
    int place = ON_CHOSEN_BACKEND;
    int64_t number = 0;
    WSM5_TRY(find_place(&call.state, arrays.stream, &place, error));
    WSM5_TRY(count_call(bounds, &number, error));
    const wsm5_status status =
        place < 0 ? step_on_host(which->scheme, call, number, limits, error)
                  : step_on_gpu(which->scheme, &call, number, limits, place, !arrays.stream, error);
    if (status != WSM5_BAD_VALUE || !error)
        return status;
    return wsm5_fail(error, status,
                     "%s. This is call %" PRId64 " of the %dx%d domain; WSM5_CAPTURE=%" PRId64
                     " saves its input",
                     error->message, number, bounds->domain.i_end, bounds->domain.j_end, number);
}

static wsm5_status step_tile(const module *which, int real_bits, host_arrays arrays,
                             const double scalars[SCALAR_COUNT], const grid_bounds *bounds,
                             const radius_limits *limits, wsm5_error *error)
{
    const index_ranges *tile = &bounds->tile;
    const wsm5_status status = step(which, real_bits, arrays, scalars, bounds, limits, error);
    if (status == WSM5_OK || !error)
        return status;
    return wsm5_fail(error, status, "%s, tile (%d:%d, %d:%d, %d:%d): %s", name_of(which),
                     tile->i_start, tile->i_end, tile->k_start, tile->k_end, tile->j_start,
                     tile->j_end, error->message);
}

wsm5_status wsm5_wrf_advance(int mp_physics, int real_bits, const char *names, int length,
                             void *const *arrays, const double scalars[SCALAR_COUNT],
                             const grid_bounds *bounds, const radius_limits *limits,
                             const intptr_t *stream, wsm5_error *error)
{
    field_id fields[FIELD_COUNT] = {FIELD_REFL_10CM, FIELD_RE_CLOUD, FIELD_RE_ICE, FIELD_RE_SNOW};
    int count = 4;
    for (const char *name = names, *end = names + length; name < end; count++) {
        const char *space = memchr(name, ' ', (size_t)(end - name)), *after = space ? space : end;
        const field_id field = wsm5_field_named(name, (size_t)(after - name));
        if (field == FIELD_COUNT || count == FIELD_COUNT)
            return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                             "the module passes %.*s, and is newer than the library %s",
                             (int)(after - name), name, wsm5_version());
        fields[count] = field;
        name = after + (space != NULL);
    }
    return step_tile(&modules[first_with(mp_physics)], real_bits,
                     (host_arrays){arrays, fields, count, stream}, scalars, bounds, limits, error);
}

wsm5_status wsm5_wrf_step(int real_bits, void *const arrays[WRF_ARRAY_COUNT],
                          const double scalars[SCALAR_COUNT], const grid_bounds *bounds,
                          wsm5_error *error)
{
    const host_arrays listed = {arrays, wrf_entry_arrays, WRF_ARRAY_COUNT, NULL};
    return step_tile(&modules[WSM5_SCHEME_WRF4], real_bits, listed, scalars, bounds, NULL, error);
}

wsm5_status wsm5_wrf_step_wsm6(int real_bits, void *const arrays[WRF_WSM6_ARRAY_COUNT],
                               const double scalars[SCALAR_COUNT], const grid_bounds *bounds,
                               const radius_limits *limits, wsm5_error *error)
{
    const host_arrays listed = {arrays, wrf_entry_arrays, WRF_WSM6_ARRAY_COUNT, NULL};
    return step_tile(&modules[WSM5_SCHEME_WSM6], real_bits, listed, scalars, bounds, limits, error);
}

/* The temperature stands for theta, with an Exner function of 1. What a state must have besides
 * plays no part. */
static wsm5_status reflect_column(int real_bits, void *const arrays[WRF_COLUMN_ARRAY_COUNT],
                                  int levels, wsm5_error *error)
{
    static const field_id given[WRF_COLUMN_ARRAY_COUNT] = {
        FIELD_Q, FIELD_QR, FIELD_QS, FIELD_QG, FIELD_TH, FIELD_P, FIELD_REFL_10CM};
    double ones[WSM5_MAX_LEVELS], none[2][WSM5_MAX_LEVELS] = {{0}}, ground[3] = {0};
    wsm5_state column = {sizeof column, .ni = 1,        .nk = levels,          .nj = 1,
                         .qc = none[0], .qi = none[1],  .den = ones,           .pii = ones,
                         .delz = ones,  .rain = ground, .rainncv = ground + 1, .sr = ground + 2};
    const module *wsm6 = &modules[WSM5_SCHEME_WSM6];
    WSM5_TRY(accept_call(wsm6, real_bits, &column.precision, error));
    for (int k = 0; k < levels && k < WSM5_MAX_LEVELS; k++)
        set_real_at(ones, column.precision, k, 1);
    for (int n = 0; n < WRF_COLUMN_ARRAY_COUNT; n++)
        wsm5_set_field(&column, given[n], arrays[n]);

    wsm5_constants constants = *wsm5_wrf_constants();
    constants.denr = wsm6->denr;
    constants.dens = wsm6->dens;
    wsm5_context *context = NULL;
    WSM5_TRY(host_context(wsm6->scheme, ON_CPU, &context, error));
    WSM5_TRY(wsm5_set_constants(context, &constants, error));
    return wsm5_diagnose(context, &column, NULL, error);
}

wsm5_status wsm5_wrf_reflectivity_wsm6(int real_bits, void *const arrays[WRF_COLUMN_ARRAY_COUNT],
                                       int levels, wsm5_error *error)
{
    return in_file("refl10cm_wsm6", reflect_column(real_bits, arrays, levels, error), error);
}
