#include <inttypes.h>

#include "compare/file_text.h"
#include "python/bridge/bridge.h"

/* Reals go as text, since they may not be finite. The table follows the JSON. */
static void write_comparison(FILE *out, const void *about)
{
    const file_comparison *compared = about;
    const wsm5_comparison *shown = &compared->shown->comparison;
    const time_comparison *farthest = farthest_time(compared);
    fprintf(out, "[\"%s\", %" PRId64 ", \"%a\"", wsm5_verdict_name(compared->verdict),
            shown->columns_off, farthest ? wsm5_farthest_field(&farthest->comparison)->drift : NAN);
    for (const field_comparison *one = shown->fields; one < shown->fields + shown->field_count;
         one++) {
        if (one->presence != IN_BOTH)
            continue;
        fputs(", [", out);
        json_write_string(out, one->name);
        fprintf(out,
                ", %d, \"%a\", \"%a\", \"%a\", %" PRId64 ", %" PRId64 ", %" PRId64 ", %" PRId64 "]",
                one->identical, one->digits, one->largest_error,
                one->judge == BY_DRIFT ? one->drift : NAN, one->columns_off, one->worst_cell.i,
                one->worst_cell.k, one->worst_cell.j);
    }
    fputc(']', out);
    (compared->request.paths[RESULT] ? file_comparison_print
                                     : file_comparison_print_findings)(compared, out);
}

wsm5_status wsm5_py_compare(int count, const char *const *paths, const wsm5_state *const *states,
                            const char *tolerance, const char *only, const char *except, bool all,
                            bool equal_nan, char **answer, wsm5_error *error)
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
        status = give_answer(write_comparison, &compared, answer, error);
    file_comparison_free(&compared);
    return status;
}
