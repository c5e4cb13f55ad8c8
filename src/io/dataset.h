/* The contents of a file in memory: dense host arrays, and what a step needs besides. */
#pragma once

#include "base/error.h"
#include "schemes/schemes.h"

/* Which arrays a dataset holds, as in the kinds of snapshot. */
typedef enum dataset_kind {
    DATASET_INPUT,
    DATASET_OUTPUT,
    DATASET_DIAGNOSTICS,
    DATASET_RATES,
    DATASET_KINDS
} dataset_kind;

typedef enum file_format { FORMAT_SNAPSHOT, FORMAT_NETCDF } file_format;

/* WRF's index ranges, inclusive. The arrays cover the tile. */
typedef struct index_ranges {
    int32_t i_start, i_end, j_start, j_end, k_start, k_end;
} index_ranges;

typedef struct grid_bounds {
    index_ranges domain, memory, tile;
} grid_bounds;

enum { MAX_NOTES = 16, NOTE_SIZE = 160, DATE_SIZE = 32 };

/* Owns all that it points to. A zeroed dataset is empty, and so is one whose reading or
 * making failed; freeing either is harmless. */
typedef struct dataset {
    dataset_kind kind;
    wsm5_state state; /* the arrays that it lacks are NULL */
    grid_bounds bounds;
    double delt; /* seconds; 0 where the file has no time step */
    wsm5_constants constants;
    const char *scale, *set; /* the levers that it was stepped with, or NULL; only borrowed */

    char *source; /* the path that it was read from, or NULL */
    file_format source_format;
    int64_t time, time_count; /* of a NetCDF source: which time this is, and of how many */
    char date[DATE_SIZE];     /* its own text, or "" */
    void *carried;            /* see io/wrfout_carry.h; or NULL */
    size_t carried_size;
    bool may_be_edited; /* so that p and delz are no longer what is carried */

    int note_count; /* what the reader assumed or folded, as sentences for the user */
    char notes[MAX_NOTES][NOTE_SIZE];
} dataset;

/* "snapshot" or "netcdf", and NULL past them. */
const char *format_choice(int format);

/* "an input", "an output", "diagnostics" or "rates". */
const char *dataset_kind_name(dataset_kind kind);
/* What every file of that kind holds. */
field_set fields_of_kind(dataset_kind kind, wsm5_scheme scheme);

/* The bounds of a tile that is its whole domain. */
grid_bounds bounds_of_grid(int64_t ni, int64_t nk, int64_t nj);

/* The number of values in one of a dense state's arrays. */
int64_t field_length(const wsm5_state *state, field_id field);

void copy_reals(void *to, wsm5_precision to_precision, const void *from,
                wsm5_precision from_precision, int64_t count);

/* Puts "NAME: " before the message of a failure, and passes the status on. */
static inline wsm5_status in_file(const char *name, wsm5_status status, wsm5_error *error)
{
    if (status != WSM5_OK && error)
        wsm5_set_message(error, "%s: %s", name, error->message);
    return status;
}

/* The scalars in the order of a snapshot: delt, then the constants but for `dens`. Setting them
 * rounds them to the dataset's precision, as a snapshot would. */
enum { SCALAR_COUNT = 18 };
void dataset_get_scalars(const dataset *data, double scalars[SCALAR_COUNT]);
void dataset_set_scalars(dataset *data, const double scalars[SCALAR_COUNT]);

/* A dataset of these extents without arrays, with WRF's constants and no time step. */
dataset dataset_without_arrays(dataset_kind kind, wsm5_precision precision, int64_t ni, int64_t nk,
                               int64_t nj);
/* The same with zeroed arrays for its kind. */
wsm5_status dataset_create(dataset_kind kind, wsm5_scheme scheme, wsm5_precision precision,
                           int64_t ni, int64_t nk, int64_t nj, dataset *data, wsm5_error *error);
/* Refuses, before anything is allocated, what this process's memory could never hold. */
wsm5_status check_memory_for(const wsm5_state *grid, double bytes, wsm5_error *error);
/* Adds zeroed arrays where they are missing, and leaves `data->kind` as it is. */
wsm5_status dataset_add_fields(dataset *data, field_set wanted, wsm5_error *error);
wsm5_status dataset_add_field(dataset *data, field_id field, wsm5_error *error);
void dataset_free(dataset *data);

double dataset_bytes(const dataset *data);

void dataset_note(dataset *data, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Fills `to` with a row, cropped or repeated. The sizes are in bytes. */
void repeat_row(const void *from, size_t from_size, void *to, size_t to_size);

/* Makes a new dataset of ni x nj columns, by cropping or by repeating periodically. */
wsm5_status dataset_resize(const dataset *from, int64_t ni, int64_t nj, dataset *to,
                           wsm5_error *error);
wsm5_status dataset_copy(const dataset *from, dataset *to, wsm5_error *error);
/* Only the arrays are rounded, and nothing is kept of the source file. */
wsm5_status dataset_convert(const dataset *from, wsm5_precision precision, dataset *to,
                            wsm5_error *error);
