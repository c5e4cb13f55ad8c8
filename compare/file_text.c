#include "compare/file_text.h"

#include <inttypes.h>
#include <string.h>

#include "base/words.h"

phrase file_phrase(const compared_file *file)
{
    static const char *const kinds[] = {[DATASET_INPUT] = "input snapshot",
                                        [DATASET_OUTPUT] = "output snapshot",
                                        [DATASET_DIAGNOSTICS] = "diagnostics snapshot"};
    const char *precision = precision_name(file->data.state.precision);
    if (file->format == FORMAT_SNAPSHOT)
        return wsm5_phrase("%s, %s precision", kinds[file->data.kind], precision);
    return wsm5_phrase("NetCDF, %" PRId64 " time%s, %s precision", file->summary.time_count,
                       plural(file->summary.time_count), precision);
}

phrase grid_phrase(const wsm5_comparison *comparison)
{
    return wsm5_phrase("%" PRId64 " x %" PRId64 " columns of %" PRId64 " level%s", comparison->ni,
                       comparison->nj, comparison->nk, plural(comparison->nk));
}

/* A file's own text must not steer the terminal. */
static phrase printable(phrase words)
{
    for (char *letter = words.text; *letter; letter++)
        if ((unsigned char)*letter < ' ' || *letter == 0x7f)
            *letter = '?';
    return words;
}

phrase time_phrase(const time_comparison *at)
{
    const char *date = at->dates[*at->dates[REFERENCE] ? REFERENCE : RESULT];
    if (!*date)
        return wsm5_phrase("time %" PRId64, at->index);
    return printable(wsm5_phrase("time %" PRId64 " (%s)", at->index, date));
}

phrase overall_phrase(const file_comparison *compared)
{
    const wsm5_comparison *shown = &compared->shown->comparison;
    phrase verdict = wsm5_verdict_phrase(shown);
    if (compared->time_count == 1)
        return verdict;

    int64_t alike = 0;
    for (int64_t n = 0; n < compared->time_count; n++)
        alike += compared->times[n].comparison.verdict == shown->verdict;
    verdict.text[strlen(verdict.text) - 1] = '\0';
    if (shown->verdict >= VERDICT_AGREE)
        return wsm5_phrase("%s, at all %" PRId64 " times.", verdict.text, compared->time_count);
    const bool fails = shown->verdict == VERDICT_DIFFER;
    return wsm5_phrase("%s%s at %" PRId64 " of %" PRId64 " times, %s at time %" PRId64 ".",
                       verdict.text, fails ? "," : ". Columns are off", alike, compared->time_count,
                       fails ? "first" : "most", compared->shown->index);
}

static const time_comparison *first_with_other_dates(const file_comparison *compared)
{
    for (int64_t n = 0; n < compared->time_count; n++) {
        const time_comparison *at = &compared->times[n];
        if (*at->dates[RESULT] && *at->dates[REFERENCE] &&
            strcmp(at->dates[RESULT], at->dates[REFERENCE]) != 0)
            return at;
    }
    return NULL;
}

int file_notes(const file_comparison *compared, phrase notes[MOST_FILE_NOTES])
{
    const file_request *request = &compared->request;
    const time_comparison *misdated = first_with_other_dates(compared);
    int count = 0;
    if (same_file(request->paths[RESULT], request->paths[REFERENCE]))
        notes[count++] = wsm5_phrase("The result and the reference are the same file.");
    if (request->fields)
        notes[count++] = wsm5_phrase("Only the fields that were asked for are compared.");
    else if (has_netcdf(compared) && !request->as_inputs)
        notes[count++] =
            wsm5_phrase("Of a NetCDF file, only the variables that WSM5 writes are compared.");
    if (misdated)
        notes[count++] =
            printable(wsm5_phrase("The result is dated %s, but the reference %s.",
                                  misdated->dates[RESULT], misdated->dates[REFERENCE]));
    for (int side = 0; side < SIDES; side++) {
        const dataset *data = &compared->files[side].data;
        for (int n = 0; n < data->note_count; n++)
            notes[count++] = wsm5_phrase("In the %s: %s", side == RESULT ? "result" : "reference",
                                         data->notes[n]);
    }
    return count;
}

void file_comparison_print(const file_comparison *compared, FILE *out)
{
    const time_comparison *shown = compared->shown;
    for (int side = 0; side < SIDES; side++)
        fprintf(out, "%-10s %s (%s)\n", side == RESULT ? "result" : "reference",
                compared->request.paths[side], file_phrase(&compared->files[side]).text);
    fprintf(out, "%-10s %s\n", "grid", grid_phrase(&shown->comparison).text);
    if (compared->request.time != EVERY_TIME)
        fprintf(out, "%-10s %s\n", "at", time_phrase(shown).text);
    phrase notes[MOST_FILE_NOTES];
    const int note_count = file_notes(compared, notes);
    for (int n = 0; n < note_count; n++)
        fprintf(out, "%-10s %s\n", "note", notes[n].text);
    fputc('\n', out);

    if (compared->time_count == 1) {
        wsm5_comparison_print(&shown->comparison, out);
        return;
    }
    for (int64_t n = 0; n < compared->time_count; n++) {
        fprintf(out, "%s  ", time_phrase(&compared->times[n]).text);
        wsm5_print_verdict(&compared->times[n].comparison, out);
    }
    fprintf(out, "\nThe fields at %s:\n", time_phrase(shown).text);
    wsm5_print_table(&shown->comparison, out);
    fprintf(out, "\n%s\n", overall_phrase(compared).text);
}
