/* The look-up of block_choice.h over sources that the caller supplies. */
#pragma once

#include "device/block_choice.h"

#define BLOCK_VARIABLE "WSM5_BLOCK"

/* Zero or NULL for a source that is absent. */
typedef struct tuning_sources {
    const char *variable; /* the value of WSM5_BLOCK */
    block_size made;      /* the make variables XXX and YYY */
    const char *user_path;
    const char *shipped_text;
} tuning_sources;

wsm5_status wsm5_choose_block_from(const tuning_sources *sources, const block_query *query,
                                   block_choice *choice, wsm5_error *error);
