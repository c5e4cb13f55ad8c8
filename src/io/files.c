#include "io/files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/words.h"
#include "io/snapshot.h"
#include "io/wrfout.h"

typedef struct input_file {
    int descriptor;
    int64_t size;
    file_format format;
} input_file;

static wsm5_status read_bytes(const byte_file *file, int64_t offset, void *bytes, size_t size,
                              wsm5_error *error)
{
    const input_file *input = file->handle;
    for (size_t done = 0; done < size;) {
        const ssize_t got =
            pread(input->descriptor, (char *)bytes + done, size - done, offset + (int64_t)done);
        if (got == 0)
            return wsm5_fail(error, WSM5_BAD_FILE, "%s was cut off while it was being read",
                             file->name);
        if (got < 0 && errno != EINTR)
            return wsm5_cannot("read", file->name, error);
        done += got > 0 ? got : 0;
    }
    return WSM5_OK;
}

static wsm5_status identify(const char *path, input_file *input, wsm5_error *error)
{
    struct stat status;
    if (fstat(input->descriptor, &status) != 0)
        return wsm5_cannot("read", path, error);
    if (!S_ISREG(status.st_mode))
        return wsm5_fail(error, WSM5_BAD_FILE, "%s is %s, not a file", path,
                         S_ISDIR(status.st_mode) ? "a folder" : "a pipe or a device");
    if (status.st_size == 0)
        return wsm5_fail(error, WSM5_BAD_FILE, "%s is empty", path);
    input->size = status.st_size;

    char start[8] = "";
    if (pread(input->descriptor, start, sizeof start, 0) < 0)
        return wsm5_cannot("read", path, error);
    if (starts_with(start, "\x1f\x8b") || starts_with(start, "\xfd\x37zXZ") ||
        starts_with(start, "BZh") || starts_with(start, "\x28\xb5\x2f\xfd"))
        return wsm5_fail(error, WSM5_BAD_FILE, "%s is compressed; unpack it first", path);
    const bool netcdf = starts_with(start, "CDF") || starts_with(start, "\x89HDF");
    input->format = netcdf ? FORMAT_NETCDF : FORMAT_SNAPSHOT;
    return WSM5_OK;
}

static wsm5_status open_input(const char *path, input_file *input, wsm5_error *error)
{
    /* Without O_NONBLOCK, a pipe that nobody writes to would hang the program. */
    *input = (input_file){.descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC)};
    if (input->descriptor < 0)
        return wsm5_cannot("read", path, error);
    const wsm5_status status = identify(path, input, error);
    if (status != WSM5_OK)
        close(input->descriptor);
    return status;
}

wsm5_status file_format_of(const char *path, file_format *format, wsm5_error *error)
{
    input_file input;
    WSM5_TRY(open_input(path, &input, error));
    wsm5_note_read(path);
    close(input.descriptor);
    *format = input.format;
    return WSM5_OK;
}

bool starts_as_data(const char *path)
{
    input_file input;
    if (open_input(path, &input, NULL) != WSM5_OK)
        return false;
    const byte_file file = {.name = path, .handle = &input, .read = read_bytes};
    const bool found = input.format == FORMAT_NETCDF || snapshot_starts(&file, input.size);
    close(input.descriptor);
    return found;
}

file_format output_format_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, ".nc") == 0 ? FORMAT_NETCDF : FORMAT_SNAPSHOT;
}

static wsm5_status read_snapshot(const char *path, input_file *input, const read_options *options,
                                 dataset *data, wsm5_error *error)
{
    const byte_file file = {.name = path, .handle = input, .read = read_bytes};
    snapshot_layout layout;
    WSM5_TRY(snapshot_read_layout(&file, input->size, &layout, error));
    if (options->time != 0)
        return wsm5_fail(error, WSM5_BAD_FILE,
                         "%s has no time %" PRId64 ": a snapshot holds one, with index 0", path,
                         options->time);
    return snapshot_read_rows(&file, &layout, 0, layout.nj,
                              options->convert ? options->precision : layout.precision, data,
                              error);
}

wsm5_status dataset_read(const char *path, const read_options *options, dataset *data,
                         wsm5_error *error)
{
    const read_options chosen = options ? *options : (read_options){0};
    *data = (dataset){0};
    input_file input;
    WSM5_TRY(open_input(path, &input, error));
    wsm5_note_read(path);
    const wsm5_status status = input.format == FORMAT_NETCDF
                                   ? wrfout_read_input(path, &chosen, data, error)
                                   : read_snapshot(path, &input, &chosen, data, error);
    close(input.descriptor);
    WSM5_TRY(status);

    data->source = strdup(path);
    data->source_format = input.format;
    if (data->source)
        return WSM5_OK;
    dataset_free(data);
    return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "%s: out of memory", path);
}

wsm5_status dataset_read_input(const char *path, const read_options *options, dataset *data,
                               wsm5_error *error)
{
    WSM5_TRY(dataset_read(path, options, data, error));
    const dataset_kind kind = data->kind;
    if (kind == DATASET_INPUT)
        return WSM5_OK;
    dataset_free(data);
    return wsm5_fail(
        error, WSM5_BAD_FILE,
        "%s is %s%s snapshot, not an input: it lacks den, pii, p, delz and the scalars", path,
        kind == DATASET_OUTPUT ? "" : "a ", dataset_kind_name(kind));
}

wsm5_status dataset_draft(const dataset *data, dataset_kind kind, const char *path,
                          file_format format, int64_t time, output_file *output, wsm5_error *error)
{
    if (time == 0)
        WSM5_TRY(output_open(path, output, error));
    WSM5_TRY(output_spares_input(path, data->source, error));
    WSM5_TRY(format == FORMAT_NETCDF ? wrfout_write(data, kind, time, output, error)
                                     : snapshot_write_to(data, kind, output, error));
    return output_flush(output, error);
}

wsm5_status dataset_write(const dataset *data, dataset_kind kind, const char *path,
                          wsm5_error *error)
{
    output_file output;
    return output_close(
        &output, dataset_draft(data, kind, path, output_format_of(path), 0, &output, error), error);
}
