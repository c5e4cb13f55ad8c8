#define _DEFAULT_SOURCE /* for timegm */
#include "io/units.h"

#include <ctype.h>
#include <math.h>
#include <time.h>

#include "base/scramble.h"
#include "base/words.h"

static const char since[] = " since ";

/* Moves the text past the date. Its time of day may be cut short. */
static double take_date(const char **text)
{
    static const char *const separators[] = {"-", "-", "_T ", ":", ":", ""};
    double parts[6] = {0};
    int count = 0;
    for (bool goes_on = true; goes_on && isdigit((unsigned char)**text); count++) {
        char *end;
        parts[count] = strtod(*text, &end);
        goes_on = *end && strchr(separators[count], *end) && isdigit((unsigned char)end[1]);
        *text = end + goes_on;
        if (parts[count] > 1e6)
            return NAN;
    }
    struct tm day = {
        .tm_year = (int)parts[0] - 1900, .tm_mon = (int)parts[1] - 1, .tm_mday = (int)parts[2]};
    return count < 3 ? NAN : (double)timegm(&day) + 3600 * parts[3] + 60 * parts[4] + parts[5];
}

double seconds_of_date(const char *date)
{
    return take_date(&date);
}

bool counts_from_epoch(const char *units)
{
    return strstr(units, since);
}

/* 0 for a word that means no unit. */
static uint64_t digest_of_word(const char *word, size_t length)
{
    static const char *const spellings[] = {" 1 unitless dimensionless none fraction UTC Z ",
                                            " s sec second seconds ",
                                            " min minute minutes ",
                                            " h hr hour hours ",
                                            " d day days ",
                                            " m meter meters metre metres ",
                                            " K kelvin Kelvin ",
                                            " % percent ",
                                            " degree degrees deg ",
                                            " degree_north degrees_north degree_N degrees_N ",
                                            " degree_east degrees_east degree_E degrees_E ",
                                            " dBZ dbz DBZ "};
    char spaced[32];
    snprintf(spaced, sizeof spaced, " %.*s ", (int)length, word);
    for (size_t row = 0; row < sizeof spellings / sizeof *spellings; row++)
        if (strstr(spellings[row], spaced))
            return row ? scramble(0, row) : 0;
    uint64_t digest = 1;
    for (size_t n = 0; n < length; n++)
        digest = scramble(digest, (unsigned char)word[n]);
    return digest;
}

/* The words' digests times their powers, so that neither order nor notation counts. */
static uint64_t digest_of_product(const char *at, const char *end)
{
    static const char marks[] = " */^(){}.-+";
    uint64_t sum = 0;
    for (int sign = 1, sign_in_brackets = 1; at < end;) {
        if (strchr(marks, *at)) {
            sign = *at == '/' ? -1 : sign;
            sign_in_brackets = *at == '(' ? sign : *at == ')' ? 1 : sign_in_brackets;
            at++;
            continue;
        }
        char *after = (char *)at;
        if (isdigit((unsigned char)*at))
            (void)strtod(at, &after);
        else
            while (!strchr(marks, *after) && !isdigit((unsigned char)*after))
                after++;
        const uint64_t word = digest_of_word(at, (size_t)(after - at));
        const char *power = after + strspn(after, "^{(*");
        const bool is_raised = *power != ' ' && (power - after != 1 || *after != '*') &&
                               isdigit((unsigned char)power[*power == '-' || *power == '+']);
        sum += word * (uint64_t)sign * (uint64_t)(is_raised ? strtol(power, &after, 10) : 1);
        sign = sign_in_brackets;
        at = after;
    }
    return sum;
}

static uint64_t digest_of(const char *units)
{
    const char *end = units + strlen(units), *epoch = strstr(units, since);
    if (!epoch)
        return digest_of_product(units, end);
    const char *rest = epoch + strlen(since);
    rest += strspn(rest, " ");
    const double seconds = take_date(&rest);
    if (isnan(seconds))
        return digest_of_product(units, end);
    uint64_t digest = scramble(digest_of_product(units, epoch), (uint64_t)llround(1e3 * seconds));
    const bool in_utc = !rest[strspn(rest, " +0:ZUTC")];
    for (; !in_utc && *rest; rest++)
        digest = scramble(digest, (unsigned char)*rest);
    return digest;
}

bool same_units(const char *one, const char *other)
{
    return !one[strspn(one, " ")] || !other[strspn(other, " ")] ||
           digest_of(one) == digest_of(other);
}
