#include "compare/report/field_pair.h"

#include "compare/parts.h"

static phrase grid_axis_name(const file_comparison *compared, int axis)
{
    static const char *const names[] = {
        [AXIS_I] = "column i", [AXIS_J] = "row j", [AXIS_K] = "level k"};
    const side *sides = compared->files->sides;
    const wrfout_file *file =
        &sides[sides[REFERENCE].format == FORMAT_NETCDF ? REFERENCE : RESULT].netcdf;
    const double spacing = axis == AXIS_I ? file->dx : axis == AXIS_J ? file->dy : 0;
    if (!(spacing > 0))
        return wsm5_phrase("%s", names[axis]);
    return wsm5_phrase("%s (%.4g km)", names[axis], spacing / 1000);
}

wsm5_status load_pair(const file_comparison *compared, const field_comparison *found,
                      field_pair *pair, wsm5_error *error)
{
    const match *matched = &compared->files->matches[found - compared->shown->comparison.fields];
    const variable *which = matched->in[REFERENCE];
    *pair = (field_pair){.found = found,
                         .on_grid = lies_on_grid(matched),
                         .worst = cells_broken(found) ? found->first_broken : found->worst_cell};
    for (int axis = AXIS_I; axis <= AXIS_K; axis++) {
        const dimension *along = dimension_on(which, axis);
        const bool folded = axis == AXIS_K && dimension_on(which, AXIS_K + 1);
        pair->axes[axis] = pair->on_grid ? grid_axis_name(compared, axis)
                                         : wsm5_phrase("%s%s", along ? along->name : "",
                                                       folded ? " and those before it" : "");
    }
    return pairing_load_both(compared->files, matched, &pair->views, NULL, error);
}

double error_in(const field_pair *pair, cell_place cell)
{
    const double a = value_in(&pair->views.result, cell),
                 b = value_in(&pair->views.reference, cell);
    if (!isfinite(a - b))
        return both_masked(a, b) || count_as_equal(&pair->views, a, b) ? 0 : NAN;
    return is_waived(&pair->views, cell.i - 1, cell.j - 1) ? 0
                                                           : cell_error(&pair->found->rule, a, b);
}

bool is_off(const field_pair *pair, cell_place cell)
{
    const double a = value_in(&pair->views.result, cell),
                 b = value_in(&pair->views.reference, cell);
    const bool waived = isfinite(a - b) && is_waived(&pair->views, cell.i - 1, cell.j - 1);
    return !waived && !count_as_equal(&pair->views, a, b) && cell_is_off(&pair->found->rule, a, b);
}
