#pragma once

#include <float.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wsm5.h"

static inline bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Whether a list with commas or spaces holds this word. */
static inline bool is_among(const char *list, const char *word, size_t length)
{
    for (; *list; list += strcspn(list, ", "), list += *list != '\0')
        if (length && strcspn(list, ", ") == length && strncmp(list, word, length) == 0)
            return true;
    return false;
}

static inline const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

typedef struct number_text {
    char text[32];
} number_text;

/* The shortest form that reads back as the same double. */
static inline number_text shortest_number(double value)
{
    number_text number;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if (strtod(number.text, NULL) == value)
            break;
    }
    return number;
}

static inline const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

static inline const char *precision_name(wsm5_precision precision)
{
    return precision == WSM5_DOUBLE ? "double" : "single";
}

static inline const char *precision_choice(int precision)
{
    return precision <= WSM5_DOUBLE ? precision_name((wsm5_precision)precision) : NULL;
}
