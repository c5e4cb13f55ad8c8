#include "io/pool.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "io/large_memory.h"

typedef struct pool_piece {
    _Alignas(max_align_t) struct pool_piece *earlier;
    size_t size; /* of what follows */
} pool_piece;

wsm5_status pool_room(pool *owner, void *array_place, int64_t count, size_t each, wsm5_error *error)
{
    const double bytes = (double)count * (double)each;
    pool_piece *old;
    memcpy(&old, array_place, sizeof(void *));
    const size_t had = old ? old[-1].size : 0;
    if (old && bytes <= (double)had)
        return WSM5_OK;
    const bool is_possible = bytes < 1e6 || could_allocate(bytes);
    const size_t size = is_possible ? (size_t)bytes + had : 0;
    pool_piece *made = is_possible ? calloc(1, sizeof *made + size) : NULL;
    if (!made)
        return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "out of memory for %.3g GB", bytes / 1e9);
    *made = (pool_piece){owner->latest, size};
    owner->latest = made++;
    if (old)
        memcpy(made, old, had);
    memcpy(array_place, &made, sizeof(void *));
    return WSM5_OK;
}

char *pool_text(pool *owner, const char *format, ...)
{
    va_list measured, written;
    va_start(measured, format);
    va_copy(written, measured);
    char *text = NULL;
    if (POOL_TRY_ROOM(owner, text, vsnprintf(NULL, 0, format, measured) + 1, NULL) == WSM5_OK)
        vsprintf(text, format, written);
    va_end(written);
    va_end(measured);
    return text;
}

void pool_free(pool *owner)
{
    for (pool_piece *piece; (piece = owner->latest); free(piece))
        owner->latest = piece->earlier;
}
