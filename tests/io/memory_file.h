/* A byte_file over memory, which ends the program at any access outside it. */
#ifndef WSM5_TESTS_IO_MEMORY_FILE_H
#define WSM5_TESTS_IO_MEMORY_FILE_H

#include <stdlib.h>
#include <string.h>

#include "io/snapshot.h"

typedef struct memory {
    char *bytes;
    int64_t size;
    int64_t moved; /* bytes read or written so far */
} memory;

static inline char *memory_at(const byte_file *file, int64_t offset, size_t size)
{
    memory *block = file->handle;
    if (offset < 0 || offset > block->size - (int64_t)size)
        abort();
    block->moved += (int64_t)size;
    return block->bytes + offset;
}

static inline wsm5_status memory_read(const byte_file *file, int64_t offset, void *bytes,
                                      size_t size, wsm5_error *error)
{
    (void)error;
    memcpy(bytes, memory_at(file, offset, size), size);
    return WSM5_OK;
}

static inline wsm5_status memory_write(const byte_file *file, int64_t offset, const void *bytes,
                                       size_t size, wsm5_error *error)
{
    (void)error;
    memcpy(memory_at(file, offset, size), bytes, size);
    return WSM5_OK;
}

static inline byte_file memory_file(memory *block)
{
    return (byte_file){"memory", block, memory_read, memory_write};
}

static inline wsm5_status snapshot_from_memory(memory *block, dataset *data, wsm5_error *error)
{
    const byte_file file = memory_file(block);
    snapshot_layout layout;
    *data = (dataset){0};
    WSM5_TRY(snapshot_read_layout(&file, block->size, &layout, error));
    return snapshot_read_rows(&file, &layout, 0, layout.nj, layout.precision, data, error);
}

/* The caller frees the bytes. */
static inline memory snapshot_in_memory(const dataset *data, const snapshot_layout *layout)
{
    memory block = {calloc(layout->file_size, 1), layout->file_size, 0};
    const byte_file file = memory_file(&block);
    if (!block.bytes || snapshot_write_rows(&file, layout, &data->state, 0, true, NULL) != WSM5_OK)
        abort();
    return block;
}

static inline bool same_arrays(const wsm5_state *one, const wsm5_state *other)
{
    bool same = one->ni == other->ni && one->nk == other->nk && one->nj == other->nj &&
                one->precision == other->precision;
    for (field_id field = 0; field < FIELD_COUNT && same; field++) {
        const void *a = wsm5_field(one, field), *b = wsm5_field(other, field);
        same = a && b ? memcmp(a, b, field_length(one, field) * real_size(one->precision)) == 0
                      : a == b;
    }
    return same;
}

#endif
