#include "compare/file_text.h"

#include <inttypes.h>

#include "compare/table.h"

enum { MOST_TIME_LINES = 25, MOST_NAMES = 5, ENOUGH_YARDSTICKS = 3 };

phrase file_phrase(const side *file)
{
    static const char *const kinds[] = {[DATASET_INPUT] = "input snapshot",
                                        [DATASET_OUTPUT] = "output snapshot",
                                        [DATASET_DIAGNOSTICS] = "diagnostics snapshot",
                                        [DATASET_RATES] = "rates snapshot"};
    const char *precision = precision_name(side_precision(file));
    if (file->format == FORMAT_SNAPSHOT)
        return wsm5_phrase("%s, %s precision", kinds[file->data.kind], precision);
    return wsm5_phrase("NetCDF, %" PRId64 " time%s, %s precision", side_time_count(file),
                       plural(side_time_count(file)), precision);
}

phrase grid_phrase(const wsm5_comparison *comparison)
{
    if (!comparison->has_grid)
        return wsm5_phrase("up to %" PRId64 " values in a variable",
                           comparison->ni * comparison->nj * comparison->nk);
    return wsm5_phrase("%" PRId64 " x %" PRId64 " columns of %" PRId64 " level%s", comparison->ni,
                       comparison->nj, comparison->nk, plural(comparison->nk));
}

static phrase short_time_phrase(const time_comparison *at)
{
    if (at->file && at->times_in_file == 1)
        return wsm5_phrase("%s", at->file);
    return wsm5_phrase("time %" PRId64 "%s%s", at->time.index, at->file ? " of " : "",
                       at->file ? at->file : "");
}

phrase time_phrase(const time_comparison *at)
{
    const char *date = at->dates[*at->dates[REFERENCE] ? REFERENCE : RESULT];
    if (!*date || (at->file && strstr(at->file, date)))
        return short_time_phrase(at);
    return wsm5_phrase("%s (%s)", short_time_phrase(at).text, date);
}

static bool drifts_too_far(const file_comparison *compared)
{
    const time_comparison *farthest = farthest_time(compared);
    return farthest && wsm5_farthest_field(&farthest->comparison)->drift > DRIFT_ALLOWED;
}

static phrase finding_over_times(const file_comparison *compared)
{
    const wsm5_comparison *shown = &compared->shown->comparison;
    const time_comparison *farthest = farthest_time(compared);
    const bool fails = shown->verdict == VERDICT_DIFFER;
    const bool drifts = drifts_too_far(compared);
    const phrase finding = wsm5_finding_phrase(drifts ? &farthest->comparison : shown);
    const int64_t count = compared->time_count;
    if (count == 1)
        return finding;
    const bool by_file = count == compared->listing.of_kind[DATA_IN_BOTH];
    const char *in = by_file ? "in" : "at", *times = by_file ? "files" : "times";
    if (shown->verdict >= VERDICT_AGREE)
        return wsm5_phrase("%s, %s all %" PRId64 " %s", finding.text, in, count, times);
    int64_t alike = 0;
    for (int64_t n = 0; n < count; n++)
        alike += compared->times[n].comparison.verdict == shown->verdict;
    return wsm5_phrase("%s%s %s %" PRId64 " of %" PRId64 " %s, %s %s %s", finding.text,
                       drifts  ? ". It fails"
                       : fails ? ","
                               : ". Columns are off",
                       in, alike, count, times, fails ? "first" : "most", in,
                       short_time_phrase(compared->shown).text);
}

/* As many names as fit. A NULL for `why` takes all. */
static phrase left_out_phrase(const name_set *left_out, const omission *why, size_t room)
{
    phrase list = {""};
    int more = 0;
    for (const listed_name *one = left_out->names; one < left_out->names + left_out->count; one++) {
        if (why && one->why != *why)
            continue;
        if (more > 0 || (*list.text && strlen(list.text) + strlen(one->text) > room))
            more++;
        else
            list = wsm5_phrase("%s%s%.100s", list.text, *list.text ? ", " : "", one->text);
    }
    return more > 0 ? wsm5_phrase("%s and %d more", list.text, more) : list;
}

static phrase caveat_phrase(const file_comparison *compared)
{
    int64_t equal_nan = 0;
    for (const time_comparison *at = compared->times; at < compared->times + compared->time_count;
         at++)
        for (int n = 0; n < at->comparison.field_count; n++)
            equal_nan += at->comparison.fields[n].cells_equal_nan;
    phrase caveat = {""};
    if (compared->chosen.left_out.count > 0)
        caveat = wsm5_phrase("; left out: %s",
                             left_out_phrase(&compared->chosen.left_out, NULL, 80).text);
    if (equal_nan > 0)
        caveat = wsm5_phrase("%s; NaN or infinity on both sides in %" PRId64 " cell%s", caveat.text,
                             equal_nan, plural(equal_nan));
    return caveat;
}

phrase overall_phrase(const file_comparison *compared)
{
    const int lone = lone_files(compared), others = compared->listing.of_kind[NOT_DATA];
    phrase caveat = caveat_phrase(compared);
    if (others)
        caveat = wsm5_phrase("%s; %d other file%s not compared", caveat.text, others,
                             others == 1 ? " is" : "s are");
    const phrase lacking =
        wsm5_phrase("%d file%s in only one folder", lone, lone == 1 ? " is" : "s are");
    if (lone && wsm5_comparison_passes(&compared->shown->comparison))
        return wsm5_phrase("FAIL: %s, though the rest pass%s.", lacking.text, caveat.text);
    return wsm5_phrase("%s%s%s%s.", finding_over_times(compared).text, lone ? "; " : "",
                       lone ? lacking.text : "", caveat.text);
}

static phrase entries_phrase(const folder_listing *listing, entry_kind kind)
{
    phrase list = {""};
    for (int n = 0, named = 0; n < listing->count && named < MOST_NAMES; n++)
        if (listing->entries[n].kind == kind)
            list = wsm5_phrase("%s%s%s", list.text, named++ ? ", " : "", listing->entries[n].name);
    const int more = listing->of_kind[kind] - MOST_NAMES;
    return more > 0 ? wsm5_phrase("%s and %d more", list.text, more) : list;
}

int overall_causes(const file_comparison *compared, phrase causes[MOST_OVERALL_CAUSES])
{
    const wsm5_comparison *shown = &compared->shown->comparison;
    int count = 0;
    for (entry_kind kind = DATA_IN_RESULT; kind <= DATA_IN_REFERENCE; kind++)
        if (compared->listing.of_kind[kind])
            causes[count++] =
                wsm5_phrase("Only in the %s: %s.", kind == DATA_IN_RESULT ? "result" : "reference",
                            entries_phrase(&compared->listing, kind).text);
    if (drifts_too_far(compared) && compared->request.yardstick_count < ENOUGH_YARDSTICKS)
        causes[count++] = wsm5_phrase("Fewer than three yardsticks often miss some of the noise, "
                                      "so give more before you look for a fault.");
    if (!shown->by_yardstick && compared->time_count > 1 && !wsm5_comparison_passes(shown))
        causes[count++] =
            wsm5_phrase("Rounding alone grows over a run, past any tolerance. --yardstick "
                        "tells whether this is more than the reference's own noise.");
    return count;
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

static int omission_notes(const name_set *left_out, phrase *notes)
{
    static const char *const reasons[] = {
        [EXCEPTED] = "Left out as asked",
        [NOT_CHOSEN] = "Not among the fields that were asked for",
        [CARRIED_OVER] = "Only carried over from the input of the step, and left out",
        [NOT_HELD] = "Left out, since one side does not hold such variables",
        [NOT_READ] = "Left out, since a driver does not read them"};
    int count = 0;
    for (omission why = EXCEPTED; why <= NOT_READ; why++) {
        const phrase names = left_out_phrase(left_out, &why, 280);
        if (*names.text)
            notes[count++] = wsm5_phrase("%s: %s.", reasons[why], names.text);
    }
    return count;
}

int file_notes(const file_comparison *compared, phrase notes[MOST_FILE_NOTES])
{
    const side *sides = compared->files->sides;
    const time_comparison *misdated = first_with_other_dates(compared);
    int count = 0;
    if (same_file(sides[RESULT].path, sides[REFERENCE].path))
        notes[count++] = wsm5_phrase("The result and the reference are the same file.");
    count += omission_notes(&compared->chosen.left_out, notes + count);
    if (compared->listing.of_kind[NOT_DATA])
        notes[count++] = wsm5_phrase("Neither snapshots nor NetCDF, and not compared: %s.",
                                     entries_phrase(&compared->listing, NOT_DATA).text);
    if (misdated)
        notes[count++] = wsm5_phrase("The result is dated %s, but the reference %s.",
                                     misdated->dates[RESULT], misdated->dates[REFERENCE]);
    for (int of = 0; of < SIDES; of++)
        for (int n = 0; n < sides[of].data.note_count; n++)
            notes[count++] = wsm5_phrase("In the %s: %s", side_name(of), sides[of].data.notes[n]);
    return count;
}

/* Of many times, only those at which the verdict changes, and the last. */
static void print_times(const file_comparison *compared, FILE *out)
{
    const time_comparison *times = compared->times;
    const int64_t count = compared->time_count;
    int printed = 0;
    bool in_gap = false;
    for (int64_t n = 0; n < count; n++) {
        const bool changes =
            n == 0 || times[n].comparison.verdict != times[n - 1].comparison.verdict;
        const bool shows =
            count <= MOST_TIME_LINES || n == count - 1 || (changes && printed < MOST_TIME_LINES);
        if (shows)
            fprintf(out, "%s  %s\n", time_phrase(&times[n]).text,
                    wsm5_verdict_phrase(&times[n].comparison).text);
        else if (!in_gap)
            fputs("...\n", out);
        printed += shows;
        in_gap = !shows;
    }
}

static void print_sentences(const phrase *sentences, int count, FILE *out)
{
    for (int n = 0; n < count; n++)
        fprintf(out, "  %s\n", sentences[n].text);
}

void file_comparison_print_findings(const file_comparison *compared, FILE *out)
{
    const wsm5_comparison *shown = &compared->shown->comparison;
    phrase causes[MOST_CAUSES];
    if (compared->time_count > 1) {
        print_times(compared, out);
        fprintf(out, "\nThe fields at %s:\n", time_phrase(compared->shown).text);
    }
    wsm5_print_table(shown, out);
    fprintf(out, "\n%s\n", overall_phrase(compared).text);
    print_sentences(causes, wsm5_causes(shown, causes), out);
    print_sentences(causes, overall_causes(compared, causes), out);
}

void file_comparison_print(const file_comparison *compared, FILE *out)
{
    const file_request *request = &compared->request;
    const time_comparison *shown = compared->shown;
    for (int of = 0; of < compared->files->side_count; of++)
        fprintf(out, "%-10s %s (%s)\n", side_name(of), request->paths[of],
                shown->file ? "a folder" : file_phrase(&compared->files->sides[of]).text);
    fprintf(out, "%-10s %s\n", "grid", grid_phrase(&shown->comparison).text);
    if (request->time != EVERY_TIME || (shown->file && compared->time_count == 1))
        fprintf(out, "%-10s %s\n", "at", time_phrase(shown).text);
    phrase notes[MOST_FILE_NOTES];
    const int note_count = file_notes(compared, notes);
    for (int n = 0; n < note_count; n++)
        fprintf(out, "%-10s %s\n", "note", notes[n].text);
    fputc('\n', out);
    file_comparison_print_findings(compared, out);
}
