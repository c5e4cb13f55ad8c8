#include "base/names.h"

#include <stdio.h>

#include "base/error.h"

void wsm5_list_name(choice_list *list, const char *separator, const char *name)
{
    const size_t used = strlen(list->text);
    snprintf(list->text + used, sizeof list->text - used, "%s%s", used ? separator : "", name);
}

choice_list wsm5_list_names(choice_namer *name_of, const char *separator)
{
    choice_list list = {""};
    for (int n = 0; name_of(n); n++)
        if (*name_of(n))
            wsm5_list_name(&list, separator, name_of(n));
    return list;
}

wsm5_status wsm5_find_name(const char *kind, choice_namer *name_of, const char *name, int *found,
                           wsm5_error *error)
{
    for (int n = 0; name && *name && name_of(n); n++)
        if (strcmp(name, name_of(n)) == 0) {
            *found = n;
            return WSM5_OK;
        }
    return wsm5_fail(error, WSM5_BAD_ARGUMENT, "unknown %s '%s'; the choices are %s", kind,
                     name ? name : "", wsm5_list_names(name_of, ", ").text);
}
