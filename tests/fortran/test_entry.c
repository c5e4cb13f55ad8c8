/* libwsm5_wrf from C, so that it also runs where there is a GPU but no Fortran compiler: threads
 * step a row each on the back end of the environment, and must get the CPU's bits.
 *
 *     test_entry BACKEND
 */
#include <pthread.h>

#include "fortran/wrf/entry.h"
#include "io/files.h"
#include "tests/check.h"

enum { THREADS = 4, STEPS = 2 };

typedef struct row_worker {
    pthread_t thread;
    const dataset *data;
    int first_row;
    wsm5_status status;
    wsm5_error error;
} row_worker;

static void *step_rows(void *argument)
{
    row_worker *worker = argument;
    const dataset *data = worker->data;
    double scalars[SCALAR_COUNT];
    dataset_get_scalars(data, scalars);
    const int real_bits = 8 * (int)real_size(data->state.precision);
    void *arrays[WRF_ARRAY_COUNT];
    for (int n = 0; n < WRF_ARRAY_COUNT; n++)
        arrays[n] = wsm5_field(&data->state, wrf_entry_arrays[n]);

    grid_bounds bounds = {data->bounds.domain, data->bounds.tile, data->bounds.tile};
    for (int j = bounds.memory.j_start + worker->first_row;
         j <= bounds.memory.j_end && worker->status == WSM5_OK; j += THREADS) {
        bounds.tile.j_start = bounds.tile.j_end = j;
        worker->status = wsm5_wrf_step(real_bits, arrays, scalars, &bounds, &worker->error);
    }
    return NULL;
}

static void step_by_threads(const dataset *data)
{
    row_worker workers[THREADS];
    for (int n = 0; n < THREADS; n++) {
        workers[n] = (row_worker){.data = data, .first_row = n};
        REQUIRE(pthread_create(&workers[n].thread, NULL, step_rows, &workers[n]) == 0, "no thread");
    }
    for (int n = 0; n < THREADS; n++) {
        pthread_join(workers[n].thread, NULL);
        CHECK_THAT(workers[n].status == WSM5_OK, "%s", workers[n].error.message);
    }
}

static void test_precision(wsm5_precision precision)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/wsm5_in_004", getenv("WSM5_DATA"));
    const read_options options = {.convert = true, .precision = precision};
    dataset data, expected;
    wsm5_context *on_cpu = NULL;
    wsm5_error error;
    REQUIRE(dataset_read_input(path, &options, &data, &error) == WSM5_OK &&
                dataset_add_fields(&data, fields_of_kind(DATASET_DIAGNOSTICS, WSM5_SCHEME_WRF4),
                                   &error) == WSM5_OK &&
                dataset_copy(&data, &expected, &error) == WSM5_OK &&
                wsm5_create(NULL, &on_cpu, &error) == WSM5_OK &&
                wsm5_set_constants(on_cpu, &data.constants, &error) == WSM5_OK &&
                wsm5_wrf_init(data.constants.dens, &error) == WSM5_OK,
            "%s", error.message);

    for (int step = 0; step < STEPS; step++) {
        step_by_threads(&data);
        CHECK(wsm5_step(on_cpu, &expected.state, data.delt, &error) == WSM5_OK);
    }
    for (field_id field = 0; field < FIELD_COUNT; field++)
        CHECK_THAT(!wsm5_field(&data.state, field) ||
                       memcmp(wsm5_field(&data.state, field), wsm5_field(&expected.state, field),
                              (size_t)field_length(&data.state, field) * real_size(precision)) == 0,
                   "%s differs", wsm5_fields[field].name);
    wsm5_destroy(on_cpu);
    dataset_free(&data);
    dataset_free(&expected);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2, "name a back end");
    if (strcmp(argv[1], "cuda") == 0)
        skip_without_gpu();
    wsm5_info info = WSM5_INFO_INIT;
    wsm5_error error;
    if (strcmp(argv[1], "opencl") == 0 &&
        wsm5_describe_device(WSM5_BACKEND_OPENCL, 0, &info, &error) == WSM5_UNAVAILABLE)
        skip_test(error.message);
    setenv("WSM5_BACKEND", argv[1], 1);
    setenv("OMPI_COMM_WORLD_LOCAL_RANK", "11", 1); /* more ranks than GPUs share them */
    test_precision(WSM5_SINGLE);
    test_precision(WSM5_DOUBLE);
    return checks_done();
}
