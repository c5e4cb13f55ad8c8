/* The command line of wsm5_driver_mpi: both drivers' options, and --backend. */
#pragma once

#include "run/driver/driver_request.h"

#define PROGRAM_NAME "wsm5_driver_mpi"

/* Answers as cli_parse does. */
int parse_request(int argc, char **argv, bool quiet, driver_request *request);
