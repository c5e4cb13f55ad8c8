/* wsm5_driver_mpi: the driver with the rows split among MPI ranks. */
#include <mpi.h>

#include "run/driver/driver_report.h"
#include "run/mpi/parts.h"

static wsm5_status check_request(const driver_request *request, wsm5_error *error)
{
    for (int file = OUTPUT_FILE; file >= 0; file--)
        if (request->paths[file])
            WSM5_TRY(shared_snapshot_check_output(
                request->paths[file], format_for(&request->input, request->paths[file]), error));
    return driver_check_request(request, error);
}

/* A rank without rows gets no context, and adds zeros to the sums. */
static wsm5_status prepare(driver_run *mine, int local_rank, wsm5_error *error)
{
    const driver_request *request = mine->request;
    if (mine->data.state.nj == 0)
        return WSM5_OK;
    wsm5_config config = driver_config(request);
    if (request->device == NO_DEVICE_NAMED) {
        int device_count = 1;
        if (wsm5_is_gpu(config.backend))
            WSM5_TRY(wsm5_count_for_ranks(config.backend, &device_count, error));
        config.device = local_rank % device_count;
    }
    WSM5_TRY(wsm5_create(&config, &mine->context, error));
    const index_ranges *tile = &mine->data.bounds.tile;
    const int64_t rows_before = my_rows((int64_t)tile->j_end - tile->j_start + 1).first;
    return driver_prepare(mine, rows_before, error);
}

static wsm5_status draft_results(const driver_request *request, driver_run *mine, wsm5_error *error)
{
    for (int file = OUTPUT_FILE; file >= 0; file--) {
        const dataset result = driver_result(request, &mine->data, file);
        if (request->paths[file])
            WSM5_TRY(shared_snapshot_write(&result, result.kind, request->paths[file],
                                           &mine->files[file], error));
    }
    return WSM5_OK;
}

static void combine(void *values, int count, MPI_Datatype type, MPI_Op operation)
{
    MPI_Allreduce(MPI_IN_PLACE, values, count, type, operation, MPI_COMM_WORLD);
}

/* The times are those of the slowest rank. */
static wsm5_status report(driver_run *mine, wsm5_error *error)
{
    combine(mine->budget.sums, BUDGET_SUM_COUNT, MPI_DOUBLE, MPI_SUM);
    combine(&mine->budget.heaviest, 1, MPI_DOUBLE, MPI_MAX);
    combine(&mine->times.host, 1, MPI_DOUBLE, MPI_MAX);
    combine(&mine->times.kernels, 1, MPI_DOUBLE, MPI_MAX);
    combine(&mine->times.with_transfers, 1, MPI_DOUBLE, MPI_MAX);
    combine(&mine->times.streamed, 1, MPI_C_BOOL, MPI_LOR);
    if (my_rank() != ROOT)
        return WSM5_OK;
    printf("ranks          %d\n", rank_count());
    return driver_report(mine, error);
}

static wsm5_status drive(const driver_request *request, driver_run *mine, wsm5_error *error)
{
    if (request->describes)
        return ranks_agree(my_rank() == ROOT ? driver_describe_scheme(request, error) : WSM5_OK,
                           error);
    const read_options options = input_read_options(&request->input);
    TRY_TOGETHER(my_rank() == ROOT ? check_request(request, error) : WSM5_OK);
    WSM5_TRY(shared_snapshot_read(request->input.path, &options, &mine->data, error));
    TRY_TOGETHER(prepare(mine, my_local_rank(), error));
    TRY_TOGETHER(mine->context ? driver_take_steps(mine, my_rank() == ROOT, error) : WSM5_OK);
    WSM5_TRY(draft_results(request, mine, error));
    return ranks_agree(report(mine, error), error);
}

static int run_request(const driver_request *request)
{
    driver_run mine = {.request = request};
    wsm5_error error = {""};
    const wsm5_status driven = drive(request, &mine, &error);
    const wsm5_status status = ranks_agree(driver_end(&mine, driven, &error), &error);
    return my_rank() == ROOT ? cli_finish(PROGRAM_NAME, status, &error) : cli_exit_code(status);
}

int main(int argc, char **argv)
{
    int thread_support = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &thread_support);
    driver_request request;
    int code = parse_request(argc, argv, my_rank() != ROOT, &request);
    if (code == CLI_CONTINUE)
        code = run_request(&request);
    /* The launcher ends all ranks when the first fails, so the root must have spoken by then. */
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return code;
}
