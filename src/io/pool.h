/* Memory that is given back all at once. */
#pragma once

#include "base/error.h"

/* A zeroed one is empty. */
typedef struct pool {
    struct pool_piece *latest;
} pool;

/* Gives an array, which is NULL or from this pool, room for `count` elements, and passes a failure
 * on. New elements are zeros. An array that grows may move. */
#define POOL_ROOM(owner, array, count) WSM5_TRY(POOL_TRY_ROOM(owner, array, count, error))
#define POOL_TRY_ROOM(owner, array, count, error)                                                  \
    pool_room(owner, &(array), (int64_t)(count), sizeof(__typeof__(*(array))), error)
wsm5_status pool_room(pool *owner, void *array_place, int64_t count, size_t each,
                      wsm5_error *error);

/* NULL without memory. */
char *pool_text(pool *owner, const char *format, ...) __attribute__((format(printf, 2, 3)));
void pool_free(pool *owner);
