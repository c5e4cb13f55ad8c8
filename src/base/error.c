#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void wsm5_set_message(wsm5_error *error, const char *format, ...)
{
    if (!error)
        return;
    /* An argument may be the message itself, when a caller adds to it. */
    wsm5_error fresh;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}

const char *wsm5_status_message(wsm5_status status)
{
    static const char *const messages[] = {
        [WSM5_OK] = "done",
        [WSM5_BAD_ARGUMENT] = "an argument cannot be used",
        [WSM5_BAD_VALUE] = "the state holds a value that is not physical",
        [WSM5_BAD_FILE] = "a file cannot be read, understood or written",
        [WSM5_UNAVAILABLE] = "this machine or build lacks what was asked for",
        [WSM5_OUT_OF_MEMORY] = "out of memory",
        [WSM5_DEVICE_ERROR] = "the GPU reported an error"};
    return (unsigned)status <= WSM5_DEVICE_ERROR ? messages[status] : "unknown status";
}
