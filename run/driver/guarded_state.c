/* A copy of a state for a port to step, which shows where it wrote and should not have. */
#include "run/driver/parts.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/integers.h"
#include "io/large_memory.h"

/* In values. A guard is a whole row longer than the least. */
enum { LEAST_GUARD = 1024, ALIGNMENT = 16 };

/* Signalling NaNs, so that even adding to one changes its bits. */
static const uint32_t guard_in_single = UINT32_C(0x7fa5c3e1);
static const uint64_t guard_in_double = UINT64_C(0x7ff5a5c3e1d2b497);

static const void *guard_value(wsm5_precision precision)
{
    return precision == WSM5_DOUBLE ? (const void *)&guard_in_double : &guard_in_single;
}

static size_t slot_bytes(const guarded_state *copy, field_id field)
{
    const int64_t size = (int64_t)real_size(copy->state.precision);
    const int64_t length =
        (int64_t)array_bytes(&copy->state, field) / size + 2 * copy->guard_length;
    return (size_t)(divide_up(length, ALIGNMENT) * ALIGNMENT * size);
}

static int64_t rows_of(const wsm5_state *state, field_id field)
{
    return wsm5_field(state, field) ? state->nj * (wsm5_fields[field].has_levels ? state->nk : 1)
                                    : 0;
}

static void *row_at(const wsm5_state *state, field_id field, int64_t row)
{
    return wsm5_row_of(state, field, row / state->nj, row % state->nj);
}

wsm5_status guarded_open(const wsm5_state *source, guarded_state *copy, wsm5_error *error)
{
    const wsm5_state dense = {sizeof dense, source->precision, .ni = source->ni, .nk = source->nk,
                              .nj = source->nj};
    *copy = (guarded_state){
        wsm5_with_strides(source), wsm5_with_strides(&dense),
        .guard_length = LEAST_GUARD + divide_up(source->ni * source->nk, ALIGNMENT) * ALIGNMENT};
    const size_t size = real_size(source->precision);
    size_t bytes = 0;
    for (field_id field = 0; field < FIELD_COUNT; field++)
        bytes += wsm5_field(source, field) ? slot_bytes(copy, field) : 0;
    char *slot = copy->memory = allocate_large(bytes);
    if (!slot)
        return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "no memory for the peer's arrays");
    for (size_t at = 0; at < bytes; at += size)
        memcpy(slot + at, guard_value(source->precision), size);
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (wsm5_field(source, field)) {
            wsm5_set_field(&copy->state, field, slot + (size_t)copy->guard_length * size);
            slot += slot_bytes(copy, field);
        }
    wsm5_copy_fields(&copy->source, &copy->state, ALL_ROLES, 0, 1);
    return WSM5_OK;
}

void guarded_close(guarded_state *copy)
{
    free(copy->memory);
    copy->memory = NULL;
}

field_id guarded_changed(const guarded_state *copy, int roles)
{
    const wsm5_state *now = &copy->state;
    for (field_id field = 0; field < FIELD_COUNT; field++)
        for (int64_t row = 0; wsm5_fields[field].role & roles && row < rows_of(now, field); row++)
            if (memcmp(row_at(now, field, row), row_at(&copy->source, field, row),
                       (size_t)now->ni * real_size(now->precision)) != 0)
                return field;
    return FIELD_COUNT;
}

static bool is_intact(const guarded_state *copy, const char *guard)
{
    const size_t size = real_size(copy->state.precision);
    for (int64_t n = 0; n < copy->guard_length; n++)
        if (memcmp(guard + (size_t)n * size, guard_value(copy->state.precision), size) != 0)
            return false;
    return true;
}

field_id guarded_overrun(const guarded_state *copy, bool *is_past_the_end)
{
    const size_t guard_bytes = (size_t)copy->guard_length * real_size(copy->state.precision);
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const char *array = wsm5_field(&copy->state, field);
        *is_past_the_end = array && !is_intact(copy, array + array_bytes(&copy->state, field));
        if (*is_past_the_end || (array && !is_intact(copy, array - guard_bytes)))
            return field;
    }
    return FIELD_COUNT;
}

void guarded_keep(const guarded_state *copy)
{
    wsm5_copy_fields(&copy->state, &copy->source, ROLES_WRITTEN, 0, 1);
}
