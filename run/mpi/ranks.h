/* The ranks of the job, and how they succeed or fail together. */
#pragma once

#include "base/error.h"

enum { ROOT = 0 };

typedef struct row_range {
    int64_t first, count;
} row_range;

int my_rank(void);
int rank_count(void);
/* Among the ranks that share this node. All ranks must ask. */
int my_local_rank(void);

/* The first ranks get the odd rows, so the root always has some and the last may have none. */
row_range my_rows(int64_t nj);

/* Gives every rank the status and message of the first one that failed. */
wsm5_status ranks_agree(wsm5_status status, wsm5_error *error);

/* As WSM5_TRY, but all ranks return if any fails, so that none is left waiting for the others. */
#define TRY_TOGETHER(call) WSM5_TRY(ranks_agree((call), error))
