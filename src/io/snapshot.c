#include "io/snapshot.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/integers.h"

/* Values pass through a buffer of this many, so that no array is ever held twice. */
enum { BUFFER_LENGTH = 1 << 17 };

typedef struct transfer {
    const byte_file *file;
    const snapshot_layout *layout;
    int64_t first_row;
    bool with_frame;
    void *buffer;
} transfer;

static wsm5_status read_field(const transfer *from, const wsm5_state *rows, field_id field,
                              wsm5_error *error)
{
    const snapshot_layout *layout = from->layout;
    const int64_t size = (int64_t)real_size(layout->precision);
    const int64_t length = field_length(rows, field);
    char *values = wsm5_field(rows, field);
    record_cursor cursor = {from->file, &layout->format, .offset = layout->offsets[field]};
    WSM5_TRY(record_read(&cursor, NULL, from->first_row * snapshot_row_size(layout, field), error));
    for (int64_t done = 0; done < length; done += BUFFER_LENGTH) {
        const int64_t count = smaller(length - done, BUFFER_LENGTH);
        WSM5_TRY(record_read(&cursor, from->buffer, count * size, error));
        record_swap(&layout->format, from->buffer, size, count);
        copy_reals(values + done * real_size(rows->precision), rows->precision, from->buffer,
                   layout->precision, count);
    }
    return WSM5_OK;
}

static wsm5_status write_field(const transfer *to, const wsm5_state *rows, field_id field,
                               wsm5_error *error)
{
    const snapshot_layout *layout = to->layout;
    const int64_t size = (int64_t)real_size(layout->precision);
    const int64_t row_size = snapshot_row_size(layout, field);
    const int64_t length = field_length(rows, field);
    const char *values = wsm5_field(rows, field);
    if (length && !values)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "cannot write %s: the state lacks %s",
                         to->file->name, wsm5_fields[field].name);
    record_cursor cursor = {to->file, &layout->format, layout->offsets[field],
                            .left_in_record = layout->nj * row_size,
                            .with_lengths = to->with_frame};
    WSM5_TRY(record_write(&cursor, NULL, to->first_row * row_size, error));
    for (int64_t done = 0; done < length; done += BUFFER_LENGTH) {
        const int64_t count = smaller(length - done, BUFFER_LENGTH);
        copy_reals(to->buffer, layout->precision, values + done * real_size(rows->precision),
                   rows->precision, count);
        record_swap(&layout->format, to->buffer, size, count);
        WSM5_TRY(record_write(&cursor, to->buffer, count * size, error));
    }
    return record_write(&cursor, NULL, cursor.left_in_record, error);
}

typedef wsm5_status field_mover(const transfer *, const wsm5_state *, field_id, wsm5_error *);

static wsm5_status move_fields(field_mover *move, transfer job, const wsm5_state *rows,
                               wsm5_error *error)
{
    const snapshot_layout *layout = job.layout;
    if (rows->ni != layout->ni || rows->nk != layout->nk || job.first_row < 0 ||
        job.first_row + rows->nj > layout->nj)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "%s: the rows lie outside its tile",
                         job.file->name);
    job.buffer = malloc(smaller(field_length(rows, FIELD_TH) + 1, BUFFER_LENGTH) * sizeof(double));
    WSM5_NEEDS(job.buffer);
    wsm5_status status = WSM5_OK;
    FOR_EACH_LISTED (field, layout->form.records)
        if (status == WSM5_OK)
            status = move(&job, rows, field, error);
    free(job.buffer);
    return status;
}

wsm5_status snapshot_read_rows(const byte_file *file, const snapshot_layout *layout,
                               int64_t first_row, int64_t row_count, wsm5_precision precision,
                               dataset *rows, wsm5_error *error)
{
    wsm5_status status = dataset_create(layout->form.kind, layout->form.scheme, precision,
                                        layout->ni, layout->nk, row_count, rows, error);
    if (status != WSM5_OK)
        return in_file(file->name, status, error);
    rows->bounds = layout->bounds;
    if (layout->form.kind == DATASET_INPUT)
        dataset_set_scalars(rows, layout->scalars);
    if (layout->form.kind == DATASET_INPUT && layout->form.is_named)
        rows->constants.dens = layout->scalars[SCALAR_COUNT];
    status = move_fields(read_field, (transfer){file, layout, .first_row = first_row}, &rows->state,
                         error);
    if (status != WSM5_OK)
        dataset_free(rows);
    return status;
}

wsm5_status snapshot_write_rows(const byte_file *file, const snapshot_layout *layout,
                                const wsm5_state *rows, int64_t first_row, bool with_frame,
                                wsm5_error *error)
{
    if (with_frame)
        WSM5_TRY(snapshot_write_header(file, layout, error));
    return move_fields(write_field, (transfer){file, layout, first_row, .with_frame = with_frame},
                       rows, error);
}

/* A whole snapshot comes in order, so the offset is not needed and a pipe will do. */
static wsm5_status append_bytes(const byte_file *file, int64_t offset, const void *bytes,
                                size_t size, wsm5_error *error)
{
    (void)offset;
    if (fwrite(bytes, 1, size, file->handle) != size)
        return wsm5_cannot("write", file->name, error);
    return WSM5_OK;
}

wsm5_status snapshot_write_to(const dataset *data, dataset_kind kind, output_file *output,
                              wsm5_error *error)
{
    const byte_file file = {.name = output->name, .handle = output->stream, .write = append_bytes};
    const snapshot_layout layout = snapshot_layout_for(data, kind);
    if (layout.nj != data->state.nj || field_length(&data->state, FIELD_TH) == 0)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "cannot write %s: the arrays are empty or do not fill the tile",
                         output->name);
    return snapshot_write_rows(&file, &layout, &data->state, 0, true, error);
}

wsm5_status snapshot_write(const dataset *data, dataset_kind kind, const char *path,
                           wsm5_error *error)
{
    output_file output;
    WSM5_TRY(output_open(path, &output, error));
    return output_close(&output, snapshot_write_to(data, kind, &output, error), error);
}
