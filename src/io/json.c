#include "io/json.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

int utf8_length(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4)
        return 0;
    const int length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    unsigned code = bytes[0] & (0x7FU >> length);
    for (int n = 1; n < length; n++) {
        if ((bytes[n] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[n] & 0x3FU);
    }
    static const unsigned least[] = {0, 0, 0x80, 0x800, 0x10000};
    const int surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least[length] || code > 0x10FFFF || surrogate ? 0 : length;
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

void json_write_number(FILE *stream, double value)
{
    char text[32] = "null";
    for (int digits = DBL_DIG; isfinite(value) && digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    fputs(text, stream);
}

void json_text_member(FILE *stream, const char *name, const char *text)
{
    fprintf(stream, ", \"%s\": ", name);
    json_write_string(stream, text && *text ? text : NULL);
}

void json_number_member(FILE *stream, const char *name, double value)
{
    fprintf(stream, ", \"%s\": ", name);
    json_write_number(stream, value);
}

void json_count_member(FILE *stream, const char *name, int64_t count)
{
    fprintf(stream, ", \"%s\": %" PRId64, name, count);
}

void json_flag_member(FILE *stream, const char *name, bool value)
{
    fprintf(stream, ", \"%s\": %s", name, value ? "true" : "false");
}
