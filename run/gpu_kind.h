/* The option of the programs that always run on a GPU. */
#pragma once

#include "api/backends.h"
#include "cli/cli.h"

enum { ANY_GPU = -1 };

#define GPU_KIND_OPTION(kind)                                                                      \
    {                                                                                              \
        "--backend", .choice = (kind), .choices = wsm5_gpu_choice,                                 \
                     .help = "default: the first that finds a GPU"                                 \
    }
