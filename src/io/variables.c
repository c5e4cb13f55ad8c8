#include "io/variables.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/words.h"
#include "io/large_memory.h"

enum { UNASSIGNED = MOST_DIMENSIONS + AXIS_K + 1 };

static int in_order_of_names(const void *one, const void *other)
{
    return strcmp((*(variable *const *)one)->name, (*(variable *const *)other)->name);
}

void index_variables(variable_set *set)
{
    for (int n = 0; n < set->count; n++)
        set->by_name[n] = &set->variables[n];
    qsort(set->by_name, (size_t)set->count, sizeof(variable *), in_order_of_names);
}

variable *find_variable(const variable_set *set, const char *name)
{
    if (set->by_name) {
        const variable *wanted = &(variable){.name = name};
        variable **found = bsearch(&wanted, set->by_name, (size_t)set->count, sizeof(variable *),
                                   in_order_of_names);
        return found ? *found : NULL;
    }
    for (int n = 0; n < set->count; n++)
        if (strcmp(set->variables[n].name, name) == 0)
            return &set->variables[n];
    return NULL;
}

const dimension *dimension_on(const variable *which, int axis)
{
    for (int n = 0; n < which->rank; n++)
        if (which->dimensions[n].axis == axis)
            return &which->dimensions[n];
    return NULL;
}

bool has_dimension(const variable *which, const char *name)
{
    for (int n = 0; n < which->rank; n++)
        if (strcmp(which->dimensions[n].name, name) == 0)
            return true;
    return false;
}

int spatial_rank(const variable *which)
{
    return which->rank - (dimension_on(which, AXIS_TIME) != NULL);
}

extents extents_of(const variable *which)
{
    uint64_t lengths[AXIS_K + 1] = {1, 1, 1};
    for (int n = 0; n < which->rank; n++) {
        const dimension *along = &which->dimensions[n];
        if (along->axis != AXIS_TIME)
            lengths[along->axis < AXIS_K ? along->axis : AXIS_K] *= (uint64_t)along->length;
    }
    return (extents){(int64_t)lengths[AXIS_I], (int64_t)lengths[AXIS_J], (int64_t)lengths[AXIS_K]};
}

double cells_in(const variable *which)
{
    double cells = 1;
    for (int n = 0; n < which->rank; n++)
        if (which->dimensions[n].axis != AXIS_TIME)
            cells *= (double)which->dimensions[n].length;
    return cells;
}

int axis_named(const char *name)
{
    static const char *const stems[][6] = {
        [AXIS_I] = {"west_east", "x", "lon", "nCells"},
        [AXIS_J] = {"south_north", "y", "lat"},
        [AXIS_K] = {"bottom_top", "z", "lev", "nVertLevels", "nVertLevelsP1"}};
    for (int axis = AXIS_I; axis <= AXIS_K; axis++)
        for (int n = 0; stems[axis][n]; n++)
            if (starts_with(name, stems[axis][n]) && strchr("_", name[strlen(stems[axis][n])]))
                return axis;
    return AXIS_TIME;
}

static void offer_axis(variable *which, dimension *along, int axis)
{
    if (along->axis == UNASSIGNED && axis != AXIS_TIME && !dimension_on(which, axis))
        along->axis = axis;
}

void assign_axes(variable *which, const variable *model)
{
    dimension *const first = which->dimensions, *const end = first + which->rank;
    for (dimension *along = first; along < end; along++)
        along->axis = along->axis == AXIS_TIME ? AXIS_TIME : UNASSIGNED;
    for (dimension *along = first; model && along < end; along++)
        for (int n = 0; n < model->rank; n++)
            if (strcmp(along->name, model->dimensions[n].name) == 0)
                offer_axis(which, along, model->dimensions[n].axis);

    const bool within_model = model && spatial_rank(model) >= spatial_rank(which);
    for (dimension *along = first; along < end; along++)
        if (!within_model || dimension_on(model, axis_named(along->name)))
            offer_axis(which, along, axis_named(along->name));
    for (int n = which->rank - 1; n >= 0; n--)
        for (int axis = AXIS_I; first[n].axis == UNASSIGNED; axis++)
            if (!within_model || dimension_on(model, axis))
                offer_axis(which, &first[n], axis);
}

/* The dimensions that matter, lowest axis first, with the distance between stored neighbours. */
typedef struct stored_order {
    int rank;
    int64_t lengths[MOST_DIMENSIONS], strides[MOST_DIMENSIONS];
    bool is_ours;
} stored_order;

static stored_order order_of(const variable *which)
{
    stored_order order = {.is_ours = true};
    int64_t our_stride = 1;
    for (int axis = AXIS_I; axis < UNASSIGNED; axis++) {
        const dimension *along = dimension_on(which, axis);
        if (!along || along->length == 1)
            continue;
        int64_t stride = 1;
        for (const dimension *later = along + 1; later < which->dimensions + which->rank; later++)
            stride *= later->axis == AXIS_TIME ? 1 : later->length;
        order.is_ours &= stride == our_stride;
        our_stride *= along->length;
        order.lengths[order.rank] = along->length;
        order.strides[order.rank++] = stride;
    }
    return order;
}

static void put_in_order(const stored_order *order, const char *stored, char *ordered,
                         int64_t count, size_t size)
{
    for (int64_t row = 0; row < count / order->lengths[0]; row++) {
        int64_t start = 0, rest = row;
        for (int n = 1; n < order->rank; n++) {
            start += rest % order->lengths[n] * order->strides[n];
            rest /= order->lengths[n];
        }
        for (int64_t i = 0; i < order->lengths[0]; i++, ordered += size)
            memcpy(ordered, stored + (start + i * order->strides[0]) * size, size);
    }
}

wsm5_status read_variable(const variable_set *set, const variable *which, int64_t time,
                          wsm5_precision precision, void *values, decoding *found,
                          wsm5_error *error)
{
    const int64_t count = (int64_t)cells_in(which);
    *found = (decoding){.first_not_finite = -1};
    if (count == 0)
        return WSM5_OK;
    const size_t size = stored_size(which->coding.type), bytes = (size_t)count * size;
    const stored_order order = order_of(which);
    void *ordered = is_stored_in(&which->coding, precision) ? values : allocate_large(bytes);
    void *stored = order.is_ours ? ordered : allocate_large(bytes);
    wsm5_status status = WSM5_OK;
    if (!ordered || !stored)
        status = wsm5_fail(error, WSM5_OUT_OF_MEMORY, "out of memory for %s", which->name);
    else if (set->fetch)
        status = set->fetch(which, time, stored, error);
    else
        memcpy(stored, which->data, bytes);

    if (status == WSM5_OK && !order.is_ours)
        put_in_order(&order, stored, ordered, count, size);
    if (status == WSM5_OK)
        *found = decode_values(&which->coding, ordered, count, precision, values);
    if (stored != ordered)
        free(stored);
    if (ordered != values)
        free(ordered);
    return status;
}

wsm5_status check_time(const variable_set *set, int64_t time, wsm5_error *error)
{
    if (time >= 0 && time < set->time_count)
        return WSM5_OK;
    if (set->time_count == 1)
        return wsm5_fail(error, WSM5_BAD_FILE, "no time %" PRId64 ": its only time has index 0",
                         time);
    return wsm5_fail(error, WSM5_BAD_FILE,
                     "no time %" PRId64 ": its %" PRId64 " times have the indices 0 to %" PRId64,
                     time, set->time_count, set->time_count - 1);
}
