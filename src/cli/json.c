#include "cli/json.h"

#include <iconv.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/words.h"

enum { LAST_CHARACTER = 0x10FFFF };

int utf8_length(const char *text)
{
    static iconv_t decoder;
    if (!decoder)
        decoder = iconv_open("WCHAR_T", "UTF-8");
    wchar_t character = 0;
    char *from = (char *)text, *to = (char *)&character;
    size_t left = strnlen(text, 4), room = sizeof character;
    iconv(decoder, &from, &left, &to, &room);
    return character <= LAST_CHARACTER ? (int)(from - text) : 0;
}

void json_write_string(FILE *stream, const char *text)
{
    if (!text) {
        fputs("null", stream);
        return;
    }
    fputc('"', stream);
    while (*text) {
        const int length = utf8_length(text);
        if (length == 0)
            fputs("\\ufffd", stream);
        else if (*text == '"' || *text == '\\')
            fprintf(stream, "\\%c", *text);
        else if ((unsigned char)*text < ' ' || strchr("<>&", *text))
            fprintf(stream, "\\u%04x", (unsigned)*text);
        else
            fwrite(text, 1, length, stream);
        text += length ? length : 1;
    }
    fputc('"', stream);
}

void json_open_document(FILE *stream, const char *format)
{
    fprintf(stream, "{\"format\": \"%s\", \"format_version\": 1", format);
    json_text_member(stream, "library_version", wsm5_version());
}

void json_open_row(FILE *stream, int index, const char *name, const char *text)
{
    fprintf(stream, "%s\n  {\"%s\": ", index ? "," : "", name);
    json_write_string(stream, *text ? text : NULL);
}

void json_text_member(FILE *stream, const char *name, const char *text)
{
    fprintf(stream, ", \"%s\": ", name);
    json_write_string(stream, text && *text ? text : NULL);
}

void json_number_member(FILE *stream, const char *name, double value)
{
    fprintf(stream, ", \"%s\": %s", name, isfinite(value) ? shortest_number(value).text : "null");
}

void json_count_member(FILE *stream, const char *name, int64_t count)
{
    fprintf(stream, ", \"%s\": %" PRId64, name, count);
}

void json_flag_member(FILE *stream, const char *name, bool value)
{
    fprintf(stream, ", \"%s\": %s", name, value ? "true" : "false");
}

void json_read_member(const char *object, const char *name, char *value, size_t size)
{
    char key[64];
    const int key_length = snprintf(key, sizeof key, ", \"%s\": ", name);
    const char *found = strstr(object, key), *at = found ? found + key_length : "";
    const char *ends = *at == '"' ? (at++, "\"") : ",}";
    for (; !strchr(ends, *at) && size > 1; size--) {
        if (starts_with(at, "\\u") && strnlen(at, 6) == 6) {
            const long code = strtol((char[]){at[2], at[3], at[4], at[5], 0}, NULL, 16);
            *value++ = (char)(code < 0x80 ? code : '?');
            at += 6;
        } else {
            at += *at == '\\' && at[1];
            *value++ = *at++;
        }
    }
    *value = '\0';
}
