/* Adding rows to a tuning file. */
#include "run/tune/parts.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char new_file_heading[] = "# Block sizes saved by wsm5_tune. Of two rows that fit, "
                                       "the later one counts.\n" TUNING_HEADING "\n";

static wsm5_status make_folders(const char *path, wsm5_error *error)
{
    char folder[TUNING_PATH_SIZE];
    snprintf(folder, sizeof folder, "%s", path);
    for (char *slash = strchr(folder, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (*folder && access(folder, F_OK) != 0 && mkdir(folder, 0777) != 0 && errno != EEXIST)
            return wsm5_cannot("make the folder", folder, error);
        *slash = '/';
    }
    return WSM5_OK;
}

static bool is_covered(const tuning_row *old, const tuning_row *rows, int count)
{
    for (const tuning_row *row = rows; row < rows + count; row++)
        if (row->scheme == old->scheme && row->precision == old->precision &&
            row->call == old->call && wsm5_is_row_of(old, row->architecture, row->device) &&
            row->fewest_levels <= old->fewest_levels && row->most_levels >= old->most_levels)
            return true;
    return false;
}

static const char *start_of_line(const wsm5_lines *lines)
{
    const char *start = lines->text + lines->words[0].start;
    while (start > lines->text && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    return start;
}

static const char *after_line(const char *within)
{
    const char *end = within + strcspn(within, "\r\n");
    end += *end == '\r';
    return end + (*end == '\n');
}

static wsm5_status copy_kept_lines(const char *path, const tuning_row *rows, int count,
                                   FILE *stream, wsm5_error *error)
{
    wsm5_lines lines;
    WSM5_TRY(wsm5_lines_open(path, &lines, error));
    const char *uncopied = lines.text;
    wsm5_status status = WSM5_OK;
    tuning_row old;
    while (wsm5_next_tuning_row(&lines, &old, &status, error)) {
        if (!is_covered(&old, rows, count))
            continue;
        const char *line = start_of_line(&lines);
        fwrite(uncopied, 1, (size_t)(line - uncopied), stream);
        uncopied = after_line(line);
    }
    fputs(uncopied, stream);
    if (*uncopied && uncopied[strlen(uncopied) - 1] != '\n')
        fputc('\n', stream);
    wsm5_lines_close(&lines);
    return status;
}

wsm5_status draft_tuning_file(const char *path, const tuning_row *rows, int count,
                              output_file *output, wsm5_error *error)
{
    WSM5_TRY(make_folders(path, error));
    struct stat found;
    const bool has_text = stat(path, &found) == 0 && S_ISREG(found.st_mode) && found.st_size > 0;
    WSM5_TRY(output_open_update(path, output, error));
    if (has_text)
        WSM5_TRY(copy_kept_lines(path, rows, count, output->stream, error));
    else
        fputs(new_file_heading, output->stream);
    for (int n = 0; n < count; n++) {
        char line[TUNING_LINE_SIZE];
        wsm5_format_tuning_row(&rows[n], line);
        fprintf(output->stream, "%s\n", line);
    }
    return output_finish(output, error);
}

wsm5_status check_tuning_file(const char *path, wsm5_error *error)
{
    const tuning_row none = {.most_levels = 0};
    output_file output = {.stream = NULL};
    const wsm5_status status = draft_tuning_file(path, &none, 0, &output, error);
    output_discard(&output);
    return status;
}
