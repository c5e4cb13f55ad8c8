#include "io/snapshot_layout.h"

#include <inttypes.h>

#include "base/error.h"

enum {
    BOUNDS_SIZE = 18 * sizeof(int32_t),
    GFORTRAN_PART_SIZE = 2147483639,
};
_Static_assert(sizeof(grid_bounds) == BOUNDS_SIZE, "the bounds are read and written as they lie");

#define OUTPUT_RECORDS                                                                             \
    FIELD_TH, FIELD_Q, FIELD_QC, FIELD_QR, FIELD_QI, FIELD_QS, FIELD_RAIN, FIELD_RAINNCV,          \
        FIELD_SR, FIELD_SNOW, FIELD_SNOWNCV
#define INPUT_RECORDS OUTPUT_RECORDS, FIELD_DEN, FIELD_PII, FIELD_P, FIELD_DELZ
#define GRAUPEL_RECORDS FIELD_QG, FIELD_GRAUPEL, FIELD_GRAUPELNCV
#define RECORDS(...)                                                                               \
                                                                                                   \
    {                                                                                              \
        __VA_ARGS__, FIELD_COUNT                                                                   \
    }

/* Users' files have these records and nothing that names them, so the list is frozen. */
static const snapshot_form forms[] = {
    {DATASET_OUTPUT, WSM5_SCHEME_WRF4, RECORDS(OUTPUT_RECORDS)},
    {DATASET_INPUT, WSM5_SCHEME_WRF4, RECORDS(INPUT_RECORDS)},
    {DATASET_DIAGNOSTICS, WSM5_SCHEME_WRF4,
     RECORDS(FIELD_REFL_10CM, FIELD_RE_CLOUD, FIELD_RE_ICE, FIELD_RE_SNOW)},
    {DATASET_OUTPUT, WSM5_SCHEME_WSM6, RECORDS(OUTPUT_RECORDS, GRAUPEL_RECORDS)},
    {DATASET_INPUT, WSM5_SCHEME_WSM6, RECORDS(INPUT_RECORDS, GRAUPEL_RECORDS)},
    {DATASET_RATES, WSM5_SCHEME_WRF4,
     RECORDS(FIELD_PSMLT, FIELD_PIMLT, FIELD_PIHMF, FIELD_PIHTF, FIELD_PSFRZ, FIELD_PRAUT,
             FIELD_PRACW, FIELD_PREVP, FIELD_PSACW, FIELD_PSACW_R, FIELD_PSAUT, FIELD_PSACI,
             FIELD_PIDEP, FIELD_PSDEP, FIELD_PIGEN, FIELD_PCOND, FIELD_RAIN_FALL, FIELD_SNOW_FALL,
             FIELD_ICE_FALL)},
    {DATASET_RATES, WSM5_SCHEME_WSM6,
     RECORDS(FIELD_PSMLT, FIELD_PGMLT, FIELD_PIMLT, FIELD_PIHMF, FIELD_PIHTF, FIELD_PGFRZ,
             FIELD_PRAUT, FIELD_PRACW, FIELD_PREVP, FIELD_PSACW, FIELD_PGACW, FIELD_PAACW_R,
             FIELD_PSAUT, FIELD_PSACI, FIELD_PGACI, FIELD_PRACI_S, FIELD_PRACI_G, FIELD_PIACR_S,
             FIELD_PIACR_G, FIELD_PSACR_S, FIELD_PSACR_G, FIELD_PGACR, FIELD_PRACS, FIELD_PGAUT,
             FIELD_PIDEP, FIELD_PSDEP, FIELD_PGDEP, FIELD_PIGEN, FIELD_PSEML, FIELD_PGEML,
             FIELD_PSEVP, FIELD_PGEVP, FIELD_PCOND, FIELD_RAIN_FALL, FIELD_SNOW_FALL,
             FIELD_ICE_FALL, FIELD_GRAUPEL_FALL)}};
static const snapshot_form *const end_of_forms = forms + sizeof forms / sizeof *forms;

/* The scheme's own, or else the first of the kind. */
const snapshot_form *snapshot_form_for(dataset_kind kind, const wsm5_state *state)
{
    const wsm5_scheme scheme = wsm5_scheme_for(wsm5_fields_of(state));
    const snapshot_form *found = NULL;
    for (const snapshot_form *form = forms; form < end_of_forms; form++)
        found = form->kind == kind && (!found || form->scheme == scheme) ? form : found;
    return found;
}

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

static int64_t scalars_size(const snapshot_layout *layout)
{
    return SCALAR_COUNT * (int64_t)real_size(layout->precision);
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

/* No single record tells the kind: the scalars are as long as an array of 18 cells. So every kind
 * is tried, and the one that fits the most records names what is wrong. */
static wsm5_status find_arrays(const byte_file *file, snapshot_layout *layout, int64_t offset,
                               wsm5_error *error)
{
    int64_t best_merit = -1;
    for (const snapshot_form *form = forms; form < end_of_forms; form++)
        for (wsm5_precision precision = WSM5_SINGLE; precision <= WSM5_DOUBLE; precision++) {
            attempt guess = {.layout = *layout, .offset = offset};
            guess.layout.form = *form;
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
    float singles[SCALAR_COUNT];
    double doubles[SCALAR_COUNT];
} stored_scalars;

static wsm5_status read_scalars(const byte_file *file, snapshot_layout *layout, int64_t offset,
                                wsm5_error *error)
{
    stored_scalars stored;
    record_cursor cursor = {.file = file, .format = &layout->format, .offset = offset};
    WSM5_TRY(record_read(&cursor, &stored, scalars_size(layout), error));
    record_swap(&layout->format, &stored, real_size(layout->precision), SCALAR_COUNT);
    for (int n = 0; n < SCALAR_COUNT; n++)
        layout->scalars[n] = real_at(&stored, layout->precision, n);
    return WSM5_OK;
}

wsm5_status snapshot_read_layout(const byte_file *file, int64_t file_size, snapshot_layout *layout,
                                 wsm5_error *error)
{
    *layout = (snapshot_layout){.file_size = file_size};
    int64_t after_bounds = 0;
    WSM5_TRY(find_format(file, layout, &after_bounds, error));
    WSM5_TRY(read_bounds(file, layout, error));
    WSM5_TRY(find_arrays(file, layout, after_bounds, error));
    return layout->form.kind == DATASET_INPUT ? read_scalars(file, layout, after_bounds, error)
                                              : WSM5_OK;
}

/* Writing */

snapshot_layout snapshot_layout_for(const dataset *data, dataset_kind kind)
{
    const record_format ours = {
        .big_endian = true, .marker_size = 4, .part_size = GFORTRAN_PART_SIZE};
    return snapshot_layout_in(ours, data, kind);
}

snapshot_layout snapshot_layout_in(record_format format, const dataset *data, dataset_kind kind)
{
    snapshot_layout layout = {.format = format,
                              .form = *snapshot_form_for(kind, &data->state),
                              .precision = data->state.precision,
                              .bounds = data->bounds};
    take_extents(&layout);
    dataset_get_scalars(data, layout.scalars);

    int64_t offset = record_span(&layout.format, BOUNDS_SIZE);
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
    record_swap(format, values, value_size, count);
    return record_write(&cursor, values, size, error);
}

wsm5_status snapshot_write_header(const byte_file *file, const snapshot_layout *layout,
                                  wsm5_error *error)
{
    grid_bounds bounds = layout->bounds;
    WSM5_TRY(write_small_record(file, &layout->format, 0, &bounds, sizeof(int32_t),
                                BOUNDS_SIZE / sizeof(int32_t), error));
    if (layout->form.kind != DATASET_INPUT)
        return WSM5_OK;
    stored_scalars stored;
    for (int n = 0; n < SCALAR_COUNT; n++)
        set_real_at(&stored, layout->precision, n, layout->scalars[n]);
    return write_small_record(file, &layout->format, record_span(&layout->format, BOUNDS_SIZE),
                              &stored, real_size(layout->precision), SCALAR_COUNT, error);
}
