#include "schemes/levers.h"

#include <stdio.h>
#include <strings.h>

#include "base/text_lines.h"
#include "base/words.h"

#define REFUSE(...) return wsm5_fail(error, WSM5_BAD_ARGUMENT, __VA_ARGS__)

/* Far past any study, and short of where single precision would overflow. */
#define LARGEST_FACTOR 1e6

/* Under a far lower threshold, Praut's power would leave the range of a float. */
#define LARGEST_ON_THRESHOLD 100.0

/* More heat would take the air out of the range of the kernels' polynomials. */
#define LARGEST_ON_HEAT 2

#define BY_GROUP(name, process, threshold, heat)                                                   \
    (LEVER_##name >= FIRST_HEAT        ? (heat)                                                    \
     : LEVER_##name >= FIRST_THRESHOLD ? (threshold)                                               \
                                       : (process))
#define AS_FACTOR(name, rate)                                                                      \
    {#name, FIELD_##rate, BY_GROUP(name, 0, 1 / LARGEST_ON_THRESHOLD, 0),                          \
     BY_GROUP(name, LARGEST_FACTOR, LARGEST_ON_THRESHOLD, LARGEST_ON_HEAT),                        \
     "times its usual size"},
#define AS_SETTING(name, rate, member, least, most, units)                                         \
    {#name, FIELD_##rate, least, most, units},
const lever_info wsm5_levers[LEVER_COUNT] = {FOR_EACH_FACTOR(AS_FACTOR)
                                                 FOR_EACH_SETTING(AS_SETTING)};

double wsm5_usual_value(wsm5_scheme scheme, lever_id lever)
{
#define AS_USUAL(name, rate, member, ...) [LEVER_##name] = wsm5_schemes[scheme]->parameters->member,
    const double settings[LEVER_COUNT] = { FOR_EACH_SETTING(AS_USUAL) };
    return kind_of_lever(lever) == LEVER_SET ? settings[lever] : 1;
}

wsm5_status wsm5_find_lever(wsm5_scheme scheme, lever_kind kind, const char *name, lever_id *found,
                            wsm5_error *error)
{
    static const char *const nouns[] = {"process to scale", "parameter to set", "lever"};
    if (!scheme_has_any(scheme, ROLE_RATE))
        REFUSE("scheme %s has no levers", wsm5_scheme_name(scheme));
    for (*found = 0; *found < LEVER_COUNT; ++*found) {
        if (!has_lever(scheme, *found) || strcasecmp(name, wsm5_levers[*found].name) != 0)
            continue;
        if (kind == ANY_LEVER || kind_of_lever(*found) == kind)
            return WSM5_OK;
        REFUSE("%s is a %s, not a %s", wsm5_levers[*found].name, nouns[!kind], nouns[kind]);
    }
    char known[sizeof *error] = "";
    for (lever_id lever = 0; lever < LEVER_COUNT; lever++)
        if (has_lever(scheme, lever) && (kind == ANY_LEVER || kind_of_lever(lever) == kind))
            snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s",
                     *known ? ", " : "", wsm5_levers[lever].name);
    REFUSE("scheme %s has no %s called '%.60s'; the choices are %s", wsm5_scheme_name(scheme),
           nouns[kind], name, known);
}

static wsm5_status put_value(lever_id lever, double value, lever_set *levers, wsm5_error *error)
{
    const lever_info *info = &wsm5_levers[lever];
    if (!(value >= info->least && value <= info->most))
        REFUSE("%s cannot be %g; it takes %g to %g %s", info->name, value, info->least, info->most,
               info->units);
    levers->given[lever] = true;
    levers->values[lever] = value == 0 ? 0 : value; /* without the sign of a zero */
    return WSM5_OK;
}

wsm5_status wsm5_put_lever(wsm5_scheme scheme, lever_kind kind, const char *name, double value,
                           lever_set *levers, wsm5_error *error)
{
    lever_id lever = 0;
    WSM5_TRY(wsm5_find_lever(scheme, kind, name ? name : "", &lever, error));
    return put_value(lever, value, levers, error);
}

#define SPACES " \t\r\n"

/* NAME=NUMBER, with or without spaces around the =. Moves the list past it. */
static wsm5_status parse_entry(wsm5_scheme scheme, lever_kind kind, const char **list,
                               lever_set *levers, wsm5_error *error)
{
    char name[64] = "", number[128] = "";
    int length = 0;
    if (sscanf(*list, "%63[^=," SPACES "] = %127[^," SPACES "]%n", name, number, &length) < 2 ||
        !strchr("," SPACES, (*list)[length]))
        REFUSE("'%.*s' is not NAME=NUMBER; write a decimal point, and commas between levers",
               (int)strcspn(*list, ","), *list);
    *list += length;
    lever_id lever = 0;
    double value;
    WSM5_TRY(wsm5_find_lever(scheme, kind, name, &lever, error));
    if (!wsm5_parse_real(number, &value))
        REFUSE("%s takes a number, such as 0.5 or 3e8, not '%s'", name, number);
    if (levers->given[lever])
        REFUSE("%s is given twice", name);
    return put_value(lever, value, levers, error);
}

wsm5_status wsm5_parse_levers(wsm5_scheme scheme, lever_kind kind, const char *list,
                              lever_set *levers, wsm5_error *error)
{
    while (*(list += strspn(list, "," SPACES)))
        WSM5_TRY(parse_entry(scheme, kind, &list, levers, error));
    return WSM5_OK;
}

lever_texts wsm5_lever_texts(const lever_set *levers)
{
    lever_texts texts = {{"", ""}};
    for (lever_id lever = 0; lever < LEVER_COUNT; lever++) {
        if (!levers->given[lever])
            continue;
        char *text = texts.of[kind_of_lever(lever)];
        snprintf(text + strlen(text), sizeof *texts.of - strlen(text), "%s%s=%s", *text ? "," : "",
                 wsm5_levers[lever].name, shortest_number(levers->values[lever]).text);
    }
    return texts;
}
