#include "compare/folders.h"

#include <dirent.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/words.h"
#include "io/files.h"

char *path_within(const char *folder, const char *name)
{
    const size_t length = strlen(folder), size = length + strlen(name) + 2;
    char *path = malloc(size);
    if (path)
        snprintf(path, size, "%s%s%s", folder, !length || folder[length - 1] == '/' ? "" : "/",
                 name);
    return path;
}

static bool is_folder(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* By its name too, so that a damaged one is an error and is not passed over. */
static bool is_data(const char *path, const char *name)
{
    static const char *const usual[] = {"*.nc",        "*.nc4",   "wrfout*",   "wrfrst*",
                                        "wrfinput*",   "wrfbdy*", "wsm5_in_*", "wsm5_out_*",
                                        "wsm5_diag_*", "snap_*"};
    bool found = starts_as_data(path);
    for (size_t n = 0; n < sizeof usual / sizeof *usual; n++)
        found |= fnmatch(usual[n], name, 0) == 0;
    if (found)
        wsm5_note_read(path);
    return found;
}

static wsm5_status add_entry(folder_listing *listing, const char *name, entry_kind kind,
                             wsm5_error *error)
{
    folder_entry *more = realloc(listing->entries, ((size_t)listing->count + 1) * sizeof *more);
    if (more) {
        listing->entries = more;
        more[listing->count] = (folder_entry){strdup(name), kind};
    }
    if (!more || !more[listing->count++].name)
        return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "no memory to list the folders");
    return WSM5_OK;
}

/* A folder, and those through which the walk came to it. */
typedef struct trail {
    const char *path;
    const struct trail *outer;
} trail;

/* Whether a folder is one of the trail, or holds one. */
static bool leads_back(const trail *from, const char *path)
{
    char next[PATH_MAX], passed[PATH_MAX];
    for (; from && realpath(path, next) && realpath(from->path, passed); from = from->outer)
        if (starts_with(passed, next) && (!next[1] || strchr("/", passed[strlen(next)])))
            return true;
    return false;
}

/* Passes over hidden files, and follows links unless they lead in a circle. */
/* NOLINTNEXTLINE(misc-no-recursion): folders nest */
static wsm5_status walk(const trail *folder, const char *within, entry_kind kind,
                        folder_listing *listing, wsm5_error *error)
{
    struct dirent **items;
    const int count = scandir(folder->path, &items, NULL, NULL);
    if (count < 0)
        return wsm5_cannot("read", folder->path, error);
    wsm5_status status = WSM5_OK;
    for (int n = 0; n < count; n++) {
        const char *own = items[n]->d_name;
        char *path = path_within(folder->path, own), *name = path_within(within, own);
        if (status == WSM5_OK && *own != '.') {
            if (!path || !name)
                status = wsm5_cannot("read", folder->path, error);
            else if (!is_folder(path))
                status = add_entry(listing, name, is_data(path, own) ? kind : NOT_DATA, error);
            else if (!leads_back(folder, path))
                status = walk(&(trail){path, folder}, name, kind, listing, error);
        }
        free(path);
        free(name);
        free(items[n]);
    }
    free(items);
    return status;
}

static int by_name(const void *one, const void *other)
{
    return strcmp(((const folder_entry *)one)->name, ((const folder_entry *)other)->name);
}

static void merge_twins(folder_listing *listing)
{
    folder_entry *entries = listing->entries;
    int kept = 0;
    for (int n = 0; n < listing->count; n++) {
        if (kept == 0 || by_name(&entries[kept - 1], &entries[n]) != 0) {
            entries[kept++] = entries[n];
            continue;
        }
        if (entries[kept - 1].kind != NOT_DATA || entries[n].kind != NOT_DATA)
            entries[kept - 1].kind = DATA_IN_BOTH;
        free(entries[n].name);
    }
    listing->count = kept;
}

wsm5_status list_folders(const file_request *request, scope *chosen, folder_listing *listing,
                         wsm5_error *error)
{
    const char *const *paths = request->paths;
    const bool are_folders = is_folder(paths[RESULT]);
    for (int of = REFERENCE; of < SIDES + request->yardstick_count; of++)
        if (is_folder(paths[of]) != are_folders)
            return wsm5_fail(error, WSM5_BAD_FILE, "%s is a folder, but %s is not",
                             paths[are_folders ? RESULT : of], paths[are_folders ? of : RESULT]);
    if (!are_folders)
        return WSM5_OK;
    WSM5_TRY(walk(&(trail){.path = paths[RESULT]}, "", DATA_IN_RESULT, listing, error));
    WSM5_TRY(walk(&(trail){.path = paths[REFERENCE]}, "", DATA_IN_REFERENCE, listing, error));
    if (listing->count > 0)
        qsort(listing->entries, (size_t)listing->count, sizeof *listing->entries, by_name);
    merge_twins(listing);
    for (folder_entry *entry = listing->entries; entry < listing->entries + listing->count;
         entry++) {
        if (names_hold(&chosen->except, entry->name)) {
            entry->kind = ENTRY_EXCEPTED;
            WSM5_TRY(scope_leave_out(chosen, entry->name, EXCEPTED, error));
        }
        listing->of_kind[entry->kind]++;
    }
    if (listing->of_kind[DATA_IN_BOTH] > 0)
        return WSM5_OK;
    return wsm5_fail(
        error, WSM5_BAD_FILE,
        "nothing to compare: %s and %s have no snapshot or NetCDF file of the same name",
        paths[RESULT], paths[REFERENCE]);
}

void folder_listing_free(folder_listing *listing)
{
    for (int n = 0; n < listing->count; n++)
        free(listing->entries[n].name);
    free(listing->entries);
    *listing = (folder_listing){0};
}
