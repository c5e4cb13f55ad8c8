/* Values for JSON that is written with fprintf. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* In quotes, and null for NULL. Bytes that are not UTF-8 become U+FFFD, and <, > and & are escaped
 * too, so that the text is also safe inside a page. */
void json_write_string(FILE *stream, const char *text);

/* Each begins an object, with its first members. Rows of a list count from 0. */
void json_open_document(FILE *stream, const char *format);
void json_open_row(FILE *stream, int index, const char *name, const char *text);

/* Each writes `, "name": value`, for any member but an object's first. An empty text is null. */
void json_text_member(FILE *stream, const char *name, const char *text);
/* The shortest form that reads back as the same double; null for NaN and infinity. */
void json_number_member(FILE *stream, const char *name, double value);
void json_count_member(FILE *stream, const char *name, int64_t count);
void json_flag_member(FILE *stream, const char *name, bool value);

/* Takes a member's value out of an object that these functions wrote: a text without its quotes and
 * escapes, anything else as it stands, and "" if it is absent. */
void json_read_member(const char *object, const char *name, char *value, size_t size);

/* The bytes of the UTF-8 character that `text` starts with, or 0 if it is not valid. */
int utf8_length(const char *text);
