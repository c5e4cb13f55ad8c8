/* Failing with a message. */
#pragma once

#include <errno.h>
#include <string.h>

#include "wsm5.h"

void wsm5_set_message(wsm5_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* A macro, so that analysers see which status comes back. */
#define wsm5_fail(error, status, ...) (wsm5_set_message((error), __VA_ARGS__), (status))

/* "cannot ACTION PATH: ", and the cause in errno. */
#define wsm5_cannot(action, path, error)                                                           \
    wsm5_fail(error, WSM5_BAD_FILE, "cannot " action " %s: %s", path, strerror(errno))

/* Passes a failure on to the caller. */
#define WSM5_TRY(call)                                                                             \
    do {                                                                                           \
        const wsm5_status tried = (call);                                                          \
        if (tried != WSM5_OK)                                                                      \
            return tried;                                                                          \
    } while (0)

/* Fails unless the allocation, or its assignment, gives memory. */
#define WSM5_NEEDS(allocation)                                                                     \
    WSM5_TRY((allocation) ? WSM5_OK : wsm5_fail(error, WSM5_OUT_OF_MEMORY, "out of memory"))
