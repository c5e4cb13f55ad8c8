/* Adding rows to a tuning file. */
#pragma once

#include "device/tuning_file.h"
#include "io/output_file.h"

/* Makes the file and its folders where they are missing. Keeps all that is there, comments too,
 * but for rows that a new one covers. Fails if the file has a wrong line. The caller commits
 * or discards the output, also after a failure. */
wsm5_status draft_tuning_file(const char *path, const tuning_row *rows, int count,
                              output_file *output, wsm5_error *error);

/* Finds the same failures before any time is spent, and leaves the file as it is. */
wsm5_status check_tuning_file(const char *path, wsm5_error *error);
