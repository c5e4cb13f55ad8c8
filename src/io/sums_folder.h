/* A folder of a model's sums, as the intervals of each domain. docs/rates.md has the rules. */
#pragma once

#include "io/output_file.h"
#include "io/sums_file.h"

/* A file, mapped into memory. */
typedef struct sums_tile {
    const char *path;
    const sums_head *head;
    const summed_variable *variables;
    size_t size, interval_size;
    int64_t ni, nk, nj, interval_count;
    bool is_cut_off;  /* in the interval after those */
    int64_t *columns; /* the place of each in the domain */
} sums_tile;

typedef struct sums_interval {
    const sums_tile *tiles; /* all of one run */
    int tile_count;
    int64_t index;  /* in their files */
    sums_span span; /* from the domain's date, or else from the start of its first run */
} sums_interval;

typedef struct sums_domain {
    const sums_head *first; /* of the earliest run */
    int64_t ni, nk, nj;
    bool has_dates;
    int interval_count;
    sums_interval *intervals;
} sums_domain;

typedef struct sums_folder {
    int tile_count, domain_count;
    bool has_nests;
    sums_tile *tiles;
    sums_domain *domains;
    pool memory;
} sums_folder;

/* The partition is MPAS's file of ranks, or NULL. Notes on what is assumed or left out go to the
 * stream. Close it after a failure too. */
wsm5_status sums_folder_open(const char *path, const char *partition, FILE *notes,
                             sums_folder *folder, wsm5_error *error);
void sums_folder_close(sums_folder *folder);

/* sums_tile.c */
wsm5_status sums_tile_open(const char *path, sums_tile *tile, wsm5_error *error);
void sums_tile_close(sums_tile *tile);
sums_span sums_tile_span(const sums_tile *tile, int64_t interval);
/* NULL for a variable that it lacks. */
const void *sums_tile_values(const sums_tile *tile, int64_t interval,
                             const summed_variable *wanted);

/* netcdf_sums.c */
wsm5_status sums_write_netcdf(const sums_domain *domain, output_file *output, wsm5_error *error);
