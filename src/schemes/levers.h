/* Levers by name and as text, for each scheme. */
#pragma once

#include <string.h>

#include "schemes/schemes.h"

/* As --scale and --set. */
typedef enum lever_kind { LEVER_SCALE, LEVER_SET, LEVER_KINDS, ANY_LEVER = LEVER_KINDS } lever_kind;

static inline lever_kind kind_of_lever(lever_id lever)
{
    return lever < FIRST_SETTING ? LEVER_SCALE : LEVER_SET;
}

static inline const char *lever_option(lever_kind kind)
{
    return kind == LEVER_SCALE ? "--scale" : "--set";
}

typedef struct lever_info {
    const char *name;
    field_id rate;
    double least, most;
    const char *units;
} lever_info;

extern const lever_info wsm5_levers[LEVER_COUNT];

/* A species that is kept in another's field has its own speed, but no rate of its fall. */
static inline bool has_lever(wsm5_scheme scheme, lever_id lever)
{
    const field_id rate = wsm5_levers[lever].rate;
    return wsm5_schemes[scheme]->fields.has[rate] ||
           (is_fall(rate) && wsm5_schemes[scheme]->kept_in[wsm5_processes[rate].to]);
}

static inline bool any_lever_given(const lever_set *levers)
{
    return memchr(levers->given, true, sizeof levers->given);
}

/* The value that changes nothing. */
double wsm5_usual_value(wsm5_scheme scheme, lever_id lever);

static inline double lever_value(wsm5_scheme scheme, const lever_set *levers, lever_id lever)
{
    return levers->given[lever] ? levers->values[lever] : wsm5_usual_value(scheme, lever);
}

/* These are only compared with something. */
static inline bool only_moves_a_jump(lever_id lever)
{
    return lever == LEVER_praut_threshold || lever == LEVER_pihmf_threshold || lever == LEVER_phwet;
}

/* Names match in any case. */
wsm5_status wsm5_find_lever(wsm5_scheme scheme, lever_kind kind, const char *name, lever_id *found,
                            wsm5_error *error);

/* A failure leaves the set as it was. */
wsm5_status wsm5_put_lever(wsm5_scheme scheme, lever_kind kind, const char *name, double value,
                           lever_set *levers, wsm5_error *error);

/* Adds a list such as "praut=2,prevp=0". It refuses a lever that the set has already. */
wsm5_status wsm5_parse_levers(wsm5_scheme scheme, lever_kind kind, const char *list,
                              lever_set *levers, wsm5_error *error);

/* The lists that parse to exactly this set, or "". */
typedef struct lever_texts {
    char of[LEVER_KINDS][FIRST_SETTING * 48];
} lever_texts;

lever_texts wsm5_lever_texts(const lever_set *levers);
