#include <stdlib.h>

#include "compare/file_text.h"
#include "python/bridge/bridge.h"

static py_field_comparison summary_of(const field_comparison *field)
{
    const cell_place worst = field->worst_cell;
    py_field_comparison summary = {.in_both = field->presence == IN_BOTH,
                                   .identical = field->identical,
                                   .digits = field->digits,
                                   .largest_error = field->largest_error,
                                   .drift = field->judge == BY_DRIFT ? field->drift : NAN,
                                   .worst_cell = {worst.i, worst.k, worst.j},
                                   .columns_off = field->columns_off};
    memcpy(summary.name, field->name, sizeof summary.name);
    return summary;
}

static wsm5_status summarise(const file_comparison *compared, py_comparison *summary,
                             wsm5_error *error)
{
    const wsm5_comparison *shown = &compared->shown->comparison;
    const time_comparison *farthest = farthest_time(compared);
    *summary =
        (py_comparison){.verdict = wsm5_verdict_name(compared->verdict),
                        .passed = compared->verdict != VERDICT_DIFFER,
                        .columns_off = shown->columns_off,
                        .drift = farthest ? wsm5_farthest_field(&farthest->comparison)->drift : NAN,
                        .field_count = shown->field_count,
                        .fields = calloc((size_t)shown->field_count, sizeof *summary->fields)};
    size_t size;
    FILE *table = summary->fields ? open_memstream(&summary->table, &size) : NULL;
    if (table)
        (compared->request.paths[RESULT] ? file_comparison_print
                                         : file_comparison_print_findings)(compared, table);
    if (!table || fclose(table) != 0)
        return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "out of memory");
    for (int n = 0; n < shown->field_count; n++)
        summary->fields[n] = summary_of(&shown->fields[n]);
    return WSM5_OK;
}

wsm5_status wsm5_py_compare(int count, const char *const *paths, const wsm5_state *const *states,
                            const char *tolerance, const char *only, const char *except, bool all,
                            bool equal_nan, py_comparison *summary, wsm5_error *error)
{
    if (count > MOST_SIDES)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "there can be %d yardsticks at most",
                         MOST_YARDSTICKS);
    file_request request = {.yardstick_count = count - SIDES,
                            .all = all,
                            .equal_nan = equal_nan,
                            .only = {{only}, only != NULL},
                            .except = {{except}, except != NULL},
                            .time = EVERY_TIME};
    for (int of = 0; of < count; of++) {
        request.paths[of] = paths[of];
        request.states[of] = states[of];
    }
    WSM5_TRY(wsm5_tolerance_from_name(tolerance, &request.tolerance, error));
    file_comparison compared;
    wsm5_status status = compare_files(&request, &compared, error);
    if (status == WSM5_OK)
        status = summarise(&compared, summary, error);
    file_comparison_free(&compared);
    return status;
}
