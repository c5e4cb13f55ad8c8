/* The page that --help prints. */
#ifndef WSM5_RUN_CLI_HELP_H
#define WSM5_RUN_CLI_HELP_H

#include "run/cli.h"

void cli_print_help(const cli_program *program);

#endif
