/* Whether the values of a state are physical, and if not, what the likely mistake is. */
#include "api/check.h"

#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>

#include "api/arguments.h"
#include "api/context.h"
#include "base/error.h"
#include "base/guest.h"
#include "base/threads.h"

typedef struct range {
    double low, high;
    const char *if_low, *if_high; /* the likely mistake */
} range;

static const range ranges[QUANTITY_COUNT] = {
    [QUANTITY_POTENTIAL_TEMPERATURE] =
        {100, 1e5, "is it the perturbation? WRF's T is potential temperature less 300 K", NULL},
    /* Advection leaves small negative amounts. */
    [QUANTITY_VAPOUR] = {-1e-3, 0.1, NULL, "is it in g/kg?"},
    [QUANTITY_HYDROMETEOR] = {-1e-3, 0.1, NULL, "is it in g/kg?"},
    [QUANTITY_PRECIPITATION] = {-0x1p127, 0x1p127, NULL, NULL},
    [QUANTITY_SURFACE_SHARE] = {-0x1p127, 0x1p127, NULL, NULL},
    [QUANTITY_DENSITY] = {1e-6, 10, NULL, NULL},
    [QUANTITY_EXNER] = {1e-3, 2, NULL, "is it multiplied by cp?"},
    [QUANTITY_PRESSURE] = {0.1, 2e5, NULL, NULL},
    [QUANTITY_DEPTH] = {1e-2, 1e5, "a layer's depth is positive, and in metres", NULL},
    [QUANTITY_WIND] = {-500, 500, "is it in cm/s?", "is it in cm/s?"},
};

static const range temperatures = {100, 400, NULL, NULL};
static const range gas_law_ratios = {0.7, 1.4, NULL, NULL};
#define MOST_PRESSURE_RISE 1.01
#define FASTEST_FALL 1e5 /* m/s, by the ranges above */

typedef struct inspection {
    const wsm5_context *context;
    const wsm5_state *state;
    double dt;
    cell_place first;
    const scheme_descriptor *scheme;
    coefficient_table table;
    _Atomic int64_t first_bad_row;
} inspection;

static cell_place place_of(const inspection *look, int64_t i, int64_t k, int64_t j)
{
    return (cell_place){look->first.i + i, look->first.k + k, look->first.j + j};
}

static inline double value_in(const wsm5_state *state, const void *array, int64_t offset)
{
    return real_at(array, state->precision, offset);
}

static bool inside(const range *allowed, double value)
{
    return value >= allowed->low && value <= allowed->high;
}

/* Takes the cause from the message. */
static wsm5_status blame(field_id field, double value, cell_place at, wsm5_error *error)
{
    char cell[96], shown[64];
    if (wsm5_fields[field].has_levels)
        snprintf(cell, sizeof cell, "(i, k, j) = (%" PRId64 ", %" PRId64 ", %" PRId64 ")", at.i,
                 at.k, at.j);
    else
        snprintf(cell, sizeof cell, "(i, j) = (%" PRId64 ", %" PRId64 ")", at.i, at.j);
    const char *units = wsm5_fields[field].units;
    if (isfinite(value))
        snprintf(shown, sizeof shown, "%g%s%s", value, *units ? " " : "", units);
    else
        snprintf(shown, sizeof shown, "%s", isnan(value) ? "NaN" : "infinite");
    return wsm5_fail(error, WSM5_BAD_VALUE, "%s is %s at %s%s", wsm5_fields[field].name, shown,
                     cell, error->message);
}

#define BLAME(field, value, at, ...)                                                               \
    (wsm5_set_message(error, __VA_ARGS__), blame(field, value, at, error))

static wsm5_status check_range(const inspection *look, field_id field, int64_t j, wsm5_error *error)
{
    const wsm5_state *state = look->state;
    const void *array = wsm5_field(state, field);
    const range *allowed = &ranges[wsm5_fields[field].quantity];
    const bool has_levels = wsm5_fields[field].has_levels;
    const int64_t row = j * (has_levels ? state->stride_j : state->surface_stride_j);
    for (int64_t k = 0; array && k < (has_levels ? state->nk : 1); k++) {
        for (int64_t i = 0; i < state->ni; i++) {
            const double value = value_in(state, array, row + k * state->stride_k + i);
            if (inside(allowed, value))
                continue;
            const cell_place at = place_of(look, i, k, j);
            if (!isfinite(value))
                return BLAME(field, value, at, "%s", "");
            const char *hint = value < allowed->low ? allowed->if_low : allowed->if_high;
            return BLAME(field, value, at, ", outside %g to %g%s%s", allowed->low, allowed->high,
                         hint ? "; " : "", hint ? hint : "");
        }
    }
    return WSM5_OK;
}

static wsm5_status check_passes(const inspection *look, cell_place at, int64_t offset,
                                double kelvin, wsm5_error *error)
{
    const wsm5_state *s = look->state;
    const double depth = value_in(s, s->delz, offset);
    if (FASTEST_FALL * look->dt / look->table.substeps < depth * WSM5_MAX_PASSES)
        return WSM5_OK;
    const falling_layer layer = {.qr = value_in(s, s->qr, offset),
                                 .qs = value_in(s, s->qs, offset),
                                 .qi = value_in(s, s->qi, offset),
                                 .density = value_in(s, s->den, offset),
                                 .kelvin = kelvin,
                                 .depth = depth};
    const double passes = look->scheme->passes_needed(&look->table, &layer);
    if (passes <= WSM5_MAX_PASSES)
        return WSM5_OK;
    return BLAME(FIELD_DELZ, depth, at,
                 ", where sedimentation in scheme %s needs %.0f passes; the most is %d",
                 look->scheme->name, passes, WSM5_MAX_PASSES);
}

static bool some_column_ends_lower(const wsm5_state *s, int64_t j)
{
    for (int64_t ground = j * s->stride_j; ground < j * s->stride_j + s->ni; ground++)
        if (value_in(s, s->p, ground + (s->nk - 1) * s->stride_k) < value_in(s, s->p, ground))
            return true;
    return false;
}

static wsm5_status check_column(const inspection *look, int64_t i, int64_t j, bool judges_order,
                                wsm5_error *error)
{
    const wsm5_state *s = look->state;
    double least_p = INFINITY;
    for (int64_t k = 0; k < s->nk; k++) {
        const cell_place at = place_of(look, i, k, j);
        const int64_t offset = i + k * s->stride_k + j * s->stride_j;
        const double th = value_in(s, s->th, offset), p = value_in(s, s->p, offset);
        const double kelvin = th * value_in(s, s->pii, offset);
        if (!inside(&temperatures, kelvin))
            return BLAME(FIELD_TH, th, at,
                         ", which with pii makes a temperature of %g K, outside %g to %g", kelvin,
                         temperatures.low, temperatures.high);
        const double gas_law_p = value_in(s, s->den, offset) * look->context->constants.rd * kelvin;
        if (!inside(&gas_law_ratios, p / gas_law_p))
            return BLAME(FIELD_P, p, at, ", but den, th and pii make it %g Pa by the gas law%s",
                         gas_law_p,
                         inside(&gas_law_ratios, 100 * p / gas_law_p) ? "; is it in hPa?" : "");
        if (judges_order && p > MOST_PRESSURE_RISE * least_p)
            return BLAME(FIELD_P, p, at,
                         ", more than the %g Pa below it; are the levels upside down? The first is "
                         "the lowest",
                         least_p);
        least_p = p < least_p ? p : least_p;
        if (look->scheme->passes_needed)
            WSM5_TRY(check_passes(look, at, offset, kelvin, error));
    }
    return WSM5_OK;
}

static wsm5_status check_row(const inspection *look, int64_t j, wsm5_error *error)
{
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (wsm5_fields[field].role < ROLE_DIAGNOSTIC)
            WSM5_TRY(check_range(look, field, j, error));
    const bool judges_order =
        look->scheme->needs_ordered_levels || !some_column_ends_lower(look->state, j);
    for (int64_t i = 0; i < look->state->ni; i++)
        WSM5_TRY(check_column(look, i, j, judges_order, error));
    return WSM5_OK;
}

static void find_first_bad_row(void *job, int thread, int threads)
{
    inspection *look = job;
    wsm5_error unused;
    int64_t j = thread;
    while (j < look->first_bad_row && check_row(look, j, &unused) == WSM5_OK)
        j += threads;
    int64_t first = look->first_bad_row;
    while (j < first && !atomic_compare_exchange_weak(&look->first_bad_row, &first, j))
        continue;
}

static wsm5_status check_state(const wsm5_context *context, const wsm5_state *theirs, double dt,
                               cell_place first, wsm5_error *error)
{
    wsm5_state state;
    WSM5_TRY(wsm5_accept_step(context, theirs, dt, &state, error));
    if (state.memory != WSM5_HOST)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "only arrays in host memory can be checked");
    if (has_no_columns(&state))
        return WSM5_OK;
    inspection look = {.context = context,
                       .state = &state,
                       .dt = dt,
                       .first = first,
                       .scheme = wsm5_schemes[context->config.scheme],
                       .first_bad_row = state.nj};
    wsm5_fill_coefficients(&look.table, look.scheme->parameters, &context->levers, WSM5_DOUBLE,
                           &context->constants, dt);
    wsm5_run_on_threads(threads_for(context->config.threads), WSM5_DOUBLE, find_first_bad_row,
                        &look);
    const int64_t bad_row = look.first_bad_row;
    return bad_row < state.nj ? check_row(&look, bad_row, error) : WSM5_OK;
}

wsm5_status wsm5_check_part(wsm5_context *context, const wsm5_state *state, double dt,
                            cell_place first, wsm5_error *error)
{
    wsm5_error unused;
    wsm5_begin_call();
    return wsm5_end_call(check_state(context, state, dt, first, error ? error : &unused));
}

wsm5_status wsm5_check(wsm5_context *context, const wsm5_state *state, double dt, wsm5_error *error)
{
    return wsm5_check_part(context, state, dt, (cell_place){1, 1, 1}, error);
}
