/* Where a step has written into arrays of rates that lie in one block of zeros. Most of that stays
 * 0, and a caller that steps it again and again need then neither clear nor search it. */
#pragma once

#include <stdbool.h>
#include <string.h>

enum { MARKED_BYTES = 64 }; /* at least a lane */

typedef struct rate_marks {
    const char *block;
    char *set; /* where a write starts */
} rate_marks;

static inline void mark_written(const rate_marks *marks, const void *start)
{
    marks->set[(size_t)((const char *)start - marks->block) / MARKED_BYTES] = true;
}

/* Without marks, it may be. */
static inline bool may_be_written(const rate_marks *marks, const char *start, size_t bytes)
{
    if (!marks)
        return true;
    const size_t offset = (size_t)(start - marks->block);
    const size_t first = offset / MARKED_BYTES - (offset >= MARKED_BYTES);
    return memchr(marks->set + first, true, (offset + bytes - 1) / MARKED_BYTES - first + 1);
}
