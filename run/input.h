/* The options and checks that every program with an input and an output file shares. */
#pragma once

#include "base/words.h"
#include "cli/cli.h"
#include "io/files.h"
#include "schemes/schemes.h"

enum { PRECISION_OF_INPUT = -1, ALL_TIMES = -1, FORMAT_BY_NAME = -1 };

typedef struct input_request {
    const char *path;
    int64_t time;
    int precision;
    double dt;  /* 0 for the file's own */
    int format; /* of the results */
    int scheme; /* that it is read for */
    bool for_netcdf;
    int threads;
} input_request;

/* clang-format off */
#define INPUT_REQUEST_INIT {.precision = PRECISION_OF_INPUT, .format = FORMAT_BY_NAME}

/* Rows for a table of options. */
#define INPUT_OPTION(request) \
    {"IN", .text = &(request)->path, .required = true, .is_read = true, \
     .help = "a snapshot, or a history, input or restart file of WRF or MPAS"}
#define TIME_OPTION(request) \
    {"--time", "INDEX", .integer = &(request)->time, .most = INT32_MAX, \
     .help = "which time of a NetCDF file, counted from 0 (default: 0)"}
#define FORMAT_OPTION(request) \
    {"--format", .choice = &(request)->format, .choices = format_choice, \
     .help = "of what is written (default: netcdf if its name ends in .nc)"}
#define SCHEME_OPTION(request, meaning) \
    {"--scheme", .choice = &(request)->scheme, .choices = wsm5_scheme_choice, .help = (meaning)}
#define PRECISION_OPTION(request) \
    {"--precision", .choice = &(request)->precision, .choices = precision_choice, \
     .help = "of the result (default: the input's)"}
#define DT_OPTION(request) \
    {"--dt", "SECONDS", .real = &(request)->dt, .most = (int64_t)WSM5_MAX_DT, \
     .help = "the time step (default: the input's)"}
#define OUTPUT_OPTION(path) \
    {"--output", "OUT", .letter = 'o', .text = (path), .required = true, \
     .help = "the result, a snapshot or NetCDF"}
/* clang-format on */

read_options input_read_options(const input_request *request);
file_format format_for(const input_request *request, const char *output);
/* As "a snapshot" or "NetCDF". */
const char *format_words(const input_request *request, const char *output);

/* Reads with dataset_read or dataset_read_input, and shows that on a terminal. */
typedef wsm5_status dataset_reader(const char *, const read_options *, dataset *, wsm5_error *);
wsm5_status input_read(const input_request *request, dataset_reader *reader, dataset *data,
                       wsm5_error *error);

/* Puts --dt into the dataset, and fails where neither it nor the file gives a time step. */
wsm5_status input_settle_dt(const input_request *request, dataset *data, wsm5_error *error);

/* Tells the user what the reader assumed or folded. */
void print_notes(const dataset *data);
/* Such as "time 0 of 13 (2001-02-03_00:00:00)", for an input that has several. */
void print_time_taken(FILE *stream, const dataset *data);

/* Finds out before any work that `output`, which may be NULL, can be written and is not the input.
 */
wsm5_status check_output_path(const input_request *request, const char *output, wsm5_error *error);

/* Standard output, unless this result is being written there. */
FILE *summary_stream(const char *output);
