#include "api/arguments.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "api/context.h"
#include "base/error.h"
#include "base/names.h"

enum { MOST_THREADS = 4096 };
#define MOST_CELLS 0x1p56

#define REFUSE(...) return wsm5_fail(error, WSM5_BAD_ARGUMENT, __VA_ARGS__)

wsm5_status wsm5_take_sized(const char *type, const void *theirs, void *ours, size_t our_size,
                            wsm5_error *error)
{
    if (!theirs)
        REFUSE("the %s is NULL", type);
    size_t size;
    memcpy(&size, theirs, sizeof size);
    if (size < sizeof size || size % sizeof size != 0)
        REFUSE("the %s has size %zu; start it from its _INIT macro", type, size);
    if (size > our_size)
        REFUSE("the %s has size %zu, so it is not set up or is from a header newer than this "
               "library (%s)",
               type, size, WSM5_VERSION);
    memset(ours, 0, our_size);
    memcpy(ours, theirs, size);
    return WSM5_OK;
}

void wsm5_give_sized(void *theirs, const void *ours, size_t their_size)
{
    memcpy(theirs, ours, their_size);
    memcpy(theirs, &their_size, sizeof their_size);
}

wsm5_status wsm5_accept_context(const wsm5_context *context, wsm5_error *error)
{
    if (!context)
        REFUSE("the context is NULL");
    return WSM5_OK;
}

wsm5_status wsm5_accept_gpu_context(const wsm5_context *context, wsm5_error *error)
{
    WSM5_TRY(wsm5_accept_context(context, error));
    if (!wsm5_is_gpu(context->config.backend))
        REFUSE("arrays on the device need a GPU, but the context's back end is not %s",
               wsm5_list_names(wsm5_gpu_title, " or ").text);
    return WSM5_OK;
}

wsm5_status wsm5_accept_config(const wsm5_config *theirs, wsm5_config *ours, wsm5_error *error)
{
    *ours = (wsm5_config)WSM5_CONFIG_INIT;
    if (theirs)
        WSM5_TRY(wsm5_take_sized("wsm5_config", theirs, ours, sizeof *ours, error));
    if (!wsm5_scheme_choice(ours->scheme))
        REFUSE("there is no scheme number %d", (int)ours->scheme);
    if (!wsm5_backend_choice(ours->backend))
        REFUSE("there is no back end number %d", (int)ours->backend);
    if (ours->threads < 0 || ours->threads > MOST_THREADS)
        REFUSE("%d threads were asked for; the range is 1 to %d, or 0 for the default",
               ours->threads, MOST_THREADS);
    if (ours->device < 0)
        REFUSE("device %d was asked for; devices count from 0", ours->device);
    if (ours->block_columns < 0 || ours->block_threads < 0)
        REFUSE("the block size %dx%d is negative", ours->block_columns, ours->block_threads);
    return WSM5_OK;
}

wsm5_status wsm5_accept_constants(const wsm5_constants *constants, wsm5_error *error)
{
    const wsm5_constants *wrf = wsm5_wrf_constants();
    /* Hosts differ by per cents. A factor of ten is another unit, or another argument's value. */
#define REFUSE_IF_FAR(name)                                                                        \
    if (!(constants->name > wrf->name / 10 && constants->name < wrf->name * 10))                   \
        REFUSE("the constant " #name " is %g, nowhere near WRF's %g", constants->name, wrf->name);
    FOR_EACH_CONSTANT(REFUSE_IF_FAR)
    if (!isfinite(constants->g) || !isfinite(constants->ep1))
        REFUSE("the constant %s is not finite", isfinite(constants->g) ? "ep1" : "g");
    if (!(constants->t0c >= 250 && constants->t0c <= 300))
        REFUSE("the constant t0c is %g, but must be a freezing point from 250 to 300 K",
               constants->t0c);
    /* Ice under qmin must have the fewest crystals anyway, for crystals_of takes it as it is. */
    if (!(constants->qmin >= 1e-30 && constants->qmin <= 1e-7))
        REFUSE("the constant qmin is %g, outside 1e-30 to 1e-7", constants->qmin);
    return WSM5_OK;
}

wsm5_status wsm5_accept_kind(wsm5_precision precision, int64_t nk, wsm5_error *error)
{
    if ((unsigned)precision > WSM5_DOUBLE)
        REFUSE("there is no precision number %d", (int)precision);
    if (nk < WSM5_MIN_LEVELS || nk > WSM5_MAX_LEVELS)
        REFUSE("the grid has %" PRId64 " levels; the range is %d to %d", nk, WSM5_MIN_LEVELS,
               WSM5_MAX_LEVELS);
    return WSM5_OK;
}

/* Rows of ni cells, laid out by two strides of which either may be the outer one. */
static bool rows_overlap(const wsm5_state *s)
{
    const double ni = (double)s->ni, nk = (double)s->nk, nj = (double)s->nj;
    const double k = fabs((double)s->stride_k), j = fabs((double)s->stride_j);
    if (s->nj == 1)
        return k < ni;
    const bool j_outer = k >= ni && j >= k * (nk - 1) + ni;
    const bool k_outer = j >= ni && k >= j * (nj - 1) + ni;
    return !(j_outer || k_outer) || fabs((double)s->surface_stride_j) < ni;
}

wsm5_status wsm5_accept_shape(const wsm5_state *theirs, wsm5_state *ours, wsm5_error *error)
{
    WSM5_TRY(wsm5_take_sized("wsm5_state", theirs, ours, sizeof *ours, error));
    WSM5_TRY(wsm5_accept_kind(ours->precision, ours->nk, error));
    if ((unsigned)ours->memory > WSM5_DEVICE)
        REFUSE("there is no kind of memory number %d", (int)ours->memory);
    if (ours->ni < 0 || ours->nj < 0 ||
        ours->ni > (int64_t)MOST_CELLS / ours->nk / (ours->nj ? ours->nj : 1))
        REFUSE("there can be no grid of %" PRId64 " x %" PRId64 " columns", ours->ni, ours->nj);
    *ours = wsm5_with_strides(ours);
    if (!has_no_columns(ours) && rows_overlap(ours))
        REFUSE("with stride_k %" PRId64 ", stride_j %" PRId64 " and surface_stride_j %" PRId64
               " the rows of %" PRId64 " x %" PRId64 " x %" PRId64 " cells (i, k, j) overlap",
               ours->stride_k, ours->stride_j, ours->surface_stride_j, ours->ni, ours->nk,
               ours->nj);
    return WSM5_OK;
}

/* A state of another scheme is the likely mistake, rather than a forgotten array. */
static wsm5_status accept_species(wsm5_scheme scheme, const wsm5_state *state, wsm5_error *error)
{
    const scheme_descriptor *ours = wsm5_schemes[scheme];
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const bool held = wsm5_field(state, field);
        if (!is_species(field) || held == ours->fields.has[field])
            continue;
        const wsm5_scheme fitting = wsm5_scheme_for(wsm5_fields_of(state));
        const scheme_descriptor *its = wsm5_schemes[fitting];
        const field_info *info = &wsm5_fields[field];
        if (held)
            REFUSE("the state is %s's, with %s, which scheme %s lacks; choose %s", its->family,
                   info->meaning, ours->name, wsm5_family_of(fitting).text);
        if (!its->fields.has[field])
            REFUSE("the state is %s's, without the %s %s that scheme %s needs; choose %s",
                   its->family, info->meaning, info->name, ours->name,
                   wsm5_family_of(fitting).text);
    }
    return WSM5_OK;
}

static wsm5_status accept_arrays(wsm5_scheme scheme, const wsm5_state *state, wsm5_error *error)
{
    const void *arrays[FIELD_COUNT];
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const field_info *info = &wsm5_fields[field];
        arrays[field] = wsm5_field(state, field);
        if (!arrays[field] && wsm5_is_required(scheme, field))
            REFUSE("the array %s is NULL", info->name);
        if (arrays[field] && !wsm5_schemes[scheme]->fields.has[field])
            REFUSE("scheme %s has no %s", wsm5_scheme_name(scheme), info->name);
        if ((uintptr_t)arrays[field] % real_size(state->precision))
            REFUSE("the array %s is not aligned to its reals", info->name);
        for (field_id other = 0; arrays[field] && other < field; other++) {
            if (arrays[other] == arrays[field] && (info->written || wsm5_fields[other].written))
                REFUSE("%s and %s are the same array", wsm5_fields[other].name, info->name);
        }
    }
    return WSM5_OK;
}

wsm5_status wsm5_accept_step(const wsm5_context *context, const wsm5_state *theirs, double dt,
                             wsm5_state *ours, wsm5_error *error)
{
    WSM5_TRY(wsm5_accept_context(context, error));
    WSM5_TRY(wsm5_accept_shape(theirs, ours, error));
    if (!(isgreater(dt, 0) && dt <= WSM5_MAX_DT))
        REFUSE("the time step delt is %g s; it must be above 0 and at most %g", dt, WSM5_MAX_DT);
    if (ours->memory == WSM5_DEVICE)
        WSM5_TRY(wsm5_accept_gpu_context(context, error));
    const wsm5_scheme scheme = context->config.scheme;
    if (wants_diagnostics(ours) && !scheme_has_any(scheme, ROLE_DIAGNOSTIC))
        REFUSE("scheme %s has no diagnostics", wsm5_scheme_name(scheme));
    if (has_no_columns(ours))
        return WSM5_OK;
    WSM5_TRY(accept_species(scheme, ours, error));
    return accept_arrays(scheme, ours, error);
}
