/* The page that --help prints. */
#pragma once

#include "cli/cli.h"

void cli_print_help(const cli_program *program);
