/* The body of wsm5_driver_vanilla and wsm5_driver_chocolate. */
#pragma once

#include "run/driver/driver_request.h"

#define AS_BENCHMARK                                                                               \
    "Without arguments it is the 2008 benchmark: it reads a step number and a path prefix\n"       \
    "from standard input, steps PREFIXwsm5_in_NNN by the scheme 2008 and writes "

/* The program needs only its name, purpose and example. One kind of GPU stands for all. */
int driver_main(cli_program program, wsm5_backend backend, int argc, char **argv);
