/* wsm5_driver_mpi: the driver with the rows split among MPI ranks. */
#include <mpi.h>

#include "run/driver/driver_report.h"
#include "run/mpi/options.h"
#include "run/mpi/ranks.h"
#include "run/mpi/shared_snapshot.h"

/* One rank's share of a run. A rank without rows has no context, and adds zeros to the sums. */
typedef struct share {
    dataset rows;
    wsm5_context *context;
    wsm5_info info;
    water_budget budget;
    driver_times times;
    output_file files[ALL_FILES]; /* open on the root alone */
} share;

static wsm5_status check_output(const driver_request *request, const char *path, wsm5_error *error)
{
    return path ? shared_snapshot_check_output(path, format_for(&request->input, path), error)
                : WSM5_OK;
}

static wsm5_status check_request(const driver_request *request, wsm5_error *error)
{
    for (int file = OUTPUT_FILE; file >= 0; file--)
        WSM5_TRY(check_output(request, request->paths[file], error));
    return driver_check_request(request, error);
}

static wsm5_status prepare(const driver_request *request, int local_rank, share *mine,
                           wsm5_error *error)
{
    if (mine->rows.state.nj == 0)
        return WSM5_OK;
    wsm5_config config = driver_config(request);
    if (request->device == NO_DEVICE_NAMED) {
        int device_count = 1;
        if (wsm5_is_gpu(config.backend))
            WSM5_TRY(wsm5_count_for_ranks(config.backend, &device_count, error));
        config.device = local_rank % device_count;
    }
    WSM5_TRY(wsm5_create(&config, &mine->context, error));
    const index_ranges *tile = &mine->rows.bounds.tile;
    const int64_t rows_before = my_rows((int64_t)tile->j_end - tile->j_start + 1).first;
    return driver_prepare(request, mine->context, &mine->rows, rows_before, &mine->info, error);
}

static wsm5_status take_steps(const driver_request *request, share *mine, wsm5_error *error)
{
    if (!mine->context)
        return WSM5_OK;
    WSM5_TRY(budget_open(&mine->rows, request->input.scheme, (int)request->threads, &mine->budget,
                         error));
    const wsm5_status status = driver_take_steps(request, mine->context, &mine->rows,
                                                 my_rank() == ROOT, &mine->times, error);
    budget_close(&mine->rows, request->steps, &mine->budget);
    WSM5_TRY(status);
    return driver_describe(mine->context, &mine->rows, &mine->info, error);
}

static wsm5_status draft_results(const driver_request *request, share *mine, wsm5_error *error)
{
    for (int file = OUTPUT_FILE; file >= 0; file--) {
        const dataset result = driver_result(request, &mine->rows, file);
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
static wsm5_status report(const driver_request *request, share *mine, wsm5_error *error)
{
    combine(mine->budget.sums, BUDGET_SUM_COUNT, MPI_DOUBLE, MPI_SUM);
    combine(&mine->budget.heaviest, 1, MPI_DOUBLE, MPI_MAX);
    combine(&mine->times.host, 1, MPI_DOUBLE, MPI_MAX);
    combine(&mine->times.kernels, 1, MPI_DOUBLE, MPI_MAX);
    combine(&mine->times.with_transfers, 1, MPI_DOUBLE, MPI_MAX);
    combine(&mine->times.streamed, 1, MPI_C_BOOL, MPI_LOR);
    if (my_rank() != ROOT)
        return WSM5_OK;
    driver_print_times(request, 1, &mine->times);
    printf("ranks          %d\n", rank_count());
    driver_print_summary(request, &mine->rows, &mine->info, &mine->budget);
    return driver_draft_json(request, &mine->rows, &mine->info, &mine->budget, &mine->times,
                             &mine->files[JSON_FILE], error);
}

static wsm5_status drive(const driver_request *request, share *mine, wsm5_error *error)
{
    if (request->describes)
        return ranks_agree(my_rank() == ROOT ? driver_describe_scheme(request, error) : WSM5_OK,
                           error);
    const read_options options = input_read_options(&request->input);
    TRY_TOGETHER(my_rank() == ROOT ? check_request(request, error) : WSM5_OK);
    WSM5_TRY(shared_snapshot_read(request->input.path, &options, &mine->rows, error));
    TRY_TOGETHER(prepare(request, my_local_rank(), mine, error));
    TRY_TOGETHER(take_steps(request, mine, error));
    WSM5_TRY(draft_results(request, mine, error));
    TRY_TOGETHER(report(request, mine, error));
    return ranks_agree(cli_commit(mine->files, ALL_FILES, error), error);
}

static int run_request(const driver_request *request)
{
    share mine = {0};
    wsm5_error error = {""};
    const wsm5_status status = drive(request, &mine, &error);
    for (int n = 0; n < ALL_FILES; n++)
        output_discard(&mine.files[n]);
    wsm5_destroy(mine.context);
    dataset_free(&mine.rows);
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
