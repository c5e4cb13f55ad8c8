#include "base/files_read.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct file_read {
    struct file_read *earlier;
    char path[];
} file_read;

static bool watching;
static _Atomic(file_read *) latest;

void wsm5_watch_reads(void)
{
    watching = true;
}

void wsm5_note_read(const char *path)
{
    file_read *noted = watching && path ? malloc(sizeof *noted + strlen(path) + 1) : NULL;
    if (!noted)
        return;
    memcpy(noted->path, path, strlen(path) + 1);
    noted->earlier = latest;
    while (!atomic_compare_exchange_weak(&latest, &noted->earlier, noted))
        continue;
}

const char *wsm5_find_read(const char *path, bool (*is_same)(const char *, const char *))
{
    for (const file_read *one = latest; one; one = one->earlier)
        if (is_same(path, one->path))
            return one->path;
    return NULL;
}
