#include "io/wrfout_carry.h"

#include <netcdf_mem.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/integers.h"
#include "base/words.h"
#include "io/large_memory.h"

enum { HEADER_PADDING = 16384, MOST_RANK = 4, ALIGNMENT = 256 };

static const char coordinate_names[] =
    "XLONG XLAT XTIME Times HGT ZNU lon lat time xtime lonCell latCell xCell yCell";

static bool lists(const char *words, const char *name)
{
    return is_among(words, name, strlen(name));
}

static nc_type classic_type(nc_type type)
{
    return type <= NC_DOUBLE ? type : NC_DOUBLE;
}

static int copy_attribute(int source, int varid, const char *name, int output, int output_variable)
{
    nc_type type;
    size_t length;
    NC_TRY(nc_inq_att(source, varid, name, &type, &length));
    if (type <= NC_DOUBLE)
        return nc_copy_att(source, varid, name, output, output_variable);
    if (!netcdf_is_number(type)) {
        char text[LONGEST_TEXT];
        netcdf_text(source, varid, name, text, sizeof text);
        return netcdf_put_text(output, output_variable, name, text);
    }
    double *values = calloc(length + 1, sizeof *values);
    int code = values ? nc_get_att_double(source, varid, name, values) : NC_ENOMEM;
    if (code == NC_NOERR)
        code = nc_put_att_double(output, output_variable, name, NC_DOUBLE, length, values);
    free(values);
    return code;
}

static int copy_attributes(int source, int varid, int output, int output_variable)
{
    int count;
    NC_TRY(nc_inq_varnatts(source, varid, &count));
    for (int n = 0; n < count; n++) {
        char name[NC_MAX_NAME + 1];
        NC_TRY(nc_inq_attname(source, varid, n, name));
        const bool is_storage = name[0] == '_' && !lists("_FillValue _Unsigned", name);
        if (!is_storage && strcmp(name, "coordinates") != 0)
            NC_TRY(copy_attribute(source, varid, name, output, output_variable));
    }
    return NC_NOERR;
}

/* Writes the attribute `coordinates`, less the names that the output lacks. */
static int name_coordinates(const char *named, int output, int varid)
{
    char names[LONGEST_TEXT], present[LONGEST_TEXT] = "", *rest;
    snprintf(names, sizeof names, "%s", named);
    for (char *name = strtok_r(names, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        const size_t used = strlen(present);
        int id;
        if (nc_inq_varid(output, name, &id) == NC_NOERR)
            snprintf(present + used, sizeof present - used, "%s%s", used ? " " : "", name);
    }
    return *present ? netcdf_put_text(output, varid, "coordinates", present) : NC_NOERR;
}

int carry_name_coordinates(const carried *kept, int output, int varid)
{
    return name_coordinates(kept->coordinates, output, varid);
}

/* One variable on its way from one file to another. */
typedef struct transfer {
    int source, varid, output;
    char name[NC_MAX_NAME + 1];
    nc_type type;
    int rank;
    char dimensions[MOST_RANK][NC_MAX_NAME + 1];
    size_t from[MOST_RANK], to[MOST_RANK], count[MOST_RANK];
} transfer;

static int define_variable(const transfer *part)
{
    int ids[MOST_RANK], defined;
    for (int n = 0; n < part->rank; n++)
        if (nc_inq_dimid(part->output, part->dimensions[n], &ids[n]) != NC_NOERR)
            NC_TRY(nc_def_dim(part->output, part->dimensions[n], part->count[n], &ids[n]));
    NC_TRY(
        nc_def_var(part->output, part->name, classic_type(part->type), part->rank, ids, &defined));
    return copy_attributes(part->source, part->varid, part->output, defined);
}

static int copy_values(const transfer *part)
{
    size_t length = 1;
    for (int n = 0; n < part->rank; n++)
        length *= part->count[n];
    int id;
    NC_TRY(nc_inq_varid(part->output, part->name, &id));
    void *values = calloc(length, sizeof(double));
    if (!values)
        return NC_ENOMEM;
    int code = classic_type(part->type) == part->type
                   ? nc_get_vara(part->source, part->varid, part->from, part->count, values)
                   : nc_get_vara_double(part->source, part->varid, part->from, part->count, values);
    if (code == NC_NOERR)
        code = nc_put_vara(part->output, id, part->to, part->count, values);
    free(values);
    return code;
}

static int copy_coordinates(const transfer *part)
{
    char named[LONGEST_TEXT];
    int id;
    netcdf_text(part->source, part->varid, "coordinates", named, sizeof named);
    NC_TRY(nc_inq_varid(part->output, part->name, &id));
    return name_coordinates(named, part->output, id);
}

typedef int transfer_step(const transfer *part);

/* From the wrfout into memory */

static bool is_on_grid(const carried *head, const char *name)
{
    for (int along = 0; along < ALONG_FACES; along++)
        if (strcmp(head->dimensions[along], name) == 0)
            return true;
    return false;
}

static bool is_coordinate(const wrfout_file *file, const carried *head, const variable *which)
{
    bool is_axis = false;
    if (which->group != file->id || which->rank > MOST_RANK || cells_in(which) == 0 ||
        which->coding.type == STORED_DIGEST)
        return false;
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (which == wrf_find_field(&file->set, field))
            return false;
    for (int n = 0; n < which->rank; n++) {
        const dimension *along = &which->dimensions[n];
        if (along->axis == AXIS_TIME
                ? n > 0
                : holds_numbers(&which->coding) && !is_on_grid(head, along->name))
            return false;
        is_axis |= strcmp(along->name, which->name) == 0;
    }
    return !lists("P PB PH PHB", which->name) && (is_axis || lists(coordinate_names, which->name) ||
                                                  lists(head->coordinates, which->name));
}

static int keep_each(transfer_step *step, const wrfout_file *file, const carried *head,
                     int64_t time, int memory)
{
    for (int index = 0; index < file->set.count; index++) {
        const variable *which = &file->set.variables[index];
        if (!is_coordinate(file, head, which))
            continue;
        transfer part = {file->id, which->id, memory, .type = (nc_type)which->coding.type,
                         .rank = which->rank};
        snprintf(part.name, sizeof part.name, "%s", which->name);
        for (int n = 0; n < which->rank; n++) {
            const dimension *along = &which->dimensions[n];
            const bool is_time = along->axis == AXIS_TIME;
            const char *times = head->dimensions[ALONG_TIME];
            snprintf(part.dimensions[n], sizeof part.dimensions[n], "%s",
                     is_time && *times ? times : along->name);
        }
        netcdf_slab(which, time, part.from, part.count);
        NC_TRY(step(&part));
    }
    return NC_NOERR;
}

static int fill_image(const wrfout_file *file, const carried *head, int64_t time, int memory)
{
    NC_TRY(copy_attributes(file->id, NC_GLOBAL, memory, NC_GLOBAL));
    NC_TRY(keep_each(define_variable, file, head, time, memory));
    NC_TRY(keep_each(copy_coordinates, file, head, time, memory));
    NC_TRY(nc_enddef(memory));
    return keep_each(copy_values, file, head, time, memory);
}

static carried head_for(const wrf_input *input)
{
    static const int axes[GRID_DIMENSIONS] = {AXIS_TIME, AXIS_K, AXIS_J, AXIS_I, AXIS_K};
    carried head = {.grid = input->grid, .dimensions = WRF_DIMENSION_NAMES};
    for (int along = 0; along < GRID_DIMENSIONS; along++) {
        const wrf_part part = along == ALONG_FACES ? WRF_PH : WRF_THETA;
        const dimension *own = dimension_on(input->variables[part], axes[along]);
        if (own || (along == ALONG_TIME && input->set->time_count == 1))
            snprintf(head.dimensions[along], sizeof head.dimensions[along], "%s",
                     own ? own->name : "");
    }
    const variable *pressure = input->variables[WRF_P];
    netcdf_text(pressure->group, pressure->id, "coordinates", head.coordinates,
                sizeof head.coordinates);
    head.size = sizeof head;
    for (wrf_part part = 0; part < WRF_FRAME_PARTS; part++) {
        head.precisions[part] = input->arrays[part].precision;
        head.frame[part] = (size_t)divide_up((int64_t)head.size, ALIGNMENT) * ALIGNMENT;
        head.size = head.frame[part] + wrf_part_bytes(input, part);
    }
    if (input->variables[WRF_W]) {
        head.wind_precision = input->arrays[WRF_W].precision;
        head.wind = (size_t)divide_up((int64_t)head.size, ALIGNMENT) * ALIGNMENT;
        head.size = head.wind + wrf_part_bytes(input, WRF_W);
    }
    return head;
}

int carry_keep(const wrfout_file *file, wrf_input *input, int64_t time, carried **kept)
{
    carried head = head_for(input);
    int memory;
    NC_TRY(nc_create_mem("carried", NC_64BIT_OFFSET, 0, &memory));
    int code = fill_image(file, &head, time, memory);
    NC_memio image = {0};
    const int closed = nc_close_memio(memory, &image);
    code = code != NC_NOERR ? code : closed;
    head.image = head.size;
    /* The library reads a header in blocks, and refuses one past the end. */
    head.image_size = image.size + HEADER_PADDING;
    head.size += head.image_size;
    char *block = code == NC_NOERR ? allocate_large(head.size) : NULL;
    if (block) {
        memcpy(block, &head, sizeof head);
        memcpy(block + head.image, image.memory, image.size);
        for (wrf_part part = 0; part < WRF_FRAME_PARTS; part++)
            input->arrays[part].data = input->variables[part] ? block + head.frame[part] : NULL;
        input->arrays[WRF_W].data = head.wind ? block + head.wind : NULL;
    }
    free(image.memory);
    *kept = (carried *)block;
    return code == NC_NOERR && !block ? NC_ENOMEM : code;
}

/* From memory into the output */

wrf_input carried_frame(const carried *kept)
{
    wrf_input input = {.grid = kept->grid};
    for (wrf_part part = 0; part < WRF_FRAME_PARTS; part++)
        input.arrays[part] = (wrf_array){(char *)kept + kept->frame[part], kept->precisions[part]};
    if (kept->wind)
        input.arrays[WRF_W] = (wrf_array){(char *)kept + kept->wind, kept->wind_precision};
    return input;
}

/* Leaves `fits` false for a coordinate that is smaller than the output's grid. */
static int plan_output(const carried *kept, int64_t time, transfer *part, bool *fits)
{
    int ids[MOST_RANK];
    NC_TRY(nc_inq_var(part->source, part->varid, part->name, &part->type, &part->rank, ids, NULL));
    *fits = true;
    for (int n = 0; n < part->rank; n++) {
        size_t stored;
        int id;
        NC_TRY(nc_inq_dim(part->source, ids[n], part->dimensions[n], &stored));
        part->count[n] = stored;
        if (strcmp(part->dimensions[n], kept->dimensions[ALONG_TIME]) == 0)
            part->to[n] = (size_t)time;
        else if (nc_inq_dimid(part->output, part->dimensions[n], &id) == NC_NOERR)
            NC_TRY(nc_inq_dimlen(part->output, id, &part->count[n]));
        *fits &= part->count[n] <= stored;
    }
    return NC_NOERR;
}

static int give_each(transfer_step *step, const carried *kept, int64_t time, int output)
{
    int image, count = 0;
    NC_TRY(
        nc_open_mem("carried", NC_NOWRITE, kept->image_size, (char *)kept + kept->image, &image));
    int code = nc_inq_nvars(image, &count);
    if (code == NC_NOERR && step == define_variable)
        code = copy_attributes(image, NC_GLOBAL, output, NC_GLOBAL);
    for (int id = 0; code == NC_NOERR && id < count; id++) {
        transfer part = {image, id, .output = output};
        bool fits = false;
        code = plan_output(kept, time, &part, &fits);
        if (code == NC_NOERR && fits)
            code = step(&part);
    }
    nc_close(image);
    return code;
}

int carry_define(const carried *kept, int output)
{
    NC_TRY(give_each(define_variable, kept, 0, output));
    return give_each(copy_coordinates, kept, 0, output);
}

int carry_write(const carried *kept, int output, int64_t time)
{
    return give_each(copy_values, kept, time, output);
}
