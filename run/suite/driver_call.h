/* One run of a driver program, and what it said. */
#pragma once

#include "compare/wording.h"

typedef struct command {
    int count;
    const char *words[32]; /* the program first, and NULL after the last */
} command;

/* Adds nothing where the value is NULL. */
void command_add(command *line, const char *option, const char *value);

typedef struct driver_answer {
    int exit_code;      /* -1 if it could not start or was killed */
    wsm5_error failure; /* its last words, where the exit code is not 0 */
    /* From its summary; "" and NaN for what that lacks. */
    char backend[16], device[256];
    double host_seconds, kernel_seconds, with_transfer_seconds;
} driver_answer;

/* What the driver prints goes through the scratch folder. */
driver_answer call_driver(command *line);
