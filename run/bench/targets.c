/* The project's speed targets, which data/targets.txt lists, each measured as a ratio within one
 * lineup. */

#include <math.h>

#include "base/text_lines.h"
#include "run/bench/lineup.h"
#include "run/bench/method_derivatives.h"

enum { SERVER_THREADS = 16, MOST_LINES = 4, NAME_SIZE = 64 };

/* "peer" is the first, and "peers" each in turn. */
static const struct runner {
    const char *name;
    const method *how;
    bool on_gpu;
    wsm5_backend isa;
    int threads;
} runners[] = {{"cpu", &on_cpu, .threads = 1},
               {"avx2", &on_cpu, false, WSM5_BACKEND_AVX2, 1},
               {"avx512", &on_cpu, false, WSM5_BACKEND_AVX512, 1},
               {"threads", &on_cpu, .threads = SERVER_THREADS},
               {"fmas", &bare_fmas, .threads = 1},
               {"fmas-on-threads", &bare_fmas, .threads = SERVER_THREADS},
               {"peer", &by_peer, .threads = 0},
               {"peers", &by_peer, .threads = 0},
               {"kernel", &gpu_resident, .on_gpu = true},
               {"traffic", &traffic_time, .on_gpu = true},
               {"copy", &bare_copy, .on_gpu = true},
               {"page-locked", &gpu_page_locked, .on_gpu = true},
               {"pinned", &gpu_pinned, .on_gpu = true},
               {"ordinary", &gpu_ordinary, .on_gpu = true},
               {"avx2-tangent", &cpu_tangent, false, WSM5_BACKEND_AVX2, 1},
               {"avx2-adjoint", &cpu_adjoint, false, WSM5_BACKEND_AVX2, 1},
               {"avx512-tangent", &cpu_tangent, false, WSM5_BACKEND_AVX512, 1},
               {"avx512-adjoint", &cpu_adjoint, false, WSM5_BACKEND_AVX512, 1},
               {"kernel-tangent", &gpu_tangent, .on_gpu = true},
               {"kernel-adjoint", &gpu_adjoint, .on_gpu = true},
               {NULL}};

typedef struct survey {
    const target_options *options;
    report *found;
    wsm5_error no_gpu;

    /* The race in hand. */
    char part[PART_SIZE], file[NAME_SIZE], sets[NAME_SIZE], formulas[MOST_LINES][2 * NAME_SIZE];
    target targets[MOST_LINES];
    int line_count;
    workload_spec usual;
    lineup lineup;
    char names[MOST_ENTRANTS][NAME_SIZE], changes[MOST_WORKLOADS][NAME_SIZE];
} survey;

static const struct runner *runner_of(const char *term)
{
    const struct runner *found = runners;
    while (found->name && !is_among(found->name, term, strcspn(term, "+*/")))
        found++;
    return found;
}

static double number_after(const char *changes, const char *name, double otherwise)
{
    const char *found = strstr(changes, name);
    return found ? strtod(found + strlen(name), NULL) : otherwise;
}

static int workload_for(survey *run, const char *changes)
{
    for (int n = 0; n < run->lineup.load_count; n++)
        if (strcmp(run->changes[n], changes) == 0)
            return n;
    workload_spec spec = run->usual;
    spec.diagnostics = strstr(changes, "+diag");
    spec.rates = strstr(changes, "+rates");
    spec.cold = strstr(changes, "+cold");
    spec.levels_fastest = strstr(changes, "+levels-fastest");
    spec.input.precision = strstr(changes, "+double") ? WSM5_DOUBLE : WSM5_SINGLE;
    spec.input.dt = number_after(changes, "+dt=", 0);
    spec.levels = (int64_t)number_after(changes, "+levels=", 0);
    spec.size[1] *= (int64_t)number_after(changes, "+rows=", 1);
    snprintf(run->changes[run->lineup.load_count], NAME_SIZE, "%s", changes);
    return lineup_load(&run->lineup, &spec);
}

/* Enters it the first time. A kernel or a call on the GPU is shown against the bare copy before it.
 */
static const entrant *entrant_for(survey *run, const char *term, int port)
{
    lineup *timed = &run->lineup;
    const struct runner *who = runner_of(term);
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%d%.*s", who->how == &by_peer ? port : 0, (int)strcspn(term, "*/"),
             term);
    for (int n = 0; n < timed->entrant_count; n++)
        if (strcmp(run->names[n], name) == 0)
            return &timed->entrants[n];
    memcpy(run->names[timed->entrant_count], name, sizeof name);
    const int threads = (int)fmin(who->threads, run->found->processor_count);
    const wsm5_config on_host = {.backend = who->isa, .threads = threads};
    const entrant_spec spec = {who->how, who->on_gpu ? run->options->gpu : on_host,
                               run->options->peers[port]};
    const bool has_baseline = who->on_gpu && who->how->proof && timed->entrant_count &&
                              !timed->entrants->spec.method->proof;
    return lineup_enter(timed, workload_for(run, name + strcspn(name, "+")), spec,
                        has_baseline ? timed->entrants : NULL);
}

/* From the last term to the first. Without a quotient it is in microseconds. */
static target_result evaluate(survey *run, int line, int port)
{
    const char *formula = run->formulas[line];
    target_result result = {.target = run->targets[line], .value = strchr(formula, '/') ? 1 : 1e6};
    for (const char *term = strchr(formula, '\0'); term-- > formula;) {
        if (term > formula && !strchr("*/", term[-1]))
            continue;
        if (runner_of(term)->how == &by_peer && !run->options->peer_count) {
            wsm5_set_message(&result.why,
                             "WRF is timed only when given with --peer, or in PEERS for make");
            result.value = NAN;
            continue;
        }
        const entrant *one = entrant_for(run, term, port);
        const double cells =
            strstr(term, "+per-cell") && one->load ? cell_count(&one->load->shape) : 1;
        result.value *=
            pow(median_seconds(one) / cells, term > formula && term[-1] == '/' ? -1 : 1);
        result.why = one->status == WSM5_OK ? result.why : one->error;
    }
    return result;
}

/* The first pass only enters the runners. The bounds hold against the first peer. */
static void evaluate_all(survey *run, const char *set, bool is_timed)
{
    const target_options *options = run->options;
    for (int line = 0; line < run->line_count; line++) {
        const int peers = starts_with(run->formulas[line], "peers") ? options->peer_count : 0;
        for (int port = 0; port == 0 || port < peers; port++) {
            target_result result = evaluate(run, line, port);
            target *bounds = &result.target;
            if (starts_with(run->formulas[line], "peer"))
                snprintf(strchr(bounds->title, '\0'), sizeof bounds->title / 2,
                         ", times faster than %.56s",
                         options->peer_count ? base_name(options->peers[port]) : "WRF");
            bounds->must *= port == 0, bounds->goal *= port == 0;
            memcpy(result.part, run->part, sizeof result.part);
            snprintf(result.set, sizeof result.set, "%s", set);
            if (is_timed)
                run->found->targets[run->found->target_count++] = result;
        }
    }
}

static wsm5_status run_race(survey *run, wsm5_error *error)
{
    const bool on_gpu = run->line_count && runner_of(run->formulas[0])->on_gpu;
    if (!run->line_count || !is_among(run->options->parts, run->part, strlen(run->part)) ||
        !(on_gpu ? wsm5_is_gpu(run->options->gpu.backend) : run->options->with_cpu))
        return WSM5_OK;
    const int star = (int)strcspn(run->file, "*");
    char *rest, name[2 * NAME_SIZE];
    for (char *set = strtok_r(run->sets, ",", &rest); set; set = strtok_r(NULL, ",", &rest)) {
        file_path file;
        snprintf(name, sizeof name, "%.*s%s%s", star, run->file, set, run->file + star + 1);
        WSM5_TRY(find_bundled(name, &file, error));
        run->usual.input.path = file.text;
        run->lineup.lack = on_gpu && *run->no_gpu.message ? &run->no_gpu : NULL;
        evaluate_all(run, set, false);
        if (strstr(run->formulas[0], "peers/") &&
            entrant_for(run, "avx2", 0)->status == WSM5_UNAVAILABLE)
            entrant_for(run, "cpu", 0); /* so that other processors get a time */
        const wsm5_status status =
            lineup_run(&run->lineup, run->options->repeats, true, run->found, run->part, error);
        evaluate_all(run, set, true);
        lineup_close(&run->lineup);
        WSM5_TRY(status);
    }
    return WSM5_OK;
}

static wsm5_status take_line(survey *run, const wsm5_lines *lines, wsm5_error *error)
{
    const wsm5_word *words = lines->words;
    if (lines->word_count == 6 && strcmp(words[0].text, "race") == 0) {
        WSM5_TRY(run_race(run, error));
        run->line_count = 0;
        snprintf(run->part, PART_SIZE, "%s", words[1].text);
        snprintf(run->file, NAME_SIZE, "%s", words[3].text);
        snprintf(run->sets, NAME_SIZE, "%s", words[4].text);
        wsm5_parse_pair(words[5].text, run->usual.size);
        return wsm5_scheme_from_name(words[2].text, (wsm5_scheme *)&run->usual.input.scheme, error);
    }
    if (lines->word_count != 5 || run->line_count == MOST_LINES || !runner_of(words[0].text)->name)
        return wsm5_lines_fail(lines, error, "neither a race nor a target");
    target *bounds = &run->targets[run->line_count];
    *bounds = (target){"", strcmp(words[1].text, "at-least") == 0 ? AT_LEAST : AT_MOST,
                       strtod(words[2].text, NULL), strtod(words[3].text, NULL),
                       strchr(words[0].text, '/') ? NULL : "us"};
    snprintf(bounds->title, sizeof bounds->title / 2, "%s", words[4].text);
    snprintf(run->formulas[run->line_count++], sizeof *run->formulas, "%s", words[0].text);
    return WSM5_OK;
}

wsm5_status measure_targets(const target_options *options, report *found, wsm5_error *error)
{
    survey run = {options, found, .no_gpu = *options->no_gpu};
    wsm5_status status = WSM5_OK;
    if (!*run.no_gpu.message && wsm5_is_gpu(options->gpu.backend))
        status = gpu_open(&options->gpu, &run.no_gpu);
    if (status != WSM5_OK && status != WSM5_UNAVAILABLE)
        return wsm5_fail(error, status, "%s", run.no_gpu.message);
    file_path file;
    wsm5_lines lines;
    WSM5_TRY(find_bundled("targets.txt", &file, error));
    WSM5_TRY(wsm5_lines_open(file.text, &lines, error));
    for (status = WSM5_OK; status == WSM5_OK && wsm5_lines_next(&lines, &status, error);)
        status = take_line(&run, &lines, error);
    wsm5_lines_close(&lines);
    return status == WSM5_OK ? run_race(&run, error) : status;
}
