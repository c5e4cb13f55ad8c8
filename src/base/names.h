/* Choices that have names. */
#pragma once

#include "wsm5.h"

/* Gives the name of each number from 0 on, "" for one that is not on offer, and NULL past the last.
 */
typedef const char *choice_namer(int number);

typedef struct choice_list {
    char text[128];
} choice_list;

void wsm5_list_name(choice_list *list, const char *separator, const char *name);
choice_list wsm5_list_names(choice_namer *name_of, const char *separator);
/* Fails with "unknown KIND", and the choices. */
wsm5_status wsm5_find_name(const char *kind, choice_namer *name_of, const char *name, int *found,
                           wsm5_error *error);
