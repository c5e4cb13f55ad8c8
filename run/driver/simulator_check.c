/* A simulator can get a kernel wrong and not notice, so the CPU repeats each of its steps. */
#include "run/driver/parts.h"

#include "api/step.h"
#include "compare/file_comparison.h"

wsm5_status simulator_check_open(const driver_request *request, wsm5_backend backend, dataset *data,
                                 simulator_check *check, wsm5_error *error)
{
    *check = (simulator_check){.data = data};
    gpu_facts facts;
    const wsm5_config asked = driver_config(request);
    if (!wsm5_is_gpu(backend) ||
        wsm5_identify_device(backend, asked.device, &facts, NULL) != WSM5_OK || !facts.is_simulated)
        return WSM5_OK;
    const wsm5_config on_cpu = {sizeof on_cpu, .scheme = asked.scheme, .threads = 1};
    WSM5_TRY(wsm5_create(&on_cpu, &check->cpu, error));
    WSM5_TRY(wsm5_set_constants(check->cpu, &data->constants, error));
    wsm5_use_levers(check->cpu, &request->levers);
    return dataset_copy(data, &check->expected, error);
}

wsm5_status simulator_check_step(simulator_check *check, wsm5_context *context,
                                 const wsm5_state *stepped, double dt, wsm5_error *error)
{
    const int roles = dt <= 0                      ? ROLE_DIAGNOSTIC
                      : wants_diagnostics(stepped) ? ROLES_WRITTEN
                                                   : ROLES_WRITTEN & ~ROLE_DIAGNOSTIC;
    const wsm5_state result = wsm5_keeping(&check->data->state, roles);
    const wsm5_state *expected = &check->expected.state;
    if (stepped->memory == WSM5_DEVICE)
        WSM5_TRY(wsm5_download(context, stepped, &result, error));
    WSM5_TRY(dt > 0 ? wsm5_step(check->cpu, expected, dt, error)
                    : wsm5_diagnose(check->cpu, expected, NULL, error));
    const file_request both = {.states = {&result, expected}, .tolerance = TOLERANCE_SINGLE};
    state_verdict found;
    WSM5_TRY(judge_states(both, wsm5_fields_of(&result), &found, error));
    if (!found.passes)
        return wsm5_fail(error, WSM5_DEVICE_ERROR, "the simulator's result is not the CPU's. %s",
                         found.finding.text);
    fprintf(stderr, "note: the simulator against the CPU. %s\n", found.finding.text);
    /* The tolerance is for one step, so the next starts from the simulator's state. */
    dataset_free(&check->expected);
    return dataset_copy(check->data, &check->expected, error);
}

void simulator_check_close(simulator_check *check)
{
    wsm5_destroy(check->cpu);
    dataset_free(&check->expected);
}
