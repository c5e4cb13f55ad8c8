/* Which block size a launch takes. */
#pragma once

#include <stdbool.h>

#include "wsm5.h"

typedef struct block_size {
    int columns; /* XXX */
    int threads; /* YYY: the threads that share each column's levels */
} block_size;

enum { ARCHITECTURE_SIZE = 64 };

/* Each may have a size of its own. Levers run in the kernel of the rates. No tuned row serves the
 * last, whose columns are not side by side. */
typedef enum call_kind {
    CALL_PLAIN,
    CALL_DIAGNOSTICS,
    CALL_RATES,
    CALL_LEVELS_FASTEST,
    CALL_KINDS
} call_kind;

static inline call_kind call_with(bool diagnostics, bool instruments)
{
    return instruments ? CALL_RATES : diagnostics ? CALL_DIAGNOSTICS : CALL_PLAIN;
}

typedef struct block_query {
    const char *device_name;
    const char *architecture; /* such as sm_90 or opencl/amd/gfx90a */
    wsm5_scheme scheme;
    wsm5_precision precision;
    int levels;
    call_kind call;
    block_size requested; /* from wsm5_config; both 0 for none */
    block_size fallback;  /* computed from the device's limits */
    int max_threads;      /* the largest block that this kernel can launch on this device */
} block_query;

typedef struct block_choice {
    block_size size;
    bool from_user;   /* in whole or in part, so that it is to be kept as it is */
    char source[256]; /* in words, for the user */
} block_choice;

/* Looks in this order: the request, WSM5_BLOCK, the make variables, the user's tuned file, the
 * shipped rows for the device, those for its architecture, those for its vendor, the fallback. */
wsm5_status wsm5_choose_block(const block_query *query, block_choice *choice, wsm5_error *error);
