/* Datasets from and to files of either format. Every message names the file. */
#pragma once

#include "io/dataset.h"
#include "io/output_file.h"

/* Zero, or a NULL pointer to it, means the first time in the file's own precision. */
typedef struct read_options {
    int64_t time; /* counted from 0 */
    bool convert; /* to `precision`, while reading */
    wsm5_precision precision;
    bool for_netcdf;    /* keeps what NetCDF output takes over from a wrfout: four more arrays */
    wsm5_scheme scheme; /* a wrfout's species that it lacks are added to the nearest that it has */
    bool as_stored;     /* also a NetCDF file's rates, and one of ours that is no input */
    int threads;        /* for deriving a state from a wrfout; 0 for OpenMP's default */
} read_options;

/* By content. Fails for a file that is missing, empty or not a regular file. */
wsm5_status file_format_of(const char *path, file_format *format, wsm5_error *error);
/* Whether its first bytes are those of NetCDF or of a snapshot, whatever follows. */
bool starts_as_data(const char *path);
/* By name: NetCDF where it ends in ".nc". */
file_format output_format_of(const char *path);

/* Reads a snapshot of any kind, or a wrfout as an input. NetCDF in a build without it is
 * WSM5_UNAVAILABLE. */
wsm5_status dataset_read(const char *path, const read_options *options, dataset *data,
                         wsm5_error *error);
/* The same, but refuses a snapshot of another kind. */
wsm5_status dataset_read_input(const char *path, const read_options *options, dataset *data,
                               wsm5_error *error);

/* Writes the arrays of `kind`, whole or not at all, and never over the dataset's source. NetCDF
 * output also gets any diagnostics and rates that the dataset holds. The arrays are only read, so a
 * dataset from dataset_without_arrays may borrow them; they must be dense. */
wsm5_status dataset_write(const dataset *data, dataset_kind kind, const char *path,
                          wsm5_error *error);
/* The same in a given format, but into a file that gets its name only when the caller commits it.
 * A NetCDF file takes several times in turn, counted from 0. Discard it after a failure. */
wsm5_status dataset_draft(const dataset *data, dataset_kind kind, const char *path,
                          file_format format, int64_t time, output_file *output, wsm5_error *error);
