/* The text file that lists a suite's cases; see docs/comparing.md. */
#pragma once

#include <limits.h>

#include "compare/compare.h"
#include "schemes/levers.h"

typedef struct suite_case {
    int line;
    char name[128];
    char input[PATH_MAX], reference[PATH_MAX]; /* as seen from the current folder */
    wsm5_scheme scheme;
    wsm5_tolerance tolerance;
    lever_set levers;
    char weather[256];
} suite_case;

typedef struct suite_list {
    const char *path; /* borrowed */
    int count;
    suite_case *cases;
    pool memory; /* for the caller to free, also after a failure */
} suite_list;

/* Refuses a wrong line, or a file that is not there, by its number. */
wsm5_status suite_list_read(const char *path, suite_list *list, wsm5_error *error);

/* Neighbours of one scheme whose names are GROUP::NAME form a group. The length of GROUP, or 0. */
int group_name_length(const suite_case *item);
bool same_group(const suite_case *one, const suite_case *other);
