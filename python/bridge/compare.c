#include "base/error.h"
#include "python/bridge/bridge.h"

wsm5_status wsm5_py_compare(const wsm5_state *result, const wsm5_state *reference,
                            const char *tolerance, py_comparison *summary,
                            py_field_comparison *fields, char *table, size_t table_size,
                            wsm5_error *error)
{
    wsm5_tolerance chosen;
    wsm5_comparison comparison;
    WSM5_TRY(wsm5_tolerance_from_name(tolerance, &chosen, error));
    WSM5_TRY(wsm5_compare_states(result, reference, FIELDS_WRITTEN, chosen, &comparison, error));

    *summary = (py_comparison){.verdict = wsm5_verdict_name(comparison.verdict),
                               .passed = wsm5_comparison_passes(&comparison),
                               .columns_off = comparison.columns_off,
                               .field_count = comparison.field_count};
    for (int n = 0; n < comparison.field_count; n++) {
        const field_comparison *field = &comparison.fields[n];
        const cell_place worst = field->worst_cell;
        fields[n] = (py_field_comparison){.name = field->name,
                                          .in_both = field->presence == IN_BOTH,
                                          .identical = field->identical,
                                          .digits = field->digits,
                                          .largest_error = field->largest_error,
                                          .worst_cell = {worst.i, worst.k, worst.j},
                                          .columns_off = field->columns_off};
    }
    wsm5_comparison_text(&comparison, table, table_size);
    return WSM5_OK;
}
