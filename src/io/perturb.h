/* The start of a yardstick: a file with the last bit of its vapour moved. */
#pragma once

#include "io/files.h"

/* Takes each positive value one step up or down, as the seed and its place decide. The places count
 * from `first`. Returns how many it moved. */
int64_t perturb_values(void *values, wsm5_precision precision, int64_t count, uint64_t seed,
                       int64_t first);

/* A whole copy, in the source's format, for the caller to commit or to discard. */
wsm5_status perturb_file(const char *source, uint64_t seed, output_file *copy, int64_t *moved,
                         wsm5_error *error);
