/* The records of a Fortran sequential file: each is its length, its data and its length again, or
 * several such parts. */
#pragma once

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

/* Turns values of 4 or 8 bytes from the format's byte order into this machine's, or back. */
void record_swap(const record_format *format, void *values, size_t value_size, size_t count);

typedef enum record_fault { RECORD_SOUND, RECORD_CUT_OFF, RECORD_LENGTHS_DIFFER } record_fault;

typedef struct record_extent {
    record_fault fault;
    int64_t size; /* of its data; after a fault, as far as its lengths were seen */
    int64_t end;  /* where the next record starts */
} record_extent;

/* Walks the parts of the record at `offset`. Fails only where the file cannot be read. */
wsm5_status record_measure(const byte_file *file, const record_format *format, int64_t file_size,
                           int64_t offset, record_extent *extent, wsm5_error *error);

/* What a record with this much data takes up when we write it. */
int64_t record_span(const record_format *format, int64_t size);

/* A place in one record's data, which only moves forward. */
typedef struct record_cursor {
    const byte_file *file;
    const record_format *format;
    int64_t offset;
    int64_t part_size, left_in_part; /* both 0 at first */
    int64_t left_in_record;          /* for writing, like `with_lengths` */
    bool with_lengths;
} record_cursor;

/* Both pass over the data where `bytes` is NULL. Only a measured record may be read. */
wsm5_status record_read(record_cursor *cursor, void *bytes, int64_t size, wsm5_error *error);
wsm5_status record_write(record_cursor *cursor, const void *bytes, int64_t size, wsm5_error *error);
