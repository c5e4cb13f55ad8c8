#include "run/driver/driver_request.h"

enum { MOST_THREADS = 4096 };

driver_request driver_defaults(wsm5_backend backend)
{
    return (driver_request){
        .input = INPUT_REQUEST_INIT, .steps = 1, .backend = backend, .device = NO_DEVICE_NAMED};
}

static int append(cli_option *table, int length, const cli_option *rows)
{
    for (; rows->name; rows++)
        table[length++] = *rows;
    table[length] = (cli_option){0};
    return length;
}

int driver_options(driver_request *request, int groups, cli_option table[MOST_DRIVER_OPTIONS])
{
    const cli_option common[] = {
        INPUT_OPTION(&request->input),
        OUTPUT_OPTION(&request->paths[OUTPUT_FILE]),
        FORMAT_OPTION(&request->input),
        SCHEME_OPTION(&request->input, "the physics (default: the first)"),
        PRECISION_OPTION(&request->input),
        {"--diag", "FILE", .text = &request->paths[DIAGNOSTICS_FILE],
         .help = "also write reflectivity and the effective radii"},
        {"--rates", "FILE", .text = &request->paths[RATES_FILE],
         .help = "also write the rate of each process, as the mean of the steps"},
        {"--scale", "NAME=FACTOR", .list = request->lever_lists[LEVER_SCALE],
         .list_count = &request->lever_list_counts[LEVER_SCALE], .most = LEVER_COUNT,
         .help = "multiply a process, as in prevp=0; repeat it, or use commas"},
        {"--set", "NAME=VALUE", .list = request->lever_lists[LEVER_SET],
         .list_count = &request->lever_list_counts[LEVER_SET], .most = LEVER_COUNT,
         .help = "replace a parameter, as in n0r=4e6; --describe lists them"},
        {"--steps", "N", .integer = &request->steps, .most = INT32_MAX,
         .help =
             "how many steps to take (default: 1);\n0 gives the diagnostics of the state as it is"},
        DT_OPTION(&request->input),
        {"--time", "INDEX", .integer = &request->input.time, .most = INT32_MAX, .may_be_all = true,
         .help = "which time of a NetCDF file, counted from 0 (default: 0);\nall steps each, into "
                 "one NetCDF file"},
        {"--describe", .flag = &request->describes, .stands_alone = true,
         .help = "only list the scheme's species, processes, levers and sources"},
        {"--json", "FILE", .text = &request->json,
         .help = "also write the summary, or the description, as JSON"},
        {0}};
    const cli_option cpu[] = {{"--threads", "N", .integer = &request->threads, .least = 1,
                               .most = MOST_THREADS,
                               .help = "CPU threads (default: OMP_NUM_THREADS, or all)"},
                              {"--isa", .choice = &request->backend, .choices = wsm5_isa_choice,
                               .help = "the instruction set (default: the widest here)"},
                              {0}};
    const cli_option gpu[] = {
        {"--device", "N", .integer = &request->device, .most = INT32_MAX,
         .help = "which GPU, counted from 0 (default: 0)"},
        {"--block", "XxY", .pair = request->block, .least = 1, .most = INT32_MAX,
         .help = "a block's columns, and the threads of each column\n(default: looked up)"},
        {0}};
    const cli_option peer[] = {{"--peer", "LIB.so", .text = &request->peer, .is_read = true,
                                .help = "let this port take the steps; see wsm5_peer.h"},
                               {0}};
    int length = append(table, 0, common);
    if (groups & CPU_OPTIONS)
        length = append(table, length, cpu);
    if (groups & GPU_OPTIONS)
        length = append(table, length, gpu);
    return groups & PEER_OPTION ? append(table, length, peer) : length;
}

wsm5_status driver_read_levers(driver_request *request, wsm5_error *error)
{
    for (lever_kind kind = 0; kind < LEVER_KINDS; kind++)
        for (int n = 0; n < request->lever_list_counts[kind]; n++)
            WSM5_TRY(
                in_file(lever_option(kind),
                        wsm5_parse_levers((wsm5_scheme)request->input.scheme, kind,
                                          request->lever_lists[kind][n], &request->levers, error),
                        error));
    request->lever_texts = wsm5_lever_texts(&request->levers);
    return WSM5_OK;
}

bool driver_has_own_file(const driver_request *request, int file)
{
    const char *path = request->paths[file];
    return file == OUTPUT_FILE || (path && !same_file(path, request->paths[OUTPUT_FILE]));
}

dataset driver_result(const driver_request *request, const dataset *data, int file)
{
    static const dataset_kind kinds[] = {[DIAGNOSTICS_FILE] = DATASET_DIAGNOSTICS,
                                         [RATES_FILE] = DATASET_RATES,
                                         [OUTPUT_FILE] = DATASET_OUTPUT};
    dataset result = *data;
    result.kind = kinds[file];
    result.scale = request->lever_texts.of[LEVER_SCALE];
    result.set = request->lever_texts.of[LEVER_SET];
    if (file == OUTPUT_FILE && driver_has_own_file(request, RATES_FILE))
        result.state = wsm5_keeping(&data->state, ~ROLE_RATE);
    return result;
}

static wsm5_status check_paths(const driver_request *request, wsm5_error *error)
{
    static const char *const options[] = {[DIAGNOSTICS_FILE] = "--diag", [RATES_FILE] = "--rates"};
    const char *const *paths = request->paths;
    for (int file = 0; file < OUTPUT_FILE; file++)
        if (paths[file] && !driver_has_own_file(request, file) &&
            format_for(&request->input, paths[OUTPUT_FILE]) != FORMAT_NETCDF)
            return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                             "-o and %s both name %s, but only a NetCDF file can hold both",
                             options[file], paths[file]);
    if (driver_has_own_file(request, RATES_FILE) && paths[DIAGNOSTICS_FILE] &&
        same_file(paths[RATES_FILE], paths[DIAGNOSTICS_FILE]))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "--diag and --rates both name %s; only the file of -o can hold both",
                         paths[RATES_FILE]);
    for (int file = OUTPUT_FILE; file >= 0; file--) {
        if (paths[file] && request->json && same_file(paths[file], request->json))
            return wsm5_fail(error, WSM5_BAD_ARGUMENT, "--json names %s, as does a result",
                             request->json);
        WSM5_TRY(check_output_path(&request->input, paths[file], error));
    }
    return check_output_path(&(input_request){.format = FORMAT_SNAPSHOT}, request->json, error);
}

wsm5_status driver_check_request(const driver_request *request, wsm5_error *error)
{
    const char *diagnostics = request->paths[DIAGNOSTICS_FILE];
    if (request->steps == 0 && !diagnostics)
        return wsm5_fail(
            error, WSM5_BAD_ARGUMENT,
            "--steps 0 gives the diagnostics, which need --diag FILE or NetCDF output");
    if (diagnostics && !scheme_has_any(request->input.scheme, ROLE_DIAGNOSTIC))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "%s needs --scheme %s; %s has none",
                         request->steps ? "--diag" : "--steps 0",
                         wsm5_scheme_name(WSM5_SCHEME_WRF4),
                         wsm5_scheme_name((wsm5_scheme)request->input.scheme));
    const bool with_rates = request->paths[RATES_FILE];
    if (with_rates && !scheme_has_any(request->input.scheme, ROLE_RATE))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "scheme %s has no rates",
                         wsm5_scheme_name((wsm5_scheme)request->input.scheme));
    if (with_rates && request->steps == 0)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "--rates needs a step, and --steps is 0");
    if (request->peer && (with_rates || any_lever_given(&request->levers) || request->steps == 0))
        return wsm5_fail(error, WSM5_UNAVAILABLE,
                         "a peer's interface has no rates, levers or --steps 0");
    return check_paths(request, error);
}

wsm5_config driver_config(const driver_request *request)
{
    wsm5_config config = WSM5_CONFIG_INIT;
    config.scheme = (wsm5_scheme)request->input.scheme;
    config.backend = (wsm5_backend)request->backend;
    config.threads = (int)request->threads;
    config.device = request->device == NO_DEVICE_NAMED ? 0 : (int)request->device;
    config.block_columns = (int)request->block[0];
    config.block_threads = (int)request->block[1];
    return config;
}
