/* Lines and words of a text file as people save it: any line ending, a byte-order mark, blank
 * lines, comments from a # that starts a word, tabs or spaces, and quotes around words.
 *
 *     wsm5_lines lines;
 *     WSM5_TRY(wsm5_lines_open(path, &lines, error));
 *     while (status == WSM5_OK && wsm5_lines_next(&lines, &status, error))
 *         status = read_row(&lines, error);
 *     wsm5_lines_close(&lines);
 */
#pragma once

#include <stdbool.h>

#include "base/error.h"

enum { WSM5_MAX_WORDS = 64, WSM5_MAX_TEXT_SIZE = 16 << 20 };

typedef struct wsm5_word {
    const char *text; /* without its quotes; valid until the next line is read */
    bool quoted;
    bool after_tab;    /* a tab lies between it and the word before */
    size_t start, end; /* its place in the whole text */
} wsm5_word;

typedef struct wsm5_lines {
    const char *name; /* borrowed */
    int number;       /* of the current line, from 1 */
    int word_count;   /* at least 1 */
    wsm5_word words[WSM5_MAX_WORDS];

    char *text, *word_texts;
    size_t position;
} wsm5_lines;

/* Both refuse what is not text. After a failure there is nothing to close. */
wsm5_status wsm5_lines_open(const char *path, wsm5_lines *lines, wsm5_error *error);
wsm5_status wsm5_lines_from_memory(const char *name, const void *bytes, size_t size,
                                   wsm5_lines *lines, wsm5_error *error);
void wsm5_lines_close(wsm5_lines *lines);

/* Moves to the next line that has words. False at the end, where `status` is WSM5_OK, and for a
 * line that cannot be split. */
bool wsm5_lines_next(wsm5_lines *lines, wsm5_status *status, wsm5_error *error);

/* Copies words `first` to `last` with the spaces between them as typed, for a name or a path that
 * has spaces but no quotes. A single word comes without its quotes. False if it does not fit. */
bool wsm5_lines_join(const wsm5_lines *lines, int first, int last, char *joined, size_t size);

/* Fails with "NAME, line N: " before the message. */
#define wsm5_lines_fail(lines, error, ...)                                                         \
    (wsm5_set_message((error), __VA_ARGS__), wsm5_lines_locate((lines), (error)), WSM5_BAD_FILE)
void wsm5_lines_locate(const wsm5_lines *lines, wsm5_error *error);

/* A whole text as a decimal integer, or as two of them in the form 32x8. */
bool wsm5_parse_integer(const char *text, int64_t *value);
bool wsm5_parse_pair(const char *text, int64_t pair[2]);
/* "31-40", or "40" alone, rising from at least 1. */
bool wsm5_parse_range(const char *text, int64_t range[2]);
/* As a finite decimal number, also in Fortran's form 4.D6. */
bool wsm5_parse_real(const char *text, double *value);
