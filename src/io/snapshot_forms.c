#include "io/snapshot_forms.h"

#include <stdio.h>

#define OUTPUT_RECORDS                                                                             \
    FIELD_TH, FIELD_Q, FIELD_QC, FIELD_QR, FIELD_QI, FIELD_QS, FIELD_RAIN, FIELD_RAINNCV,          \
        FIELD_SR, FIELD_SNOW, FIELD_SNOWNCV
#define INPUT_RECORDS OUTPUT_RECORDS, FIELD_DEN, FIELD_PII, FIELD_P, FIELD_DELZ
#define GRAUPEL_RECORDS FIELD_QG, FIELD_GRAUPEL, FIELD_GRAUPELNCV
#define RECORDS(...) .records = {__VA_ARGS__, FIELD_COUNT}

/* Users' files have these records and nothing that names them, so the list is frozen. */
static const snapshot_form forms[] = {
    {DATASET_OUTPUT, WSM5_SCHEME_WRF4, RECORDS(OUTPUT_RECORDS)},
    {DATASET_INPUT, WSM5_SCHEME_WRF4, RECORDS(INPUT_RECORDS)},
    {DATASET_DIAGNOSTICS, WSM5_SCHEME_WRF4,
     RECORDS(FIELD_REFL_10CM, FIELD_RE_CLOUD, FIELD_RE_ICE, FIELD_RE_SNOW)},
    {DATASET_OUTPUT, WSM5_SCHEME_WSM6, RECORDS(OUTPUT_RECORDS, GRAUPEL_RECORDS)},
    {DATASET_INPUT, WSM5_SCHEME_WSM6, RECORDS(INPUT_RECORDS, GRAUPEL_RECORDS)},
    {DATASET_RATES, WSM5_SCHEME_WRF4,
     RECORDS(FIELD_PSMLT, FIELD_PIMLT, FIELD_PIHMF, FIELD_PIHTF, FIELD_PSFRZ, FIELD_PRAUT,
             FIELD_PRACW, FIELD_PREVP, FIELD_PSACW, FIELD_PSACW_R, FIELD_PSAUT, FIELD_PSACI,
             FIELD_PIDEP, FIELD_PSDEP, FIELD_PIGEN, FIELD_PCOND, FIELD_RAIN_FALL, FIELD_SNOW_FALL,
             FIELD_ICE_FALL)},
    {DATASET_RATES, WSM5_SCHEME_WSM6,
     RECORDS(FIELD_PSMLT, FIELD_PGMLT, FIELD_PIMLT, FIELD_PIHMF, FIELD_PIHTF, FIELD_PGFRZ,
             FIELD_PRAUT, FIELD_PRACW, FIELD_PREVP, FIELD_PSACW, FIELD_PGACW, FIELD_PAACW_R,
             FIELD_PSAUT, FIELD_PSACI, FIELD_PGACI, FIELD_PRACI_S, FIELD_PRACI_G, FIELD_PIACR_S,
             FIELD_PIACR_G, FIELD_PSACR_S, FIELD_PSACR_G, FIELD_PGACR, FIELD_PRACS, FIELD_PGAUT,
             FIELD_PIDEP, FIELD_PSDEP, FIELD_PGDEP, FIELD_PIGEN, FIELD_PSEML, FIELD_PGEML,
             FIELD_PSEVP, FIELD_PGEVP, FIELD_PCOND, FIELD_RAIN_FALL, FIELD_SNOW_FALL,
             FIELD_ICE_FALL, FIELD_GRAUPEL_FALL)}};

const snapshot_form *unnamed_form(int number)
{
    return (size_t)number < sizeof forms / sizeof *forms ? &forms[number] : NULL;
}

static bool holds_just(const snapshot_form *form, dataset_kind kind, wsm5_scheme scheme)
{
    field_set held = {0}, wanted = fields_of_kind(kind, scheme);
    FOR_EACH_LISTED (field, form->records)
        held.has[field] = true;
    return memcmp(&held, &wanted, sizeof held) == 0;
}

snapshot_form snapshot_form_for(dataset_kind kind, const wsm5_state *state)
{
    const wsm5_scheme scheme = wsm5_scheme_for(wsm5_fields_of(state));
    for (int n = 0; unnamed_form(n); n++)
        if (holds_just(&forms[n], kind, scheme))
            return forms[n];
    snapshot_form named = {kind, scheme, .is_named = true};
    const field_set fields = fields_of_kind(kind, scheme);
    field_id *end = named.records;
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (fields.has[field])
            *end++ = field;
    *end = FIELD_COUNT;
    return named;
}

record_names names_of_form(const snapshot_form *form)
{
    record_names names = {NAMES_START};
    FOR_EACH_LISTED (field, form->records)
        snprintf(names.text + strlen(names.text), sizeof names - strlen(names.text), " %s",
                 wsm5_fields[field].name);
    return names;
}

wsm5_status form_from_names(const record_names *names, snapshot_form *form, wsm5_error *error)
{
    *form = (snapshot_form){.is_named = true};
    field_set held = {0};
    field_id *end = form->records;
    for (const char *name = names->text + strlen(NAMES_START); *(name += strspn(name, " "));) {
        const size_t length = strcspn(name, " ");
        *end = wsm5_field_named(name, length);
        if (*end == FIELD_COUNT || held.has[*end])
            return wsm5_fail(
                error, WSM5_BAD_FILE, "name %d in its list is %s", (int)(end - form->records) + 1,
                *end == FIELD_COUNT ? "no field that wsm5 " WSM5_VERSION " knows" : "there twice");
        held.has[*end++] = true;
        name += length;
    }
    *end = FIELD_COUNT;
    form->scheme = wsm5_scheme_for(held);
    for (form->kind = 0; form->kind < DATASET_KINDS; form->kind++)
        if (holds_just(form, form->kind, form->scheme))
            return WSM5_OK;
    return wsm5_fail(
        error, WSM5_BAD_FILE,
        "its list is not the input, the output, the diagnostics or the rates of a scheme");
}
