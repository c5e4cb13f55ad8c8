/* The keys are documented in docs/benchmarking.md. Later versions may add keys, but keep these. */
#include <math.h>

#include "compare/wording.h"
#include "io/json.h"
#include "run/bench/report.h"

/* An object's first key is written with its brace, so every other one follows a comma. */
static void put_text(FILE *stream, const char *key, const char *text)
{
    fprintf(stream, ", \"%s\": ", key);
    json_write_string(stream, text && *text ? text : NULL);
}

static void put_number(FILE *stream, const char *key, double value)
{
    fprintf(stream, ", \"%s\": ", key);
    json_write_number(stream, value);
}

static void put_if_set(FILE *stream, const char *key, double value)
{
    put_number(stream, key, value != 0 ? value : NAN);
}

static void put_flag(FILE *stream, const char *key, bool value)
{
    fprintf(stream, ", \"%s\": %s", key, value ? "true" : "false");
}

static void open_row(FILE *stream, int index, const char *part)
{
    fprintf(stream, "%s\n  {\"part\": ", index ? "," : "");
    json_write_string(stream, part);
}

static void put_shape(FILE *stream, const workload_shape *shape)
{
    put_text(stream, "input", shape->name);
    put_text(stream, "scheme", wsm5_scheme_name(shape->scheme));
    put_text(stream, "precision", precision_name(shape->precision));
    put_flag(stream, "diagnostics", shape->diagnostics);
    fprintf(stream, ", \"ni\": %lld, \"nk\": %lld, \"nj\": %lld", (long long)shape->ni,
            (long long)shape->nk, (long long)shape->nj);
    put_number(stream, "dt", shape->dt);
}

static void put_back_end(FILE *stream, const wsm5_info *info)
{
    const bool ours = info->backend != WSM5_BACKEND_CPU, cuda = info->backend == WSM5_BACKEND_CUDA;
    put_text(stream, "backend", ours ? wsm5_backend_name(info->backend) : NULL);
    put_if_set(stream, "threads", cuda ? 0 : info->threads);
    put_text(stream, "block",
             cuda ? wsm5_phrase("%dx%d", info->block_columns, info->block_threads).text : NULL);
    put_text(stream, "block_source", info->block_source);
}

static void put_measurement(FILE *stream, const measurement *row)
{
    put_shape(stream, &row->shape);
    put_text(stream, "method", row->method->id);
    put_text(stream, "name", row->title);
    put_back_end(stream, &row->info);
    put_number(stream, "calls", row->time.repeats);
    put_number(stream, "median_seconds", row->time.median);
    put_number(stream, "fastest_seconds", row->time.fastest);
    put_number(stream, "slowest_seconds", row->time.slowest);
    put_number(stream, "spread", row->time.spread);
    put_number(stream, "ns_per_cell", ns_per_cell(row));
    put_number(stream, "ratio", row->ratio);
    put_text(stream, "ratio_to", row->ratio_to);
    put_text(stream, "result", check_of(row));
}

static void put_target(FILE *stream, const target_result *result)
{
    put_text(stream, "name", result->target.title);
    put_text(stream, "set", wsm5_phrase("%03d", result->set).text);
    put_number(stream, "value", result->value);
    put_text(stream, "unit", result->target.unit);
    put_text(stream, "sense", result->target.sense == AT_LEAST ? "at least" : "at most");
    put_if_set(stream, "must", result->target.must);
    put_if_set(stream, "goal", result->target.goal);
    put_text(stream, "verdict", target_verdict(result));
    put_text(stream, "reason", result->why.message);
}

void report_write_json(const report *found, FILE *stream)
{
    fputs("{\"format\": \"wsm5_bench\", \"format_version\": 1", stream);
    put_text(stream, "library_version", wsm5_version());
    put_text(stream, "cpu", found->processor);
    put_number(stream, "cpu_count", found->processor_count);
    put_text(stream, "gpu", found->gpu);
    put_flag(stream, "results_right", !found->any_wrong);
    fputs(",\n \"measurements\": [", stream);
    for (int n = 0; n < found->measurement_count; n++) {
        open_row(stream, n, found->measurements[n].part);
        put_measurement(stream, &found->measurements[n]);
        fputc('}', stream);
    }
    fputs("],\n \"targets\": [", stream);
    for (int n = 0; n < found->target_count; n++) {
        open_row(stream, n, found->targets[n].part);
        put_target(stream, &found->targets[n]);
        fputc('}', stream);
    }
    fputs("]}\n", stream);
}
