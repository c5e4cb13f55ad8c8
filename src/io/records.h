/* The records of a Fortran sequential file: each is its length, its data and its length again, or
 * several such parts. */
#ifndef WSM5_IO_RECORDS_H
#define WSM5_IO_RECORDS_H

#include <stdbool.h>

#include "wsm5.h"

/* Bytes at any offset. A callback moves all `size` of them, 1 GiB at most, or fails with a message
 * that names the file. Only the one that is used need be set. */
typedef struct byte_file {
    const char *name;
    void *handle;
    wsm5_status (*read)(const struct byte_file *file, int64_t offset, void *bytes, size_t size,
                        wsm5_error *error);
    wsm5_status (*write)(const struct byte_file *file, int64_t offset, const void *bytes,
                         size_t size, wsm5_error *error);
} byte_file;

typedef struct record_format {
    bool big_endian;
    int marker_size;   /* of a length: 4 or 8 */
    int64_t part_size; /* for writing: longer records are split */
} record_format;

#endif
