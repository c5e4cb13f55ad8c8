#include "cli/description.h"

#include "cli/json.h"
#include "io/wrf_variables.h"
#include "schemes/levers.h"

enum { SPECIES, INPUTS, PRECIPITATION, DIAGNOSTICS, PROCESSES, OTHER_RATES, GROUPS };
static const char *const group_names[] = {"species",     "inputs",    "precipitation",
                                          "diagnostics", "processes", "other_rates"};

static bool is_in(int group, wsm5_scheme scheme, field_id field)
{
    const field_info *info = &wsm5_fields[field];
    const int its = is_species(field)                 ? SPECIES
                    : info->quantity == QUANTITY_RATE ? PROCESSES
                    : info->role == ROLE_RATE         ? OTHER_RATES
                    : info->role == ROLE_DIAGNOSTIC   ? DIAGNOSTICS
                    : info->has_levels                ? INPUTS
                                                      : PRECIPITATION;
    return its == group && wsm5_schemes[scheme]->fields.has[field];
}

/* "" for none, which JSON has as null. */
static const char *name_of(field_id field)
{
    return field == FIELD_COUNT ? "" : wsm5_fields[field].name;
}

static const char *total_for(wsm5_scheme scheme, field_id species)
{
    for (int n = 0; n < wsm5_schemes[scheme]->fall_count; n++)
        if (wsm5_schemes[scheme]->falls[n].species == species)
            return name_of(wsm5_schemes[scheme]->falls[n].total);
    return "";
}

static void print_field(FILE *stream, int group, wsm5_scheme scheme, field_id field)
{
    const field_info *info = &wsm5_fields[field];
    const process_info process = process_in(scheme, field);
    const char *total = total_for(scheme, field), *in_wrf = wrf_outputs[field].name;
    if (group == PROCESSES)
        fprintf(stream, "  %-16s %2s -> %-2s  %-40s %s\n", info->name, name_of(process.from),
                name_of(process.to), info->meaning, process.source);
    else
        fprintf(stream, "  %-16s %-15s %-6s %s%s%s\n", info->name, in_wrf ? in_wrf : "",
                info->units, info->meaning, *total ? ", which lands in " : "", total);
}

void description_print(FILE *stream, wsm5_scheme scheme)
{
    const scheme_descriptor *its = wsm5_schemes[scheme];
    fprintf(stream, "%s: %s (mp_physics = %d)\n", its->name, its->title, its->mp_physics);
    for (int group = 0; group < GROUPS; group++) {
        int count = 0;
        for (field_id field = 0; field < FIELD_COUNT; field++) {
            if (!is_in(group, scheme, field))
                continue;
            if (count++ == 0)
                fprintf(stream, "\n%s\n", group_names[group]);
            print_field(stream, group, scheme, field);
        }
    }
    if (!scheme_has_any(scheme, ROLE_RATE)) {
        fputs("\nIt has no rates of its processes, and no levers.\n", stream);
        return;
    }
    fputs("\nlevers\n", stream);
    for (lever_id lever = 0; lever < LEVER_COUNT; lever++) {
        const lever_info *info = &wsm5_levers[lever];
        if (has_lever(scheme, lever))
            fprintf(stream, "  %-16s %-8s %g to %g %s; usually %g\n", info->name,
                    lever_option(kind_of_lever(lever)), info->least, info->most, info->units,
                    wsm5_usual_value(scheme, lever));
    }
    fputs("\n" SOURCES_NOTE "\n", stream);
}

static void write_field(FILE *stream, int group, wsm5_scheme scheme, field_id field)
{
    json_text_member(stream, "meaning", wsm5_fields[field].meaning);
    json_text_member(stream, "units", wsm5_fields[field].units);
    json_text_member(stream, "wrf_name", wrf_outputs[field].name);
    if (group == SPECIES)
        json_text_member(stream, "lands_in", total_for(scheme, field));
    if (group == PROCESSES) {
        json_text_member(stream, "from", name_of(process_in(scheme, field).from));
        json_text_member(stream, "to", name_of(process_in(scheme, field).to));
        json_text_member(stream, "source", wsm5_processes[field].source);
    }
    fputc('}', stream);
}

static void write_lever(FILE *stream, wsm5_scheme scheme, lever_id lever)
{
    json_text_member(stream, "kind", lever_option(kind_of_lever(lever)) + strlen("--"));
    json_number_member(stream, "usual", wsm5_usual_value(scheme, lever));
    json_number_member(stream, "least", wsm5_levers[lever].least);
    json_number_member(stream, "most", wsm5_levers[lever].most);
    json_text_member(stream, "units", wsm5_levers[lever].units);
    fputc('}', stream);
}

void description_write_json(FILE *stream, wsm5_scheme scheme)
{
    const scheme_descriptor *its = wsm5_schemes[scheme];
    json_open_document(stream, "wsm5_description");
    json_text_member(stream, "scheme", its->name);
    json_text_member(stream, "other_name", its->other_name);
    json_text_member(stream, "family", its->family);
    json_text_member(stream, "title", its->title);
    json_count_member(stream, "mp_physics", its->mp_physics);
    json_text_member(stream, "note", SOURCES_NOTE);
    for (int group = 0; group < GROUPS; group++) {
        fprintf(stream, "%s,\n \"%s\": [", group ? "]" : "", group_names[group]);
        for (int field = 0, count = 0; field < FIELD_COUNT; field++)
            if (is_in(group, scheme, field)) {
                json_open_row(stream, count++, "name", wsm5_fields[field].name);
                write_field(stream, group, scheme, field);
            }
    }
    fputs("],\n \"levers\": [", stream);
    for (int lever = 0, count = 0; lever < LEVER_COUNT; lever++)
        if (has_lever(scheme, lever)) {
            json_open_row(stream, count++, "name", wsm5_levers[lever].name);
            write_lever(stream, scheme, lever);
        }
    fputs("]}\n", stream);
}
