#include "run/suite/run_case.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text_lines.h"
#include "base/words.h"
#include "cli/cli.h"
#include "explain/from_files.h"
#include "run/suite/driver_call.h"

enum { TIMINGS = 3 };
static const double short_step = 0.05; /* seconds */

/* What the drivers must write, to be compared with a case's reference. */
typedef struct case_plan {
    const char *precision; /* NULL for the input's */
    bool netcdf;
    bool diagnostics, rates;
    bool only_diagnostics;
} case_plan;

drivers drivers_without_options(void)
{
    return (drivers){.cpu = {{""},
                             {{.name = "--threads"}, {.name = "--isa"}},
                             CPU_OUTPUT,
                             CPU_NETCDF,
                             CPU_DIAGNOSTICS},
                     .gpu = {{""},
                             {{.name = "--device"}, {.name = "--block"}, {.name = "--backend"}},
                             GPU_OUTPUT,
                             GPU_NETCDF,
                             GPU_DIAGNOSTICS},
                     .gpu_kind = ANY_GPU};
}

wsm5_status find_drivers(const file_path *programs, drivers *found, wsm5_error *error)
{
    found->cpu.program = path_in(programs->text, "wsm5_driver_vanilla");
    found->gpu.program = path_in(programs->text, "wsm5_driver_chocolate");
    if (found->peer)
        wsm5_set_message(&found->no_gpu, "the port takes our place");
    else if (access(found->gpu.program.text, F_OK) != 0)
        wsm5_set_message(&found->no_gpu,
                         "there is no wsm5_driver_chocolate, which needs CUDA or OpenCL to build");
    if (found->gpu_kind == ANY_GPU)
        return WSM5_OK;
    found->gpu.options[GPU_KIND].value = wsm5_backend_name(found->gpu_kind);
    if (*found->no_gpu.message)
        return wsm5_fail(error, WSM5_UNAVAILABLE, "--backend was given, but %s",
                         found->no_gpu.message);
    return WSM5_OK;
}

static wsm5_status plan_case(const suite_case *item, case_plan *plan, wsm5_error *error)
{
    side reference = {0};
    const wsm5_status status = side_open(item->reference, false, &reference, error);
    if (status == WSM5_OK) {
        side_describe(&reference, wsm5_fields_with(ROLES_WRITTEN));
        const bool netcdf = reference.format == FORMAT_NETCDF;
        *plan =
            (case_plan){.netcdf = netcdf,
                        .only_diagnostics = !netcdf && reference.data.kind == DATASET_DIAGNOSTICS};
        for (field_id field = 0; field < FIELD_COUNT; field++) {
            plan->diagnostics |=
                wsm5_fields[field].role == ROLE_DIAGNOSTIC && reference.fields[field];
            plan->rates |=
                netcdf && wsm5_fields[field].role == ROLE_RATE && reference.fields[field];
        }
        if (item->tolerance == TOLERANCE_DOUBLE)
            plan->precision = "double";
        else if (item->tolerance == TOLERANCE_EXACT)
            plan->precision = precision_name(side_precision(&reference));
    }
    side_close(&reference);
    return status;
}

static const char *output_path(const case_plan *plan, const suite_driver *driver)
{
    return scratch_path(plan->netcdf ? driver->netcdf : driver->output);
}

static const char *compared_path(const case_plan *plan, const suite_driver *driver)
{
    return plan->only_diagnostics ? scratch_path(driver->diagnostics) : output_path(plan, driver);
}

static driver_answer drive(const suite_driver *driver, const suite_case *item,
                           const case_plan *plan, const char *peer)
{
    command line = {2, {driver->program.text, item->input}};
    command_add(&line, "-o", output_path(plan, driver));
    command_add(&line, "--scheme", wsm5_scheme_name(item->scheme));
    command_add(&line, "--precision", plan->precision);
    command_add(&line, "--diag", plan->diagnostics ? scratch_path(driver->diagnostics) : NULL);
    command_add(&line, "--rates", plan->rates ? output_path(plan, driver) : NULL);
    command_add(&line, "--peer", peer);
    const lever_texts levers = wsm5_lever_texts(&item->levers);
    for (lever_kind kind = 0; kind < LEVER_KINDS; kind++)
        command_add(&line, lever_option(kind), *levers.of[kind] ? levers.of[kind] : NULL);
    for (int n = 0; n < DRIVER_OPTIONS; n++)
        command_add(&line, driver->options[n].name, driver->options[n].value);
    return call_driver(&line);
}

/* On a busy machine a short step loses a whole time slice whenever one of its threads must wait for
 * a core, and OpenMP's spinning makes that the rule. So it is timed again with threads that sleep.
 */
static driver_answer drive_cpu(const drivers *run, const suite_case *item, const case_plan *plan)
{
    static const char policy[] = "OMP_WAIT_POLICY";
    const bool users_choice = getenv(policy) != NULL;
    driver_answer answer = drive(&run->cpu, item, plan, run->peer);
    setenv(policy, "passive", false);
    for (int n = 1;
         n < TIMINGS && answer.exit_code == EXIT_DONE && answer.host_seconds < short_step; n++) {
        const double earlier = answer.host_seconds;
        answer = drive(&run->cpu, item, plan, run->peer);
        answer.host_seconds = fmin(answer.host_seconds, earlier);
    }
    if (!users_choice)
        unsetenv(policy);
    return answer;
}

static void fail_case(case_outcome *outcome, int exit_code)
{
    if (exit_code > outcome->exit_code)
        outcome->exit_code = exit_code;
}

/* Returns whether the comparison could be made. */
static bool compare_into(const file_request *request, file_comparison *compared,
                         wsm5_comparison *comparison, case_outcome *outcome)
{
    const wsm5_status status = compare_files(request, compared, &outcome->trouble);
    if (status != WSM5_OK) {
        fail_case(outcome, cli_exit_code(status));
        return false;
    }
    *comparison = compared->shown->comparison;
    if (!wsm5_comparison_passes(comparison))
        fail_case(outcome, EXIT_DIFFERENT);
    return true;
}

static void note_driver_failure(const driver_answer *answer, case_outcome *outcome)
{
    const bool own_code =
        answer->exit_code == EXIT_BAD_INPUT || answer->exit_code == EXIT_UNAVAILABLE;
    outcome->trouble = answer->failure;
    fail_case(outcome, own_code ? answer->exit_code : EXIT_DIFFERENT);
}

/* A GPU that is there and fails ends the driver with the same code as none, so the library is asked
 * too. Never before, since loading OpenCL may change the environment that the drivers inherit. */
static bool gpu_is_absent(drivers *run, const driver_answer *answer)
{
    if (run->gpu_has_run || answer->exit_code != EXIT_UNAVAILABLE)
        return false;
    wsm5_backend kind;
    device_tally count;
    wsm5_error cause;
    const wsm5_status status =
        run->gpu_kind == ANY_GPU
            ? wsm5_default_gpu(run->gpu.options[GPU_DEVICE].value, &kind, &cause)
            : wsm5_count_devices((wsm5_backend)run->gpu_kind, &count, &cause);
    if (status == WSM5_UNAVAILABLE)
        run->no_gpu = cause;
    return status == WSM5_UNAVAILABLE;
}

/* A GPU that cannot give our bits is refused, which is no failure unless the user asked for it. */
static bool gpu_is_excused(const drivers *run, const driver_answer *answer)
{
    const bool was_asked_for = run->require_gpu || run->gpu_kind != ANY_GPU ||
                               run->gpu.options[GPU_DEVICE].value ||
                               run->gpu.options[GPU_BLOCK].value;
    return !was_asked_for && answer->exit_code == EXIT_UNAVAILABLE &&
           strstr(answer->failure.message, LACKS_OUR_BITS);
}

/* Only the driver's own word tells where it ran, and that must be one device for all cases. */
static wsm5_status note_device(device_used *used, const driver_answer *answer, wsm5_error *error)
{
    wsm5_backend kind;
    const char *name = answer->device;
    if (wsm5_backend_from_name(answer->backend, &kind, NULL) != WSM5_OK || !wsm5_is_gpu(kind))
        return wsm5_fail(error, WSM5_UNAVAILABLE, "the GPU driver named no GPU as its back end");
    if (*used->name.text && (kind != used->kind || strcmp(name, used->name.text) != 0))
        return wsm5_fail(error, WSM5_UNAVAILABLE, "the GPU driver left %s for %s, %s",
                         used->name.text, answer->backend, name);
    *used = (device_used){kind, wsm5_phrase("%s", name), strstr(name, NOT_A_GPU) != NULL};
    return WSM5_OK;
}

static void run_on_gpu(drivers *run, const suite_case *item, const case_plan *plan,
                       case_outcome *outcome, file_comparison *compared)
{
    const driver_answer answer = drive(&run->gpu, item, plan, NULL);
    if (gpu_is_excused(run, &answer)) {
        const char *after_name = strstr(answer.failure.message, ": ");
        wsm5_set_message(&run->refusal, "%s", after_name ? after_name + 2 : answer.failure.message);
        return;
    }
    if (gpu_is_absent(run, &answer))
        return;
    run->gpu_has_run = true;
    outcome->gpu = GPU_FAILED;
    if (answer.exit_code != EXIT_DONE) {
        note_driver_failure(&answer, outcome);
        return;
    }
    if (note_device(&run->used, &answer, &outcome->trouble) != WSM5_OK) {
        fail_case(outcome, EXIT_UNAVAILABLE);
        return;
    }
    outcome->gpu_seconds = answer.kernel_seconds;
    outcome->gpu_with_transfer_seconds = answer.with_transfer_seconds;
    const file_request request = {
        .paths = {compared_path(plan, &run->gpu), compared_path(plan, &run->cpu)},
        .tolerance = TOLERANCE_EXACT,
        .time = EVERY_TIME};
    if (compare_into(&request, compared, &outcome->gpu_against_cpu, outcome))
        outcome->gpu =
            wsm5_comparison_passes(&outcome->gpu_against_cpu) ? GPU_IDENTICAL : GPU_DIFFERENT;
}

static void explain_failure(const suite_case *item, const char *output, case_outcome *outcome)
{
    const explain_request request = {item->input, output, .scheme = item->scheme};
    subject_files files = {0};
    explanation answer;
    if (subject_files_open(&request, &files, &outcome->explanation) == WSM5_OK &&
        explain(&files.asked, &answer, &outcome->explanation) == WSM5_OK) {
        outcome->is_explained =
            answer.found != FINDING_ROUNDING && answer.found != FINDING_UNEXPLAINED;
        wsm5_set_message(&outcome->explanation, "%s\n%s",
                         answer.found == FINDING_ROUNDING
                             ? "The port's stepped state differs from ours only by rounding."
                             : answer.headline,
                         answer.detail);
    }
    subject_files_close(&files);
}

static port_offer *offer_for(drivers *run, const suite_case *item, const case_plan *plan)
{
    side input = {0};
    bool in_double = plan->precision && strcmp(plan->precision, precision_name(WSM5_DOUBLE)) == 0;
    if (!plan->precision && side_open(item->input, false, &input, NULL) == WSM5_OK) {
        side_describe(&input, wsm5_fields_with(ROLES_WRITTEN));
        in_double = side_precision(&input) == WSM5_DOUBLE;
    }
    side_close(&input);
    return &run->offers[item->scheme][in_double][plan->diagnostics];
}

/* A port lacks a scheme, a precision or the diagnostics only if it declines every such case. */
static bool port_takes_others(drivers *run, const suite_list *list, const suite_case *item,
                              const case_plan *plan)
{
    port_offer *offer = offer_for(run, item, plan);
    for (const suite_case *other = list->cases;
         *offer == OFFER_UNKNOWN && other < list->cases + list->count; other++) {
        case_plan its;
        if (other != item && other->scheme == item->scheme &&
            plan_case(other, &its, NULL) == WSM5_OK && offer_for(run, other, &its) == offer &&
            drive(&run->cpu, other, &its, run->peer).exit_code == EXIT_DONE)
            *offer = PORT_OFFERS;
    }
    *offer = *offer == PORT_OFFERS ? PORT_OFFERS : PORT_LACKS;
    return *offer == PORT_OFFERS;
}

void run_case(drivers *run, const suite_list *list, const suite_case *item, case_outcome *outcome,
              case_evidence *evidence)
{
    *outcome =
        (case_outcome){.cpu_seconds = NAN, .gpu_seconds = NAN, .gpu_with_transfer_seconds = NAN};
    *evidence = (case_evidence){0};
    scratch_empty();
    case_plan plan;
    const wsm5_status planned = plan_case(item, &plan, &outcome->trouble);
    if (planned != WSM5_OK) {
        fail_case(outcome, cli_exit_code(planned));
        return;
    }

    const driver_answer answer = drive_cpu(run, item, &plan);
    if (run->peer && answer.exit_code == EXIT_UNAVAILABLE) {
        outcome->skipped = any_lever_given(&item->levers) || plan.rates ||
                           !port_takes_others(run, list, item, &plan);
        outcome->trouble = answer.failure;
        if (!outcome->skipped) {
            wsm5_set_message(&outcome->trouble,
                             "The port returned an error for this case, though it "
                             "takes others of the same scheme and precision.");
            fail_case(outcome, EXIT_DIFFERENT);
        }
        return;
    }
    if (answer.exit_code != EXIT_DONE) {
        note_driver_failure(&answer, outcome);
        if (run->peer && answer.exit_code < 0)
            wsm5_set_message(&outcome->trouble, "The port crashed: %s.", answer.failure.message);
        return;
    }
    outcome->cpu_seconds = answer.host_seconds;
    const file_request request = {.paths = {compared_path(&plan, &run->cpu), item->reference},
                                  .tolerance = item->tolerance,
                                  .time = EVERY_TIME};
    if (!compare_into(&request, &evidence->cpu_against_reference, &outcome->cpu_against_reference,
                      outcome))
        return;
    if (run->peer && outcome->exit_code == EXIT_DIFFERENT)
        explain_failure(item, output_path(&plan, &run->cpu), outcome);
    if (!*run->no_gpu.message)
        run_on_gpu(run, item, &plan, outcome, &evidence->gpu_against_cpu);
}
