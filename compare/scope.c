#include "compare/scope.h"

#include <ctype.h>
#include <stdlib.h>

static wsm5_status add_name(pool *memory, name_set *set, const char *text, size_t length,
                            omission why, wsm5_error *error)
{
    POOL_ROOM(memory, set->names, set->count + 1);
    WSM5_NEEDS(set->names[set->count].text = pool_text(memory, "%.*s", (int)length, text));
    set->names[set->count++].why = why;
    return WSM5_OK;
}

static int in_order(const void *one, const void *other)
{
    const listed_name *a = one, *b = other;
    return a->why != b->why ? (int)a->why - (int)b->why : strcmp(a->text, b->text);
}

static void sort_without_twins(name_set *set)
{
    if (set->count > 0)
        qsort(set->names, (size_t)set->count, sizeof *set->names, in_order);
    int kept = 0;
    for (int n = 0; n < set->count; n++)
        if (kept == 0 || in_order(&set->names[kept - 1], &set->names[n]) != 0)
            set->names[kept++] = set->names[n];
    set->count = kept;
}

static wsm5_status read_lists(pool *memory, const name_lists *given, name_set *set,
                              wsm5_error *error)
{
    for (int n = 0; n < given->count; n++)
        for (const char *name = given->lists[n]; *(name += strspn(name, ", \t\r\n"));) {
            size_t length = strcspn(name, ",\n");
            while (length > 1 && isspace((unsigned char)name[length - 1]))
                length--;
            WSM5_TRY(add_name(memory, set, name, length, NOT_OMITTED, error));
            name += length;
        }
    sort_without_twins(set);
    return WSM5_OK;
}

wsm5_status scope_open(const file_request *request, scope *made, wsm5_error *error)
{
    WSM5_TRY(read_lists(made->memory, &request->only, &made->only, error));
    if (request->only.count > 0 && made->only.count == 0)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "nothing to compare: no field is named");
    return read_lists(made->memory, &request->except, &made->except, error);
}

bool names_hold(const name_set *set, const char *name)
{
    const listed_name wanted = {.text = (char *)name};
    listed_name *found = name && set->count > 0 ? bsearch(&wanted, set->names, (size_t)set->count,
                                                          sizeof wanted, in_order)
                                                : NULL;
    if (found)
        found->was_met = true;
    return found;
}

wsm5_status scope_leave_out(scope *chosen, const char *name, omission why, wsm5_error *error)
{
    return why == COUNTED_ELSEWHERE
               ? WSM5_OK
               : add_name(chosen->memory, &chosen->left_out, name, strlen(name), why, error);
}

static wsm5_status check_all_met(const name_set *set, const char *what, wsm5_error *error)
{
    for (int n = 0; n < set->count; n++)
        if (!set->names[n].was_met)
            return wsm5_fail(error, WSM5_BAD_ARGUMENT, "neither has the %s %s", what,
                             set->names[n].text);
    return WSM5_OK;
}

wsm5_status scope_finish(scope *chosen, wsm5_error *error)
{
    sort_without_twins(&chosen->left_out);
    WSM5_TRY(check_all_met(&chosen->only, "field", error));
    return check_all_met(&chosen->except, "field, date or file", error);
}
