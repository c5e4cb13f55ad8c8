#include "run/input.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/progress.h"
#include "io/wrfout.h"

read_options input_read_options(const input_request *request)
{
    return (read_options){request->time,
                          request->precision != PRECISION_OF_INPUT,
                          request->precision == WSM5_DOUBLE ? WSM5_DOUBLE : WSM5_SINGLE,
                          request->for_netcdf,
                          (wsm5_scheme)request->scheme,
                          .threads = request->threads};
}

file_format format_for(const input_request *request, const char *output)
{
    return request->format == FORMAT_BY_NAME ? output_format_of(output)
                                             : (file_format)request->format;
}

const char *format_words(const input_request *request, const char *output)
{
    return format_for(request, output) == FORMAT_NETCDF ? "NetCDF" : "a snapshot";
}

wsm5_status input_read(const input_request *request, dataset_reader *reader, dataset *data,
                       wsm5_error *error)
{
    progress line = progress_start("", 0);
    struct stat file;
    if (stat(request->path, &file) == 0)
        progress_stage(&line, "reading", (double)file.st_size);
    const read_options options = input_read_options(request);
    const wsm5_status status = reader(request->path, &options, data, error);
    progress_clear(&line);
    return status;
}

wsm5_status input_settle_dt(const input_request *request, dataset *data, wsm5_error *error)
{
    if (request->dt > 0)
        data->delt = request->dt;
    if (data->delt == 0 && data->source_format == FORMAT_NETCDF)
        return wsm5_fail(error, WSM5_BAD_FILE,
                         "%s has no time step in the attribute DT; give one with --dt SECONDS",
                         request->path);
    return WSM5_OK;
}

void print_notes(const dataset *data)
{
    for (int n = 0; n < data->note_count; n++)
        fprintf(stderr, "note: %s\n", data->notes[n]);
}

void print_time_taken(FILE *stream, const dataset *data)
{
    fprintf(stream, "time %" PRId64 " of %" PRId64 ", counted from 0", data->time,
            data->time_count);
    const size_t readable = strspn(data->date, "0123456789-_:T ");
    if (readable > 0)
        fprintf(stream, " (%.*s)", (int)readable, data->date);
    fputs("; --time chooses\n", stream);
}

wsm5_status check_output_path(const input_request *request, const char *output, wsm5_error *error)
{
    if (!output)
        return WSM5_OK;
    if (format_for(request, output) == FORMAT_NETCDF)
        WSM5_TRY(wrfout_available(output, error));
    /* A trial would tell the reader of a pipe that the file has ended. */
    struct stat status;
    if (stat(output, &status) == 0 && S_ISFIFO(status.st_mode))
        return WSM5_OK;
    output_file trial;
    WSM5_TRY(output_open(output, &trial, error));
    output_discard(&trial);
    return WSM5_OK;
}

FILE *summary_stream(const char *output)
{
    struct stat result, screen;
    const bool taken = output && stat(output, &result) == 0 && !S_ISCHR(result.st_mode) &&
                       fstat(STDOUT_FILENO, &screen) == 0 && result.st_dev == screen.st_dev &&
                       result.st_ino == screen.st_ino;
    return taken ? stderr : stdout;
}
