/* Values for JSON that is written with fprintf. */
#ifndef WSM5_IO_JSON_H
#define WSM5_IO_JSON_H

#include <stdio.h>

/* In quotes, and null for NULL. Bytes that are not UTF-8 become U+FFFD, and <, > and & are escaped
 * too, so that the text is also safe inside a page. */
void json_write_string(FILE *stream, const char *text);

/* The shortest form that reads back as the same double; null for NaN and infinity. */
void json_write_number(FILE *stream, double value);

/* The bytes of the UTF-8 character that `text` starts with, or 0 if it is not valid. */
int utf8_length(const char *text);

#endif
