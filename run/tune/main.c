/* wsm5_tune: finds the fastest block sizes for this GPU, and saves them. */
#include <stdlib.h>

#include "base/words.h"
#include "cli/cli.h"
#include "device/tuning_sources.h"
#include "run/gpu_kind.h"
#include "run/timing/entrant.h"
#include "run/tune/parts.h"

#define PROGRAM "wsm5_tune"

enum { UNSET = -1 };

/* With 0 levels a set keeps its own. The first serves --levels. */
static const struct {
    const char *family, *file;
    int levels;
} bundled_inputs[] = {{"WSM5", "wsm5_in_004", 0},
                      {"WSM5", "wsm5_in_001", 0},
                      {"WSM5", "wsm5_in_002", 0},
                      {"WSM5", "wsm5_in_003", 0},
                      {"WSM5", "wsm5_in_005", 0},
                      {"WSM5", "wsm5_in_006", 0},
                      {"WSM5", "wsm5_in_007", 0},
                      {"WSM5", "wsm5_in_008", 0},
                      {"WSM5", "wsm5_in_009", 0},
                      {"WSM5", "wsm5_in_010", 0},
                      {"WSM6", "wsm6/sets/frontal_in", 0},
                      {"WSM6", "wsm6/sets/convection_in", 0},
                      {"WSM6", "wsm6/sets/winter_in", 0},
                      {"WSM6", "wsm6/sets/supercell_in", 0},
                      {"WSM6", "wsm6/sets/convection_in", 50},
                      {"WSM6", "wsm6/sets/convection_in", 64},
                      {"WSM6", "wsm6/sets/convection_in", 80},
                      {"WSM3", "wsm3/convection_in", 0},
                      {"WSM3", "wsm3/cyclone_in", 0},
                      {"WSM3", "wsm3/convection_in", 50},
                      {"WSM7", "wsm7/convection_in", 0},
                      {"WSM7", "wsm7/frontal_in", 0},
                      {"WSM7", "wsm7/convection_in", 50}};

static bool is_of_family(int scheme, const char *family)
{
    return strcmp(wsm5_schemes[scheme]->family, family) == 0;
}

typedef struct settings {
    const char *inputs[MOST_TUNING_INPUTS];
    int input_count;
    const char *output; /* NULL saves nothing */
    workload_spec workload;
    int64_t device;
    int backend, scheme;
    bool in_full, no_save;
} settings;

typedef struct tuning {
    wsm5_config gpu;
    gpu_facts facts;
    input_group groups[SCHEME_COUNT * MOST_TUNING_INPUTS]; /* by scheme, then by rising levels */
    tuning_row rows[SCHEME_COUNT * MOST_TUNING_INPUTS];
    file_path bundled[SCHEME_COUNT * MOST_TUNING_INPUTS];
    int group_count, row_count, bundled_count;
    bool any_wrong;
} tuning;

static wsm5_status find_gpu(const settings *given, tuning *plan, wsm5_error *error)
{
    wsm5_config *gpu = &plan->gpu;
    *gpu = (wsm5_config){sizeof *gpu, .backend = (wsm5_backend)given->backend,
                         .device = given->device == UNSET ? 0 : (int)given->device};
    if (given->backend == ANY_GPU)
        WSM5_TRY(wsm5_default_gpu(given->device != UNSET, &gpu->backend, error));
    WSM5_TRY(gpu_open(gpu, error));
    return wsm5_identify_device(gpu->backend, gpu->device, &plan->facts, error);
}

static input_group *group_for(tuning *plan, const workload_shape *shape)
{
    input_group *group = plan->groups;
    for (; group < plan->groups + plan->group_count; group++)
        if (scheme_of(group) == shape->scheme && group->precision == shape->precision &&
            group->levels == shape->nk)
            return group;
    plan->group_count++;
    group->precision = shape->precision;
    group->levels = (int)shape->nk;
    return group;
}

/* Reads and checks the input now, so that a bad one is named before any time is spent. */
static wsm5_status plan_input(const settings *given, workload_spec spec, tuning *plan,
                              wsm5_error *error)
{
    spec.print_notes = spec.input.scheme == 0 || given->scheme != UNSET;
    workload load;
    const wsm5_status status = workload_open(&spec, &load, error);
    const bool for_other_schemes =
        given->scheme == UNSET && load.tile.state.th &&
        !is_of_family(spec.input.scheme,
                      wsm5_schemes[wsm5_scheme_for(wsm5_fields_of(&load.tile.state))]->family);
    if (status == WSM5_OK) {
        spec.print_notes = false;
        input_group *group = group_for(plan, &load.shape);
        group->inputs[group->count++] = spec;
    }
    workload_close(&load);
    return for_other_schemes ? WSM5_OK : status;
}

static wsm5_status plan_bundled(const settings *given, workload_spec spec, tuning *plan,
                                wsm5_error *error)
{
    for (size_t n = 0; n < sizeof bundled_inputs / sizeof *bundled_inputs; n++) {
        if (!is_of_family(spec.input.scheme, bundled_inputs[n].family))
            continue;
        file_path *path = &plan->bundled[plan->bundled_count++];
        WSM5_TRY(find_bundled(bundled_inputs[n].file, path, error));
        spec.input.path = path->text;
        spec.levels = given->workload.levels ? given->workload.levels : bundled_inputs[n].levels;
        WSM5_TRY(plan_input(given, spec, plan, error));
        if (given->workload.levels)
            break;
    }
    return WSM5_OK;
}

static int by_scheme_and_levels(const void *first, const void *second)
{
    const input_group *one = first, *other = second;
    const int schemes = (int)scheme_of(one) - (int)scheme_of(other);
    return schemes ? schemes : one->levels - other->levels;
}

static wsm5_status make_plan(const settings *given, tuning *plan, wsm5_error *error)
{
    for (int scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        const bool has_own_kernels =
            wsm5_first_with_kernels_of((wsm5_scheme)scheme) == (wsm5_scheme)scheme;
        const bool serves_all = has_own_kernels &&
                                wsm5_require_kernel(scheme, false, NULL) == WSM5_OK &&
                                !scheme_lacks(&given->workload, (wsm5_scheme)scheme);
        if (given->scheme == UNSET ? !serves_all : given->scheme != scheme)
            continue;
        workload_spec spec = given->workload;
        spec.input.scheme = scheme;
        if (!given->input_count)
            WSM5_TRY(plan_bundled(given, spec, plan, error));
        for (int n = 0; n < given->input_count; n++) {
            spec.input.path = given->inputs[n];
            WSM5_TRY(plan_input(given, spec, plan, error));
        }
    }
    qsort(plan->groups, (size_t)plan->group_count, sizeof *plan->groups, by_scheme_and_levels);
    return WSM5_OK;
}

/* Those of the bundled sets adjoin. They reach down, never up: what fits in shared memory also does
 * so with fewer levels. */
static int fewest_levels(const settings *given, const tuning *plan, const input_group *group)
{
    if (given->input_count || given->workload.levels)
        return group->levels;
    if (group > plan->groups && scheme_of(group - 1) == scheme_of(group))
        return group[-1].levels + 1;
    return group->levels * 3 / 4;
}

static void print_heading(const input_group *group)
{
    const workload_spec *spec = group->inputs;
    printf("%s: %s, %s precision, %d levels, on %d input%s%s\n", group->untuned.device_name,
           wsm5_scheme_name(scheme_of(group)), precision_name(group->precision), group->levels,
           group->count, plural(group->count), results_phrase(spec->diagnostics, spec->rates));
}

static wsm5_status tune_group(const settings *given, input_group *group, tuning *plan,
                              search_progress *shown, wsm5_error *error)
{
    const ranking *field = &group->field;
    const wsm5_status status = search_blocks(group, plan->gpu, shown, error);
    progress_clear(&shown->line);
    WSM5_TRY(status);
    print_heading(group);
    print_ranking(field, given->in_full, stdout);
    putchar('\n');
    cli_flush();

    for (int n = 0; n < field->count; n++)
        plan->any_wrong |= field->candidates[n].standing == STANDING_WRONG;
    const candidate *winner = winner_of(field);
    if (winner) {
        tuning_row *row = &plan->rows[plan->row_count++];
        *row = (tuning_row){.scheme = scheme_of(group),
                            .precision = group->precision,
                            .fewest_levels = fewest_levels(given, plan, group),
                            .most_levels = group->levels,
                            .block = winner->size,
                            .call = call_with(given->workload.diagnostics, given->workload.rates)};
        memcpy(row->architecture, plan->facts.architecture, sizeof row->architecture);
        memcpy(row->device, plan->facts.name, sizeof row->device);
    }
    return WSM5_OK;
}

static wsm5_status deliver(const settings *given, const tuning *plan, wsm5_error *error)
{
    if (!plan->row_count)
        return plan->any_wrong ? WSM5_OK
                               : wsm5_fail(error, WSM5_UNAVAILABLE, "no block size could run");
    puts(TUNING_HEADING);
    for (int n = 0; n < plan->row_count; n++) {
        char line[TUNING_LINE_SIZE];
        wsm5_format_tuning_row(&plan->rows[n], line);
        puts(line);
    }
    if (!given->output)
        return WSM5_OK;
    output_file output = {0};
    wsm5_status status =
        draft_tuning_file(given->output, plan->rows, plan->row_count, &output, error);
    if (status == WSM5_OK)
        printf("\nSaved in %s\n", given->output);
    return cli_commit(status, &output, 1, error);
}

static wsm5_status choose_output(settings *given, wsm5_error *error)
{
    static char user_path[TUNING_PATH_SIZE];
    if (given->no_save)
        return WSM5_OK;
    if (!given->output && !wsm5_user_tuning_path(user_path))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "the environment names no tuning file; give --output FILE or --no-save");
    if (!given->output)
        given->output = user_path;
    return check_tuning_file(given->output, error);
}

static wsm5_status tune(settings *given, tuning *plan, wsm5_error *error)
{
    WSM5_TRY(find_gpu(given, plan, error));
    WSM5_TRY(choose_output(given, error));
    /* So that the library names its untuned choice, with which the winner is compared. */
    setenv(TUNING_FILE_VARIABLE, "", 1);
    unsetenv(BLOCK_VARIABLE);

    WSM5_TRY(make_plan(given, plan, error));
    int64_t trials = 0;
    for (input_group *group = plan->groups; group < plan->groups + plan->group_count; group++) {
        WSM5_TRY(prepare_search(group, plan->gpu, error));
        trials += (int64_t)group->count * group->field.count;
    }
    search_progress shown = {progress_start("trying block sizes", trials), 0};
    for (int n = 0; n < plan->group_count; n++)
        WSM5_TRY(tune_group(given, &plan->groups[n], plan, &shown, error));
    return deliver(given, plan, error);
}

static int parse(int argc, char **argv, settings *given)
{
    const cli_option options[] = {
        {"IN", .list = given->inputs, .list_count = &given->input_count, .most = MOST_TUNING_INPUTS,
         .help = "snapshots or wrfout files (default: the bundled sets)"},
        {"--scheme", .choice = &given->scheme, .choices = wsm5_scheme_choice,
         .help = "default: all"},
        WORKLOAD_OPTIONS(&given->workload),
        GPU_KIND_OPTION(&given->backend),
        {"--device", "N", .integer = &given->device, .most = INT32_MAX, .help = "which GPU"},
        {"--output", "FILE", .letter = 'o', .text = &given->output,
         .help = "add the rows to this tuning file\n(default: ~/.config/wsm5/tuning.txt)"},
        {"--no-save", .flag = &given->no_save, .help = "only print the rows"},
        {"--all", .flag = &given->in_full, .help = "print the whole ranking"},
        {0}};
    const cli_program program = {
        .name = PROGRAM,
        .usage = "[IN...] [options]",
        .purpose = "Finds the fastest block sizes for this GPU, checks each against the CPU\n"
                   "bit for bit, and saves the best where the library will find them. Without\n"
                   "--size, each input is repeated until it fills the GPU.",
        .example = "wsm5_tune\n"
                   "wsm5_tune wrfout_d01.nc --scheme wrf4 --size 425x300",
        .options = options};
    const int answered = cli_parse(&program, argc, argv);
    if (answered == CLI_CONTINUE && given->no_save && given->output)
        return cli_usage_error(&program, "give --output or --no-save, not both");
    const char *lacking =
        given->scheme == UNSET ? NULL : scheme_lacks(&given->workload, given->scheme);
    if (answered == CLI_CONTINUE && lacking)
        return cli_usage_error(&program, "%s", lacking);
    return answered;
}

int main(int argc, char **argv)
{
    static tuning plan;
    settings given = {
        .backend = ANY_GPU, .device = UNSET, .scheme = UNSET, .workload.input = INPUT_REQUEST_INIT};
    const int answered = parse(argc, argv, &given);
    if (answered != CLI_CONTINUE)
        return answered;

    wsm5_error error;
    const wsm5_status status = tune(&given, &plan, &error);
    const int code = cli_finish(PROGRAM, status, &error);
    if (code != EXIT_DONE || !plan.any_wrong)
        return code;
    fprintf(stderr, PROGRAM ": a block size gave other bits than the CPU, which none should; "
                            "the GPU or this build is faulty\n");
    return EXIT_DIFFERENT;
}
