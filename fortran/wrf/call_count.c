/* Each tile of each domain counts its own calls, so that call N is time step N however the tiles
 * fall to threads and ranks. */
#include "fortran/wrf/parts.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

typedef struct tile_count {
    index_ranges domain, tile;
    int64_t calls;
} tile_count;

static pthread_mutex_t counts_lock = PTHREAD_MUTEX_INITIALIZER;
static void *counts; /* a search tree of tile_count, kept until the process ends */

static int compare_tiles(const void *one, const void *other)
{
    return memcmp(one, other, offsetof(tile_count, calls));
}

static tile_count *find_or_add(const tile_count *wanted)
{
    tile_count *const *found = tfind(wanted, &counts, compare_tiles);
    if (found)
        return *found;
    tile_count *added = malloc(sizeof *added);
    if (!added)
        return NULL;
    *added = *wanted;
    if (tsearch(added, &counts, compare_tiles))
        return added;
    free(added);
    return NULL;
}

wsm5_status count_call(const grid_bounds *bounds, int64_t *number, wsm5_error *error)
{
    pthread_mutex_lock(&counts_lock);
    tile_count *count = find_or_add(&(tile_count){bounds->domain, bounds->tile, 0});
    if (count)
        *number = ++count->calls;
    pthread_mutex_unlock(&counts_lock);
    return count ? WSM5_OK : wsm5_fail(error, WSM5_OUT_OF_MEMORY, "out of memory to count calls");
}
