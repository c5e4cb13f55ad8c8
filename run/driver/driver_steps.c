#include "run/driver/driver_steps.h"

#include "api/check.h"
#include "api/step.h"
#include "base/clock.h"
#include "base/integers.h"
#include "cli/progress.h"
#include "run/driver/mean_rates.h"
#include "run/driver/peer_steps.h"
#include "run/driver/simulator_check.h"

/* Enough for every thread to get work. */
enum { WARM_UP_CELLS_PER_THREAD = 4096 };

typedef struct stepper {
    wsm5_context *context;
    double dt;
    int64_t steps;
    bool show_progress;
    mean_rates *rates;      /* NULL in a rehearsal */
    simulator_check *check; /* NULL but in a simulator */
} stepper;

wsm5_status driver_describe(wsm5_context *context, const dataset *data, wsm5_info *info,
                            wsm5_error *error)
{
    *info = (wsm5_info)WSM5_INFO_INIT;
    return wsm5_describe(context, data->state.precision, data->state.nk, info, error);
}

wsm5_status driver_prepare(const driver_request *request, wsm5_context *context, dataset *data,
                           int64_t rows_before, wsm5_info *info, wsm5_error *error)
{
    const char *path = request->input.path;
    if (request->steps > 0)
        WSM5_TRY(input_settle_dt(&request->input, data, error));
    WSM5_TRY(in_file(path, wsm5_set_constants(context, &data->constants, error), error));
    wsm5_use_levers(context, &request->levers);
    const cell_place first = {1, 1, 1 + rows_before};
    WSM5_TRY(in_file(path,
                     wsm5_check_part(context, &data->state,
                                     request->steps > 0 ? data->delt : ANY_DT, first, error),
                     error));
    if (request->paths[DIAGNOSTICS_FILE])
        WSM5_TRY(dataset_add_fields(data, fields_of_scheme(request->input.scheme, ROLE_DIAGNOSTIC),
                                    error));
    if (request->paths[RATES_FILE])
        WSM5_TRY(
            dataset_add_fields(data, fields_of_scheme(request->input.scheme, ROLE_RATE), error));
    return driver_describe(context, data, info, error);
}

static wsm5_status check_step(const stepper *plan, const wsm5_state *stepped, double dt,
                              wsm5_error *error)
{
    return plan->check ? simulator_check_step(plan->check, plan->context, stepped, dt, error)
                       : WSM5_OK;
}

/* Only the last step computes the diagnostics. */
static wsm5_status run(const stepper *plan, const wsm5_state *state, double *seconds,
                       wsm5_error *error)
{
    if (plan->steps == 0) {
        WSM5_TRY(wsm5_diagnose(plan->context, state, seconds, error));
        return check_step(plan, state, 0, error);
    }
    const wsm5_state plain = wsm5_keeping(state, ~ROLE_DIAGNOSTIC);
    progress line = progress_start("steps", plan->steps);
    wsm5_status status = WSM5_OK;
    *seconds = 0;
    for (int64_t step = 1; step <= plan->steps && status == WSM5_OK; step++) {
        double taken = 0;
        const wsm5_state *stepped = step < plan->steps ? &plain : state;
        status = wsm5_step_timed(plan->context, stepped, plan->dt, &taken, error);
        *seconds += taken;
        if (status == WSM5_OK)
            status = check_step(plan, stepped, plan->dt, error);
        if (status == WSM5_OK && plan->rates)
            status = mean_rates_add(plan->rates, plan->context, state, error);
        if (plan->show_progress)
            progress_update(&line, step);
    }
    progress_clear(&line);
    return status;
}

/* Runs each kind of step that the plan will take, on a state that is then thrown away. */
static wsm5_status rehearse(const stepper *plan, const wsm5_state *scrap, wsm5_error *error)
{
    const int64_t kinds = smaller(plan->steps, wants_diagnostics(scrap) ? 2 : 1);
    const stepper short_plan = {plan->context, plan->dt, kinds, false, NULL, NULL};
    double seconds;
    return run(&short_plan, scrap, &seconds, error);
}

static wsm5_status start_threads(const stepper *plan, const dataset *data, wsm5_error *error)
{
    wsm5_info info;
    WSM5_TRY(driver_describe(plan->context, data, &info, error));
    const int64_t enough = WARM_UP_CELLS_PER_THREAD * (int64_t)info.threads / data->state.nk;
    const int64_t columns = data->state.ni * data->state.nj;
    dataset scrap;
    WSM5_TRY(dataset_resize(data, columns < enough ? columns : enough, 1, &scrap, error));
    const wsm5_status status = rehearse(plan, &scrap.state, error);
    dataset_free(&scrap);
    return status;
}

static wsm5_status run_resident(const stepper *plan, const wsm5_state *on_host,
                                const wsm5_state *on_device, bool warm_up, driver_times *times,
                                wsm5_error *error)
{
    if (warm_up) {
        WSM5_TRY(wsm5_upload(plan->context, on_host, on_device, error));
        WSM5_TRY(rehearse(plan, on_device, error));
    }
    const double start = seconds_now();
    WSM5_TRY(wsm5_upload(plan->context, on_host, on_device, error));
    WSM5_TRY(run(plan, on_device, &times->kernels, error));
    const wsm5_state changed = wsm5_keeping(on_host, plan->steps > 0 ? ALL_ROLES : ROLE_DIAGNOSTIC);
    WSM5_TRY(wsm5_download(plan->context, on_device, &changed, error));
    times->with_transfers = seconds_now() - start;
    return WSM5_OK;
}

static wsm5_status run_on_gpu(const stepper *plan, const wsm5_state *on_host, bool warm_up,
                              driver_times *times, wsm5_error *error)
{
    wsm5_state on_device = WSM5_STATE_INIT;
    const double start = seconds_now();
    wsm5_status status = wsm5_device_allocate(plan->context, on_host, &on_device, error);
    const double allocation = seconds_now() - start;
    if (status == WSM5_OK) {
        status = run_resident(plan, on_host, &on_device, warm_up, times, error);
        wsm5_device_free(plan->context, &on_device);
    } else if (status == WSM5_OUT_OF_MEMORY) {
        status = run(plan, on_host, &times->with_transfers, error);
        times->kernels = times->with_transfers;
        times->streamed = true;
    }
    times->host = allocation + times->with_transfers;
    return status;
}

static wsm5_status run_on_cpu(const stepper *plan, const dataset *data, bool warm_up,
                              driver_times *times, wsm5_error *error)
{
    if (warm_up)
        WSM5_TRY(start_threads(plan, data, error));
    return run(plan, &data->state, &times->host, error);
}

wsm5_status driver_take_steps(const driver_request *request, wsm5_context *context, dataset *data,
                              bool show_progress, driver_times *times, wsm5_error *error)
{
    if (data->state.nj == 0)
        return WSM5_OK;
    if (request->peer)
        return peer_take_steps(request, context, data, &times->host, error);
    mean_rates rates = {0};
    simulator_check check;
    wsm5_info info;
    WSM5_TRY(driver_describe(context, data, &info, error));
    wsm5_status status = simulator_check_open(request, info.backend, data, &check, error);
    const stepper plan = {context,       data->delt, request->steps,
                          show_progress, &rates,     check.cpu ? &check : NULL};
    const bool warm_up = !request->as_benchmark && !plan.check;
    driver_times taken = {0};
    if (status == WSM5_OK && request->steps > 1)
        status = mean_rates_open(&data->state, &rates, error);
    if (status == WSM5_OK)
        status = wsm5_is_gpu(request->backend)
                     ? run_on_gpu(&plan, &data->state, warm_up, &taken, error)
                     : run_on_cpu(&plan, data, warm_up, &taken, error);
    mean_rates_close(&rates);
    simulator_check_close(&check);
    times->host += taken.host;
    times->kernels += taken.kernels;
    times->with_transfers += taken.with_transfers;
    times->simulated |= plan.check != NULL;
    times->streamed |= taken.streamed;
    return status;
}
