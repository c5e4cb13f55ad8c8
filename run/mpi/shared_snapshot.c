/* A snapshot of which each rank reads or writes its own rows, with MPI-IO. All ranks call these
 * functions together, and all get the same status. */
#include "run/mpi/parts.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <mpi.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/snapshot.h"

static wsm5_status from_mpi(int code, const char *action, const char *name, wsm5_error *error)
{
    if (code == MPI_SUCCESS)
        return WSM5_OK;
    char cause[MPI_MAX_ERROR_STRING];
    int length = 0;
    MPI_Error_string(code, cause, &length);
    return wsm5_fail(error, WSM5_BAD_FILE, "cannot %s %s: %s", action, name, cause);
}

/* Each rank opens the file for itself, since a collective open can hang where only some fail. MPI
 * gets it by its descriptor: ROMIO takes a colon in a name, as in WRF's, for a kind of file system,
 * and Open MPI 4 crashes on a long path. */
static wsm5_status open_shared(const char *path, bool writing, const byte_file *file,
                               wsm5_error *error)
{
    const char *action = writing ? "write" : "read";
    const int descriptor = open(path, (writing ? O_WRONLY : O_RDONLY) | O_CLOEXEC);
    if (descriptor < 0)
        return wsm5_fail(error, WSM5_BAD_FILE, "cannot %s %s: %s; do all ranks see its folder?",
                         action, file->name, strerror(errno));
    char alias[32];
    snprintf(alias, sizeof alias, "/dev/fd/%d", descriptor);
    const int code =
        MPI_File_open(MPI_COMM_SELF, alias, writing ? MPI_MODE_WRONLY : MPI_MODE_RDONLY,
                      MPI_INFO_NULL, file->handle);
    close(descriptor);
    return from_mpi(code, action, file->name, error);
}

static bool moved_all(const MPI_Status *outcome, size_t size)
{
    int count = 0;
    MPI_Get_count(outcome, MPI_BYTE, &count);
    return count == (int)size;
}

static wsm5_status read_bytes(const byte_file *file, int64_t offset, void *bytes, size_t size,
                              wsm5_error *error)
{
    MPI_File *handle = file->handle;
    MPI_Status outcome;
    WSM5_TRY(from_mpi(MPI_File_read_at(*handle, offset, bytes, (int)size, MPI_BYTE, &outcome),
                      "read", file->name, error));
    if (!moved_all(&outcome, size))
        return wsm5_fail(error, WSM5_BAD_FILE, "%s ends too early", file->name);
    return WSM5_OK;
}

static wsm5_status write_bytes(const byte_file *file, int64_t offset, const void *bytes,
                               size_t size, wsm5_error *error)
{
    MPI_File *handle = file->handle;
    MPI_Status outcome;
    WSM5_TRY(from_mpi(MPI_File_write_at(*handle, offset, bytes, (int)size, MPI_BYTE, &outcome),
                      "write", file->name, error));
    /* Open MPI tells of a full disk only by the count. */
    if (!moved_all(&outcome, size))
        return wsm5_fail(error, WSM5_BAD_FILE,
                         "cannot write %s: the disk is full, or a limit on file size was reached",
                         file->name);
    return WSM5_OK;
}

static wsm5_status check_input(const char *path, const read_options *options, wsm5_error *error)
{
    file_format format = FORMAT_SNAPSHOT;
    WSM5_TRY(file_format_of(path, &format, error));
    if (format == FORMAT_NETCDF)
        return wsm5_fail(error, WSM5_BAD_FILE,
                         "%s is NetCDF, and ranks share snapshots only; make one with wsm5_convert",
                         path);
    if (options->time != 0)
        return wsm5_fail(error, WSM5_BAD_FILE, "%s is a snapshot, whose only time is 0", path);
    return WSM5_OK;
}

static wsm5_status read_layout(const byte_file *file, snapshot_layout *layout, wsm5_error *error)
{
    MPI_File *handle = file->handle;
    MPI_Offset size = 0;
    WSM5_TRY(from_mpi(MPI_File_get_size(*handle, &size), "read", file->name, error));
    WSM5_TRY(snapshot_read_layout(file, size, layout, error));
    if (layout->form.kind != DATASET_INPUT)
        return wsm5_fail(error, WSM5_BAD_FILE, "%s holds %s, not an input", file->name,
                         dataset_kind_name(layout->form.kind));
    return WSM5_OK;
}

static wsm5_status read_my_rows(const byte_file *file, const read_options *options, dataset *rows,
                                wsm5_error *error)
{
    snapshot_layout layout = {0};
    TRY_TOGETHER(open_shared(file->name, false, file, error));
    TRY_TOGETHER(my_rank() == ROOT ? read_layout(file, &layout, error) : WSM5_OK);
    MPI_Bcast(&layout, sizeof layout, MPI_BYTE, ROOT, MPI_COMM_WORLD);
    const row_range mine = my_rows(layout.nj);
    return snapshot_read_rows(file, &layout, mine.first, mine.count,
                              options->convert ? options->precision : layout.precision, rows,
                              error);
}

wsm5_status shared_snapshot_read(const char *path, const read_options *options, dataset *rows,
                                 wsm5_error *error)
{
    TRY_TOGETHER(my_rank() == ROOT ? check_input(path, options, error) : WSM5_OK);
    MPI_File handle = MPI_FILE_NULL;
    const byte_file file = {.name = path, .handle = &handle, .read = read_bytes};
    const wsm5_status status = read_my_rows(&file, options, rows, error);
    if (handle != MPI_FILE_NULL)
        MPI_File_close(&handle);
    return ranks_agree(status, error);
}

wsm5_status shared_snapshot_check_output(const char *path, file_format format, wsm5_error *error)
{
    struct stat old;
    if (format == FORMAT_NETCDF)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "%s would be NetCDF, and ranks share snapshots only; wsm5_convert turns "
                         "one into NetCDF",
                         path);
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "cannot write %s: it is not a regular file",
                         path);
    return WSM5_OK;
}

static wsm5_status create_temporary(const char *path, output_file *output, char name[PATH_MAX],
                                    wsm5_error *error)
{
    WSM5_TRY(output_open(path, output, error));
    if (!output->temporary)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "cannot write %s: ranks cannot share it", path);
    snprintf(name, PATH_MAX, "%s", output->temporary);
    return WSM5_OK;
}

static wsm5_status write_my_rows(const dataset *rows, dataset_kind kind, const char *path,
                                 const char *temporary, wsm5_error *error)
{
    MPI_File handle = MPI_FILE_NULL;
    const byte_file file = {.name = path, .handle = &handle, .write = write_bytes};
    const snapshot_layout layout = snapshot_layout_for(rows, kind);
    WSM5_TRY(open_shared(temporary, true, &file, error));
    const wsm5_status written = snapshot_write_rows(
        &file, &layout, &rows->state, my_rows(layout.nj).first, my_rank() == ROOT, error);
    const int synced = MPI_File_sync(handle), closed = MPI_File_close(&handle);
    WSM5_TRY(written);
    return from_mpi(synced != MPI_SUCCESS ? synced : closed, "write", path, error);
}

wsm5_status shared_snapshot_write(const dataset *rows, dataset_kind kind, const char *path,
                                  output_file *output, wsm5_error *error)
{
    char temporary[PATH_MAX] = "";
    TRY_TOGETHER(my_rank() == ROOT ? create_temporary(path, output, temporary, error) : WSM5_OK);
    MPI_Bcast(temporary, sizeof temporary, MPI_CHAR, ROOT, MPI_COMM_WORLD);
    return ranks_agree(write_my_rows(rows, kind, path, temporary, error), error);
}
