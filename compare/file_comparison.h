/* Two files compared, snapshots or NetCDF, at every time that they hold. */
#ifndef WSM5_COMPARE_FILE_COMPARISON_H
#define WSM5_COMPARE_FILE_COMPARISON_H

#include "compare/wording.h"
#include "io/wrfout.h"

enum { RESULT, REFERENCE, SIDES };
enum { EVERY_TIME = -1 };

typedef struct file_request {
    const char *paths[SIDES];
    wsm5_tolerance tolerance;
    field_set fields; /* 0 for all */
    int64_t time;     /* counted from 0, or EVERY_TIME */
    bool as_inputs;   /* read both as a driver would */
} file_request;

typedef struct time_comparison {
    int64_t index;
    char dates[SIDES][32]; /* the files' own text, or "" */
    wsm5_comparison comparison;
} time_comparison;

typedef struct compared_file {
    file_format format;
    wrfout_summary summary; /* a snapshot has one time and nothing else */
    dataset data;           /* at the time that is shown */
} compared_file;

typedef struct file_comparison {
    file_request request;
    compared_file files[SIDES];
    int64_t time_count;
    time_comparison *times;
    const time_comparison *shown; /* the first that fails, or else the worst; it has the verdict */
} file_comparison;

/* Files that differ are WSM5_OK with that verdict; files that cannot be compared are an error.
 * Free the comparison in either case. */
wsm5_status compare_files(const file_request *request, file_comparison *compared,
                          wsm5_error *error);
void file_comparison_free(file_comparison *compared);

static inline bool has_netcdf(const file_comparison *compared)
{
    return compared->files[RESULT].format == FORMAT_NETCDF ||
           compared->files[REFERENCE].format == FORMAT_NETCDF;
}

/* A list such as "th,qc" or "T,QCLOUD". */
wsm5_status fields_from_names(const char *names, field_set *fields, wsm5_error *error);

#endif
