/* What a driver is asked to do, and the options that ask for it. */
#pragma once

#include "api/backends.h"
#include "run/input.h"
#include "schemes/levers.h"

enum { MOST_DRIVER_OPTIONS = 24, NO_DEVICE_NAMED = -1 };

/* The files that a run writes: its results, and then the summary. */
enum {
    DIAGNOSTICS_FILE,
    RATES_FILE,
    OUTPUT_FILE,
    RESULT_FILES,
    JSON_FILE = RESULT_FILES,
    ALL_FILES
};

typedef struct driver_request {
    input_request input;
    const char *paths[RESULT_FILES]; /* NULL for those that are not wanted */
    const char *json;
    bool describes;
    int64_t steps;
    const char *peer; /* a library that takes the steps in place of ours */

    const char *lever_lists[LEVER_KINDS][LEVER_COUNT]; /* as given */
    int lever_list_counts[LEVER_KINDS];
    lever_set levers;
    lever_texts lever_texts;

    int backend;
    bool any_gpu; /* so that `backend` only stands for the kind that is found */
    int64_t threads, device, block[2];

    bool as_benchmark; /* started by a line on standard input, so nothing is warmed up */
    int64_t benchmark_step;
} driver_request;

typedef enum driver_option_groups {
    CPU_OPTIONS = 1,
    GPU_OPTIONS = 2,
    PEER_OPTION = 4
} driver_option_groups;

driver_request driver_defaults(wsm5_backend backend);

/* Fills and ends a table of options, and returns its length, so that a caller can add to it. */
int driver_options(driver_request *request, int groups, cli_option table[MOST_DRIVER_OPTIONS]);

/* Once the options are parsed, and so the scheme is known. */
wsm5_status driver_read_levers(driver_request *request, wsm5_error *error);

/* Refuses options that do not go together, and outputs that cannot be written. */
wsm5_status driver_check_request(const driver_request *request, wsm5_error *error);

/* False for diagnostics or rates that go into the output's file, or are not wanted. */
bool driver_has_own_file(const driver_request *request, int file);
/* The part of a stepped dataset that goes into one of the files. It borrows all. */
dataset driver_result(const driver_request *request, const dataset *data, int file);

/* How many times of the input are stepped, once one has been read. */
static inline int64_t driver_time_count(const driver_request *request, const dataset *data)
{
    return request->input.time == ALL_TIMES && data->time_count > 1 ? data->time_count : 1;
}

wsm5_config driver_config(const driver_request *request);
