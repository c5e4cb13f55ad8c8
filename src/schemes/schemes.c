#include "schemes/schemes.h"

#include "base/error.h"
#include "kernel_list.h"

#define DECLARE(id) extern const scheme_descriptor wsm5_descriptor_##id;
FOR_EACH_SCHEME(DECLARE)

#define AS_ROW(id) [WSM5_SCHEME_##id] = &wsm5_descriptor_##id,
const scheme_descriptor *const wsm5_schemes[SCHEME_COUNT] = {FOR_EACH_SCHEME(AS_ROW)};

bool wsm5_is_required(wsm5_scheme scheme, field_id field)
{
    const scheme_descriptor *its = wsm5_schemes[scheme];
    if (wsm5_fields[field].quantity == QUANTITY_PRECIPITATION)
        return field == its->falls->total || field == its->falls->of_step;
    return its->fields.has[field] && wsm5_fields[field].role & (ROLE_READ | ROLES_STEPPED);
}

wsm5_scheme wsm5_scheme_for(field_set held)
{
    const bool has_species = held.has[FIELD_QC] && held.has[FIELD_QR];
    const bool has_radii = !held.has[FIELD_Q] && held.has[FIELD_RE_CLOUD];
    int lacking[SCHEME_COUNT] = {0}, best = 0;
    for (int scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        for (field_id field = 0; field < FIELD_COUNT; field++) {
            const field_role role = wsm5_fields[field].role;
            const bool has = wsm5_schemes[scheme]->fields.has[field];
            if (held.has[field] && !has && wsm5_fields[field].has_levels)
                lacking[scheme] += FIELD_COUNT * (is_species(field) ? FIELD_COUNT : 1);
            if (has && !held.has[field])
                lacking[scheme] +=
                    is_species(field) ? has_species : role == ROLE_DIAGNOSTIC && has_radii;
        }
        best = lacking[scheme] < lacking[best] ? scheme : best;
    }
    return (wsm5_scheme)best;
}

choice_list wsm5_family_of(wsm5_scheme scheme)
{
    choice_list list = {""};
    for (int other = 0; other < SCHEME_COUNT; other++)
        if (wsm5_schemes[other]->mp_physics == wsm5_schemes[scheme]->mp_physics)
            wsm5_list_name(&list, " or ", wsm5_schemes[other]->name);
    return list;
}

choice_list wsm5_schemes_with(field_id field)
{
    field_set only = {0};
    only.has[field] = true;
    return wsm5_family_of(wsm5_scheme_for(only));
}

wsm5_status wsm5_require_kernel(wsm5_scheme scheme, bool instrumented, wsm5_error *error)
{
#define AS_BUILT(id, is_instrumented, ...) [WSM5_SCHEME_##id][is_instrumented] = true,
    static const bool built[SCHEME_COUNT][2] = { FOR_EACH_KERNEL(AS_BUILT, ) };
    if (!built[scheme][false])
        return wsm5_fail(error, WSM5_UNAVAILABLE,
                         "this build lacks the scheme %s, which WSM5_SCHEMES left out",
                         wsm5_scheme_name(scheme));
    if (!built[scheme][instrumented])
        return wsm5_fail(error, WSM5_UNAVAILABLE,
                         "./runit has built only what the suite runs; make adds rates and levers");
    return WSM5_OK;
}

wsm5_scheme wsm5_first_with_kernels_of(wsm5_scheme scheme)
{
    wsm5_scheme first = 0;
    while (strcmp(wsm5_schemes[first]->steps, wsm5_schemes[scheme]->steps) != 0)
        first++;
    return first;
}

const char *wsm5_scheme_choice(int scheme)
{
    return (unsigned)scheme < SCHEME_COUNT ? wsm5_schemes[scheme]->name : NULL;
}

const char *wsm5_scheme_name(wsm5_scheme scheme)
{
    return (unsigned)scheme < SCHEME_COUNT ? wsm5_schemes[scheme]->name : "unknown";
}

const char *wsm5_usual_name(const char *name)
{
    for (int scheme = 0; name && scheme < SCHEME_COUNT; scheme++)
        if (wsm5_schemes[scheme]->other_name && strcmp(name, wsm5_schemes[scheme]->other_name) == 0)
            return wsm5_schemes[scheme]->name;
    return name;
}

wsm5_status wsm5_scheme_from_name(const char *name, wsm5_scheme *scheme, wsm5_error *error)
{
    return wsm5_find_name("scheme", wsm5_scheme_choice, wsm5_usual_name(name), (int *)scheme,
                          error);
}
