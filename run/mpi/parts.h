/* What the parts of wsm5_driver_mpi share. */
#pragma once

#include "base/error.h"
#include "io/files.h"
#include "run/driver/driver_request.h"

/* ranks.c */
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

/* options.c */
#define PROGRAM_NAME "wsm5_driver_mpi"

/* Answers as cli_parse does. */
int parse_request(int argc, char **argv, bool quiet, driver_request *request);

/* shared_snapshot.c. Refuses an output that ranks cannot share. For the root alone. */
wsm5_status shared_snapshot_check_output(const char *path, file_format format, wsm5_error *error);

/* The bounds stay those of the whole file. */
wsm5_status shared_snapshot_read(const char *path, const read_options *options, dataset *rows,
                                 wsm5_error *error);

/* Writes under a temporary name. Only the root's `output` is opened; it commits or discards it. */
wsm5_status shared_snapshot_write(const dataset *rows, dataset_kind kind, const char *path,
                                  output_file *output, wsm5_error *error);
