/* Faults of layout, which show in where a result differs: what was left as it came, shifted, or
 * never written. */
#include "explain/parts.h"

#include <float.h>
#include <inttypes.h>

#include "io/dataset.h"

enum { CLEARLY = 10 /* floors */, FEWEST_CELLS = 3 };
#define NEARLY_ALL 0.9

static void add_stepping(stepping_tally *to, stepping_tally cell)
{
    to->changed += cell.changed;
    to->kept += cell.kept;
    to->differing += cell.differing;
}

static void add_shifts(field_tally *tally, const batch *b, field_id field, int k, int n)
{
    if (b->result[n] == 0 || fabs(b->result[n] - b->base[n]) < CLEARLY * CLEARLY * b->floor[n])
        return;
    tally->far_off++;
    for (int down = 0; down < 2; down++) {
        const int from = down ? n + b->count : n - b->count;
        if (down ? k + 1 == b->rows[field] : k == 0)
            continue;
        const double near = 2 * (b->floor[n] + b->floor[from]),
                     change = b->base[from] - b->input[from];
        tally->shifted[VALUES_UP + down] += fabs(b->result[n] - b->base[from]) <= near;
        tally->shifted[CHANGES_UP + down] +=
            fabs(change) > near && fabs(b->result[n] - b->input[n] - change) <= near;
    }
}

static stepping_tally add_cell(field_tally *tally, const batch *b, field_id field, int k,
                               int column)
{
    const int n = batch_index(b, field, k, column);
    const double given = b->input[n], result = b->result[n];
    const double spacing = b->of->precision == WSM5_SINGLE ? FLT_EPSILON : DBL_EPSILON;
    const bool changed = fabs(b->base[n] - given) > CLEARLY * b->floor[n];
    const stepping_tally cell = {changed,
                                 changed && fabs(result - given) <= 2 * spacing * fabs(given),
                                 is_over(b, b->base, n)};
    add_stepping(&tally->stepping, cell);
    tally->nonzero += result != 0;
    if (!isfinite(result) && tally->broken++ == 0)
        tally->first_broken = (cell_place){b->columns[column] % b->of->input.ni + 1, k + 1,
                                           b->columns[column] / b->of->input.ni + 1};
    if (cell.differing)
        add_shifts(tally, b, field, k, n);
    return cell;
}

static bool is_unstepped(stepping_tally cells)
{
    return cells.changed > 0 && cells.kept == cells.changed;
}

void layout_add(layout_tally *tally, const batch *columns)
{
    stepping_tally in_column[MOST_IN_BATCH] = {0};
    FOR_EACH_RESULT_FIELD (field, columns)
        for (int k = 0; k < columns->rows[field]; k++)
            for (int column = 0; column < columns->count; column++) {
                stepping_tally cell = add_cell(&tally->fields[field], columns, field, k, column);
                if (wsm5_fields[field].has_levels)
                    add_stepping(&tally->levels[k], cell);
                else
                    cell.changed = cell.kept = 0; /* a port may clear these before it starts */
                add_stepping(&in_column[column], cell);
            }
    for (int column = 0; column < columns->count; column++) {
        const stepping_tally cells = in_column[column];
        tally->columns[columns->columns[column]] = is_unstepped(cells) ? UNSTEPPED
                                                   : cells.changed     ? STEPPED
                                                                       : NOTHING_TO_STEP;
        tally->differing += cells.differing;
        tally->differing_unstepped += is_unstepped(cells) ? cells.differing : 0;
    }
}

static layout_fault fault_of(const layout_tally *tally, phrase words, int64_t differing,
                             bool is_plain)
{
    return (layout_fault){words, (double)differing >= NEARLY_ALL * (double)tally->differing,
                          is_plain};
}

static layout_fault broken_values(const layout_tally *tally, const subject *of)
{
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const field_tally *cells = &tally->fields[field];
        const field_info *info = &wsm5_fields[field];
        if (cells->broken == 0)
            continue;
        const bool all = cells->broken == field_length(&of->input, field);
        const phrase words =
            all ? wsm5_phrase("The field %s is not written: all of it is NaN or infinite",
                              info->name)
                : wsm5_phrase("The field %s is NaN or infinite in %" PRId64 " cell%s, such as %s",
                              info->name, cells->broken, plural(cells->broken),
                              wsm5_place_phrase(info->has_levels, cells->first_broken).text);
        return (layout_fault){words, true, true};
    }
    return (layout_fault){0};
}

/* Lists the rows, or the values of i, in which nothing was stepped, and counts their columns. */
static int64_t list_unstepped_lines(const layout_tally *tally, const wsm5_state *grid, bool rows,
                                    number_list *list)
{
    int64_t covered = 0;
    for (int64_t line = 0; line < (rows ? grid->nj : grid->ni); line++) {
        int64_t in_state[UNSTEPPED + 1] = {0};
        for (int64_t n = 0; n < (rows ? grid->ni : grid->nj); n++)
            in_state[tally->columns[rows ? n + line * grid->ni : line + n * grid->ni]]++;
        if (in_state[STEPPED] > 0 || in_state[UNSTEPPED] == 0)
            continue;
        list_number(list, line + 1);
        covered += in_state[UNSTEPPED];
    }
    return covered;
}

static layout_fault unstepped_columns(const layout_tally *tally, const subject *of)
{
    const wsm5_state *grid = &of->input;
    int64_t in_state[UNSTEPPED + 1] = {0}, first = 0;
    for (int64_t n = grid->ni * grid->nj - 1; n >= 0; n--) {
        in_state[tally->columns[n]]++;
        first = tally->columns[n] == UNSTEPPED ? n : first;
    }
    const int64_t count = in_state[UNSTEPPED];
    if (count == 0)
        return (layout_fault){0};
    if (in_state[STEPPED] == 0)
        return (layout_fault){{"Nothing was stepped: the result is the input"}, true, true};
    number_list rows = {0}, along_i = {0};
    const bool by_rows = list_unstepped_lines(tally, grid, true, &rows) == count;
    const bool by_i = list_unstepped_lines(tally, grid, false, &along_i) == count;
    phrase words = wsm5_phrase(
        "%" PRId64 " column%s not stepped, the first at (%" PRId64 ", %" PRId64 ")", count,
        count == 1 ? " was" : "s were", first % grid->ni + 1, first / grid->ni + 1);
    if (by_rows && (!by_i || rows.count < along_i.count))
        words = wsm5_phrase("The row%s j = %s %s not stepped", plural(rows.count),
                            listed_numbers(rows).text, rows.count == 1 ? "was" : "were");
    else if (by_i)
        words =
            wsm5_phrase("The columns with i = %s were not stepped", listed_numbers(along_i).text);
    return fault_of(tally, words, tally->differing_unstepped,
                    (by_rows || by_i) && count >= CLEARLY);
}

static layout_fault unstepped_levels(const layout_tally *tally, const subject *of)
{
    number_list levels = {0};
    int64_t differing = 0;
    for (int k = 0; k < of->input.nk; k++)
        if (is_unstepped(tally->levels[k])) {
            list_number(&levels, k + 1);
            differing += tally->levels[k].differing;
        }
    if (levels.count == 0)
        return (layout_fault){0};
    return fault_of(tally,
                    wsm5_phrase("The level%s k = %s %s not stepped", plural(levels.count),
                                listed_numbers(levels).text, levels.count == 1 ? "was" : "were"),
                    differing, false);
}

static layout_fault unwritten_fields(const layout_tally *tally, const subject *of)
{
    (void)of;
    field_set unwritten = {0};
    int64_t differing = 0;
    bool all_zero = true;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const field_tally *cells = &tally->fields[field];
        if (cells->stepping.differing < FEWEST_CELLS ||
            (cells->nonzero > 0 && !is_unstepped(cells->stepping)))
            continue;
        unwritten.has[field] = true;
        differing += cells->stepping.differing;
        all_zero &= cells->nonzero == 0;
    }
    if (wsm5_first_of(unwritten) == FIELD_COUNT)
        return (layout_fault){0};
    return fault_of(tally,
                    wsm5_phrase("The step does not write %s, which the result holds as %s",
                                listed_fields(unwritten).text, all_zero ? "zeros" : "it came"),
                    differing, false);
}

static layout_fault shifted_levels(const layout_tally *tally, const subject *of)
{
    (void)of;
    for (int shift = 0; shift < SHIFTS; shift++) {
        field_set shifted = {0};
        for (field_id field = 0; field < FIELD_COUNT; field++) {
            const field_tally *cells = &tally->fields[field];
            if (cells->far_off >= CLEARLY &&
                (double)cells->shifted[shift] >= 0.6 * (double)cells->far_off)
                shifted.has[field] = true;
        }
        if (wsm5_first_of(shifted) != FIELD_COUNT)
            return (layout_fault){
                wsm5_phrase("The levels are shifted: the %s of %s lie one level too %s",
                            shift < CHANGES_UP ? "values" : "changes", listed_fields(shifted).text,
                            shift % 2 ? "low" : "high"),
                true, true};
    }
    return (layout_fault){0};
}

layout_fault layout_fault_in(const layout_tally *tally, const subject *of)
{
    layout_fault (*const searches[])(const layout_tally *, const subject *) = {
        broken_values, unstepped_columns, unwritten_fields, unstepped_levels, shifted_levels};
    layout_fault plain = {0};
    for (size_t n = 0; n < sizeof searches / sizeof *searches; n++) {
        const layout_fault fault = searches[n](tally, of);
        if (fault.accounts_for_all)
            return fault;
        plain = fault.is_plain ? fault : plain;
    }
    return plain;
}
