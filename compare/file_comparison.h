/* Two files or folders compared, at every time that they hold. */
#pragma once

#include "compare/folders.h"
#include "compare/pairing.h"
#include "compare/wording.h"

typedef struct time_comparison {
    const char *file; /* within the folders, or NULL */
    paired_time time;
    int64_t times_in_file;
    char dates[SIDES][DATE_SIZE]; /* the files' own text, or "" */
    wsm5_comparison comparison;
} time_comparison;

/* It points into itself, so it must stay where it was made. */
typedef struct file_comparison {
    file_request request;
    pool memory;
    scope chosen;
    folder_listing listing;
    int64_t time_count;
    time_comparison *times; /* file by file */

    time_comparison *shown; /* the first that fails, or else the worst; NULL after an error */
    pairing *files;         /* open at that time; its matches are that comparison's fields */
    wsm5_verdict verdict;   /* that time's, unless a folder lacks a file */
} file_comparison;

/* Files that differ are WSM5_OK with that verdict; files that cannot be compared are an error.
 * Free the comparison in either case. */
wsm5_status compare_files(const file_request *request, file_comparison *compared,
                          wsm5_error *error);
void file_comparison_free(file_comparison *compared);
/* Frees all but the comparison that is shown, which is the caller's then. */
wsm5_comparison file_comparison_take(file_comparison *compared);

typedef struct state_verdict {
    bool passes;
    phrase finding, cause; /* the second is the first of a failure, or "" */
} state_verdict;

/* For a request with two states in host memory: judges those of the fields that either has. Other
 * shapes, or nothing to compare, is WSM5_BAD_ARGUMENT. */
wsm5_status judge_states(file_request request, field_set fields, state_verdict *found,
                         wsm5_error *error);

static inline bool has_netcdf(const file_comparison *compared)
{
    return compared->files->sides[RESULT].format == FORMAT_NETCDF ||
           compared->files->sides[REFERENCE].format == FORMAT_NETCDF;
}

static inline int lone_files(const file_comparison *compared)
{
    return compared->listing.of_kind[DATA_IN_RESULT] + compared->listing.of_kind[DATA_IN_REFERENCE];
}

/* The time with the largest drift, or NULL without a yardstick. */
const time_comparison *farthest_time(const file_comparison *compared);
