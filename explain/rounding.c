/* What rounding can do to a step, found by trying it. */
#include "explain/parts.h"

#include <float.h>
#include <stdlib.h>

#include "base/scramble.h"
#include "io/dataset.h"

enum { DRAWS = 8, MARGIN = 4 /* times the farthest draw */ };
#define RESIDUE 1e-22

/* From -1 to 1. */
static double chance(int draw, int n)
{
    return (double)(scramble((uint64_t)draw << 32, (uint64_t)n) >> 11) * 0x1p-52 - 1;
}

static void raise_floors(batch *b, const double *one, const double *other)
{
    for (int n = 0; n < b->length; n++)
        b->floor[n] = fmax(b->floor[n], MARGIN * fabs(one[n] - other[n]));
}

static wsm5_status step_in_single(const batch *b, float *whole, double *stepped, wsm5_error *error)
{
    copy_reals(whole, WSM5_SINGLE, b->input, WSM5_DOUBLE, b->whole_length);
    WSM5_TRY(batch_advance(b, &(lever_set){0}, b->of->dt, WSM5_SINGLE, whole, whole, error));
    copy_reals(stepped, WSM5_DOUBLE, whole, WSM5_SINGLE, b->length);
    return WSM5_OK;
}

/* A port that sums the depths to heights, as WRF does, loses as much of a depth as a height's last
 * place. */
static wsm5_status step_jiggled(const batch *b, int draw, double *whole, wsm5_error *error)
{
    const bool single = b->of->precision == WSM5_SINGLE;
    double heights[MOST_IN_BATCH] = {0};
    for (field_id field = 0; field < FIELD_COUNT; field++)
        for (int cell = 0; cell < b->rows[field] * b->count; cell++) {
            const int n = b->starts[field] + cell;
            const double given = b->input[n],
                         size = field == FIELD_DELZ ? heights[cell % b->count] += given : given;
            whole[n] = given + (single ? FLT_EPSILON : DBL_EPSILON) * size * chance(draw, n);
        }
    lever_set levers = {0};
    for (lever_id lever = 0; single && lever < FIRST_THRESHOLD; lever++) {
        levers.given[lever] = has_lever(b->of->scheme, lever);
        levers.values[lever] = 1 + ROUNDING_OF_CONSTANTS / MARGIN * chance(draw, -(int)lever);
    }
    return batch_advance(b, &levers, b->of->dt, WSM5_DOUBLE, whole, whole, error);
}

/* Wherever rain or snow may have been used up, and in a later draw only in some of those cells. */
static void leave_residues(const batch *b, field_id field, int draw, double *values)
{
    for (int column = 0; column < b->count; column++) {
        bool under_some = false;
        for (int k = b->rows[field] - 1; k >= 0; k--) {
            const int n = batch_index(b, field, k, column);
            under_some |= values[n] > 0 || b->input[n] > 0;
            if (under_some && values[n] == 0 && (draw == 1 || chance(draw, n) > 0))
                values[n] = RESIDUE;
        }
    }
}

/* As several calls, so that there can be residues between them. Draw 0 has none. */
static wsm5_status step_in_parts(const batch *b, int parts, int draw, double *values,
                                 wsm5_error *error)
{
    const scheme_descriptor *scheme = wsm5_schemes[b->of->scheme];
    memcpy(values, b->input, b->length * sizeof *values);
    for (int part = 0; part < parts; part++) {
        for (int n = 0; part > 0 && draw > 0 && n < scheme->fall_count - 1; n++)
            leave_residues(b, scheme->falls[n].species, draw + (draw > 1) * n * DRAWS, values);
        WSM5_TRY(batch_advance(b, &(lever_set){0}, b->of->dt / parts, WSM5_DOUBLE, values, b->input,
                               error));
    }
    for (int column = 0; column < b->count; column++) {
        double all = 0, frozen = 0;
        bool is_counted[FIELD_COUNT] = {false};
        for (const falling_species *fall = scheme->falls; fall < scheme->falls + scheme->fall_count;
             fall++) {
            if (!b->rows[fall->total] || !b->rows[fall->of_step] || is_counted[fall->total])
                continue;
            is_counted[fall->total] = true;
            const int total = batch_index(b, fall->total, 0, column);
            *(fall == scheme->falls ? &all : &frozen) +=
                values[batch_index(b, fall->of_step, 0, column)] = values[total] - b->input[total];
        }
        values[batch_index(b, FIELD_SR, 0, column)] = frozen / (all + 1e-12);
    }
    return WSM5_OK;
}

wsm5_status widen_floors(batch *b, wsm5_error *error)
{
    double *one = NULL, *other = NULL;
    BATCH_ROOM(b, one);
    BATCH_ROOM(b, other);
    if (b->of->precision == WSM5_SINGLE) {
        WSM5_TRY(step_in_single(b, (void *)other, one, error));
        raise_floors(b, one, b->base);
    }
    for (int draw = 0; draw < DRAWS; draw++) {
        WSM5_TRY(step_jiggled(b, draw, one, error));
        raise_floors(b, one, b->base);
    }
    /* Where a sub-step uses up some precipitation we leave 0, and a port may leave a residue. */
    const int parts = substeps_in(wsm5_schemes[b->of->scheme]->parameters, b->of->dt);
    for (int draw = 0; parts > 1 && draw < DRAWS; draw++) {
        WSM5_TRY(step_in_parts(b, parts, draw, draw ? one : other, error));
        raise_floors(b, draw ? one : other, other);
    }
    return WSM5_OK;
}
