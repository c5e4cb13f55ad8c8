/* The files of two folders, matched by their paths within them. */
#pragma once

#include "compare/scope.h"

typedef enum entry_kind {
    DATA_IN_BOTH,
    DATA_IN_RESULT,
    DATA_IN_REFERENCE,
    NOT_DATA, /* such as a log or a namelist, in either */
    ENTRY_EXCEPTED,
    ENTRY_KINDS
} entry_kind;

typedef struct folder_entry {
    const char *name;
    entry_kind kind;
} folder_entry;

/* In the order of the names. */
typedef struct folder_listing {
    pool *memory;
    folder_entry *entries;
    int count, of_kind[ENTRY_KINDS];
} folder_listing;

/* Leaves the listing empty where the request is for files. */
wsm5_status list_folders(const file_request *request, scope *chosen, folder_listing *listing,
                         wsm5_error *error);

/* NULL without memory. */
char *path_within(pool *memory, const char *folder, const char *name);
