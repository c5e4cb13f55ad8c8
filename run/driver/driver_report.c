#include "run/driver/driver_report.h"

#include <inttypes.h>
#include <math.h>

#include "base/words.h"
#include "cli/description.h"
#include "cli/json.h"
#include "run/gpu_kind.h"

/* Whole, as in 2008, and never 0, since scripts divide by it. */
static double microseconds_per_step(int64_t steps, double seconds)
{
    return fmax(1, round(1e6 * seconds / fmax(1, (double)steps)));
}

/* After several steps they give the mean of one. */
static void print_times(const driver_request *request, int64_t steps, const driver_times *times)
{
    if (times->streamed)
        fputs("note: the domain does not fit the GPU's memory and went through it in slabs, so "
              "every time includes the transfers\n",
              stderr);
    if (times->simulated)
        fputs(
            "note: these times are the wall clock of the simulation; the simulated GPU's own is in "
            "the simulator's count of cycles\n",
            stderr);
    if (wsm5_is_gpu(request->backend)) {
        fprintf(stderr, "Call to wsm5_gpu (not including data xfer): %.0f microseconds\n",
                microseconds_per_step(steps, times->kernels));
        fprintf(stderr, "Call to wsm5_gpu (including data xfer): %.0f microseconds\n",
                microseconds_per_step(steps, times->with_transfers));
    }
    fprintf(stderr, "Call to WSM5 on host for step %" PRId64 " is %.0f microseconds\n",
            request->as_benchmark ? request->benchmark_step : request->steps,
            microseconds_per_step(steps, times->host));
}

static void print_back_end(FILE *stream, const wsm5_info *info)
{
    fprintf(stream, "back end       %s, ", wsm5_backend_name(info->backend));
    if (!wsm5_is_gpu(info->backend)) {
        fprintf(stream, "%d thread%s\n", info->threads, plural(info->threads));
        return;
    }
    fprintf(stream, "%s\n", info->device_name);
    fprintf(stream, "block          %dx%d (%s)\n", info->block_columns, info->block_threads,
            info->block_source);
}

static void print_files(FILE *stream, const driver_request *request, const char *label,
                        bool as_formats)
{
    fprintf(stream, "%-15s", label);
    for (int n = 0; n < RESULT_FILES; n++) {
        const int file = (OUTPUT_FILE + n) % RESULT_FILES;
        const char *path = request->paths[file];
        if (driver_has_own_file(request, file))
            fprintf(stream, "%s%s", n ? " and " : "",
                    as_formats ? format_words(&request->input, path) : path);
    }
    fputc('\n', stream);
}

static void print_summary(const driver_run *job)
{
    const driver_request *request = job->request;
    const dataset *data = &job->data;
    FILE *stream = summary_stream(request->json);
    for (int file = 0; file < RESULT_FILES; file++)
        stream = summary_stream(request->paths[file]) == stdout ? stream : stderr;
    const index_ranges *tile = &data->bounds.tile;
    fprintf(stream, "input          %s: %" PRId64 " x %" PRId64 " columns, %" PRId64 " levels\n",
            request->input.path, data->state.ni, (int64_t)tile->j_end - tile->j_start + 1,
            data->state.nk);
    if (driver_time_count(request, data) > 1) {
        fprintf(stream, "%15seach of its %" PRId64 " times on its own\n", "", data->time_count);
    } else if (data->time_count > 1) {
        fprintf(stream, "%15s", "");
        print_time_taken(stream, data);
    }
    fprintf(stream, "physics        %s in %s precision, ",
            wsm5_scheme_name((wsm5_scheme)request->input.scheme),
            precision_name(data->state.precision));
    if (request->steps > 0)
        fprintf(stream, "%" PRId64 " step%s of %g s\n", request->steps, plural(request->steps),
                data->delt);
    else
        fputs("no step: the diagnostics of the state as it is\n", stream);
    for (lever_kind kind = 0; kind < LEVER_KINDS; kind++)
        if (*request->lever_texts.of[kind])
            fprintf(stream, "%-15s%s\n", lever_option(kind), request->lever_texts.of[kind]);
    if (request->peer)
        fprintf(stream, "back end       the peer %s\n", request->peer);
    else
        print_back_end(stream, &job->info);
    if (request->steps > 0)
        budget_print(stream, &job->budget);
    if (request->steps > 0 && wsm5_schemes[request->input.scheme]->leak)
        fprintf(stream, "  %s\n", wsm5_schemes[request->input.scheme]->leak);
    if (request->paths[RATES_FILE])
        budget_print_processes(stream, &job->budget);
    if (request->paths[RATES_FILE] && data->source_format == FORMAT_NETCDF)
        fputs(
            "  These are the rates of this state left to itself, not the model's: a history file "
            "lacks\n"
            "  all that the dynamics force. WSM5_RATES=all sums the true ones inside the model.\n",
            stream);
    print_files(stream, request, "output", false);
    print_files(stream, request, "format", true);
}

wsm5_status driver_report(driver_run *job, wsm5_error *error)
{
    const driver_request *request = job->request;
    const dataset *data = &job->data;
    const driver_times *times = &job->times;
    const int64_t all_steps = driver_time_count(request, data) * request->steps;
    print_times(request, all_steps, times);
    print_summary(job);
    if (!request->json)
        return WSM5_OK;
    cli_flush();
    WSM5_TRY(output_open(request->json, &job->files[JSON_FILE], error));
    FILE *out = job->files[JSON_FILE].stream;
    const index_ranges *tile = &data->bounds.tile;
    const double steps = fmax(1, (double)all_steps);
    const bool on_gpu = wsm5_is_gpu(job->info.backend);
    json_open_document(out, "wsm5_driver");
    json_text_member(out, "backend", request->peer ? NULL : wsm5_backend_name(job->info.backend));
    json_text_member(out, "device", on_gpu ? job->info.device_name : NULL);
    json_number_member(out, "host_seconds", times->host / steps);
    json_number_member(out, "kernel_seconds", on_gpu ? times->kernels / steps : NAN);
    json_number_member(out, "with_transfer_seconds", on_gpu ? times->with_transfers / steps : NAN);
    json_text_member(out, "input", request->input.path);
    json_count_member(out, "ni", data->state.ni);
    json_count_member(out, "nk", data->state.nk);
    json_count_member(out, "nj", (int64_t)tile->j_end - tile->j_start + 1);
    json_text_member(out, "scheme", wsm5_scheme_name((wsm5_scheme)request->input.scheme));
    json_text_member(out, "precision", precision_name(data->state.precision));
    json_count_member(out, "steps", request->steps);
    json_number_member(out, "dt", data->delt);
    json_text_member(out, "scale", request->lever_texts.of[LEVER_SCALE]);
    json_text_member(out, "set", request->lever_texts.of[LEVER_SET]);
    json_text_member(out, "output", request->paths[OUTPUT_FILE]);
    budget_write_json(out, &job->budget);
    fputs("}\n", out);
    return WSM5_OK;
}

wsm5_status driver_describe_scheme(const driver_request *request, wsm5_error *error)
{
    output_file json = {.stream = NULL};
    description_print(summary_stream(request->json), (wsm5_scheme)request->input.scheme);
    if (!request->json)
        return WSM5_OK;
    WSM5_TRY(output_open(request->json, &json, error));
    description_write_json(json.stream, (wsm5_scheme)request->input.scheme);
    return cli_commit(WSM5_OK, &json, 1, error);
}

static int list_devices_of(wsm5_backend backend)
{
    const char *name = wsm5_backend_name(backend);
    device_tally count;
    wsm5_error cause;
    if (wsm5_count_devices(backend, &count, &cause) != WSM5_OK)
        printf("%-8s %-7s %s\n", name, "none", cause.message);
    for (int device = 0; device < count.all; device++) {
        gpu_facts facts;
        if (wsm5_identify_device(backend, device, &facts, &cause) == WSM5_OK)
            printf("%-8s %-7d %-20s %s\n", name, device, facts.architecture, facts.name);
        else
            printf("%-8s %-7d %s\n", name, device, cause.message);
    }
    return count.all;
}

wsm5_status driver_list_devices(int kind, wsm5_error *error)
{
    int found = 0;
    printf("%-8s %-7s %-20s %s\n", "backend", "device", "architecture", "name");
    for (int backend = 0; wsm5_backend_choice(backend); backend++)
        if (wsm5_is_gpu(backend) && (kind == ANY_GPU || kind == backend))
            found += list_devices_of(backend);
    return found ? WSM5_OK : wsm5_fail(error, WSM5_UNAVAILABLE, "there is no device");
}
