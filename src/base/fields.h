/* The arrays of a state as a table, for code that treats them all alike. */
#pragma once

#include <stdbool.h>
#include <string.h>

#include "base/field_rows.h"
#include "wsm5.h"

typedef struct field_info {
    const char *name, *meaning, *units;
    size_t member; /* offset of its pointer in wsm5_state */
    field_role role;
    quantity quantity;
    bool read, written, has_levels;
} field_info;

extern const field_info wsm5_fields[FIELD_COUNT];

static inline bool is_species(field_id field)
{
    const quantity kind = wsm5_fields[field].quantity;
    return kind == QUANTITY_VAPOUR || kind == QUANTITY_HYDROMETEOR;
}

/* FIELD_COUNT for a name that no field has. */
field_id wsm5_field_named(const char *name, size_t length);

typedef struct field_set {
    bool has[FIELD_COUNT];
} field_set;

field_set wsm5_fields_with(int roles);
field_set wsm5_fields_among(field_set fields, int roles);
/* FIELD_COUNT if there is none. */
field_id wsm5_first_of(field_set fields);

/* Of a field that is a process's rate. `from` is FIELD_COUNT for sedimentation. */
typedef struct process_info {
    field_id from, to;
    const char *source;
} process_info;

extern const process_info wsm5_processes[FIELD_COUNT];

/* Walks a list that ends in FIELD_COUNT. */
#define FOR_EACH_LISTED(field, list)                                                               \
    for (const field_id *field##_at = (list); field##_at; field##_at = NULL)                       \
        for (field_id field; ((field) = *field##_at) != FIELD_COUNT; field##_at++)

/* As users count, from 1; k is 1 in a 2-D field. */
typedef struct cell_place {
    int64_t i, k, j;
} cell_place;

void *wsm5_field(const wsm5_state *state, field_id field);
void wsm5_set_field(wsm5_state *state, field_id field, const void *data);
field_set wsm5_fields_of(const wsm5_state *state);
bool wsm5_holds_any(const wsm5_state *state, int roles);
/* The same state with only the arrays that have one of these roles. */
wsm5_state wsm5_keeping(const wsm5_state *state, int roles);

static inline size_t real_size(wsm5_precision precision)
{
    return precision == WSM5_DOUBLE ? sizeof(double) : sizeof(float);
}

static inline double real_at(const void *array, wsm5_precision precision, int64_t index)
{
    return precision == WSM5_DOUBLE ? ((const double *)array)[index]
                                    : (double)((const float *)array)[index];
}

static inline void set_real_at(void *array, wsm5_precision precision, int64_t index, double value)
{
    if (precision == WSM5_DOUBLE)
        ((double *)array)[index] = value;
    else
        ((float *)array)[index] = (float)value;
}

/* Whether some bytes, at least one, have no bit set. */
static inline bool are_zeros(const char *bytes, int64_t count)
{
    return !*bytes && memcmp(bytes, bytes + 1, (size_t)count - 1) == 0;
}

/* Of one array, were it dense. */
static inline size_t array_bytes(const wsm5_state *state, field_id field)
{
    const int64_t levels = wsm5_fields[field].has_levels ? state->nk : 1;
    return (size_t)(state->ni * levels * state->nj) * real_size(state->precision);
}

static inline bool has_no_columns(const wsm5_state *state)
{
    return state->ni == 0 || state->nj == 0;
}

static inline bool wants_diagnostics(const wsm5_state *state)
{
    return wsm5_holds_any(state, ROLE_DIAGNOSTIC);
}

/* The same state with its strides spelled out, where they were left 0 for dense arrays. */
wsm5_state wsm5_with_strides(const wsm5_state *state);

/* The first cell of a row, in a state whose strides are spelled out; k is 0 in a 2-D array. */
void *wsm5_row_of(const wsm5_state *state, field_id field, int64_t k, int64_t j);

/* Between host states of one shape, the arrays of these roles that both have. Each of `parts`
 * threads can take its own part. */
void wsm5_copy_fields(const wsm5_state *from, const wsm5_state *to, int roles, int part, int parts);

/* The ni x nj columns from (i, j) on, as a state over the same memory. */
wsm5_state wsm5_tile_of(const wsm5_state *state, int64_t i, int64_t ni, int64_t j, int64_t nj);

/* The host's constants that scale the physics: all but ep1, which it ignores, g, which only
 * one test feels, and qmin. */
/* clang-format off */
#define FOR_EACH_CONSTANT(ROW) \
    ROW(t0c) ROW(rd) ROW(rv) ROW(den0) ROW(cpd) ROW(cpv) ROW(ep2) ROW(xls) ROW(xlv0) ROW(xlf0) \
    ROW(cliq) ROW(cice) ROW(psat) ROW(denr) ROW(dens)
/* clang-format on */
