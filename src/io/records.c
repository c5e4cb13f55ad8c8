#include "io/records.h"

#include <string.h>

#include "base/error.h"
#include "base/integers.h"

enum { LARGEST_TRANSFER = 1 << 30 };

void record_swap(const record_format *format, void *values, size_t value_size, size_t count)
{
    if (format->big_endian == (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__))
        return;
    char *const end = (char *)values + value_size * count;
    if (value_size == sizeof(uint32_t))
        for (char *at = values; at < end; at += sizeof(uint32_t)) {
            uint32_t bits;
            memcpy(&bits, at, sizeof bits);
            bits = __builtin_bswap32(bits);
            memcpy(at, &bits, sizeof bits);
        }
    else
        for (char *at = values; at < end; at += sizeof(uint64_t)) {
            uint64_t bits;
            memcpy(&bits, at, sizeof bits);
            bits = __builtin_bswap64(bits);
            memcpy(at, &bits, sizeof bits);
        }
}

typedef union marker {
    int32_t narrow;
    int64_t wide;
} marker;

static wsm5_status read_length(const byte_file *file, const record_format *format, int64_t offset,
                               int64_t *length, wsm5_error *error)
{
    marker stored = {.wide = 0};
    WSM5_TRY(file->read(file, offset, &stored, format->marker_size, error));
    record_swap(format, &stored, format->marker_size, 1);
    *length = format->marker_size == sizeof stored.narrow ? stored.narrow : stored.wide;
    return WSM5_OK;
}

static int64_t magnitude(int64_t length)
{
    return length == INT64_MIN ? INT64_MAX : length < 0 ? -length : length;
}

/* A negative leading length says that a part follows, a negative trailing one that a part came
 * before. */
wsm5_status record_measure(const byte_file *file, const record_format *format, int64_t file_size,
                           int64_t offset, record_extent *extent, wsm5_error *error)
{
    const int64_t marker_size = format->marker_size;
    *extent = (record_extent){.fault = RECORD_CUT_OFF, .end = offset};
    int64_t leading = -1;
    for (bool first = true; leading < 0; first = false) {
        const int64_t room = file_size - extent->end - 2 * marker_size;
        if (room < 0)
            return WSM5_OK;
        WSM5_TRY(read_length(file, format, extent->end, &leading, error));
        const int64_t size = magnitude(leading);
        extent->size += smaller(size, INT64_MAX - extent->size);
        if (size > room)
            return WSM5_OK;
        int64_t trailing;
        WSM5_TRY(read_length(file, format, extent->end + marker_size + size, &trailing, error));
        if (trailing != (first ? size : -size)) {
            extent->fault = RECORD_LENGTHS_DIFFER;
            return WSM5_OK;
        }
        extent->end += size + 2 * marker_size;
    }
    extent->fault = RECORD_SOUND;
    return WSM5_OK;
}

int64_t record_span(const record_format *format, int64_t size)
{
    const int64_t parts = (size + format->part_size - 1) / format->part_size;
    return size + 2 * parts * format->marker_size;
}

static void advance(record_cursor *cursor, int64_t size)
{
    cursor->offset += size;
    cursor->left_in_part -= size;
    cursor->left_in_record -= size;
}

static wsm5_status enter_part(record_cursor *cursor, wsm5_error *error)
{
    if (cursor->part_size)
        cursor->offset += cursor->format->marker_size;
    int64_t leading;
    WSM5_TRY(read_length(cursor->file, cursor->format, cursor->offset, &leading, error));
    if (!leading)
        return wsm5_fail(error, WSM5_BAD_FILE, "%s changed while it was being read",
                         cursor->file->name);
    cursor->offset += cursor->format->marker_size;
    cursor->part_size = cursor->left_in_part = magnitude(leading);
    return WSM5_OK;
}

wsm5_status record_read(record_cursor *cursor, void *bytes, int64_t size, wsm5_error *error)
{
    for (int64_t done = 0; done < size;) {
        if (!cursor->left_in_part)
            WSM5_TRY(enter_part(cursor, error));
        const int64_t piece = smaller(smaller(size - done, cursor->left_in_part), LARGEST_TRANSFER);
        if (bytes)
            WSM5_TRY(cursor->file->read(cursor->file, cursor->offset, (char *)bytes + done, piece,
                                        error));
        advance(cursor, piece);
        done += piece;
    }
    return WSM5_OK;
}

static wsm5_status write_length(record_cursor *cursor, int64_t length, wsm5_error *error)
{
    const int size = cursor->format->marker_size;
    const int64_t offset = cursor->offset;
    cursor->offset += size;
    if (!cursor->with_lengths)
        return WSM5_OK;
    marker stored = {.wide = length};
    if (size == sizeof stored.narrow)
        stored.narrow = (int32_t)length;
    record_swap(cursor->format, &stored, size, 1);
    return cursor->file->write(cursor->file, offset, &stored, size, error);
}

/* While writing, `part_size` is kept as the trailing length that the part will get. */
static wsm5_status begin_part(record_cursor *cursor, wsm5_error *error)
{
    const int64_t size = smaller(cursor->left_in_record, cursor->format->part_size);
    cursor->part_size = cursor->part_size ? -size : size;
    cursor->left_in_part = size;
    return write_length(cursor, size < cursor->left_in_record ? -size : size, error);
}

wsm5_status record_write(record_cursor *cursor, const void *bytes, int64_t size, wsm5_error *error)
{
    for (int64_t done = 0; done < size;) {
        if (!cursor->left_in_part)
            WSM5_TRY(begin_part(cursor, error));
        const int64_t piece = smaller(smaller(size - done, cursor->left_in_part), LARGEST_TRANSFER);
        if (bytes)
            WSM5_TRY(cursor->file->write(cursor->file, cursor->offset, (const char *)bytes + done,
                                         piece, error));
        advance(cursor, piece);
        done += piece;
        if (!cursor->left_in_part)
            WSM5_TRY(write_length(cursor, cursor->part_size, error));
    }
    return WSM5_OK;
}
