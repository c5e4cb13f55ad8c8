/* The public functions, and their checks. */
#include <math.h>
#include <stdlib.h>

#include "api/arguments.h"
#include "base/error.h"
#include "base/guest.h"
#include "derivatives/parts.h"
#include "wsm5_derivatives.h"

#define REFUSE(...) return wsm5_fail(error, WSM5_BAD_ARGUMENT, __VA_ARGS__)

/* Sub-steps times levels. A GPU's tape for so many takes up to a gigabyte. */
enum { MOST_TAPED_LEVELS = 2048 };

/* This library reads the context that libwsm5 has made. */
static wsm5_status accept_context(const wsm5_context *context, wsm5_error *error)
{
    WSM5_TRY(wsm5_accept_context(context, error));
    if (context->size != sizeof *context || strcmp(context->version, WSM5_VERSION) != 0)
        return wsm5_fail(error, WSM5_UNAVAILABLE,
                         "libwsm5_derivatives " WSM5_VERSION
                         " needs the libwsm5 that was built with it");
    return WSM5_OK;
}

static wsm5_status accept_slopes(const wsm5_context *context, const derivative_call *call,
                                 wsm5_error *error)
{
    const wsm5_state *state = &call->state, *slopes = &call->slopes;
    const char *noun = call->kind == TANGENT ? "change" : "gradient";
    if (slopes->ni != state->ni || slopes->nk != state->nk || slopes->nj != state->nj ||
        slopes->precision != state->precision || slopes->memory != state->memory)
        REFUSE("the %s differs from the state in shape, precision or memory", noun);
    if (wsm5_holds_any(state, ROLE_RATE) || wsm5_holds_any(slopes, ROLE_RATE))
        REFUSE("rates have no derivatives; take them from a plain step");
    for (field_id field = 0; field < FIELD_COUNT && !has_no_columns(state); field++) {
        const void *array = wsm5_field(slopes, field);
        const char *name = wsm5_fields[field].name;
        if (!array)
            continue;
        if (!wsm5_schemes[context->config.scheme]->fields.has[field])
            REFUSE("scheme %s has no %s", wsm5_scheme_name(context->config.scheme), name);
        if (!wsm5_field(state, field) && (call->kind == TANGENT || wsm5_fields[field].read))
            REFUSE("the %s has %s, which the state lacks", noun, name);
        if ((uintptr_t)array % real_size(state->precision))
            REFUSE("the %s of %s is not aligned to its reals", noun, name);
        for (field_id other = 0; other < FIELD_COUNT; other++)
            if (array == wsm5_field(state, other) ||
                (other < field && array == wsm5_field(slopes, other)))
                REFUSE("the %s of %s shares its array with %s", noun, name,
                       wsm5_fields[other].name);
    }
    return WSM5_OK;
}

static wsm5_status accept_call(const wsm5_context *context, const wsm5_state *theirs,
                               const wsm5_state *slopes, double dt, derivative_call *call,
                               wsm5_error *error)
{
    WSM5_TRY(accept_context(context, error));
    const wsm5_scheme scheme = context->config.scheme;
    if (!scheme_has_any(scheme, ROLE_RATE))
        REFUSE("scheme %s has no derivatives", wsm5_scheme_name(scheme));
    wsm5_state state;
    WSM5_TRY(wsm5_accept_shape(theirs, &state, error));
    state.size = sizeof state;
    static double unwritten[2];
    if (call->kind == ADJOINT) /* which needs no place for what a step only writes */
        state.rainncv = &unwritten[0], state.sr = &unwritten[1];
    WSM5_TRY(wsm5_accept_step(context, &state, dt, &call->state, error));
    WSM5_TRY(wsm5_accept_shape(slopes, &call->slopes, error));
    WSM5_TRY(accept_slopes(context, call, error));
    if (call->kind == ADJOINT)
        call->state = wsm5_keeping(&call->state, ROLES_READ);
    WSM5_TRY(wsm5_find_derivative(context, call->kind, state.precision, &call->kernel, error));
    wsm5_fill_coefficients(&call->job.table, wsm5_schemes[scheme]->parameters, &context->levers,
                           state.precision, &context->constants, dt);
    call->job.floor = context->floor;
    if (call->kind == ADJOINT && call->job.table.substeps * state.nk > MOST_TAPED_LEVELS)
        REFUSE("the adjoint takes at most %d sub-steps of %d levels, and %g s has %d; take shorter "
               "steps",
               MOST_TAPED_LEVELS / (int)state.nk, (int)state.nk, dt, call->job.table.substeps);
    return WSM5_OK;
}

typedef struct lever_effects {
    int count;
    lever_effect of[LEVER_COUNT + 1];
} lever_effects;

static wsm5_status accept_levers(const wsm5_context *context, const wsm5_lever *levers, double dt,
                                 lever_effects *effects, derivative_call *call, wsm5_error *error)
{
    bool is_named[LEVER_COUNT] = {false};
    for (effects->count = 0; levers && levers->name; levers++) {
        lever_effect *effect = &effects->of[effects->count++];
        WSM5_TRY(wsm5_find_effect(context, levers->name, dt, effect, error));
        if (is_named[effect->lever])
            REFUSE("%s is given twice", levers->name);
        is_named[effect->lever] = true;
        if (call->kind == TANGENT && !isfinite(levers->slope))
            REFUSE("the change of %s is not finite", levers->name);
        for (int n = 0; n < COEFFICIENT_ROOM; n++)
            call->job.coefficient_slopes[n] +=
                call->kind == TANGENT ? levers->slope * effect->on[n] : fabs(effect->on[n]);
    }
    return WSM5_OK;
}

static wsm5_status derive(derivative kind, wsm5_context *context, const wsm5_state *state,
                          const wsm5_state *slopes, wsm5_lever *levers, double dt,
                          wsm5_error *error)
{
    derivative_call call = {.kind = kind};
    WSM5_TRY(accept_call(context, state, slopes, dt, &call, error));
    lever_effects *effects = malloc(sizeof *effects);
    WSM5_NEEDS(effects);
    wsm5_status status = accept_levers(context, levers, dt, effects, &call, error);
    if (status == WSM5_OK && !has_no_columns(&call.state))
        status = wsm5_run_derivative(context, &call, error);
    for (int lever = 0; status == WSM5_OK && kind == ADJOINT && lever < effects->count; lever++) {
        double sum = 0;
        for (int n = 0; n < COEFFICIENT_ROOM; n++)
            sum += effects->of[lever].on[n] != 0 ? effects->of[lever].on[n] * call.sums[n] : 0;
        levers[lever].slope += sum;
    }
    free(effects);
    return status;
}

wsm5_status wsm5_tangent(wsm5_context *context, const wsm5_state *state, const wsm5_state *change,
                         const wsm5_lever *levers, double dt, wsm5_error *error)
{
    wsm5_begin_call();
    return wsm5_end_call(derive(TANGENT, context, state, change, (wsm5_lever *)levers, dt, error));
}

wsm5_status wsm5_adjoint(wsm5_context *context, const wsm5_state *state, const wsm5_state *gradient,
                         wsm5_lever *levers, double dt, wsm5_error *error)
{
    wsm5_begin_call();
    return wsm5_end_call(derive(ADJOINT, context, state, gradient, levers, dt, error));
}

wsm5_status wsm5_set_floor(wsm5_context *context, double amount, wsm5_error *error)
{
    WSM5_TRY(accept_context(context, error));
    if (!(isgreaterequal(amount, 0) && amount <= 1e-3))
        REFUSE("the floor cannot be %g; it takes 0 to 0.001 kg/kg", amount);
    context->floor = amount;
    return WSM5_OK;
}
