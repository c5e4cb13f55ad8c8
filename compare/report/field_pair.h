/* The two sides of one field, as the figures need them. */
#pragma once

#include "compare/file_comparison.h"

typedef struct field_pair {
    const field_comparison *found;
    view_pair views;
    bool on_grid;
    phrase axes[AXIS_K + 1]; /* their names */
    cell_place worst;        /* the first cell that is broken, or else that of the largest error */
} field_pair;

/* Reads a field of the comparison that is shown. The values hold until the next is read. */
wsm5_status load_pair(const file_comparison *compared, const field_comparison *found,
                      field_pair *pair, wsm5_error *error);

/* As the rule counts it; NaN where a side is broken. */
double error_in(const field_pair *pair, cell_place cell);
bool is_off(const field_pair *pair, cell_place cell);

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
