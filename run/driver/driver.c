#include "run/driver/driver.h"

#include "run/driver/driver_report.h"
#include "run/driver/parts.h"
#include "run/gpu_kind.h"

/* `place` counts the times that the files hold already. */
static wsm5_status draft_results(driver_run *job, int64_t place, wsm5_error *error)
{
    const driver_request *request = job->request;
    for (int file = OUTPUT_FILE; file >= 0; file--) {
        if (!driver_has_own_file(request, file))
            continue;
        const dataset result = driver_result(request, &job->data, file);
        const char *path = request->paths[file];
        WSM5_TRY(dataset_draft(&result, result.kind, path, format_for(&request->input, path), place,
                               &job->files[file], error));
    }
    return WSM5_OK;
}

static wsm5_status check_holds_times(const driver_request *request, const char *path,
                                     wsm5_error *error)
{
    if (!path || format_for(&request->input, path) == FORMAT_NETCDF)
        return WSM5_OK;
    return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                     "--time all needs NetCDF, since a snapshot holds one time; end %s in .nc, or "
                     "give --format netcdf",
                     path);
}

static wsm5_status read_time(const driver_request *request, int64_t place, dataset *data,
                             wsm5_error *error)
{
    input_request input = request->input;
    input.time = input.time == ALL_TIMES ? place : input.time;
    dataset_free(data);
    WSM5_TRY(input_read(&input, dataset_read_input, data, error));
    if (place == 0)
        print_notes(data);
    if (driver_time_count(request, data) == 1)
        return WSM5_OK;
    for (int file = OUTPUT_FILE; file >= 0; file--)
        WSM5_TRY(check_holds_times(request, request->paths[file], error));
    return WSM5_OK;
}

static wsm5_status create_context(const driver_request *request, wsm5_context **context,
                                  wsm5_error *error)
{
    wsm5_config config = driver_config(request);
    if (request->any_gpu)
        WSM5_TRY(wsm5_default_gpu(request->device != NO_DEVICE_NAMED, &config.backend, error));
    return wsm5_create(&config, context, error);
}

static wsm5_status drive(driver_run *job, wsm5_error *error)
{
    const driver_request *request = job->request;
    dataset *data = &job->data;
    WSM5_TRY(driver_check_request(request, error));
    for (int64_t place = 0; place == 0 || place < driver_time_count(request, data); place++) {
        WSM5_TRY(read_time(request, place, data, error));
        if (place == 0)
            WSM5_TRY(create_context(request, &job->context, error));
        progress_stage(&job->line, "checking", dataset_bytes(data));
        WSM5_TRY(driver_prepare(job, 0, error));
        progress_stage(&job->line, "stepping", dataset_bytes(data));
        WSM5_TRY(driver_take_steps(job, true, error));
        progress_stage(&job->line, "writing", dataset_bytes(data));
        WSM5_TRY(draft_results(job, place, error));
        progress_clear(&job->line);
    }
    return driver_report(job, error);
}

static wsm5_status run_request(const driver_request *request, wsm5_error *error)
{
    driver_run job = {request, .line = progress_start("", 0)};
    return driver_end(&job, drive(&job, error), error);
}

static wsm5_status run_benchmark(wsm5_backend backend, wsm5_error *error)
{
    cli_start();
    puts("Enter a step number and a path prefix, as in: 10 ./data/");
    cli_flush();
    benchmark_files files;
    WSM5_TRY(
        benchmark_read_line(stdin, wsm5_is_gpu(backend) ? "snap_gpu" : "snap_out", &files, error));

    driver_request request = driver_defaults(backend);
    wsm5_note_read("/dev/stdin");
    wsm5_note_read(files.input);
    request.input.path = files.input;
    request.paths[OUTPUT_FILE] = files.output;
    request.input.scheme = WSM5_SCHEME_2008;
    request.any_gpu = wsm5_is_gpu(backend);
    request.as_benchmark = true;
    request.benchmark_step = files.step;
    return run_request(&request, error);
}

int driver_main(cli_program program, wsm5_backend backend, int argc, char **argv)
{
    program.usage = "IN -o OUT [OPTION]...\n--describe [--scheme NAME]\n< LINE";
    wsm5_error error;
    if (argc <= 1)
        return cli_finish(program.name, run_benchmark(backend, &error), &error);

    driver_request request = driver_defaults(backend);
    const bool on_gpu = wsm5_is_gpu(backend);
    int kind = ANY_GPU;
    bool lists_devices = false;
    cli_option options[MOST_DRIVER_OPTIONS + 2] = {0};
    const int length =
        driver_options(&request, on_gpu ? GPU_OPTIONS : CPU_OPTIONS | PEER_OPTION, options);
    if (on_gpu) {
        options[length] = (cli_option)GPU_KIND_OPTION(&kind);
        options[length + 1] =
            (cli_option){"--list-devices", .flag = &lists_devices, .stands_alone = true,
                         .help = "only show what --backend and --device can choose"};
    }
    program.options = options;
    const int answer = cli_parse(&program, argc, argv);
    if (answer != CLI_CONTINUE)
        return answer;
    if (request.describes)
        return cli_finish(program.name, driver_describe_scheme(&request, &error), &error);
    if (lists_devices)
        return cli_finish(program.name, driver_list_devices(kind, &error), &error);
    request.any_gpu = on_gpu && kind == ANY_GPU;
    request.backend = kind == ANY_GPU ? request.backend : kind;
    if (driver_read_levers(&request, &error) != WSM5_OK)
        return cli_usage_error(&program, "%s", error.message);
    const bool to_netcdf = format_for(&request.input, request.paths[OUTPUT_FILE]) == FORMAT_NETCDF;
    if (request.steps == 0 && !request.paths[DIAGNOSTICS_FILE] && to_netcdf)
        request.paths[DIAGNOSTICS_FILE] = request.paths[OUTPUT_FILE];
    for (int file = 0; file < RESULT_FILES; file++)
        request.input.for_netcdf |=
            request.paths[file] && format_for(&request.input, request.paths[file]) == FORMAT_NETCDF;
    request.input.threads = (int)request.threads;
    const wsm5_status status = run_request(&request, &error);
    const int code = cli_finish(program.name, status, &error);
    return request.peer && status == PEER_AT_FAULT ? EXIT_DIFFERENT : code;
}
