/* Stepping a state on the context's back end. */
#include "api/step.h"

#include "api/arguments.h"
#include "api/context.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/fields.h"
#include "base/guest.h"

static const coefficient_table *table_for(wsm5_context *context, wsm5_precision precision,
                                          double dt)
{
    if (context->table_dt != dt || context->table_precision != precision) {
        wsm5_fill_coefficients(&context->table, wsm5_schemes[context->config.scheme]->parameters,
                               &context->levers, precision, &context->constants, dt);
        context->table_dt = dt;
        context->table_precision = precision;
    }
    return &context->table;
}

static wsm5_status run_table(wsm5_context *context, const coefficient_table *table,
                             const wsm5_state *state, double *seconds, wsm5_error *error)
{
    if (has_no_columns(state))
        return WSM5_OK;
    WSM5_TRY(wsm5_require_kernel(context->config.scheme, needs_instruments(table, state), error));
    if (state->memory == WSM5_DEVICE)
        return wsm5_gpu_step(context->gpu, table, state, seconds, error);

    const double start = seconds ? seconds_now() : 0;
    WSM5_TRY(context->gpu ? wsm5_gpu_step(context->gpu, table, state, NULL, error)
                          : wsm5_cpu_step(&context->cpu, table, state, error));
    if (seconds)
        *seconds = seconds_now() - start;
    return WSM5_OK;
}

static wsm5_status run_step(wsm5_context *context, const wsm5_state *theirs, double dt,
                            double *seconds, wsm5_error *error)
{
    wsm5_state state;
    WSM5_TRY(wsm5_accept_step(context, theirs, dt, &state, error));
    return run_table(context, table_for(context, state.precision, dt), &state, seconds, error);
}

static wsm5_status run_diagnostics(wsm5_context *context, const wsm5_state *theirs, double *seconds,
                                   wsm5_error *error)
{
    wsm5_state state;
    WSM5_TRY(wsm5_accept_step(context, theirs, ANY_DT, &state, error));
    state = wsm5_keeping(&state, ~(ROLE_WRITTEN | ROLE_RATE));
    coefficient_table table = *table_for(context, state.precision, ANY_DT);
    table.substeps = 0;
    return run_table(context, &table, &state, seconds, error);
}

wsm5_status wsm5_diagnose(wsm5_context *context, const wsm5_state *state, double *seconds,
                          wsm5_error *error)
{
    wsm5_begin_call();
    return wsm5_end_call(run_diagnostics(context, state, seconds, error));
}

wsm5_status wsm5_step_timed(wsm5_context *context, const wsm5_state *state, double dt,
                            double *seconds, wsm5_error *error)
{
    if (seconds)
        *seconds = 0;
    wsm5_begin_call();
    return wsm5_end_call(run_step(context, state, dt, seconds, error));
}

wsm5_status wsm5_step(wsm5_context *context, const wsm5_state *state, double dt, wsm5_error *error)
{
    return wsm5_step_timed(context, state, dt, NULL, error);
}
