/* The keys are documented in docs/benchmarking.md. Later versions may add keys, but keep these. */
#include <math.h>

#include "base/words.h"
#include "cli/json.h"
#include "compare/wording.h"
#include "run/bench/report.h"

static void put_if_set(FILE *stream, const char *key, double value)
{
    json_number_member(stream, key, value != 0 ? value : NAN);
}

static void put_shape(FILE *stream, const workload_shape *shape)
{
    json_text_member(stream, "input", shape->name);
    json_text_member(stream, "scheme", wsm5_scheme_name(shape->scheme));
    json_text_member(stream, "precision", precision_name(shape->precision));
    json_flag_member(stream, "diagnostics", shape->diagnostics);
    json_flag_member(stream, "rates", shape->rates);
    json_flag_member(stream, "cold", shape->cold);
    json_count_member(stream, "ni", shape->ni);
    json_count_member(stream, "nk", shape->nk);
    json_count_member(stream, "nj", shape->nj);
    json_number_member(stream, "dt", shape->dt);
}

static void put_back_end(FILE *stream, const wsm5_info *info)
{
    const bool ours = info->backend != WSM5_BACKEND_CPU, has_blocks = wsm5_is_gpu(info->backend);
    json_text_member(stream, "backend", ours ? wsm5_backend_name(info->backend) : NULL);
    put_if_set(stream, "threads", has_blocks ? 0 : info->threads);
    json_text_member(
        stream, "block",
        has_blocks ? wsm5_phrase("%dx%d", info->block_columns, info->block_threads).text : NULL);
    json_text_member(stream, "block_source", info->block_source);
}

static void put_measurement(FILE *stream, const measurement *row)
{
    put_shape(stream, &row->shape);
    json_text_member(stream, "method", row->method->id);
    json_text_member(stream, "name", row->title);
    put_back_end(stream, &row->info);
    json_count_member(stream, "calls", row->time.repeats);
    json_number_member(stream, "median_seconds", row->time.median);
    json_number_member(stream, "fastest_seconds", row->time.fastest);
    json_number_member(stream, "slowest_seconds", row->time.slowest);
    json_number_member(stream, "spread", row->time.spread);
    json_number_member(stream, "ns_per_cell", ns_per_cell(row));
    json_number_member(stream, "ratio", row->ratio);
    json_text_member(stream, "ratio_to", row->ratio_to);
    json_text_member(stream, "result", check_of(row));
}

static void put_target(FILE *stream, const target_result *result)
{
    json_text_member(stream, "name", result->target.title);
    json_text_member(stream, "set", result->set);
    json_number_member(stream, "value", result->value);
    json_text_member(stream, "unit", result->target.unit);
    json_text_member(stream, "sense", result->target.sense == AT_LEAST ? "at least" : "at most");
    put_if_set(stream, "must", result->target.must);
    put_if_set(stream, "goal", result->target.goal);
    json_text_member(stream, "verdict", target_verdict(result));
    json_text_member(stream, "reason", result->why.message);
}

void report_write_json(const report *found, FILE *stream)
{
    json_open_document(stream, "wsm5_bench");
    json_text_member(stream, "cpu", found->processor);
    json_count_member(stream, "cpu_count", found->processor_count);
    json_text_member(stream, "gpu", found->gpu);
    json_flag_member(stream, "results_right", !found->any_wrong);
    fputs(",\n \"measurements\": [", stream);
    for (int n = 0; n < found->measurement_count; n++) {
        json_open_row(stream, n, "part", found->measurements[n].part);
        put_measurement(stream, &found->measurements[n]);
        fputc('}', stream);
    }
    fputs("],\n \"targets\": [", stream);
    for (int n = 0; n < found->target_count; n++) {
        json_open_row(stream, n, "part", found->targets[n].part);
        put_target(stream, &found->targets[n]);
        fputc('}', stream);
    }
    fputs("]}\n", stream);
}
