/* Lists in a sentence. */
#pragma once

#include "compare/wording.h"

/* Rising numbers, as runs. A zeroed one is empty. */
typedef struct number_list {
    int64_t count;
    int runs;
    int64_t first[6], last[6];
    bool has_more;
} number_list;

void list_number(number_list *list, int64_t number);
/* "1, 33 to 37" */
phrase listed_numbers(number_list list);

/* "qc, qr and qs" */
phrase listed_fields(field_set fields);
/* Adds entry `n` of `count` to such a list. */
phrase listed_with(phrase list, const char *entry, int n, int count);
