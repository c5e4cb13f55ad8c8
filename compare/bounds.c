/* Which bound holds for the cells of a variable. */
#include "compare/parts.h"

#include <float.h>

enum { OCTAVES = 128, WIDEST_GAP = 10 };

/* The cells whose sizes lie within a factor of two. The first has all up to 2, and the last all
 * from its own on. */
typedef struct octave {
    int64_t cells, differing;
    long double squares; /* of those that differ */
    double least, most;
} octave;

static void add_cell(octave octaves[OCTAVES], double a, double b)
{
    const int exponent = fabs(b) < 2 ? 0 : ilogb(b);
    octave *own = &octaves[exponent < OCTAVES ? exponent : OCTAVES - 1];
    own->least = own->cells == 0 || b < own->least ? b : own->least;
    own->most = own->cells == 0 || b > own->most ? b : own->most;
    own->cells++;
    if (a != b) {
        own->differing++;
        own->squares += (long double)b * b;
    }
}

typedef struct value_scale {
    double rms;   /* of the reference, in the cells that differ */
    double range; /* from its least value to its greatest, in any cell */
} value_scale;

/* Leaves out values that are over a thousand times all smaller ones, and 1: a fill value that is
 * not declared, say. */
static value_scale scale_of(const view_pair *views)
{
    octave octaves[OCTAVES] = {0}, all = {.least = INFINITY, .most = -INFINITY};
    FOR_EACH_CELL (&views->result) {
        const double a = view_at(&views->result, i, k, j);
        const double b = view_at(&views->reference, i, k, j);
        if (isfinite(a) && isfinite(b))
            add_cell(octaves, a, b);
    }
    for (int n = 0, last = 0; n < OCTAVES && (all.differing == 0 || n - last <= WIDEST_GAP); n++) {
        if (octaves[n].cells == 0)
            continue;
        last = n;
        all.differing += octaves[n].differing;
        all.squares += octaves[n].squares;
        all.least = fmin(all.least, octaves[n].least);
        all.most = fmax(all.most, octaves[n].most);
    }
    if (all.differing == 0)
        return (value_scale){0, 0};
    return (value_scale){(double)sqrtl(all.squares / all.differing), all.most - all.least};
}

/* A float that is a double rounded is the same label. */
static cell_rule rule_for_label(const pairing *files, const match *pair)
{
    bool any_float = false, any_double = false;
    for (int of = 0; of < files->side_count; of++) {
        any_float |= pair->in[of] && pair->in[of]->coding.type == STORED_FLOAT;
        any_double |= pair->in[of] && pair->in[of]->coding.type == STORED_DOUBLE;
    }
    return rule_within(0, any_float && any_double ? FLT_EPSILON / 2 : 0);
}

bool is_coarse(const pairing *files)
{
    const file_request *request = files->request;
    return files->shares_ours && !request->all && !request->only.count && !request->rtol &&
           !request->atol;
}

/* Under a clear sky, a tendency holds nothing but the rounding of its field over the time step. */
static double least_atol(const pairing *files, const variable *which)
{
    const field_id field = wrf_tendency_of(which);
    const double dt = files->sides[REFERENCE].netcdf.set.dt;
    if (field == FIELD_COUNT || !(dt > 0))
        return RESIDUE_BELOW;
    return wsm5_cell_rule(field, files->request->tolerance).atol / dt;
}

cell_rule rule_for(const pairing *files, const match *pair, const field_comparison *found)
{
    const file_request *request = files->request;
    if (found->judge == BY_DRIFT)
        return rule_within(INFINITY, 0);
    if (found->field != FIELD_COUNT)
        return wsm5_cell_rule(found->field, request->tolerance);
    if (found->is_text || request->tolerance == TOLERANCE_EXACT) {
        cell_rule exact = rule_within(0, 0);
        exact.bit_for_bit = true;
        return exact;
    }
    if (found->is_label)
        return rule_for_label(files, pair);
    return rule_within(request->atol      ? *request->atol
                       : is_coarse(files) ? least_atol(files, variable_of(pair))
                                          : 0,
                       request->rtol ? *request->rtol
                                     : wsm5_rtol(request->tolerance, is_coarse(files)));
}

bool lacks_scale(const pairing *files, const field_comparison *found)
{
    return found->field == FIELD_COUNT && !found->is_label && found->rule.rtol > 0 &&
           !files->request->atol;
}

/* The range keeps a field that lies far from 0, such as a temperature, from a wide bound. */
double add_scale(const pairing *files, const view_pair *views, cell_rule *rule)
{
    const value_scale scale = scale_of(views);
    const double widened = is_coarse(files) ? 10 * fmin(scale.rms, scale.range) : 0;
    rule->atol = fmax(rule->atol, rule->rtol * fmax(scale.rms, widened));
    return scale.range;
}
