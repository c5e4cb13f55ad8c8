/* Where a cell of a variable lies, in words. */
#include "compare/parts.h"

#include <inttypes.h>

#include "compare/wording.h"

bool lies_on_grid(const match *pair)
{
    const variable *which = pair->in[REFERENCE];
    const dimension *i = dimension_on(which, AXIS_I), *j = dimension_on(which, AXIS_J);
    return (pair->field != FIELD_COUNT && !has_dimension(which, "nCells")) ||
           (i && j && starts_with(i->name, "west_east") && starts_with(j->name, "south_north") &&
            spatial_rank(which) <= 3);
}

static int64_t index_along(const variable *which, int axis, cell_place place)
{
    if (axis < AXIS_K)
        return axis == AXIS_I ? place.i : place.j;
    int64_t rest = place.k - 1;
    for (int lower = AXIS_K; lower < axis; lower++)
        rest /= dimension_on(which, lower) ? dimension_on(which, lower)->length : 1;
    return rest % dimension_on(which, axis)->length + 1;
}

place_text by_dimensions(const variable *which, const cell_place *place)
{
    phrase list = {""};
    for (const dimension *along = which->dimensions; along < which->dimensions + which->rank;
         along++)
        if (along->axis != AXIS_TIME)
            list = wsm5_phrase("%s%s%s %" PRId64, list.text, *list.text ? ", " : "", along->name,
                               place ? index_along(which, along->axis, *place) : along->length);
    place_text words;
    snprintf(words.text, sizeof words.text, "(%.*s)", (int)sizeof words.text - 3,
             *list.text ? list.text : "one value");
    return words;
}

place_text place_of(const match *pair, const field_comparison *found, cell_place place)
{
    place_text words = {""};
    if (place.i > 0 && !lies_on_grid(pair))
        return by_dimensions(pair->in[REFERENCE], &place);
    if (place.i > 0)
        snprintf(words.text, sizeof words.text, "%.95s",
                 wsm5_place_phrase(found->has_levels, place).text);
    return words;
}
