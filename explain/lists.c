/* Lists in a sentence. */
#include "explain/parts.h"

#include <inttypes.h>

void list_number(number_list *list, int64_t number)
{
    list->count++;
    if (list->runs > 0 && list->last[list->runs - 1] == number - 1) {
        list->last[list->runs - 1] = number;
    } else if (list->runs < (int)(sizeof list->first / sizeof *list->first)) {
        list->first[list->runs] = list->last[list->runs] = number;
        list->runs++;
    } else {
        list->has_more = true;
    }
}

phrase listed_with(phrase list, const char *entry, int n, int count)
{
    return wsm5_phrase("%s%s%s", list.text, n == 0 ? "" : n == count - 1 ? " and " : ", ", entry);
}

phrase listed_numbers(number_list list)
{
    phrase words = {""};
    for (int n = 0; n < list.runs; n++) {
        const phrase run = list.first[n] == list.last[n] ? wsm5_phrase("%" PRId64, list.first[n])
                                                         : wsm5_phrase("%" PRId64 " to %" PRId64,
                                                                       list.first[n], list.last[n]);
        words = listed_with(words, run.text, n, list.runs + list.has_more);
    }
    return wsm5_phrase("%s%s", words.text, list.has_more ? " and more" : "");
}

phrase listed_fields(field_set fields)
{
    phrase words = {""};
    int n = 0, count = 0;
    for (field_id field = 0; field < FIELD_COUNT; field++)
        count += fields.has[field];
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (fields.has[field])
            words = listed_with(words, wsm5_fields[field].name, n++, count);
    return words;
}
