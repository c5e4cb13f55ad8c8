#pragma once

#include <stdbool.h>
#include <stddef.h>

/* False for more than this process's memory could ever hold. */
bool could_allocate(double bytes);

/* Zeroed memory for fields, aligned to at least a cache line; NULL on failure. Release it with
 * free. It is on huge pages where the system grants them: a strip of columns spans hundreds of
 * small ones. */
void *allocate_large(size_t bytes);
