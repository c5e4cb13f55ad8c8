/* What wsm5_runit --derivatives runs. It is a program of its own, so that the suite need not wait
 * for the derivatives to be built. */
#include <stdio.h>

#include "api/backends.h"
#include "run/bundled.h"
#include "run/derivatives/verdicts.h"
#include "run/input.h"
#include "run/suite/suite_list.h"

typedef struct checker {
    const char *list_name;
    bool require_gpu;
    int64_t threads, device;
    int isa;
    suite_list list;
    wsm5_error no_gpu;
    int checked, skipped, failures;
} checker;

static bool is_repeat(const suite_list *list, const suite_case *item)
{
    const lever_texts levers = wsm5_lever_texts(&item->levers);
    for (const suite_case *earlier = list->cases; earlier < item; earlier++) {
        if (earlier->scheme != item->scheme || strcmp(earlier->input, item->input) != 0)
            continue;
        const lever_texts its = wsm5_lever_texts(&earlier->levers);
        if (memcmp(&its, &levers, sizeof its) == 0)
            return true;
    }
    return false;
}

static wsm5_status check_case(const suite_case *item, wsm5_context *cpu, wsm5_context *gpu,
                              findings *found, wsm5_error *error)
{
    const input_request request = {item->input, .precision = WSM5_DOUBLE, .scheme = item->scheme};
    dataset input = {0}, sample = {0};
    wsm5_status status = input_read(&request, dataset_read_input, &input, error);
    if (status == WSM5_OK)
        status = input_settle_dt(&request, &input, error);
    if (status == WSM5_OK)
        status = in_file(item->input, wsm5_check(cpu, &input.state, input.delt, error), error);
    if (status == WSM5_OK)
        status = take_sample(&input, item->scheme, &sample, error);
    if (status == WSM5_OK)
        status = check_sample(cpu, gpu, item, &sample, found, error);
    dataset_free(&input);
    dataset_free(&sample);
    return status;
}

static wsm5_status check_scheme(checker *now, wsm5_scheme scheme, wsm5_error *error)
{
    wsm5_config config = {sizeof config, scheme, (wsm5_backend)now->isa, (int)now->threads,
                          .device = (int)now->device};
    wsm5_context *cpu = NULL, *gpu = NULL;
    findings found = {0};
    wsm5_status status = WSM5_OK;
    for (const suite_case *item = now->list.cases;
         status == WSM5_OK && item < now->list.cases + now->list.count; item++) {
        if (item->scheme != scheme || is_repeat(&now->list, item))
            continue;
        if (!scheme_has_any(scheme, ROLE_RATE)) {
            now->skipped++;
            continue;
        }
        if (!cpu && (status = wsm5_create(&config, &cpu, error)) == WSM5_OK) {
            config.backend = WSM5_BACKEND_CUDA;
            const wsm5_status opened = wsm5_create(&config, &gpu, &now->no_gpu);
            if (opened != WSM5_OK && (opened != WSM5_UNAVAILABLE || now->require_gpu))
                status = wsm5_fail(error, opened, "%s", now->no_gpu.message);
        }
        if (status == WSM5_OK)
            status = check_case(item, cpu, gpu, &found, error);
    }
    if (status == WSM5_OK && found.cases) {
        if (!now->checked)
            print_check_headings();
        now->checked += found.cases;
        now->failures += print_findings(scheme, &found);
        cli_flush();
    }
    wsm5_destroy(cpu);
    wsm5_destroy(gpu);
    return status;
}

static wsm5_status check_suite(checker *now, wsm5_error *error)
{
    file_path bundled;
    if (!now->list_name)
        WSM5_TRY(find_bundled("suite.txt", &bundled, error));
    WSM5_TRY(suite_list_read(now->list_name ? now->list_name : bundled.text, &now->list, error));
    for (int scheme = 0; scheme < SCHEME_COUNT; scheme++)
        WSM5_TRY(check_scheme(now, (wsm5_scheme)scheme, error));
    if (!now->checked)
        return wsm5_fail(error, WSM5_UNAVAILABLE, "no case is of a scheme that has derivatives");
    printf("\nEach input gives up to %d columns, and the floor is 0.\n", MOST_COLUMNS);
    if (now->skipped)
        printf("Skipped: %d of the inputs, whose scheme has no derivatives.\n", now->skipped);
    if (*now->no_gpu.message)
        printf("GPU not run: %s.\n", now->no_gpu.message);
    if (now->failures)
        printf("FAIL: %d of the checks failed.\n", now->failures);
    else
        printf("PASS: the derivatives of %d input%s, on the %s.\n", now->checked,
               now->checked > 1 ? "s" : "", *now->no_gpu.message ? "CPU only" : "CPU and the GPU");
    return cli_commit(WSM5_OK, NULL, 0, error);
}

int main(int argc, char **argv)
{
    checker now = {0};
    bool is_asked_for;
    const cli_option options[] = {
        {"--derivatives", .flag = &is_asked_for},
        {"--suite", "FILE", .text = &now.list_name, .help = "your own list of cases"},
        {"--require-gpu", .flag = &now.require_gpu, .help = "exit with 3 if CUDA has no GPU"},
        {"--threads", "N", .integer = &now.threads, .least = 1, .most = 4096, .help = "of the CPU"},
        {"--isa", .choice = &now.isa, .choices = wsm5_isa_choice, .help = "of the CPU"},
        {"--device", "N", .integer = &now.device, .most = INT32_MAX, .help = "the GPU"},
        {0}};
    const cli_program program = {
        .name = "wsm5_runit --derivatives",
        .usage = "[options]",
        .purpose =
            "Holds the tangent against differences, and the adjoint against the tangent, on the\n"
            "inputs of a suite. Exits non-zero on any failure.",
        .example = "wsm5_runit --derivatives\nwsm5_runit --derivatives --suite my_cases.txt",
        .options = options};
    const int parsed = cli_parse(&program, argc, argv);
    if (parsed != CLI_CONTINUE)
        return parsed;
    wsm5_error error;
    const int code = cli_finish(program.name, check_suite(&now, &error), &error);
    pool_free(&now.list.memory);
    return code == EXIT_DONE && now.failures ? EXIT_DIFFERENT : code;
}
