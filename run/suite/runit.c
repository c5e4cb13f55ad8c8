#include <errno.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/cli.h"
#include "compare/report/report.h"
#include "device/tuning_file.h"
#include "run/suite/summary.h"

typedef struct runner {
    const char *list_name, *report_name; /* as given, and then with the defaults filled in */
    suite_run run;
    file_path programs, bundled_list, default_report;
    suite_report report;
    wsm5_error no_report; /* why there is none, or empty */
} runner;

static void note_what_drivers_read(const suite_run *run)
{
    char tuning[TUNING_PATH_SIZE];
    wsm5_note_read(wsm5_user_tuning_path(tuning) ? tuning : NULL);
    wsm5_note_read(run->drivers.cpu.program.text);
    wsm5_note_read(run->drivers.gpu.program.text);
    wsm5_note_read(run->drivers.peer);
    for (int n = 0; n < run->list.count; n++) {
        wsm5_note_read(run->list.cases[n].input);
        wsm5_note_read(run->list.cases[n].reference);
    }
}

static wsm5_status open_report(runner *now, wsm5_error *error)
{
    const char *name = now->report_name;
    const wsm5_status available = pictures_available(name ? error : &now->no_report);
    if (available != WSM5_OK)
        return name ? available : WSM5_OK;
    if (!name) {
        WSM5_TRY(default_report_path(&now->programs, &now->default_report, error));
        name = now->default_report.text;
    }
    note_what_drivers_read(&now->run);
    now->report_name = name;
    return suite_report_open(name, &now->report, error);
}

static wsm5_status prepare(runner *now, wsm5_error *error)
{
    suite_run *run = &now->run;
    WSM5_TRY(find_programs(&now->programs, error));
    WSM5_TRY(find_drivers(&now->programs, &run->drivers, error));
    if (!now->list_name) {
        WSM5_TRY(find_bundled("suite.txt", &now->bundled_list, error));
        now->list_name = now->bundled_list.text;
    }
    WSM5_TRY(suite_list_read(now->list_name, &run->list, error));
    POOL_ROOM(&run->list.memory, run->outcomes, run->list.count);
    WSM5_TRY(scratch_create(error));
    return open_report(now, error);
}

static wsm5_status run_and_record(runner *now, int index, wsm5_error *error)
{
    suite_run *run = &now->run;
    case_evidence evidence;
    run_case(&run->drivers, &run->list, &run->list.cases[index], &run->outcomes[index], &evidence);
    const wsm5_status status =
        now->report_name ? suite_report_add(&now->report, run, index, &evidence, error) : WSM5_OK;
    run->outcomes[index].cpu_against_reference =
        file_comparison_take(&evidence.cpu_against_reference);
    run->outcomes[index].gpu_against_cpu = file_comparison_take(&evidence.gpu_against_cpu);
    if (run->drivers.gpu_kind != ANY_GPU && *run->drivers.no_gpu.message)
        return wsm5_fail(error, WSM5_UNAVAILABLE, "%s", run->drivers.no_gpu.message);
    /* A port that cannot be loaded would fail every case alike. */
    const case_outcome *outcome = &run->outcomes[index];
    const char *about_port = strstr(outcome->trouble.message, ": ");
    if (run->drivers.peer && outcome->exit_code == EXIT_BAD_INPUT && about_port &&
        strstr(about_port, "the peer "))
        return wsm5_fail(error, WSM5_BAD_FILE, "%s", about_port + 2);
    return status;
}

static wsm5_status run_suite(runner *now, wsm5_error *error)
{
    const suite_run *run = &now->run;
    const table_layout layout = print_headings(run);
    for (int first = 0; first < run->list.count; first += group_size(&run->list, first)) {
        const int count = group_size(&run->list, first);
        for (int index = first; index < first + count; index++)
            WSM5_TRY(run_and_record(now, index, error));
        print_row(&layout, run, first, count);
    }
    print_remarks(run);

    if (count_skipped(run->outcomes, run->list.count) == run->list.count)
        return wsm5_fail(error, WSM5_UNAVAILABLE, "every case was skipped; the first: %s",
                         run->outcomes->trouble.message);
    if (run->drivers.require_gpu && (!run->drivers.gpu_has_run || run->drivers.used.is_cpu))
        return wsm5_fail(error, WSM5_UNAVAILABLE, "--require-gpu was given, but no GPU was run");
    if (now->report_name) {
        WSM5_TRY(suite_report_finish(&now->report, run, error));
        printf("Report: %s\n", now->report_name);
    } else {
        printf("No report: %s.\n", now->no_report.message);
    }
    printf("%s\n", suite_phrase(run).text);
    return cli_commit(WSM5_OK, &now->report.file, 1, error);
}

static int run_runner(runner *now)
{
    wsm5_error error;
    wsm5_status status = prepare(now, &error);
    if (status == WSM5_OK)
        status = run_suite(now, &error);

    int code = cli_finish("wsm5_runit", status, &error);
    for (int n = 0; status == WSM5_OK && n < now->run.list.count; n++)
        if (now->run.outcomes[n].exit_code > code)
            code = now->run.outcomes[n].exit_code;
    suite_report_close(&now->report);
    scratch_remove();
    for (int n = 0; now->run.outcomes && n < now->run.list.count; n++) {
        wsm5_comparison_free(&now->run.outcomes[n].cpu_against_reference);
        wsm5_comparison_free(&now->run.outcomes[n].gpu_against_cpu);
    }
    pool_free(&now->run.list.memory);
    return code;
}

/* Returns only if that fails. */
static int become_check_of_derivatives(char **argv)
{
    file_path programs;
    wsm5_error error;
    wsm5_status status = find_programs(&programs, &error);
    if (status == WSM5_OK) {
        const file_path program = path_in(programs.text, "wsm5_runit_derivatives");
        execv(program.text, argv);
        status = wsm5_fail(&error, WSM5_UNAVAILABLE, "cannot run %s: %s; `make` builds it",
                           program.text, strerror(errno));
    }
    return cli_finish("wsm5_runit", status, &error);
}

int main(int argc, char **argv)
{
    runner now = {.run.drivers = drivers_without_options()};
    bool derivatives = false;
    drivers *passed_on = &now.run.drivers;
    const cli_option options[] = {
        {"--suite", "FILE", .text = &now.list_name,
         .help = "your own list of cases, one a line:\n"
                 "name input reference scheme tolerance [weather]"},
        {"--report", "FILE.html", .text = &now.report_name,
         .help = "where the report goes; wsm5_report.html by default"},
        {"--peer", "LIB.so", .text = &passed_on->peer,
         .help = "run your own port in place of ours, and explain\nits failures; see wsm5_peer.h"},
        {"--derivatives", .flag = &derivatives,
         .help = "check the tangent and the adjoint instead"},
        {"--require-gpu", .flag = &passed_on->require_gpu,
         .help = "exit with 3 if there is no GPU"},
        {"--threads", "N", .text = &passed_on->cpu.options[0].value,
         .help = "passed on to the CPU driver"},
        {"--isa", "NAME", .text = &passed_on->cpu.options[1].value,
         .help = "passed on to the CPU driver"},
        GPU_KIND_OPTION(&passed_on->gpu_kind),
        {"--device", "N", .text = &passed_on->gpu.options[GPU_DEVICE].value,
         .help = "passed on to the GPU driver"},
        {"--block", "XxY", .text = &passed_on->gpu.options[GPU_BLOCK].value,
         .help = "passed on to the GPU driver"},
        {0}};
    const cli_program program = {
        .name = "wsm5_runit",
        .usage = "[options]",
        .purpose =
            "Feeds a suite of cases through both drivers. The CPU must agree with each "
            "case's\nreference, and the GPU with the CPU in every bit. Exits non-zero on any "
            "failure.",
        .example = "wsm5_runit\nwsm5_runit --suite my_cases.txt --report my_cases.html\nwsm5_runit "
                   "--peer my_port.so",
        .options = options};
    const int parsed = cli_parse(&program, argc, argv);
    if (parsed != CLI_CONTINUE)
        return parsed;
    return derivatives ? become_check_of_derivatives(argv) : run_runner(&now);
}
