/* wsm5_bench: times the library, and other implementations beside it. */
#include <string.h>

#include "base/error.h"
#include "cli/cli.h"
#include "run/bench/lineup.h"

#define PROGRAM "wsm5_bench"
#define ARRAY_KINDS "device,page-locked,ordinary,pinned"

enum { UNSET = -1 };

typedef struct settings {
    const char *inputs[MOST_INPUTS], *peers[MOST_PEERS];
    int input_count, peer_count;
    const char *json, *array_names, *part_names;
    workload_spec workload;
    int64_t block[2], threads, device, repeats;
    int backend, isa, scheme;
    bool targets;
    wsm5_backend found_gpu; /* for the targets, where no back end is named */
    wsm5_error no_gpu;      /* why none was found, or empty */
} settings;

static bool names_gpu(const settings *given)
{
    return given->backend != UNSET && wsm5_is_gpu(given->backend);
}

static wsm5_config config_of(const settings *given)
{
    wsm5_config config = WSM5_CONFIG_INIT;
    if (names_gpu(given) || given->targets) {
        config.backend = given->backend == UNSET ? given->found_gpu : (wsm5_backend)given->backend;
        config.device = given->device == UNSET ? 0 : (int)given->device;
        config.block_columns = (int)given->block[0];
        config.block_threads = (int)given->block[1];
    } else {
        config.backend = given->isa == UNSET ? WSM5_BACKEND_CPU : (wsm5_backend)given->isa;
        config.threads = !given->threads && given->peer_count ? 1 : (int)given->threads;
    }
    return config;
}

/* Returns the entrant that peers are measured against. */
static const entrant *enter_ours(lineup *timed, const settings *given)
{
    static const struct {
        const char *name;
        const method *how, *bare;
    } kinds[] = {{"device", &gpu_resident, &traffic_time},
                 {"page-locked", &gpu_page_locked, &bare_copy},
                 {"pinned", &gpu_pinned, &bare_copy},
                 {"ordinary", &gpu_ordinary, &bare_copy}};
    const wsm5_config config = config_of(given);
    if (!names_gpu(given))
        return lineup_enter(timed, 0, (entrant_spec){&on_cpu, .config = config}, NULL);
    const char *wanted = given->array_names ? given->array_names : "device,ordinary";
    const entrant *ours = NULL, *bare = NULL;
    for (size_t n = 0; n < sizeof kinds / sizeof *kinds; n++) {
        if (!is_among(wanted, kinds[n].name, strlen(kinds[n].name)))
            continue;
        if (!bare || bare->spec.method != kinds[n].bare)
            bare = lineup_enter(timed, 0, (entrant_spec){kinds[n].bare, .config = config}, NULL);
        ours = lineup_enter(timed, 0, (entrant_spec){kinds[n].how, .config = config}, bare);
    }
    return ours;
}

static wsm5_status time_input(const settings *given, const char *path, report *found,
                              wsm5_error *error)
{
    workload_spec spec = given->workload;
    spec.input.path = path;
    spec.input.scheme = given->scheme == UNSET ? 0 : given->scheme;
    spec.print_notes = true;
    lineup timed = {.load_count = 0};
    lineup_load(&timed, &spec);
    const entrant *ours = enter_ours(&timed, given);
    for (int n = 0; n < given->peer_count; n++)
        lineup_enter(&timed, 0, (entrant_spec){&by_peer, .library = given->peers[n]}, ours);
    const wsm5_status status = lineup_run(&timed, (int)given->repeats, false, found, "", error);
    lineup_close(&timed);
    return status;
}

static wsm5_status measure(const settings *given, report *found, wsm5_error *error)
{
    if (given->targets) {
        const target_options options = {.parts =
                                            given->part_names ? given->part_names : TARGET_PARTS,
                                        .with_cpu = !names_gpu(given),
                                        .gpu = config_of(given),
                                        .no_gpu = &given->no_gpu,
                                        .peers = given->peers,
                                        .peer_count = given->peer_count,
                                        .repeats = (int)given->repeats};
        WSM5_TRY(measure_targets(&options, found, error));
        report_print_targets(found);
    }
    for (int n = 0; n < given->input_count; n++)
        WSM5_TRY(time_input(given, given->inputs[n], found, error));
    report_print_machine(found);
    return WSM5_OK;
}

static wsm5_status benchmark(settings *given, report *found, wsm5_error *error)
{
    if (given->targets && given->backend == UNSET)
        wsm5_default_gpu(given->device != UNSET, &given->found_gpu, &given->no_gpu);
    const wsm5_config config = config_of(given);
    if (wsm5_is_gpu(config.backend) && (names_gpu(given) || given->device != UNSET))
        WSM5_TRY(gpu_open(&config, error));
    output_file json = {.stream = NULL};
    if (given->json)
        WSM5_TRY(output_open(given->json, &json, error));
    const wsm5_status status = measure(given, found, error);
    cli_flush();
    if (status == WSM5_OK && given->json)
        report_write_json(found, json.stream);
    return cli_commit(status, &json, 1, error);
}

/* Both are names between commas. The first may be NULL. */
static bool are_among(const char *choices, const char *names)
{
    for (; names; names = strchr(names, ',') ? strchr(names, ',') + 1 : NULL)
        if (!is_among(choices, names, strcspn(names, ",")))
            return false;
    return true;
}

static bool changes_input(const workload_spec *spec)
{
    return spec->size[0] || spec->levels || spec->diagnostics || spec->rates ||
           spec->levels_fastest || spec->cold || spec->input.time || spec->input.dt != 0 ||
           spec->input.precision != PRECISION_OF_INPUT;
}

static const char *mistake_with_targets(const settings *given)
{
    if (given->input_count || changes_input(&given->workload) || given->threads ||
        given->isa != UNSET || given->scheme != UNSET || given->array_names)
        return "--targets has its own workloads; it goes only with --parts, --backend, --peer, "
               "--device, --block, --repeats and --json";
    return are_among(TARGET_PARTS, given->part_names)
               ? NULL
               : "--parts takes names between commas, out of " TARGET_PARTS;
}

static const char *mistake_with_inputs(const settings *given)
{
    if (!given->input_count)
        return "give an input, or --targets";
    if (given->part_names)
        return "--parts goes with --targets";
    if (names_gpu(given) && (given->threads || given->isa != UNSET))
        return "--threads and --isa go with --backend cpu";
    if (!names_gpu(given) && (given->block[0] || given->device != UNSET || given->array_names))
        return "--device, --block and --arrays go with a GPU as --backend";
    if ((given->workload.rates || given->workload.levels_fastest) && given->peer_count)
        return "--rates and --levels-fastest do not go with --peer";
    if (given->scheme != UNSET && scheme_lacks(&given->workload, given->scheme))
        return scheme_lacks(&given->workload, given->scheme);
    return are_among(ARRAY_KINDS, given->array_names)
               ? NULL
               : "--arrays takes names between commas, out of " ARRAY_KINDS;
}

static int parse(int argc, char **argv, settings *given)
{
    const cli_option options[] = {
        {"IN", .list = given->inputs, .is_read = true, .list_count = &given->input_count,
         .most = MOST_INPUTS, .help = "snapshots or wrfout files"},
        WORKLOAD_OPTIONS(&given->workload),
        {"--scheme", .choice = &given->scheme, .choices = wsm5_scheme_choice,
         .help = "default: the first"},
        {"--levels-fastest", .flag = &given->workload.levels_fastest,
         .help = "with each column's levels side by side, as in MPAS"},
        {"--cold", .flag = &given->workload.cold,
         .help = "with the host's arrays out of the caches, as in a model"},
        {"--backend", .choice = &given->backend, .choices = wsm5_machine_choice,
         .help = "default: cpu, and both with --targets"},
        {"--isa", .choice = &given->isa, .choices = wsm5_isa_choice,
         .help = "default: the widest that this processor has"},
        {"--threads", "N", .integer = &given->threads, .least = 1, .most = 1024,
         .help = "default: OpenMP's, and 1 beside a peer"},
        {"--device", "N", .integer = &given->device, .most = INT32_MAX, .help = "which GPU"},
        {"--block", "XxY", .pair = given->block, .least = 1, .most = INT32_MAX,
         .help = "a block's columns, and the threads that share each"},
        {"--arrays", "LIST", .text = &given->array_names,
         .help = "where the GPU finds them, out of\n" ARRAY_KINDS " (default: device,ordinary)"},
        {"--peer", "LIB.so", .list = given->peers, .is_read = true,
         .list_count = &given->peer_count, .most = MOST_PEERS,
         .help = "also time this library (see wsm5_peer.h); repeatable"},
        {"--repeats", "N", .integer = &given->repeats, .least = 1, .most = MOST_REPEATS,
         .help = "timed calls (default: 3 to 31, for about two seconds)"},
        {"--targets", .flag = &given->targets,
         .help = "measure the project's speed targets on the bundled sets;\n"
                 "the first peer stands for WRF at its default flags"},
        {"--parts", "LIST", .text = &given->part_names,
         .help = "only these targets, out of\n" TARGET_PARTS},
        {"--json", "FILE", .text = &given->json, .help = "also write the figures here"},
        {0}};
    const cli_program program = {
        .name = PROGRAM,
        .usage = "IN... [options]\n--targets [options]",
        .purpose = "Times a step. The input is restored before every call, and the last timed\n"
                   "result is checked; a wrong one gives exit code 1.",
        .example = "wsm5_bench data/wsm5_in_004 --size 425x60 --threads 1\n"
                   "wsm5_bench data/wsm5_in_004 --size 1500x1200 --backend cuda --json gpu.json\n"
                   "wsm5_bench --targets --parts cpu,threads --peer ./wrf.so",
        .options = options};
    const int answered = cli_parse(&program, argc, argv);
    if (answered != CLI_CONTINUE)
        return answered;
    const char *mistake = given->targets ? mistake_with_targets(given) : mistake_with_inputs(given);
    return mistake ? cli_usage_error(&program, "%s", mistake) : CLI_CONTINUE;
}

int main(int argc, char **argv)
{
    settings given = {.device = UNSET,
                      .backend = UNSET,
                      .isa = UNSET,
                      .scheme = UNSET,
                      .workload.input = INPUT_REQUEST_INIT};
    const int answered = parse(argc, argv, &given);
    if (answered != CLI_CONTINUE)
        return answered;

    wsm5_error error;
    static report found;
    report_note_machine(&found);
    const wsm5_status status = benchmark(&given, &found, &error);
    const bool wrong = status == WSM5_OK && found.any_wrong;
    if (wrong)
        fprintf(stderr, PROGRAM ": a timed result was wrong, so its time means nothing\n");
    const int code = cli_finish(PROGRAM, status, &error);
    return code == EXIT_DONE && wrong ? EXIT_DIFFERENT : code;
}
