#include "api/context.h"
#include "base/error.h"
#include "base/guest.h"
#include "cli/description.h"
#include "python/bridge/bridge.h"

/* Other packages share our OpenMP, and may have started its threads before any context is made. */
__attribute__((constructor)) static void on_import(void)
{
    wsm5_allow_threads_after_fork();
}

static void write_tables(FILE *out, const void *nothing)
{
    (void)nothing;
    fprintf(out, "{\"stream\": %zu, \"buffer\": %zu, \"fields\": [", offsetof(wsm5_state, stream),
            offsetof(wsm5_state, buffer));
    for (int field = 0; field < FIELD_COUNT; field++) {
        json_open_row(out, field, "name", wsm5_fields[field].name);
        json_count_member(out, "offset", (int64_t)wsm5_fields[field].member);
        json_count_member(out, "role", wsm5_fields[field].role);
        json_flag_member(out, "has_levels", wsm5_fields[field].has_levels);
        json_text_member(out, "wrf_name", wrf_outputs[field].name);
        json_text_member(out, "mpas_name", wrf_outputs[field].mpas_name);
        json_text_member(out, "units", wrf_outputs[field].units);
        json_text_member(out, "description", wrf_outputs[field].description);
        fputc('}', out);
    }
    fputs("], \"is_gpu\": {", out);
    for (int backend = 0; wsm5_backend_choice(backend); backend++)
        fprintf(out, "%s\"%s\": %d", backend ? ", " : "", wsm5_backend_choice(backend),
                wsm5_is_gpu(backend));
    for (int scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        fputs(scheme ? ", " : "}, \"schemes\": [", out);
        description_write_json(out, scheme);
    }
    fputc(']', out);
    json_number_member(out, "floor", USUAL_FLOOR);
    fputc('}', out);
}

wsm5_status give_answer(answer_writer *write, const void *about, char **answer, wsm5_error *error)
{
    size_t size;
    FILE *out = open_memstream(answer, &size);
    WSM5_NEEDS(out);
    write(out, about);
    WSM5_NEEDS(fclose(out) == 0);
    return WSM5_OK;
}

wsm5_status wsm5_py_tables(char **answer, wsm5_error *error)
{
    return give_answer(write_tables, NULL, answer, error);
}

int wsm5_py_axis_named(const char *name)
{
    return axis_named(name) - AXIS_I;
}

void wsm5_py_to_wrf(const wsm5_state *state, field_id field, const char *name, void *stored)
{
    wrf_output_from_state(state, field, wrf_offset_of(&(variable){.name = name}, field), stored);
}
