/* How far a result has drifted, in units of the yardsticks' noise: docs/comparing.md. */
#include "compare/parts.h"

#include <float.h>
#include <stdlib.h>

enum { FLOOR_IN_SPACINGS = 16, FAR_BEYOND = 10 /* times */, FAR_IN_KELVIN = 50 };

typedef struct extremes {
    double least, most;
    cell_place least_at, most_at;
} extremes;

/* Of the finite cells. */
static extremes extremes_of(const field_view *view)
{
    extremes found = {INFINITY, .most = -INFINITY};
    FOR_EACH_CELL (view) {
        const double value = view_at(view, i, k, j);
        if (value < found.least && isfinite(value)) {
            found.least = value;
            found.least_at = (cell_place){i + 1, k + 1, j + 1};
        }
        if (value > found.most && isfinite(value)) {
            found.most = value;
            found.most_at = (cell_place){i + 1, k + 1, j + 1};
        }
    }
    return found;
}

static double size_of(extremes values)
{
    return fmax(0, fmax(-values.least, values.most));
}

/* Which values a run could hold at all. Advection leaves water a little below 0. `size` is the
 * largest magnitude in the runs that are trusted. */
static extremes possible_values(field_id field, extremes reference, double size)
{
    const double far = size > 0 ? FAR_BEYOND * size : INFINITY;
    const double negative = FAR_BEYOND * fmin(reference.least, 0);
    switch (field == FIELD_COUNT ? QUANTITY_COUNT : wsm5_fields[field].quantity) {
    case QUANTITY_POTENTIAL_TEMPERATURE:
        return (extremes){reference.least - FAR_IN_KELVIN, .most = reference.most + FAR_IN_KELVIN};
    case QUANTITY_VAPOUR:
    case QUANTITY_HYDROMETEOR:
        return (extremes){fmin(negative, -1e-5), .most = fmax(reference.most, 0) * 2 + 2e-2};
    case QUANTITY_PRECIPITATION:
        return (extremes){fmin(negative, -1e-3), .most = FAR_BEYOND * (size + 1)};
    case QUANTITY_SURFACE_SHARE:
        return (extremes){fmin(negative, -1), .most = fmax(reference.most, 1) * 2};
    case QUANTITY_REFLECTIVITY:
        return (extremes){-FAR_BEYOND * size - 100, .most = fmax(reference.most, 100) + 50};
    default:
        return (extremes){-far, .most = far};
    }
}

/* With i 0 for none. */
static cell_place outside(extremes values, extremes possible)
{
    if (values.least < possible.least)
        return values.least_at;
    return values.most > possible.most ? values.most_at : (cell_place){0};
}

static wsm5_status refuse_yardstick(const side *file, const char *name, const char *fault,
                                    place_text at, wsm5_error *error)
{
    return wsm5_fail(error, WSM5_BAD_FILE, "%s is no yardstick: its %s %s%s%s", file->path,
                     wsm5_phrase("%s", name).text, fault, *at.text ? " at " : "", at.text);
}

static wsm5_status check_yardstick(const side *file, const match *pair, const field_comparison *own,
                                   cell_place impossible, wsm5_error *error)
{
    if (cells_broken(own) > 0 || !isfinite(own->mean_error))
        return refuse_yardstick(file, own->name, "holds NaN, infinity or other masks",
                                place_of(pair, own, own->first_broken), error);
    if (own->cells_off > 0)
        return refuse_yardstick(file, own->name, "is not the reference's",
                                place_of(pair, own, own->worst_cell), error);
    if (impossible.i > 0)
        return refuse_yardstick(file, own->name, "holds an impossible value",
                                place_of(pair, own, impossible), error);
    return WSM5_OK;
}

/* A field that holds nothing has no noise to measure its residues by. */
static bool is_only_residue(const field_comparison *found, extremes reference)
{
    const wsm5_tolerance tolerance =
        found->spacing > DBL_EPSILON ? TOLERANCE_SINGLE : TOLERANCE_DOUBLE;
    const double least =
        found->field == FIELD_COUNT ? RESIDUE_BELOW : wsm5_cell_rule(found->field, tolerance).atol;
    return found->largest_error <= least && size_of(reference) <= least;
}

wsm5_status measure_noise(pairing *files, const match *pair, view_pair views,
                          const field_comparison *blank, echoes *heard, field_comparison *found,
                          wsm5_error *error)
{
    const extremes reference = extremes_of(&views.reference);
    const extremes result = found->identical ? reference : extremes_of(&views.result);
    double size = size_of(reference);
    for (int of = SIDES; of < files->side_count; of++) {
        if (!pair->in[of] || !match_has_one_shape(pair, of)) {
            found->lacks_yardstick |= files->request->all || !found->identical;
            continue;
        }
        if (!match_has_one_meaning(files, pair, of))
            return refuse_yardstick(&files->sides[of], found->name, "has other units",
                                    (place_text){""}, error);
        loaded values;
        field_comparison own = *blank;
        WSM5_TRY(pairing_load(files, pair, of, &values, error));
        views.result = values.view;
        WSM5_TRY(scan_pair(&views, &own, NULL, error));
        const extremes its = own.identical ? reference : extremes_of(&views.result);
        size = fmax(size, size_of(its));
        if (cells_broken(found) == 0)
            WSM5_TRY(check_yardstick(&files->sides[of], pair, &own,
                                     outside(its, possible_values(found->field, reference, size)),
                                     error));
        found->noise = fmax(found->noise, own.mean_error);
        heard->apart[of] |= own.mean_error != found->mean_error;
    }
    heard->any_error |= found->mean_error > 0 && !found->lacks_yardstick;
    if (is_only_residue(found, reference))
        found->noise = fmax(found->noise, found->mean_error);
    const cell_place impossible = outside(result, possible_values(found->field, reference, size));
    if (impossible.i > 0 && found->judge == BY_DRIFT) {
        WSM5_TRY(pairing_load_both(files, pair, &views, NULL, error));
        note_flaw(&views, FLAW_IMPOSSIBLE, impossible, found);
    }
    return WSM5_OK;
}

static int by_name(const void *one, const void *other)
{
    return strcmp((*(field_comparison *const *)one)->name,
                  (*(field_comparison *const *)other)->name);
}

static void find_drift_of(field_comparison **times, size_t count)
{
    double largest_mean = 0;
    for (size_t n = 0; n < count; n++)
        largest_mean = fmax(largest_mean, times[n]->mean_reference);
    for (size_t n = 0; n < count; n++) {
        field_comparison *found = times[n];
        if (!found->is_label)
            found->noise = fmax(found->noise, FLOOR_IN_SPACINGS * found->spacing * largest_mean);
        found->drift = found->mean_error == 0   ? 0
                       : isfinite(found->noise) ? found->mean_error / found->noise
                                                : INFINITY;
    }
}

wsm5_status find_drifts(file_comparison *compared, wsm5_error *error)
{
    size_t count = 0;
    field_comparison **all = NULL;
    for (int64_t time = 0; time < compared->time_count; time++) {
        const wsm5_comparison *comparison = &compared->times[time].comparison;
        POOL_ROOM(&compared->memory, all, count + (size_t)comparison->field_count);
        for (int n = 0; n < comparison->field_count; n++)
            if (comparison->fields[n].judge == BY_DRIFT)
                all[count++] = &comparison->fields[n];
    }
    if (!all)
        return WSM5_OK;
    qsort(all, count, sizeof(field_comparison *), by_name);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && by_name(&all[first], &all[end]) == 0)
            end++;
        find_drift_of(all + first, end - first);
    }
    return WSM5_OK;
}
