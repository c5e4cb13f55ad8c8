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
    switch (status) {
    case WSM5_OK:
        return "done";
    case WSM5_BAD_ARGUMENT:
        return "an argument cannot be used";
    case WSM5_BAD_VALUE:
        return "the state holds a value that is not physical";
    case WSM5_BAD_FILE:
        return "a file cannot be read, understood or written";
    case WSM5_UNAVAILABLE:
        return "this machine or build lacks what was asked for";
    case WSM5_OUT_OF_MEMORY:
        return "out of memory";
    case WSM5_DEVICE_ERROR:
        return "the GPU reported an error";
    }
    return "unknown status";
}
