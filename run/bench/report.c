#include "run/bench/report.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/words.h"
#include "compare/wording.h"

void report_note_machine(report *found)
{
    char *name = found->processor;
    found->processor_count = (int)sysconf(_SC_NPROCESSORS_ONLN);
    snprintf(name, sizeof found->processor, "unknown processor");
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (!file)
        return;
    char line[512];
    while (fgets(line, sizeof line, file) && sscanf(line, "model name : %255[^\n]", name) != 1)
        continue;
    fclose(file);
}

static phrase duration_phrase(double seconds)
{
    return seconds < 1e-3 ? wsm5_phrase("%.2f us", seconds * 1e6)
                          : wsm5_phrase(seconds < 0.1 ? "%.3f ms" : "%.1f ms", seconds * 1e3);
}

static phrase shape_phrase(const workload_shape *shape)
{
    return wsm5_phrase(
        "%s: %lld x %lld columns, %lld levels, dt %g s, %s, %s precision%s%s", shape->name,
        (long long)shape->ni, (long long)shape->nj, (long long)shape->nk, shape->dt,
        wsm5_scheme_name(shape->scheme), precision_name(shape->precision),
        results_phrase(shape->diagnostics, shape->rates), shape->cold ? ", cold" : "");
}

static void print_measurement(const measurement *row, const measurement *previous)
{
    const phrase heading = shape_phrase(&row->shape);
    if (!previous)
        printf("  %-31s %5s %11s %7s %9s  %-9s  %s\n", "what ran", "calls", "median", "spread",
               "ns/cell", "result", "time, as a ratio");
    if (!previous || strcmp(heading.text, shape_phrase(&previous->shape).text) != 0)
        printf("%s\n", heading.text);
    printf("  %-31s %5d %11s %6.1f%% %9.4g", row->title, row->time.repeats,
           duration_phrase(row->time.median).text, 100 * row->time.spread, ns_per_cell(row));
    if (!isnan(row->ratio))
        printf("  %-9s  %.2f x %s", check_of(row), row->ratio, row->ratio_to);
    else if (check_of(row))
        printf("  %s", check_of(row));
    putchar('\n');
    cli_flush();
}

void report_measurement(report *found, const char *part, const entrant *timed,
                        const entrant *baseline)
{
    if (timed->status != WSM5_OK && !timed->wrong)
        return;
    measurement *row = &found->measurements[found->measurement_count++];
    *row = (measurement){.shape = timed->load->shape,
                         .method = timed->spec.method,
                         .info = timed->info,
                         .time = timing_of(timed->samples, timed->sample_count),
                         .ratio = baseline ? median_seconds(timed) / median_seconds(baseline) : NAN,
                         .wrong = timed->wrong};
    snprintf(row->part, sizeof row->part, "%s", part);
    memcpy(row->title, timed->title, sizeof row->title);
    if (!isnan(row->ratio) && baseline)
        memcpy(row->ratio_to, baseline->title, sizeof row->ratio_to);
    if (wsm5_is_gpu(timed->info.backend))
        memcpy(found->gpu, timed->info.device_name, sizeof found->gpu);
    print_measurement(row, row == found->measurements ? NULL : row - 1);
    if (timed->wrong)
        printf("    WRONG RESULT: %s\n", timed->error.message);
    found->any_wrong |= timed->wrong;
}

void report_print_machine(const report *found)
{
    printf("\nCPU: %s, %d logical cores\n", found->processor, found->processor_count);
    if (*found->gpu)
        printf("GPU: %s\n", found->gpu);
    for (int n = 0; n < found->measurement_count; n++) {
        const wsm5_info *info = &found->measurements[n].info;
        int first = 0;
        while (strcmp(found->measurements[first].info.block_source, info->block_source) != 0)
            first++;
        if (wsm5_is_gpu(info->backend) && first == n)
            printf("Block size from %s\n", info->block_source);
    }
}

static bool reaches(const target_result *result, double bound)
{
    return result->target.sense == AT_LEAST ? result->value >= bound : result->value <= bound;
}

const char *target_verdict(const target_result *result)
{
    if (isnan(result->value))
        return "not run";
    if (result->target.must == 0)
        return NULL;
    if (!reaches(result, result->target.must))
        return "missed";
    return result->target.goal != 0 && reaches(result, result->target.goal) ? "goal met" : "met";
}

static void print_target(const target_result *result, bool with_title)
{
    const target *bounds = &result->target;
    const char *sign = bounds->sense == AT_LEAST ? ">=" : "<=";
    const char *verdict = target_verdict(result);
    printf("%-62s %-10s %8s", with_title ? bounds->title : "", result->set,
           isnan(result->value) ? "-" : wsm5_phrase("%.2f", result->value).text);
    if (verdict)
        printf(" %7s %5s  %s",
               bounds->must != 0 ? wsm5_phrase("%s %g", sign, bounds->must).text : "",
               bounds->goal != 0 ? wsm5_phrase("%g", bounds->goal).text : "", verdict);
    putchar('\n');
}

static bool same_title(const target_result *one, const target_result *other)
{
    return strcmp(one->target.title, other->target.title) == 0;
}

static bool same_reason(const target_result *one, const target_result *other)
{
    return strcmp(one->why.message, other->why.message) == 0;
}

static bool is_first(const report *found, int n,
                     bool (*alike)(const target_result *, const target_result *))
{
    for (int earlier = 0; earlier < n; earlier++)
        if (alike(&found->targets[earlier], &found->targets[n]))
            return false;
    return true;
}

void report_print_targets(const report *found)
{
    const target_result *results = found->targets;
    printf("\n%-62s %-10s %8s %7s %5s\n", "target", "set", "measured", "must", "goal");
    for (int first = 0; first < found->target_count; first++) {
        if (!is_first(found, first, same_title))
            continue;
        for (int n = first; n < found->target_count; n++)
            if (same_title(&results[first], &results[n]))
                print_target(&results[n], n == first);
    }
    printf("\nThe bounds are meant for an H100 and a 16-core server.\n");
    for (int n = 0; n < found->target_count; n++)
        if (isnan(results[n].value) && is_first(found, n, same_reason))
            printf("Not run: %s\n", results[n].why.message);
}
