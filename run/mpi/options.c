/* The command line of wsm5_driver_mpi: both drivers' options, and --backend. */
#include "run/mpi/parts.h"

#include <stdlib.h>
#include <string.h>

static void reword(cli_option *options, const char *name, const char *help)
{
    for (; options->name; options++)
        if (strcmp(options->name, name) == 0)
            options->help = help;
}

int parse_request(int argc, char **argv, bool quiet, driver_request *request)
{
    *request = driver_defaults(WSM5_BACKEND_CPU);
    int machine = WSM5_BACKEND_CPU;

    cli_option options[MOST_DRIVER_OPTIONS + 1] = {0};
    const int length = driver_options(request, CPU_OPTIONS | GPU_OPTIONS, options);
    options[length] = (cli_option){"--backend", .choice = &machine, .choices = wsm5_machine_choice,
                                   .help = "where the ranks compute (default: cpu)"};
    reword(options, "IN", "an input snapshot");
    reword(options, "--output", "the output snapshot");
    reword(options, "--time", NULL);
    reword(options, "--format", NULL);
    reword(options, "--threads", "CPU threads of each rank (default: OMP_NUM_THREADS, or 1)");
    reword(options, "--device", "one GPU for all ranks (default: each by its rank on its node)");

    const cli_program program = {
        PROGRAM_NAME,
        "IN -o OUT [OPTION]...",
        "Steps the microphysics with the rows split among MPI ranks, each of which reads\n"
        "and writes only its own. The result has the bits of the other drivers'.",
        "mpirun -n 2 " PROGRAM_NAME " data/wsm5_in_010 -o out_010\n"
        "mpirun -n 4 " PROGRAM_NAME " data/wsm5_in_010 -o out_010 --backend cuda",
        options,
        quiet};
    const int answer = cli_parse(&program, argc, argv);
    if (answer != CLI_CONTINUE)
        return answer;
    wsm5_error error;
    if (driver_read_levers(request, &error) != WSM5_OK)
        return cli_usage_error(&program, "%s", error.message);

    if (request->input.time == ALL_TIMES)
        request->input.time = 0;
    if (wsm5_is_gpu(machine)) {
        if (request->threads || request->backend != WSM5_BACKEND_CPU)
            return cli_usage_error(&program, "--threads and --isa are for --backend cpu");
        request->backend = machine;
    } else if (request->device != NO_DEVICE_NAMED || request->block[0]) {
        return cli_usage_error(&program, "--device and --block need --backend %s",
                               wsm5_list_names(wsm5_gpu_choice, " or ").text);
    }
    /* Ranks that each took every core would crowd one another out. */
    if (!request->threads && !getenv("OMP_NUM_THREADS"))
        request->threads = 1;
    return CLI_CONTINUE;
}
