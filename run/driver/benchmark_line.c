/* The 2008 benchmark's way to start a driver: a step number and a path prefix on standard input. */
#include "run/driver/parts.h"

#include <string.h>
#include <sys/stat.h>

#include "base/text_lines.h"

enum { LAST_STEP = 999999 };

static const char expected[] =
    "a step number and a path prefix, as in '10 ./data/'; --help shows the other way to start";

/* The prefix may be the start of a file's name, or a folder without its slash. */
static void name_input(const char *prefix, benchmark_files *files)
{
    snprintf(files->input, sizeof files->input, "%swsm5_in_%03d", prefix, (int)files->step);
    struct stat found;
    if (stat(files->input, &found) != 0 && stat(prefix, &found) == 0 && S_ISDIR(found.st_mode) &&
        prefix[strlen(prefix) - 1] != '/')
        snprintf(files->input, sizeof files->input, "%s/wsm5_in_%03d", prefix, (int)files->step);
}

static wsm5_status name_files(const wsm5_lines *line, const char *output_stem,
                              benchmark_files *files, wsm5_error *error)
{
    const char *step = line->words[0].text;
    if (!wsm5_parse_integer(step, &files->step) || files->step < 0 || files->step > LAST_STEP)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "'%.40s' on standard input is not a step number; expected %s", step,
                         expected);
    char prefix[PATH_MAX] = "";
    if (line->word_count > 1 &&
        !wsm5_lines_join(line, 1, line->word_count - 1, prefix, sizeof prefix))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "the path on standard input is too long");
    name_input(prefix, files);
    snprintf(files->output, sizeof files->output, "%s_%03d", output_stem, (int)files->step);
    return WSM5_OK;
}

/* Counts the bytes, where fgets would hide a NUL among them. */
static size_t read_line(FILE *stream, char *text, size_t size)
{
    size_t length = 0;
    for (int next = 0; next != '\n' && length < size && (next = getc(stream)) != EOF;)
        text[length++] = (char)next;
    return length;
}

wsm5_status benchmark_read_line(FILE *stream, const char *output_stem, benchmark_files *files,
                                wsm5_error *error)
{
    char text[2 * PATH_MAX];
    for (size_t length; (length = read_line(stream, text, sizeof text)) > 0;) {
        if (length == sizeof text)
            return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                             "the line on standard input is too long; expected %s", expected);
        wsm5_lines line;
        WSM5_TRY(wsm5_lines_from_memory("standard input", text, length, &line, error));
        wsm5_status status;
        const bool has_words = wsm5_lines_next(&line, &status, error);
        if (has_words)
            status = name_files(&line, output_stem, files, error);
        wsm5_lines_close(&line);
        if (has_words || status != WSM5_OK)
            return status;
    }
    return wsm5_fail(error, WSM5_BAD_ARGUMENT, "standard input is empty; expected %s", expected);
}
