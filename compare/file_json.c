#include <inttypes.h>
#include <math.h>

#include "base/words.h"
#include "cli/json.h"
#include "compare/file_text.h"

static void sentences_member(FILE *out, const char *name, const phrase *sentences, int count)
{
    fprintf(out, ", \"%s\": [", name);
    for (int n = 0; n < count; n++) {
        fputs(n ? ", " : "", out);
        json_write_string(out, sentences[n].text);
    }
    fputc(']', out);
}

static void write_place(FILE *out, cell_place place, bool has_levels)
{
    fprintf(out, "{\"i\": %" PRId64, place.i);
    if (has_levels)
        json_count_member(out, "k", place.k);
    json_count_member(out, "j", place.j);
    fputc('}', out);
}

static void place_member(FILE *out, const char *name, const field_comparison *found,
                         cell_place place)
{
    fprintf(out, ", \"%s\": ", name);
    if (place.i > 0)
        write_place(out, place, found->has_levels);
    else
        fputs("null", out);
}

static void write_field(FILE *out, const wsm5_comparison *comparison, const field_comparison *found)
{
    static const char *const presence[] = {
        [IN_BOTH] = "both", [ONLY_IN_RESULT] = "result", [ONLY_IN_REFERENCE] = "reference"};
    fputs("{\"name\": ", out);
    json_write_string(out, found->name);
    json_text_member(out, "units", found->units);
    json_text_member(out, "present_in", presence[found->presence]);
    json_flag_member(out, "identical", found->identical);
    json_flag_member(out, "judged", true);
    json_flag_member(out, "fails", wsm5_field_verdict(comparison, found) == VERDICT_DIFFER);
    if (found->presence == IN_BOTH) {
        const bool differs = found->worst_cell.i > 0 && !found->is_text;
        json_flag_member(out, "other_shape", found->other_shape);
        json_number_member(out, "digits", found->digits);
        json_number_member(
            out, "diffwrf_digits",
            cells_broken(found) || !was_measured(found) ? NAN : (double)found->diffwrf_digits);
        json_number_member(out, "largest_error", found->largest_error);
        place_member(out, "largest_error_at", found, found->worst_cell);
        json_number_member(out, "result_there", differs ? found->worst_result : NAN);
        json_number_member(out, "reference_there", differs ? found->worst_reference : NAN);
        json_flag_member(out, "above_cap", found->above_cap);
        json_count_member(out, "cells_off", found->cells_off);
        json_count_member(out, "columns_off", found->columns_off);
        json_count_member(out, "cells_not_finite", found->cells_not_finite);
        place_member(out, "first_not_finite_at", found, found->first_broken);
        json_number_member(out, "rms_result", found->rms_result);
        json_number_member(out, "rms_reference", found->rms_reference);
        json_number_member(out, "rms_error", found->rms_error);
        json_text_member(out, "largest_error_place",
                         was_measured(found) ? found->worst_at.text : "");
        json_count_member(out, "cells_masked", found->cells_masked);
        json_count_member(out, "cells_masked_apart", found->cells_masked_apart);
        json_number_member(out, "mean_error", found->mean_error);
        json_number_member(out, "noise", found->judge == BY_DRIFT ? found->noise : NAN);
        json_number_member(out, "drift", found->judge == BY_DRIFT ? found->drift : NAN);
    }
    fputc('}', out);
}

static void write_time(FILE *out, const time_comparison *at)
{
    const wsm5_comparison *comparison = &at->comparison;
    phrase causes[MOST_CAUSES];
    fprintf(out, "{\"index\": %" PRId64, at->time.index);
    json_text_member(out, "file", at->file);
    json_text_member(out, "result_date", at->dates[RESULT]);
    json_text_member(out, "reference_date", at->dates[REFERENCE]);
    json_text_member(out, "verdict", wsm5_verdict_name(comparison->verdict));
    sentences_member(out, "causes", causes, wsm5_causes(comparison, causes));
    json_count_member(out, "columns_off", comparison->columns_off);
    json_count_member(out, "columns_allowed", comparison->columns_allowed);
    json_count_member(out, "unjudged", comparison->left_in_both);
    json_count_member(out, "one_sided", comparison->left_in_one);
    fputs(", \"first_columns_off\": [", out);
    for (int64_t n = 0; n < comparison->columns_off && n < LISTED_COLUMNS; n++) {
        fputs(n ? ", " : "", out);
        write_place(out, comparison->off_columns[n], false);
    }
    fputs("], \"fields\": [", out);
    for (int n = 0; n < comparison->field_count; n++) {
        fputs(n ? ",\n  " : "\n  ", out);
        write_field(out, comparison, &comparison->fields[n]);
    }
    fputs("]}", out);
}

static void write_side(FILE *out, const file_comparison *compared, int of)
{
    const side *file = &compared->files->sides[of];
    fputs("{\"path\": ", out);
    json_write_string(out, compared->request.paths[of]);
    json_text_member(out, "format",
                     compared->shown->file ? "folder" : format_choice((int)file->format));
    json_text_member(out, "precision", precision_name(side_precision(file)));
    json_text_member(out, "title", file->netcdf.title);
    fputc('}', out);
}

static void write_sides(FILE *out, const file_comparison *compared)
{
    for (int of = 0; of < SIDES; of++) {
        fprintf(out, ",\n \"%s\": ", side_name(of));
        write_side(out, compared, of);
    }
    fputs(",\n \"yardsticks\": [", out);
    for (int of = SIDES; of < compared->files->side_count; of++) {
        fputs(of > SIDES ? ", " : "", out);
        write_side(out, compared, of);
    }
    fputc(']', out);
}

static void entries_member(FILE *out, const char *name, const folder_listing *listing,
                           entry_kind kind)
{
    fprintf(out, ", \"%s\": [", name);
    for (int n = 0, written = 0; n < listing->count; n++)
        if (listing->entries[n].kind == kind) {
            fputs(written++ ? ", " : "", out);
            json_write_string(out, listing->entries[n].name);
        }
    fputc(']', out);
}

void file_comparison_write_json(const file_comparison *compared, FILE *out)
{
    const wsm5_comparison *shown = &compared->shown->comparison;
    phrase notes[MOST_FILE_NOTES];
    fputs("{\"format\": \"wsm5-comparison\", \"version\": 1", out);
    json_flag_member(out, "passed", compared->verdict != VERDICT_DIFFER);
    json_text_member(out, "verdict", wsm5_verdict_name(compared->verdict));
    json_text_member(out, "tolerance",
                     shown->by_yardstick ? "yardstick" : wsm5_tolerance_name(shown->tolerance));
    json_text_member(out, "summary", overall_phrase(compared).text);
    sentences_member(out, "notes", notes, file_notes(compared, notes));
    json_count_member(out, "ni", shown->ni);
    json_count_member(out, "nk", shown->nk);
    json_count_member(out, "nj", shown->nj);
    const time_comparison *farthest = farthest_time(compared);
    json_number_member(out, "drift",
                       farthest ? wsm5_farthest_field(&farthest->comparison)->drift : NAN);
    entries_member(out, "files_only_in_result", &compared->listing, DATA_IN_RESULT);
    entries_member(out, "files_only_in_reference", &compared->listing, DATA_IN_REFERENCE);
    entries_member(out, "files_not_compared", &compared->listing, NOT_DATA);
    fputs(", \"left_out\": [", out);
    for (int n = 0; n < compared->chosen.left_out.count; n++) {
        fputs(n ? ", " : "", out);
        json_write_string(out, compared->chosen.left_out.names[n].text);
    }
    fputc(']', out);
    write_sides(out, compared);
    fputs(",\n \"times\": [", out);
    for (int64_t n = 0; n < compared->time_count; n++) {
        fputs(n ? ",\n " : "\n ", out);
        write_time(out, &compared->times[n]);
    }
    fputs("]}\n", out);
}
