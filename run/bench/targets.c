#include "run/bench/targets.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "run/bench/lineup.h"

enum { SERVER_THREADS = 16, SUBSTEPS = 4, TALL_LEVELS = 137 };
static const double substep_seconds = 120;

typedef struct extent {
    int64_t ni, nj;
} extent;

typedef struct standard_set {
    const char *name, *file;
    extent large;
    double must, goal;           /* kernel over traffic time */
    double must_2008, goal_2008; /* 6 and 10 times faster than the 2008 benchmark's kernel */
} standard_set;

static const standard_set sets[] = {{"004", "wsm5_in_004", {1500, 1200}, 1.42, 1.2, 3.4, 2.05},
                                    {"005", "wsm5_in_005", {1500, 1200}, 1.42, 1.2, 2.2, 1.31},
                                    {"006", "wsm5_in_006", {1000, 1000}, 1.42, 1.2, 2.9, 1.74},
                                    {"010", "wsm5_in_010", {1000, 1000}, 1.13, 1.0, 2.8, 1.7}};
static const standard_set graupel_sets[] = {
    {"convection", "wsm6/sets/convection_in", {1500, 1200}, .must = 1.7, .goal = 1.4},
    {"frontal", "wsm6/sets/frontal_in", {1500, 1200}, .must = 1.7, .goal = 1.4},
    {"winter", "wsm6/sets/winter_in", {1500, 1200}, .must = 3.5, .goal = 2.6},
    {"supercell", "wsm6/sets/supercell_in", {1500, 1200}, .must = 1.7, .goal = 1.4}};
enum {
    SET_COUNT = sizeof sets / sizeof *sets,
    GRAUPEL_SET_COUNT = sizeof graupel_sets / sizeof *graupel_sets
};
static const standard_set *const frontal_rain = &sets[0], *const winter_cyclone = &sets[3];
static const extent one_thread_size = {425, 60}, own_size = {0, 0};

typedef struct survey {
    const target_options *options;
    report *found;
    const char *part;
    const char *set;
    lineup lineup;
    wsm5_status gpu_status;
    wsm5_error gpu_error;
    wsm5_status status; /* of the first failure that ends the survey */
    wsm5_error *error;
} survey;

static bool wants_gpu(const survey *run)
{
    return wsm5_is_gpu(run->options->gpu.backend);
}

static void load(survey *run, const standard_set *set, extent size, workload_spec spec)
{
    file_path file;
    lineup *timed = &run->lineup;
    run->set = set->name;
    spec.input.path = file.text;
    spec.size[0] = size.ni;
    spec.size[1] = size.nj;
    timed->status = find_bundled(set->file, &file, &timed->error);
    if (timed->status == WSM5_OK)
        lineup_load(timed, &spec);
}

/* Without a GPU, this spares the making of a workload that nothing could run. */
static void load_for_gpu(survey *run, const standard_set *set, extent size, workload_spec spec)
{
    run->set = set->name;
    run->lineup.status = run->gpu_status;
    run->lineup.error = run->gpu_error;
    if (run->gpu_status == WSM5_OK)
        load(run, set, size, spec);
}

static const entrant *enter_cpu(survey *run, wsm5_backend isa, int threads)
{
    const entrant_spec spec = {&on_cpu, .config = {.backend = isa, .threads = threads}};
    return lineup_enter(&run->lineup, spec, NULL);
}

/* One thread of each. Returns the widest. */
static const entrant *enter_widest_and_avx2(survey *run)
{
    const entrant *widest = enter_cpu(run, WSM5_BACKEND_CPU, 1);
    if (widest->info.backend == WSM5_BACKEND_AVX512)
        enter_cpu(run, WSM5_BACKEND_AVX2, 1);
    return widest;
}

static const entrant *enter_gpu(survey *run, const method *how, const entrant *baseline)
{
    return lineup_enter(&run->lineup, (entrant_spec){how, .config = run->options->gpu}, baseline);
}

static void time_lineup(survey *run)
{
    if (run->status == WSM5_OK)
        run->status = lineup_failure(&run->lineup, true, run->error);
    if (run->status == WSM5_OK) {
        lineup_run(&run->lineup, run->options->repeats, run->found, run->part);
        run->status = lineup_failure(&run->lineup, true, run->error);
    }
}

/* `why` counts where the value is NaN. */
static void record(survey *run, target bounds, double value, const char *why)
{
    target_result *result = &run->found->targets[run->found->target_count++];
    *result = (target_result){run->part, bounds, run->set, value, {""}};
    if (isnan(value))
        wsm5_set_message(&result->why, "%s", why);
}

static void record_ratio(survey *run, target bounds, const entrant *above, const entrant *below,
                         double scale)
{
    record(run, bounds, scale * median_seconds(above) / median_seconds(below),
           (above->status != WSM5_OK ? above : below)->error.message);
}

/* The bounds' title says what `ours` is. */
static void record_against_peers(survey *run, target bounds, const entrant *ours,
                                 const entrant *const *peers, int peer_count)
{
    const size_t length = strlen(bounds.title);
    char *rest = bounds.title + length;
    const size_t room = sizeof bounds.title - length;
    if (peer_count == 0) {
        snprintf(rest, room, ", times faster than WRF");
        record(run, bounds, NAN, "WRF is timed only when given with --peer, or in PEERS for make");
    }
    for (int n = 0; n < peer_count; n++) {
        snprintf(rest, room, ", times faster than %.80s", peers[n]->title);
        record_ratio(run, bounds, peers[n], ours, 1);
        bounds.must = bounds.goal = 0;
    }
}

static void enter_peers(survey *run, int count, const entrant **peers)
{
    for (int n = 0; n < count; n++)
        peers[n] = lineup_enter(&run->lineup,
                                (entrant_spec){&by_peer, .library = run->options->peers[n]}, NULL);
}

static void one_thread_against_peers(survey *run, const standard_set *set, workload_spec spec,
                                     target of_avx2, target of_avx512)
{
    const int peer_count = run->options->peer_count;
    const entrant *peers[MOST_PEERS];
    load(run, set, one_thread_size, spec);
    const entrant *avx2 = enter_cpu(run, WSM5_BACKEND_AVX2, 1);
    const entrant *avx512 = enter_cpu(run, WSM5_BACKEND_AVX512, 1);
    if (avx2->status == WSM5_UNAVAILABLE)
        enter_cpu(run, WSM5_BACKEND_CPU, 1);
    enter_peers(run, peer_count, peers);
    time_lineup(run);
    record_against_peers(run, of_avx2, avx2, peers, peer_count);
    record_against_peers(run, of_avx512, avx512, peers, peer_count);
    lineup_close(&run->lineup);
}

/* How the time grows from one form of a set to a harder one. */
typedef struct growth {
    target bounds;
    const standard_set *set;
    workload_spec easy, hard;
    int64_t more_rows;         /* the hard one has this many times the columns */
    extent cpu_size, gpu_size; /* of the easy one; 0 where it is not measured */
    bool per_cell;
} growth;

static const entrant *enter_form(survey *run, wsm5_backend backend, const standard_set *set,
                                 extent size, workload_spec spec)
{
    (wsm5_is_gpu(backend) ? load_for_gpu : load)(run, set, size, spec);
    return wsm5_is_gpu(backend) ? enter_gpu(run, &gpu_resident, NULL) : enter_cpu(run, backend, 1);
}

static void measure_growth_of(survey *run, const char *title, wsm5_backend backend, extent size,
                              const growth *change)
{
    const entrant *easy = enter_form(run, backend, change->set, size, change->easy);
    size.nj *= change->more_rows;
    const entrant *hard = enter_form(run, backend, change->set, size, change->hard);
    time_lineup(run);
    target bounds = change->bounds;
    snprintf(bounds.title, sizeof bounds.title, "%s, %.100s", title, change->bounds.title);
    const bool scaled = change->per_cell && easy->load && hard->load;
    record_ratio(run, bounds, hard, easy,
                 scaled ? cell_count(&easy->load->shape) / cell_count(&hard->load->shape) : 1);
    lineup_close(&run->lineup);
}

static void measure_growth(survey *run, growth change)
{
    change.set = change.set ? change.set : frontal_rain;
    if (run->options->with_cpu && change.cpu_size.ni)
        measure_growth_of(run, "one thread", WSM5_BACKEND_CPU, change.cpu_size, &change);
    if (wants_gpu(run) && change.gpu_size.ni)
        measure_growth_of(run, "GPU kernel", run->options->gpu.backend, change.gpu_size, &change);
}

static void one_thread_part(survey *run)
{
    for (int n = 0; n < SET_COUNT && run->options->with_cpu; n++)
        one_thread_against_peers(run, &sets[n], (workload_spec){0},
                                 (target){"one AVX2 thread", AT_LEAST, 20, 25, NULL},
                                 (target){"one AVX-512 thread", AT_LEAST, 28, 40, NULL});
}

static void cold_part(survey *run)
{
    for (int n = 0; n < SET_COUNT && run->options->with_cpu; n++)
        one_thread_against_peers(run, &sets[n], (workload_spec){.cold = true},
                                 (target){"one AVX2 thread, cold", AT_LEAST, 19, 0, NULL},
                                 (target){"one AVX-512 thread, cold", AT_LEAST, 0, 0, NULL});
}

static void diagnostics_part(survey *run)
{
    const int peer_count = run->options->peer_count > 0;
    for (int n = 0; n < SET_COUNT && run->options->with_cpu; n++) {
        const entrant *wrf = NULL;
        load(run, &sets[n], one_thread_size, (workload_spec){.diagnostics = true});
        const entrant *widest = enter_widest_and_avx2(run);
        enter_peers(run, peer_count, &wrf);
        time_lineup(run);
        record_against_peers(run, (target){"one thread with diagnostics", AT_LEAST, 10, 0, NULL},
                             widest, &wrf, peer_count);
        lineup_close(&run->lineup);
    }
    const growth by_diagnostics = {{"with diagnostics, x without", AT_MOST, 1.45, 1.2, NULL},
                                   frontal_rain,
                                   .hard.diagnostics = true,
                                   .more_rows = 1};
    if (run->options->with_cpu) {
        measure_growth_of(run, "one AVX2 thread", WSM5_BACKEND_AVX2, one_thread_size,
                          &by_diagnostics);
        measure_growth_of(run, "one AVX-512 thread", WSM5_BACKEND_AVX512, one_thread_size,
                          &by_diagnostics);
    }
}

static void threads_part(survey *run)
{
    if (!run->options->with_cpu)
        return;
    const int cores = run->found->processor_count;
    const int threads = cores < SERVER_THREADS ? cores : SERVER_THREADS;
    load(run, frontal_rain, frontal_rain->large, (workload_spec){0});
    const entrant *one = enter_cpu(run, WSM5_BACKEND_CPU, 1);
    const entrant *many = enter_cpu(run, WSM5_BACKEND_CPU, threads);
    const entrant *fmas_on_one =
        lineup_enter(&run->lineup, (entrant_spec){&bare_fmas, .config.threads = 1}, NULL);
    const entrant *fmas_on_many =
        lineup_enter(&run->lineup, (entrant_spec){&bare_fmas, .config.threads = threads}, NULL);
    time_lineup(run);
    target bounds = {"", AT_LEAST, 0, 0, NULL};
    snprintf(bounds.title, sizeof bounds.title, "%d threads, times faster than one", threads);
    record_ratio(run, bounds, one, many, 1);
    record_ratio(run, (target){"that, as a share of what bare FMAs gain", AT_LEAST, 0.9, 1, NULL},
                 one, many, median_seconds(fmas_on_many) / median_seconds(fmas_on_one));
    lineup_close(&run->lineup);
}

static void kernel_against_traffic(survey *run, const standard_set *set, workload_spec spec,
                                   target bounds)
{
    load_for_gpu(run, set, set->large, spec);
    const entrant *traffic = enter_gpu(run, &traffic_time, NULL);
    const entrant *kernel = enter_gpu(run, &gpu_resident, traffic);
    time_lineup(run);
    record_ratio(run, bounds, kernel, traffic, 1);
    lineup_close(&run->lineup);
}

static void kernel_part(survey *run)
{
    if (!wants_gpu(run))
        return;
    for (const standard_set *set = sets; set < sets + SET_COUNT; set++)
        kernel_against_traffic(
            run, set, (workload_spec){0},
            (target){"GPU kernel, x traffic time", AT_MOST, set->must, set->goal, NULL});
    kernel_against_traffic(
        run, frontal_rain, (workload_spec){.diagnostics = true},
        (target){"GPU kernel with diagnostics, x traffic time", AT_MOST, 1.65, 1.4, NULL});
    kernel_against_traffic(
        run, frontal_rain, (workload_spec){.input.precision = WSM5_DOUBLE},
        (target){"GPU kernel in double, x traffic time", AT_MOST, 1.85, 1.5, NULL});
    load_for_gpu(run, winter_cyclone, own_size, (workload_spec){0});
    const entrant *kernel = enter_gpu(run, &gpu_resident, NULL);
    time_lineup(run);
    record(run, (target){"GPU kernel on 71 x 58 columns, microseconds", AT_MOST, 20, 10, "us"},
           1e6 * median_seconds(kernel), kernel->error.message);
    lineup_close(&run->lineup);
}

static void scheme_2008_part(survey *run)
{
    for (const standard_set *set = sets; set < sets + SET_COUNT && wants_gpu(run); set++)
        kernel_against_traffic(run, set, (workload_spec){.input.scheme = WSM5_SCHEME_2008},
                               (target){"GPU kernel of the scheme 2008, x traffic time", AT_MOST,
                                        set->must_2008, set->goal_2008, NULL});
}

static void wsm6_part(survey *run)
{
    const workload_spec spec = {.input.scheme = WSM5_SCHEME_WSM6};
    for (int n = 0; n < GRAUPEL_SET_COUNT; n++) {
        const standard_set *set = &graupel_sets[n];
        if (run->options->with_cpu)
            one_thread_against_peers(run, set, spec,
                                     (target){"WSM6, one AVX2 thread", AT_LEAST, 24, 30, NULL},
                                     (target){"WSM6, one AVX-512 thread", AT_LEAST, 33, 45, NULL});
        if (wants_gpu(run))
            kernel_against_traffic(
                run, set, spec,
                (target){"WSM6, GPU kernel, x traffic time", AT_MOST, set->must, set->goal, NULL});
    }
}

/* The peer runs without rates. */
static void rates_against_peer(survey *run, const standard_set *set, workload_spec spec)
{
    const int peer_count = run->options->peer_count > 0;
    const entrant *wrf = NULL;
    load(run, set, one_thread_size, spec);
    enter_peers(run, peer_count, &wrf);
    spec.rates = true;
    load(run, set, one_thread_size, spec);
    const entrant *widest = enter_widest_and_avx2(run);
    time_lineup(run);
    record_against_peers(run, (target){"one thread with all rates", AT_LEAST, 10, 0, NULL}, widest,
                         &wrf, peer_count);
    lineup_close(&run->lineup);
}

static void rates_part(survey *run)
{
    for (int n = 0; n < SET_COUNT && run->options->with_cpu; n++)
        rates_against_peer(run, &sets[n], (workload_spec){0});
    for (int n = 0; n < GRAUPEL_SET_COUNT && run->options->with_cpu; n++)
        rates_against_peer(run, &graupel_sets[n],
                           (workload_spec){.input.scheme = WSM5_SCHEME_WSM6});
    measure_growth(run, (growth){{"with all rates, x without", AT_MOST, 2.1, 1.6, NULL},
                                 .hard.rates = true,
                                 .more_rows = 1,
                                 .gpu_size = {1500, 600}});
}

static void measure_layout(survey *run, const standard_set *set, wsm5_scheme scheme)
{
    measure_growth(run, (growth){{"levels fastest, x dense", AT_MOST, 1.4, 1.1, NULL},
                                 set,
                                 .easy.input.scheme = scheme,
                                 .hard = {.input.scheme = scheme, .levels_fastest = true},
                                 .more_rows = 1,
                                 .gpu_size = {1000, 1000}});
}

static void layout_part(survey *run)
{
    for (int n = 0; n < SET_COUNT; n++)
        measure_layout(run, &sets[n], WSM5_SCHEME_WRF4);
    for (int n = 0; n < GRAUPEL_SET_COUNT; n++)
        measure_layout(run, &graupel_sets[n], WSM5_SCHEME_WSM6);
}

static void transfers_part(survey *run)
{
    const standard_set *const both[] = {frontal_rain, winter_cyclone};
    for (int n = 0; n < 2 && wants_gpu(run); n++) {
        load_for_gpu(run, both[n], both[n]->large, (workload_spec){0});
        const entrant *copy = enter_gpu(run, &bare_copy, NULL);
        const entrant *locked = enter_gpu(run, &gpu_page_locked, copy);
        const entrant *pinned = enter_gpu(run, &gpu_pinned, copy);
        const entrant *ordinary = enter_gpu(run, &gpu_ordinary, copy);
        time_lineup(run);
        record_ratio(run,
                     (target){"GPU call on page-locked arrays, x bare two-way copy", AT_MOST, 1.3,
                              1.1, NULL},
                     locked, copy, 1);
        record_ratio(run,
                     (target){"GPU call on pinned arrays with halos, x bare two-way copy", AT_MOST,
                              1.25, 1.05, NULL},
                     pinned, copy, 1);
        record_ratio(
            run, (target){"GPU call on ordinary arrays, x bare two-way copy", AT_MOST, 0, 0, NULL},
            ordinary, copy, 1);
        lineup_close(&run->lineup);
    }
}

static void substeps_part(survey *run)
{
    measure_growth(run, (growth){{"4 sub-steps, x one", AT_MOST, SUBSTEPS, 0, NULL},
                                 .easy.input.dt = substep_seconds,
                                 .hard.input.dt = SUBSTEPS * substep_seconds,
                                 .more_rows = 1,
                                 .cpu_size = one_thread_size,
                                 .gpu_size = {1500, 600}});
}

static void levels_part(survey *run)
{
    measure_growth(run, (growth){{"a cell at 137 levels, x one at 34", AT_MOST, 1.35, 1.1, NULL},
                                 .hard.levels = TALL_LEVELS,
                                 .more_rows = 1,
                                 .cpu_size = one_thread_size,
                                 .gpu_size = {1500, 600},
                                 .per_cell = true});
}

/* Even the smaller domains are larger than the caches. */
static void columns_part(survey *run)
{
    measure_growth(run, (growth){{"ten times the columns, x the time", AT_MOST, 11, 0, NULL},
                                 .more_rows = 10,
                                 .cpu_size = {425, 240},
                                 .gpu_size = {1500, 120}});
}

/* In the order of TARGET_PARTS. */
static const struct {
    const char *name;
    void (*measure)(survey *run);
} parts[] = {{"cpu", one_thread_part},    {"diag", diagnostics_part}, {"threads", threads_part},
             {"kernel", kernel_part},     {"2008", scheme_2008_part}, {"transfers", transfers_part},
             {"substeps", substeps_part}, {"levels", levels_part},    {"columns", columns_part},
             {"wsm6", wsm6_part},         {"rates", rates_part},      {"cold", cold_part},
             {"layout", layout_part}};

wsm5_status measure_targets(const target_options *options, report *found, wsm5_error *error)
{
    survey run = {.options = options, .found = found, .error = error};
    run.gpu_error = *options->no_gpu;
    if (*run.gpu_error.message)
        run.gpu_status = WSM5_UNAVAILABLE;
    else if (wants_gpu(&run))
        run.gpu_status = gpu_open(&options->gpu, &run.gpu_error);
    for (size_t n = 0; n < sizeof parts / sizeof *parts && run.status == WSM5_OK; n++) {
        run.part = parts[n].name;
        if (options->parts >> n & 1)
            parts[n].measure(&run);
    }
    return run.status;
}
