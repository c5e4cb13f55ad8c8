#include "compare/folders.h"

#include <dirent.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/words.h"
#include "io/files.h"

char *path_within(pool *memory, const char *folder, const char *name)
{
    const bool has_slash = !*folder || folder[strlen(folder) - 1] == '/';
    return pool_text(memory, "%s%s%s", folder, has_slash ? "" : "/", name);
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

/* A folder, and those through which the walk came to it. */
typedef struct trail {
    const char *path, *name; /* the second is its path within the outermost */
    entry_kind kind;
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

static wsm5_status walk(const trail *folder, folder_listing *listing, wsm5_error *error);

/* Follows links unless they lead in a circle. */
/* NOLINTNEXTLINE(misc-no-recursion): folders nest */
static wsm5_status visit(const trail *folder, const char *own, folder_listing *listing,
                         wsm5_error *error)
{
    const char *path = path_within(listing->memory, folder->path, own);
    const char *name = path_within(listing->memory, folder->name, own);
    WSM5_NEEDS(path && name);
    if (is_folder(path))
        return leads_back(folder, path)
                   ? WSM5_OK
                   : walk(&(trail){path, name, folder->kind, folder}, listing, error);
    POOL_ROOM(listing->memory, listing->entries, listing->count + 1);
    listing->entries[listing->count++] =
        (folder_entry){name, is_data(path, own) ? folder->kind : NOT_DATA};
    return WSM5_OK;
}

/* Passes over hidden files. */
/* NOLINTNEXTLINE(misc-no-recursion): folders nest */
static wsm5_status walk(const trail *folder, folder_listing *listing, wsm5_error *error)
{
    struct dirent **items;
    const int count = scandir(folder->path, &items, NULL, NULL);
    if (count < 0)
        return wsm5_cannot("read", folder->path, error);
    wsm5_status status = WSM5_OK;
    for (int n = 0; n < count; free(items[n++]))
        if (status == WSM5_OK && *items[n]->d_name != '.')
            status = visit(folder, items[n]->d_name, listing, error);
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
    for (int n = 0; n < listing->count; n++)
        if (kept == 0 || by_name(&entries[kept - 1], &entries[n]) != 0)
            entries[kept++] = entries[n];
        else if (entries[kept - 1].kind != NOT_DATA || entries[n].kind != NOT_DATA)
            entries[kept - 1].kind = DATA_IN_BOTH;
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
    WSM5_TRY(walk(&(trail){paths[RESULT], "", DATA_IN_RESULT, NULL}, listing, error));
    WSM5_TRY(walk(&(trail){paths[REFERENCE], "", DATA_IN_REFERENCE, NULL}, listing, error));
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
