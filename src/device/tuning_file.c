#include "device/tuning_file.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/words.h"

enum { WORD_SCHEME, WORD_PRECISION, WORD_LEVELS, WORD_BLOCK, WORD_ARCHITECTURE, WORD_DEVICE };

static bool counts(int64_t value)
{
    return value >= 1 && value <= INT_MAX;
}

bool wsm5_parse_block(const char *text, block_size *block)
{
    int64_t pair[2];
    if (!wsm5_parse_pair(text, pair) || !counts(pair[0]) || !counts(pair[1]))
        return false;
    *block = (block_size){(int)pair[0], (int)pair[1]};
    return true;
}

static bool parse_precision(const char *text, wsm5_precision *precision)
{
    *precision = strcasecmp(text, "double") == 0 ? WSM5_DOUBLE : WSM5_SINGLE;
    return strcasecmp(text, precision_name(*precision)) == 0;
}

size_t wsm5_vendor_length(const char *architecture)
{
    const size_t start = strlen(OPENCL_ARCHITECTURE);
    if (strncmp(architecture, OPENCL_ARCHITECTURE, start) != 0)
        return 0;
    const size_t length = strcspn(architecture + start, "/");
    return length ? start + length : 0;
}

static bool parse_architecture(const char *text, char architecture[ARCHITECTURE_SIZE])
{
    if (snprintf(architecture, ARCHITECTURE_SIZE, "%s", text) >= ARCHITECTURE_SIZE)
        return false;
    for (char *letter = architecture; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    if (wsm5_vendor_length(architecture))
        return text[strlen(text) - 1] != '/';
    int64_t number;
    if (strncmp(architecture, "sm_", 3) != 0 || !wsm5_parse_integer(text + 3, &number) ||
        !counts(number))
        return false;
    snprintf(architecture, ARCHITECTURE_SIZE, "sm_%d", (int)number);
    return true;
}

static const char *const call_words[CALL_KINDS] = {
    [CALL_PLAIN] = "", [CALL_DIAGNOSTICS] = "call=diagnostics", [CALL_RATES] = "call=rates"};

/* The device's name ends at the first word of the form key=value. */
static int end_of_device(const wsm5_lines *lines)
{
    int end = WORD_DEVICE + 1;
    while (end < lines->word_count && !strchr(lines->words[end].text, '='))
        end++;
    return end;
}

static wsm5_status wrong_word(const wsm5_lines *lines, int word, const char *expected,
                              wsm5_error *error)
{
    return wsm5_lines_fail(lines, error, "'%s' is not %s", lines->words[word].text, expected);
}

/* Other keys are left for later versions. */
static wsm5_status parse_call(const wsm5_lines *lines, tuning_row *row, wsm5_error *error)
{
    row->call = CALL_PLAIN;
    for (int word = end_of_device(lines); word < lines->word_count; word++) {
        const char *text = lines->words[word].text;
        if (strncasecmp(text, "call=", strlen("call=")) != 0)
            continue;
        row->call = call_with(strcasecmp(text, call_words[CALL_DIAGNOSTICS]) == 0,
                              strcasecmp(text, call_words[CALL_RATES]) == 0);
        if (row->call == CALL_PLAIN)
            return wrong_word(lines, word, "call=diagnostics or call=rates", error);
    }
    return WSM5_OK;
}

static wsm5_status parse_row(const wsm5_lines *lines, tuning_row *row, wsm5_error *error)
{
    const wsm5_word *words = lines->words;
    if (lines->word_count <= WORD_DEVICE)
        return wsm5_lines_fail(lines, error,
                               "a row needs scheme, precision, levels, block, architecture and "
                               "device, as in: wrf4 single 31-40 32x8 sm_90 NVIDIA H200");
    if (wsm5_scheme_from_name(words[WORD_SCHEME].text, &row->scheme, error) != WSM5_OK) {
        wsm5_lines_locate(lines, error);
        return WSM5_BAD_FILE;
    }
    if (!parse_precision(words[WORD_PRECISION].text, &row->precision))
        return wrong_word(lines, WORD_PRECISION, "a precision: single or double", error);
    int64_t levels[2] = {0};
    if (!wsm5_parse_range(words[WORD_LEVELS].text, levels) || !counts(levels[1]))
        return wrong_word(lines, WORD_LEVELS, "a rising range of levels such as 31-40", error);
    row->fewest_levels = (int)levels[0], row->most_levels = (int)levels[1];
    if (!wsm5_parse_block(words[WORD_BLOCK].text, &row->block))
        return wrong_word(lines, WORD_BLOCK, "a block size such as 32x8", error);
    if (!parse_architecture(words[WORD_ARCHITECTURE].text, row->architecture))
        return wrong_word(lines, WORD_ARCHITECTURE,
                          "an architecture such as sm_90 or opencl/amd/gfx90a", error);
    if (!wsm5_lines_join(lines, WORD_DEVICE, end_of_device(lines) - 1, row->device,
                         sizeof row->device))
        return wsm5_lines_fail(lines, error, "the device's name is too long");
    return parse_call(lines, row, error);
}

bool wsm5_next_tuning_row(wsm5_lines *lines, tuning_row *row, wsm5_status *status,
                          wsm5_error *error)
{
    if (!wsm5_lines_next(lines, status, error))
        return false;
    *status = parse_row(lines, row, error);
    return *status == WSM5_OK;
}

void wsm5_format_tuning_row(const tuning_row *row, char line[TUNING_LINE_SIZE])
{
    char levels[24], block[24];
    snprintf(levels, sizeof levels, "%d-%d", row->fewest_levels, row->most_levels);
    snprintf(block, sizeof block, "%dx%d", row->block.columns, row->block.threads);
    snprintf(line, TUNING_LINE_SIZE, "%-9s %-10s %-7s %-6s %-13s %s%s%s",
             wsm5_scheme_name(row->scheme), precision_name(row->precision), levels, block,
             row->architecture, row->device, row->call == CALL_PLAIN ? "" : " ",
             call_words[row->call]);
}

static bool same_name(const char *one, const char *other)
{
    for (;; one++, other++) {
        one += strspn(one, " \t");
        other += strspn(other, " \t");
        if (tolower((unsigned char)*one) != tolower((unsigned char)*other))
            return false;
        if (!*one)
            return true;
    }
}

bool wsm5_is_row_of(const tuning_row *row, const char *architecture, const char *device)
{
    return !wsm5_vendor_length(row->architecture) == !wsm5_vendor_length(architecture) &&
           same_name(row->device, device);
}

static bool path_of(const char *start, const char *rest, char path[TUNING_PATH_SIZE])
{
    return snprintf(path, TUNING_PATH_SIZE, "%s%s", start, rest) < TUNING_PATH_SIZE;
}

bool wsm5_user_tuning_path(char path[TUNING_PATH_SIZE])
{
    const char *file = getenv(TUNING_FILE_VARIABLE);
    if (file)
        return *file && path_of(file, "", path);
    const char *config = getenv("XDG_CONFIG_HOME");
    if (config && *config == '/') /* the XDG rule: a relative path is ignored */
        return path_of(config, "/wsm5/tuning.txt", path);
    const char *home = getenv("HOME");
    return home && *home && path_of(home, "/.config/wsm5/tuning.txt", path);
}
