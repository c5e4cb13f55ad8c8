#include "run/driver/driver_steps.h"

#include "api/check.h"
#include "api/step.h"
#include "base/clock.h"
#include "base/integers.h"
#include "run/driver/parts.h"

/* Enough for every thread to get work. */
enum { WARM_UP_CELLS_PER_THREAD = 4096 };

typedef struct stepper {
    wsm5_context *context;
    double dt;
    int64_t steps;
    bool show_progress;
    rate_sums *rates;       /* NULL unless those of several steps are wanted */
    simulator_check *check; /* NULL but in a simulator */
    const dataset *on_host;
} stepper;

static wsm5_status describe(driver_run *job, wsm5_error *error)
{
    job->info = (wsm5_info)WSM5_INFO_INIT;
    const wsm5_state *state = &job->data.state;
    return wsm5_describe(job->context, state->precision, state->nk, &job->info, error);
}

wsm5_status driver_prepare(driver_run *job, int64_t rows_before, wsm5_error *error)
{
    const driver_request *request = job->request;
    wsm5_context *context = job->context;
    dataset *data = &job->data;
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
    const int roles = (request->paths[DIAGNOSTICS_FILE] ? ROLE_DIAGNOSTIC : 0) |
                      (request->paths[RATES_FILE] ? ROLE_RATE : 0);
    WSM5_TRY(dataset_add_fields(data, fields_of_scheme(request->input.scheme, roles), error));
    return describe(job, error);
}

static wsm5_status add_rates(const stepper *plan, const wsm5_state *stepped, wsm5_error *error)
{
    const wsm5_state of_step = wsm5_keeping(&plan->on_host->state, ROLE_RATE | ROLE_WRITTEN);
    if (stepped->memory == WSM5_DEVICE)
        WSM5_TRY(wsm5_download(plan->context, stepped, &of_step, error));
    rate_sums_add(plan->rates, &plan->on_host->state, plan->dt, plan->on_host->constants.denr);
    return WSM5_OK;
}

/* Adds to the seconds. Only the last step computes the diagnostics. */
static wsm5_status run(const stepper *plan, const wsm5_state *state, double *seconds,
                       wsm5_error *error)
{
    const wsm5_state plain = wsm5_keeping(state, ~ROLE_DIAGNOSTIC);
    const double dt = plan->steps > 0 ? plan->dt : 0;
    progress line = progress_start("steps", plan->steps);
    wsm5_status status = WSM5_OK;
    for (int64_t step = plan->steps > 0; step <= plan->steps && status == WSM5_OK; step++) {
        double taken = 0;
        const wsm5_state *stepped = step < plan->steps ? &plain : state;
        status = step > 0 ? wsm5_step_timed(plan->context, stepped, dt, &taken, error)
                          : wsm5_diagnose(plan->context, stepped, &taken, error);
        *seconds += taken;
        if (status == WSM5_OK && plan->check)
            status = simulator_check_step(plan->check, plan->context, stepped, dt, error);
        if (status == WSM5_OK && plan->rates && step > 0)
            status = add_rates(plan, state, error);
        if (plan->show_progress && step > 0)
            progress_update(&line, step);
    }
    progress_clear(&line);
    return status;
}

/* Runs each kind of step that the plan will take, on a state that is then thrown away. */
static wsm5_status rehearse(const stepper *plan, const wsm5_state *scrap, wsm5_error *error)
{
    const int64_t kinds = smaller(plan->steps, wants_diagnostics(scrap) ? 2 : 1);
    const stepper short_plan = {plan->context, plan->dt, .steps = kinds};
    return run(&short_plan, scrap, &(double){0}, error);
}

static wsm5_status start_threads(const stepper *plan, const dataset *data, int64_t threads,
                                 wsm5_error *error)
{
    const int64_t enough = WARM_UP_CELLS_PER_THREAD * threads / data->state.nk;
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
    times->with_transfers += seconds_now() - start;
    return WSM5_OK;
}

static wsm5_status run_on_gpu(const stepper *plan, const wsm5_state *on_host, bool warm_up,
                              driver_times *times, wsm5_error *error)
{
    wsm5_state on_device = WSM5_STATE_INIT;
    const double start = seconds_now();
    wsm5_status status = wsm5_device_allocate(plan->context, on_host, &on_device, error);
    const double allocation = seconds_now() - start, earlier = times->with_transfers;
    if (status == WSM5_OK) {
        status = run_resident(plan, on_host, &on_device, warm_up, times, error);
        wsm5_device_free(plan->context, &on_device);
    } else if (status == WSM5_OUT_OF_MEMORY) {
        status = run(plan, on_host, &times->with_transfers, error);
        times->kernels += times->with_transfers - earlier;
        times->streamed = true;
    }
    times->host += allocation + times->with_transfers - earlier;
    return status;
}

static wsm5_status take_own_steps(driver_run *job, bool show_progress, wsm5_error *error)
{
    const driver_request *request = job->request;
    dataset *data = &job->data;
    rate_sums rates = {0};
    const bool has_rates = request->steps > 0 && wsm5_holds_any(&data->state, ROLE_RATE);
    const bool takes_mean = has_rates && request->steps > 1;
    simulator_check check;
    wsm5_status status = simulator_check_open(request, job->info.backend, data, &check, error);
    const stepper plan = {job->context,
                          data->delt,
                          request->steps,
                          show_progress,
                          takes_mean ? &rates : NULL,
                          check.cpu ? &check : NULL,
                          data};
    const bool warm_up = !request->as_benchmark && !plan.check;
    if (status == WSM5_OK && has_rates)
        status = rate_sums_open(&data->state, request->input.scheme, takes_mean, &rates, error);
    if (status == WSM5_OK && warm_up && !wsm5_is_gpu(request->backend))
        status = start_threads(&plan, data, job->info.threads, error);
    if (status == WSM5_OK)
        status = wsm5_is_gpu(request->backend)
                     ? run_on_gpu(&plan, &data->state, warm_up, &job->times, error)
                     : run(&plan, &data->state, &job->times.host, error);
    if (status == WSM5_OK && has_rates && !takes_mean)
        rate_sums_add(&rates, &data->state, data->delt, data->constants.denr);
    for (field_id field = 0; status == WSM5_OK && takes_mean && field < FIELD_COUNT; field++)
        if (wsm5_fields[field].role == ROLE_RATE && wsm5_field(&data->state, field))
            rate_sums_get(&rates, SUM_CELLS, field, wsm5_field(&data->state, field));
    budget_add_rates(&rates, &job->budget);
    rate_sums_close(&rates);
    simulator_check_close(&check);
    job->times.simulated |= plan.check != NULL;
    return status;
}

wsm5_status driver_take_steps(driver_run *job, bool show_progress, wsm5_error *error)
{
    const driver_request *request = job->request;
    WSM5_TRY(budget_open(&job->data.state, request->input.scheme, (int)request->threads,
                         &job->budget, error));
    const wsm5_status status =
        request->peer ? peer_take_steps(request, job->context, &job->data, &job->times.host, error)
                      : take_own_steps(job, show_progress, error);
    budget_close(&job->data.state, job->data.constants.denr, &job->budget);
    WSM5_TRY(status);
    return describe(job, error); /* for the block size that the steps really used */
}

wsm5_status driver_end(driver_run *job, wsm5_status status, wsm5_error *error)
{
    progress_clear(&job->line);
    wsm5_destroy(job->context);
    dataset_free(&job->data);
    return cli_commit(status, job->files, ALL_FILES, error);
}
