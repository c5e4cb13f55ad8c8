#include "base/text_lines.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/files_read.h"
#include "base/words.h"

static const char utf8_mark[] = "\xEF\xBB\xBF";
static const char no_break_space[] = "\xC2\xA0";

/* Windows editors and shells save UTF-16, always with its mark. */
static bool is_utf16(const unsigned char *bytes, size_t size)
{
    return size >= 2 && bytes[0] >= 0xFE && (bytes[0] ^ bytes[1]) == 1;
}

/* `text` has room for twice the size. */
static bool decode(const void *bytes, size_t size, char *text, size_t *length)
{
    *length = size;
    if (!is_utf16(bytes, size)) {
        if (size)
            memcpy(text, bytes, size);
        return true;
    }
    iconv_t decoder = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)decoder == -1)
        return false;
    char *from = (char *)bytes, *to = text;
    size_t room = 2 * size;
    const bool whole = iconv(decoder, &from, &size, &to, &room) != (size_t)-1;
    iconv_close(decoder);
    *length = to - text;
    return whole;
}

wsm5_status wsm5_lines_from_memory(const char *name, const void *bytes, size_t size,
                                   wsm5_lines *lines, wsm5_error *error)
{
    *lines = (wsm5_lines){.name = name};
    if (size > WSM5_MAX_TEXT_SIZE)
        return wsm5_fail(error, WSM5_BAD_FILE, "%s is not a text file of at most %d MB", name,
                         WSM5_MAX_TEXT_SIZE >> 20);
    lines->text = calloc(2 * size + 1, 1);
    lines->word_texts = malloc(2 * size + 1);
    size_t length = 0;
    wsm5_status status = WSM5_OK;
    if (!lines->text || !lines->word_texts)
        status = wsm5_fail(error, WSM5_OUT_OF_MEMORY, "%s: out of memory", name);
    else if (!decode(bytes, size, lines->text, &length) || strlen(lines->text) != length)
        status = wsm5_fail(error, WSM5_BAD_FILE, "%s is not a text file", name);
    if (status != WSM5_OK)
        wsm5_lines_close(lines);
    return status;
}

wsm5_status wsm5_lines_open(const char *path, wsm5_lines *lines, wsm5_error *error)
{
    *lines = (wsm5_lines){.name = path};
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return wsm5_cannot("read", path, error);
    wsm5_note_read(path);
    char *bytes = malloc(WSM5_MAX_TEXT_SIZE + 1); /* so that an endless device is refused too */
    const size_t size = bytes ? fread(bytes, 1, WSM5_MAX_TEXT_SIZE + 1, stream) : 0;
    const wsm5_status status = bytes && !ferror(stream)
                                   ? wsm5_lines_from_memory(path, bytes, size, lines, error)
                                   : wsm5_cannot("read", path, error);
    free(bytes);
    fclose(stream);
    return status;
}

void wsm5_lines_close(wsm5_lines *lines)
{
    free(lines->text);
    free(lines->word_texts);
    lines->text = lines->word_texts = NULL;
}

void wsm5_lines_locate(const wsm5_lines *lines, wsm5_error *error)
{
    if (error)
        wsm5_set_message(error, "%s, line %d: %s", lines->name, lines->number, error->message);
}

static bool at_line_end(const char *at)
{
    return *at == '\0' || *at == '\n' || *at == '\r';
}

/* In bytes, or 0. A mark counts as a space, since joined files have one in the middle. */
static size_t space_length(const char *at)
{
    if (starts_with(at, utf8_mark))
        return strlen(utf8_mark);
    if (starts_with(at, no_break_space))
        return strlen(no_break_space);
    return *at == ' ' || *at == '\t';
}

static bool at_word_end(const char *at)
{
    return at_line_end(at) || space_length(at);
}

/* The end of the word that starts here, or NULL if its quote is never closed. */
static const char *find_word_end(const char *start, bool quoted)
{
    const char *at = start + 1;
    if (!quoted) {
        while (!at_word_end(at))
            at++;
        return at;
    }
    for (; !at_line_end(at); at++)
        if (*at == *start && at_word_end(at + 1))
            return at + 1;
    return NULL;
}

static wsm5_status split_line(wsm5_lines *lines, const char *at, wsm5_error *error)
{
    char *stored = lines->word_texts;
    for (lines->word_count = 0;; lines->word_count++) {
        bool after_tab = false;
        for (; space_length(at); at += space_length(at))
            after_tab |= *at == '\t' && lines->word_count > 0;
        if (at_line_end(at) || *at == '#')
            return WSM5_OK;
        if (lines->word_count == WSM5_MAX_WORDS)
            return wsm5_lines_fail(lines, error, "more than %d words", WSM5_MAX_WORDS);

        const bool quoted = *at == '"' || *at == '\'';
        const char *end = find_word_end(at, quoted);
        if (!end)
            return wsm5_lines_fail(lines, error, "a quote (%c) is not closed", *at);
        const size_t length = end - at - (quoted ? 2 : 0);
        memcpy(stored, at + quoted, length);
        stored[length] = '\0';
        lines->words[lines->word_count] =
            (wsm5_word){stored, quoted, after_tab, at - lines->text, end - lines->text};
        stored += length + 1;
        at = end;
    }
}

bool wsm5_lines_next(wsm5_lines *lines, wsm5_status *status, wsm5_error *error)
{
    *status = WSM5_OK;
    lines->word_count = 0;
    while (*status == WSM5_OK && lines->word_count == 0 && lines->text[lines->position]) {
        const char *line = lines->text + lines->position;
        const char *end = line + strcspn(line, "\r\n");
        lines->position = end - lines->text + (starts_with(end, "\r\n") ? 2 : *end != '\0');
        lines->number++;
        *status = split_line(lines, line, error);
    }
    return *status == WSM5_OK && lines->word_count > 0;
}

bool wsm5_lines_join(const wsm5_lines *lines, int first, int last, char *joined, size_t size)
{
    const wsm5_word *start = &lines->words[first];
    const char *text = first == last ? start->text : lines->text + start->start;
    const size_t length = first == last ? strlen(text) : lines->words[last].end - start->start;
    if (length >= size)
        return false;
    memcpy(joined, text, length);
    joined[length] = '\0';
    return true;
}

/* Returns what follows the number, or NULL. */
static const char *read_integer(const char *text, int64_t *value)
{
    if (!isdigit((unsigned char)text[*text == '-' || *text == '+']))
        return NULL;
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return errno ? NULL : end;
}

bool wsm5_parse_integer(const char *text, int64_t *value)
{
    const char *rest = read_integer(text, value);
    return rest && !*rest;
}

bool wsm5_parse_pair(const char *text, int64_t pair[2])
{
    const char *rest = read_integer(text, &pair[0]);
    return rest && (*rest == 'x' || *rest == 'X') && wsm5_parse_integer(rest + 1, &pair[1]);
}

bool wsm5_parse_range(const char *text, int64_t range[2])
{
    const char *rest = read_integer(text, &range[0]);
    range[1] = range[0];
    return rest && (!*rest || (*rest == '-' && wsm5_parse_integer(rest + 1, &range[1]))) &&
           range[0] >= 1 && range[1] >= range[0];
}

bool wsm5_parse_real(const char *text, double *value)
{
    char copy[128], *end;
    if (text[strspn(text, "0123456789+-.eEdD \t\r\n")] ||
        snprintf(copy, sizeof copy, "%s", text) >= (int)sizeof copy)
        return false;
    char *exponent = strpbrk(copy, "dD");
    if (exponent)
        *exponent = 'e';
    *value = strtod(copy, &end);
    return end != copy && !end[strspn(end, " \t\r\n")] && isfinite(*value);
}
