#include "io/snapshot_layout.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/words.h"

enum {
    BOUNDS_SIZE = 18 * sizeof(int32_t),
    GFORTRAN_PART_SIZE = 2147483639,
};
_Static_assert(sizeof(grid_bounds) == BOUNDS_SIZE, "the bounds are read and written as they lie");

/* Keeps every offset far from overflow. */
static const double most_cells = 1e16;

static void take_extents(snapshot_layout *layout)
{
    const index_ranges *tile = &layout->bounds.tile;
    layout->ni = (int64_t)tile->i_end - tile->i_start + 1;
    layout->nk = (int64_t)tile->k_end - tile->k_start + 1;
    layout->nj = (int64_t)tile->j_end - tile->j_start + 1;
}

int64_t snapshot_row_size(const snapshot_layout *layout, field_id field)
{
    const int64_t levels = wsm5_fields[field].has_levels ? layout->nk : 1;
    return layout->ni * levels * (int64_t)real_size(layout->precision);
}

static int scalar_count(const snapshot_layout *layout)
{
    return SCALAR_COUNT + layout->form.is_named;
}

static int64_t scalars_size(const snapshot_layout *layout)
{
    return scalar_count(layout) * (int64_t)real_size(layout->precision);
}

/* Reading */

static wsm5_status cut_off(const byte_file *file, int64_t file_size, const char *record,
                           wsm5_error *error)
{
    return wsm5_fail(error, WSM5_BAD_FILE, "%s is cut off: it ends after %" PRId64 " bytes, in %s",
                     file->name, file_size, record);
}

/* Only the right byte order and marker size frame a first record of 18 integers. */
static wsm5_status find_format(const byte_file *file, snapshot_layout *layout, int64_t *end,
                               wsm5_error *error)
{
    static const record_format formats[] = {
        {true, 4, 0}, {false, 4, 0}, {true, 8, 0}, {false, 8, 0}};
    bool starts_well = layout->file_size < 8;
    for (size_t n = 0; n < sizeof formats / sizeof *formats; n++) {
        record_extent first;
        WSM5_TRY(record_measure(file, &formats[n], layout->file_size, 0, &first, error));
        if (first.fault == RECORD_SOUND && first.size == BOUNDS_SIZE) {
            layout->format = formats[n];
            *end = first.end;
            return WSM5_OK;
        }
        starts_well |= first.fault == RECORD_CUT_OFF && first.size > 0 && first.size <= BOUNDS_SIZE;
    }
    if (starts_well)
        return cut_off(file, layout->file_size, "its header", error);
    return wsm5_fail(error, WSM5_BAD_FILE,
                     "%s is neither a snapshot nor a NetCDF file: it does not start with a Fortran "
                     "record of 18 four-byte integers",
                     file->name);
}

bool snapshot_starts(const byte_file *file, int64_t file_size)
{
    int64_t end;
    return find_format(file, &(snapshot_layout){.file_size = file_size}, &end, NULL) == WSM5_OK;
}

static wsm5_status read_bounds(const byte_file *file, snapshot_layout *layout, wsm5_error *error)
{
    record_cursor cursor = {.file = file, .format = &layout->format};
    WSM5_TRY(record_read(&cursor, &layout->bounds, BOUNDS_SIZE, error));
    record_swap(&layout->format, &layout->bounds, sizeof(int32_t), BOUNDS_SIZE / sizeof(int32_t));
    take_extents(layout);
    const bool empty = layout->ni < 1 || layout->nk < 1 || layout->nj < 1;
    if (empty || (double)layout->ni * (double)layout->nk * (double)layout->nj > most_cells)
        return wsm5_fail(error, WSM5_BAD_FILE,
                         "%s: its header claims %s grid of %" PRId64 " x %" PRId64
                         " columns and %" PRId64 " levels",
                         file->name, empty ? "an empty" : "an impossibly large", layout->ni,
                         layout->nj, layout->nk);
    return WSM5_OK;
}

/* How far one guess at the kind and the precision fits the file. */
typedef struct attempt {
    snapshot_layout layout;
    int64_t offset;
    int64_t merit;
    wsm5_error error;
} attempt;

static wsm5_status expect_record(const byte_file *file, attempt *guess, const char *name,
                                 int64_t size)
{
    const snapshot_layout *layout = &guess->layout;
    record_extent found;
    WSM5_TRY(record_measure(file, &layout->format, layout->file_size, guess->offset, &found,
                            &guess->error));
    guess->merit += found.size == size;
    if (found.fault == RECORD_CUT_OFF)
        return cut_off(file, layout->file_size, name, &guess->error);
    if (found.fault == RECORD_LENGTHS_DIFFER)
        return wsm5_fail(&guess->error, WSM5_BAD_FILE,
                         "%s is damaged: the lengths before and after %s differ", file->name, name);
    if (found.size != size)
        return wsm5_fail(&guess->error, WSM5_BAD_FILE,
                         "%s: %s holds %" PRId64 " bytes, but its header claims a grid of %" PRId64
                         " x %" PRId64 " columns and %" PRId64 " levels, which needs %" PRId64,
                         file->name, name, found.size, layout->ni, layout->nj, layout->nk, size);
    guess->offset = found.end;
    return WSM5_OK;
}

static wsm5_status expect_records(const byte_file *file, attempt *guess)
{
    snapshot_layout *layout = &guess->layout;
    if (layout->form.kind == DATASET_INPUT)
        WSM5_TRY(expect_record(file, guess, "the scalars", scalars_size(layout)));
    FOR_EACH_LISTED (field, layout->form.records) {
        layout->offsets[field] = guess->offset;
        WSM5_TRY(expect_record(file, guess, wsm5_fields[field].name,
                               snapshot_row_size(layout, field) * layout->nj));
    }
    if (guess->offset != layout->file_size)
        return wsm5_fail(&guess->error, WSM5_BAD_FILE,
                         "%s has %" PRId64 " bytes after the last record of a snapshot", file->name,
                         layout->file_size - guess->offset);
    return WSM5_OK;
}

/* Moves the offset past a list of names, if that is what follows the bounds. */
static wsm5_status read_names(const byte_file *file, snapshot_layout *layout, int64_t *offset,
                              wsm5_error *error)
{
    record_names names = {""};
    record_extent found;
    WSM5_TRY(record_measure(file, &layout->format, layout->file_size, *offset, &found, error));
    if (found.fault != RECORD_SOUND || found.size >= (int64_t)sizeof names)
        return WSM5_OK;
    record_cursor cursor = {.file = file, .format = &layout->format, .offset = *offset};
    WSM5_TRY(record_read(&cursor, names.text, found.size, error));
    if (!starts_with(names.text, NAMES_START " "))
        return WSM5_OK;
    *offset = found.end;
    return in_file(file->name, form_from_names(&names, &layout->form, error), error);
}

/* Without names no single record tells the kind: the scalars are as long as an array of 18 cells.
 * So every kind is tried, and the one that fits the most records names what is wrong. */
static wsm5_status find_arrays(const byte_file *file, snapshot_layout *layout, int64_t offset,
                               wsm5_error *error)
{
    int64_t best_merit = -1;
    const bool is_named = layout->form.is_named;
    for (int n = 0; is_named ? n == 0 : unnamed_form(n) != NULL; n++)
        for (wsm5_precision precision = WSM5_SINGLE; precision <= WSM5_DOUBLE; precision++) {
            attempt guess = {.layout = *layout, .offset = offset};
            guess.layout.form = is_named ? layout->form : *unnamed_form(n);
            guess.layout.precision = precision;
            if (expect_records(file, &guess) == WSM5_OK) {
                *layout = guess.layout;
                return WSM5_OK;
            }
            if (guess.merit > best_merit) {
                best_merit = guess.merit;
                wsm5_set_message(error, "%s", guess.error.message);
            }
        }
    return WSM5_BAD_FILE;
}

typedef union stored_scalars {
    float singles[SCALAR_COUNT + 1];
    double doubles[SCALAR_COUNT + 1];
} stored_scalars;

static wsm5_status read_scalars(const byte_file *file, snapshot_layout *layout, int64_t offset,
                                wsm5_error *error)
{
    stored_scalars stored;
    record_cursor cursor = {.file = file, .format = &layout->format, .offset = offset};
    WSM5_TRY(record_read(&cursor, &stored, scalars_size(layout), error));
    record_swap(&layout->format, &stored, real_size(layout->precision), scalar_count(layout));
    for (int n = 0; n < scalar_count(layout); n++)
        layout->scalars[n] = real_at(&stored, layout->precision, n);
    return WSM5_OK;
}

wsm5_status snapshot_read_layout(const byte_file *file, int64_t file_size, snapshot_layout *layout,
                                 wsm5_error *error)
{
    *layout = (snapshot_layout){.file_size = file_size};
    int64_t after_head = 0;
    WSM5_TRY(find_format(file, layout, &after_head, error));
    WSM5_TRY(read_bounds(file, layout, error));
    WSM5_TRY(read_names(file, layout, &after_head, error));
    WSM5_TRY(find_arrays(file, layout, after_head, error));
    return layout->form.kind == DATASET_INPUT ? read_scalars(file, layout, after_head, error)
                                              : WSM5_OK;
}

/* Writing */

static int64_t end_of_head(const snapshot_layout *layout)
{
    const int64_t names = (int64_t)strlen(names_of_form(&layout->form).text);
    return record_span(&layout->format, BOUNDS_SIZE) +
           (layout->form.is_named ? record_span(&layout->format, names) : 0);
}

snapshot_layout snapshot_layout_for(const dataset *data, dataset_kind kind)
{
    const record_format ours = {
        .big_endian = true, .marker_size = 4, .part_size = GFORTRAN_PART_SIZE};
    return snapshot_layout_in(ours, data, kind);
}

snapshot_layout snapshot_layout_in(record_format format, const dataset *data, dataset_kind kind)
{
    snapshot_layout layout = {.format = format,
                              .form = snapshot_form_for(kind, &data->state),
                              .precision = data->state.precision,
                              .bounds = data->bounds};
    take_extents(&layout);
    dataset_get_scalars(data, layout.scalars);

    layout.scalars[SCALAR_COUNT] = data->constants.dens;

    int64_t offset = end_of_head(&layout);
    if (kind == DATASET_INPUT)
        offset += record_span(&layout.format, scalars_size(&layout));
    FOR_EACH_LISTED (field, layout.form.records) {
        layout.offsets[field] = offset;
        offset += record_span(&layout.format, snapshot_row_size(&layout, field) * layout.nj);
    }
    layout.file_size = offset;
    return layout;
}

static wsm5_status write_small_record(const byte_file *file, const record_format *format,
                                      int64_t offset, void *values, size_t value_size, size_t count,
                                      wsm5_error *error)
{
    const int64_t size = (int64_t)(value_size * count);
    record_cursor cursor = {file, format, offset, .left_in_record = size, .with_lengths = true};
    if (value_size > 1)
        record_swap(format, values, value_size, count);
    return record_write(&cursor, values, size, error);
}

wsm5_status snapshot_write_header(const byte_file *file, const snapshot_layout *layout,
                                  wsm5_error *error)
{
    grid_bounds bounds = layout->bounds;
    WSM5_TRY(write_small_record(file, &layout->format, 0, &bounds, sizeof(int32_t),
                                BOUNDS_SIZE / sizeof(int32_t), error));
    record_names names = names_of_form(&layout->form);
    if (layout->form.is_named)
        WSM5_TRY(write_small_record(file, &layout->format,
                                    record_span(&layout->format, BOUNDS_SIZE), names.text, 1,
                                    strlen(names.text), error));
    if (layout->form.kind != DATASET_INPUT)
        return WSM5_OK;
    stored_scalars stored;
    for (int n = 0; n < scalar_count(layout); n++)
        set_real_at(&stored, layout->precision, n, layout->scalars[n]);
    return write_small_record(file, &layout->format, end_of_head(layout), &stored,
                              real_size(layout->precision), scalar_count(layout), error);
}
