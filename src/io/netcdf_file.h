/* A NetCDF file that is open, and its attributes. */
#pragma once

#include <netcdf.h>
#include <string.h>

#include "io/output_file.h"
#include "io/variables.h"
#include "wsm5.h"

/* The library reads and writes classic files in blocks, by default of a few kilobytes. */
enum { NETCDF_BLOCK_SIZE = 1 << 18 };

/* Passes one of the library's error codes on to the caller. */
#define NC_TRY(call)                                                                               \
    do {                                                                                           \
        const int tried = (call);                                                                  \
        if (tried != NC_NOERR)                                                                     \
            return tried;                                                                          \
    } while (0)

static inline bool netcdf_is_number(nc_type type)
{
    return type != NC_CHAR && type < NC_STRING;
}

static inline int netcdf_put_text(int id, int varid, const char *name, const char *text)
{
    return nc_put_att_text(id, varid, name, strlen(text), text);
}

/* The library is not safe for threads, so an open file holds a lock, which nests. */
void netcdf_lock(void);
void netcdf_unlock(void);

/* Refuses a file that is cut off, where the library would make up zeros. */
wsm5_status netcdf_open(const char *path, int mode, int *id, wsm5_error *error);
int netcdf_close(int id);

/* Between these two a classic file is open, and the lock held. `cells` are those of its largest
 * variable at one time, and `code` is the library's for the writing. */
wsm5_status netcdf_begin_writing(const output_file *output, bool is_new, double cells, int *id,
                                 wsm5_error *error);
wsm5_status netcdf_end_writing(const output_file *output, int id, int code, wsm5_error *error);

/* Where one time of a variable lies. */
static inline void netcdf_slab(const variable *which, int64_t time, size_t *start, size_t *count)
{
    for (int n = 0; n < which->rank; n++) {
        const bool is_time = which->dimensions[n].axis == AXIS_TIME;
        start[n] = is_time ? (size_t)time : 0;
        count[n] = is_time ? 1 : (size_t)which->dimensions[n].length;
    }
}

/* Attributes of a variable or of NC_GLOBAL. Absent, they give `otherwise` and "". */
double netcdf_number(int id, int varid, const char *name, double otherwise);
void netcdf_text(int id, int varid, const char *name, char *text, size_t size);

/* netcdf_classic.c. Fails where an open classic file is shorter than its header says. Other formats
 * pass. */
wsm5_status classic_check_size(int id, const char *path, wsm5_error *error);

/* netcdf_digest.c. As nc_get_vara, for `length` values in all. */
int netcdf_get_digests(int id, int varid, const size_t *start, const size_t *count, size_t length,
                       double *digests);

/* netcdf_relations.c */
void netcdf_find_relations(int id, variable_set *set);
