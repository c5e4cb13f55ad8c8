/* Fetching the lines of later columns into the cache, level by level, while a group is stepped. */
#pragma once

#include "column/lookahead.h"
#include "derivatives/job.h"

enum { GROUPS_IN_LINE = CACHE_LINE / sizeof(value) };

/* At every `stride`th of the arrays' lines there. Those at the surface are asked for at once. */
static void aim_at_column(const derivative_job *job, int64_t column, int first, int stride,
                          lookahead *ahead)
{
    const int64_t i = column % job->ni, j = column / job->ni;
    for (int n = first; n < 2 * job->array_count && column < job->columns; n += stride) {
        const derived_array *array = &job->arrays[n / 2];
        const real *field = (const real *)(n % 2 ? array->slopes : array->values);
        if (!field)
            continue;
        field += i + j * (n % 2 ? job->of_slopes : job->of_values).of_rows[array->levels > 1];
        if (array->levels > 1)
            ahead->fields[ahead->field_count++] = (const char *)field;
        else
            __builtin_prefetch(field, 0, 2);
    }
}

/* The groups that share a line share the fetching of the next. A row starts with one line more. */
static void aim_ahead(const derivative_job *job, int64_t column, lookahead *ahead)
{
    ahead->field_count = 0;
    ahead->row_stride = job->of_values.k * (int64_t)sizeof(real);
    const int64_t last = column + (GROUPS_IN_LINE + 1) * WIDTH - 1, in_row = last % job->ni;
    aim_at_column(job, last, (int)(column / WIDTH % GROUPS_IN_LINE), GROUPS_IN_LINE, ahead);
    if (in_row < WIDTH)
        aim_at_column(job, last - in_row, 0, 1, ahead);
}

LANE_FN void look_ahead(const lookahead *ahead, int k)
{
    for (int n = 0; n < ahead->field_count; n++)
        __builtin_prefetch(ahead->fields[n] + k * ahead->row_stride, 0, 2);
}
