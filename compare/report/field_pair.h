/* The two sides of one field, as the figures need them. */
#ifndef WSM5_COMPARE_REPORT_FIELD_PAIR_H
#define WSM5_COMPARE_REPORT_FIELD_PAIR_H

#include "compare/field_view.h"
#include "compare/file_comparison.h"
#include "compare/rule.h"

typedef struct field_pair {
    const field_comparison *found;
    const char *units;
    field_view result, reference;
    cell_rule rule;
    cell_place worst; /* the first cell that is not finite, or else that of the largest error */
} field_pair;

static inline field_pair pair_of(const file_comparison *compared, const field_comparison *found)
{
    return (field_pair){.found = found,
                        .units = wsm5_fields[found->field].units,
                        .result = view_of(&compared->files[RESULT].data.state, found->field),
                        .reference = view_of(&compared->files[REFERENCE].data.state, found->field),
                        .rule = wsm5_cell_rule(found->field, compared->request.tolerance),
                        .worst =
                            found->cells_not_finite ? found->first_not_finite : found->worst_cell};
}

/* From `first` to `last` inclusive, counted from 1. */
typedef struct cell_box {
    cell_place first, last;
} cell_box;

static inline cell_box whole_box(const field_view *view)
{
    return (cell_box){{1, 1, 1}, {view->ni, view->nk, view->nj}};
}

/* Narrows a range to at most `count` indices around one of them. */
static inline void close_in(int64_t *first, int64_t *last, int64_t around, int64_t count)
{
    if (*last - *first < count)
        return;
    const int64_t centred = around - count / 2, latest = *last - count + 1;
    if (centred > *first)
        *first = centred < latest ? centred : latest;
    *last = *first + count - 1;
}

static inline double value_in(const field_view *view, cell_place cell)
{
    return view_at(view, cell.i - 1, cell.k - 1, cell.j - 1);
}

#endif
