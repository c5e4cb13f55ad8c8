/* All the variables of a NetCDF file, in every group, as a variable_set. */
#include <netcdf.h>
#include <netcdf_meta.h>
#include <stdio.h>
#include <strings.h>

#include "io/netcdf_file.h"
#include "io/wrf_variables.h"
#include "io/wrfout.h"

#if NC_VERSION_MAJOR * 100 + NC_VERSION_MINOR >= 409
#include <netcdf_filter.h>
#define TELLS_FILTERS
#endif

_Static_assert(STORED_INT8 == NC_BYTE && STORED_UINT64 == NC_UINT64, "the types are NetCDF's");

#define NC_ROOM(array, count)                                                                      \
    NC_TRY(POOL_TRY_ROOM(memory, array, count, NULL) == WSM5_OK ? NC_NOERR : NC_ENOMEM)

static char *copy_of_text(pool *memory, const variable *which, const char *name, const char *other)
{
    char text[256];
    netcdf_text(which->group, which->id, name, text, sizeof text);
    if (!*text && other)
        netcdf_text(which->group, which->id, other, text, sizeof text);
    return pool_text(memory, "%s", text);
}

/* With the calendar, unless that is the usual one: the same count of days is another date there. */
static char *copy_of_units(pool *memory, const variable *which)
{
    char *units = copy_of_text(memory, which, "units", NULL), calendar[32];
    netcdf_text(which->group, which->id, "calendar", calendar, sizeof calendar);
    if (!units || !*calendar || strstr(calendar, "regorian") || !strcasecmp(calendar, "standard"))
        return units;
    return pool_text(memory, "%s (%s)", units, strcmp(calendar, "365_day") ? calendar : "noleap");
}

/* Its length, or 0 unless it holds numbers. */
static size_t numbers_in(const variable *which, const char *name, nc_type *type)
{
    size_t length;
    const bool found = nc_inq_att(which->group, which->id, name, type, &length) == NC_NOERR;
    return found && netcdf_is_number(*type) ? length : 0;
}

static void describe_limits(variable *which)
{
    value_coding *coding = &which->coding;
    nc_type type = NC_NAT;
    double range[2];
    if (numbers_in(which, "valid_range", &type) == 2 &&
        nc_get_att_double(which->group, which->id, "valid_range", range) == NC_NOERR) {
        coding->least = range[0];
        coding->most = range[1];
    } else if (numbers_in(which, "valid_min", &type) || numbers_in(which, "valid_max", &type)) {
        coding->least = netcdf_number(which->group, which->id, "valid_min", -INFINITY);
        coding->most = netcdf_number(which->group, which->id, "valid_max", INFINITY);
    }
    coding->limits_are_reals = type == NC_FLOAT || type == NC_DOUBLE;
}

static int describe_coding(pool *memory, variable *which, nc_type type)
{
    const int group = which->group, id = which->id;
    value_coding *coding = &which->coding;
    *coding = plain_coding(type < NC_STRING ? (stored_type)type : STORED_DIGEST);
    if (!holds_numbers(coding))
        return NC_NOERR;
    char flag[8];
    netcdf_text(group, id, "_Unsigned", flag, sizeof flag);
    coding->is_unsigned = strcasecmp(flag, "true") == 0;
    coding->scale = netcdf_number(group, id, "scale_factor", 1);
    coding->offset = netcdf_number(group, id, "add_offset", 0);
    describe_limits(which);

    const size_t fills = numbers_in(which, "_FillValue", &type);
    const size_t missing = numbers_in(which, "missing_value", &type);
    double *masks = NULL;
    NC_ROOM(masks, fills + missing);
    coding->masks = masks;
    coding->has_fill = fills > 0;
    coding->mask_count = (int)(fills + missing);
    if (fills)
        NC_TRY(nc_get_att_double(group, id, "_FillValue", masks));
    return missing ? nc_get_att_double(group, id, "missing_value", masks + fills) : NC_NOERR;
}

static int describe_dimensions(pool *memory, variable *which, int rank)
{
    int ids[MOST_DIMENSIONS], unlimited = -1;
    if (rank > MOST_DIMENSIONS)
        return NC_EMAXDIMS;
    NC_ROOM(which->dimensions, rank);
    NC_TRY(nc_inq_vardimid(which->group, which->id, ids));
    nc_inq_unlimdim(which->group, &unlimited);
    for (int n = 0; n < rank; n++) {
        char name[NC_MAX_NAME + 1];
        size_t length;
        NC_TRY(nc_inq_dim(which->group, ids[n], name, &length));
        which->dimensions[which->rank++] = (dimension){
            pool_text(memory, "%s", name), (int64_t)length, ids[n] == unlimited, AXIS_I};
        if (!which->dimensions[n].name || length > INT64_MAX)
            return NC_ENOMEM;
    }
    return NC_NOERR;
}

static int describe(pool *memory, const char *group_path, variable *which)
{
    char name[NC_MAX_NAME + 1];
    nc_type type;
    int rank;
    NC_TRY(nc_inq_var(which->group, which->id, name, &type, &rank, NULL, NULL));
    which->name = pool_text(memory, "%s%s", group_path, name);
    which->units = copy_of_units(memory, which);
    which->standard_name = copy_of_text(memory, which, "standard_name", NULL);
    which->description = copy_of_text(memory, which, "description", "long_name");
    if (!which->name || !which->units || !which->description || !which->standard_name)
        return NC_ENOMEM;
    NC_TRY(describe_dimensions(memory, which, rank));
    return describe_coding(memory, which, type);
}

/* A variable in a group is named as in "forecast/surface/T". */
/* NOLINTNEXTLINE(misc-no-recursion): groups nest */
static int describe_group(pool *memory, int group, const char *path, variable_set *set)
{
    int count, *inner = NULL;
    NC_TRY(nc_inq_nvars(group, &count));
    NC_ROOM(set->variables, set->count + count);
    NC_ROOM(set->by_name, set->count + count);
    for (int id = 0; id < count; id++) {
        set->variables[set->count] = (variable){.group = group, .id = id};
        NC_TRY(describe(memory, path, &set->variables[set->count++]));
    }
    NC_TRY(nc_inq_grps(group, &count, NULL));
    NC_ROOM(inner, count);
    NC_TRY(nc_inq_grps(group, NULL, inner));
    for (int n = 0; n < count; n++) {
        char name[NC_MAX_NAME + 1];
        NC_TRY(nc_inq_grpname(inner[n], name));
        const char *its_path = pool_text(memory, "%s%s/", path, name);
        NC_TRY(its_path ? describe_group(memory, inner[n], its_path, set) : NC_ENOMEM);
    }
    return NC_NOERR;
}

static wsm5_status explain_failure(const variable *which, int code, wsm5_error *error)
{
#ifdef TELLS_FILTERS
    enum { MOST_FILTERS = 32 };
    static const struct {
        unsigned id;
        const char *name;
    } known[] = {{4, "szip"},    {307, "bzip2"}, {32000, "LZF"},      {32001, "Blosc"},
                 {32004, "LZ4"}, {32013, "ZFP"}, {32015, "Zstandard"}};
    unsigned filters[MOST_FILTERS];
    size_t count = 0;
    if (nc_inq_var_filter_ids(which->group, which->id, &count, NULL) != NC_NOERR ||
        count > MOST_FILTERS ||
        nc_inq_var_filter_ids(which->group, which->id, NULL, filters) != NC_NOERR)
        count = 0;
    for (size_t n = 0; n < count; n++) {
        const char *name = "a filter";
        for (size_t row = 0; row < sizeof known / sizeof *known; row++)
            name = known[row].id == filters[n] ? known[row].name : name;
        if (nc_inq_filter_avail(which->group, filters[n]) != NC_NOERR)
            return wsm5_fail(error, WSM5_BAD_FILE,
                             "%s is compressed with %s (HDF5 filter %u), which this NetCDF lacks; "
                             "name the plugin's folder in HDF5_PLUGIN_PATH, or unpack the file "
                             "with nccopy -F none where it was written",
                             which->name, name, filters[n]);
    }
#endif
    return wsm5_fail(error, WSM5_BAD_FILE, "%s: %s", which->name, nc_strerror(code));
}

static wsm5_status fetch(const variable *which, int64_t time, void *stored, wsm5_error *error)
{
    size_t start[MOST_DIMENSIONS] = {0}, count[MOST_DIMENSIONS] = {0};
    netcdf_slab(which, time, start, count);
    const int code = which->coding.type == STORED_DIGEST
                         ? netcdf_get_digests(which->group, which->id, start, count,
                                              (size_t)cells_in(which), stored)
                         : nc_get_vara(which->group, which->id, start, count, stored);
    /* HDF5 would keep the chunks of every variable that was ever read. */
    if (code == NC_NOERR && cells_in(which) > NETCDF_BLOCK_SIZE)
        nc_set_var_chunk_cache(which->group, which->id, 0, 1, 1);
    return code == NC_NOERR ? WSM5_OK : explain_failure(which, code, error);
}

wsm5_status wrfout_open(const char *path, wrfout_file *file, wsm5_error *error)
{
    *file = (wrfout_file){0};
    WSM5_TRY(netcdf_open(path, NC_NOWRITE, &file->id, error));
    const int id = file->id;
    file->set = (variable_set){
        .dt = netcdf_number(id, NC_GLOBAL, "DT", netcdf_number(id, NC_GLOBAL, "config_dt", 0)),
        .bucket_mm = netcdf_number(id, NC_GLOBAL, "BUCKET_MM",
                                   netcdf_number(id, NC_GLOBAL, "config_bucket_rainnc", 0)),
        .mp_physics = netcdf_number(id, NC_GLOBAL, "MP_PHYSICS", 0),
        .use_theta_m = netcdf_number(id, NC_GLOBAL, "USE_THETA_M", 0),
        .fetch = fetch,
        .is_ours = nc_inq_attid(id, NC_GLOBAL, "WSM5_VERSION", NULL) == NC_NOERR};
    file->dx = netcdf_number(id, NC_GLOBAL, "DX", 0);
    file->dy = netcdf_number(id, NC_GLOBAL, "DY", 0);
    netcdf_text(id, NC_GLOBAL, "TITLE", file->title, sizeof file->title);
    const int code = describe_group(&file->memory, id, "", &file->set);
    if (code != NC_NOERR) {
        wrfout_close(file);
        return wsm5_fail(error, WSM5_BAD_FILE, "%s: %s", path, nc_strerror(code));
    }
    index_variables(&file->set);
    wrf_find_axes(&file->set);
    netcdf_find_relations(id, &file->set);
    return WSM5_OK;
}

void wrfout_close(wrfout_file *file)
{
    pool_free(&file->memory);
    if (file->set.fetch)
        netcdf_close(file->id);
    *file = (wrfout_file){0};
}

void wrfout_date(const wrfout_file *file, int64_t time, char date[DATE_SIZE])
{
    const variable *dates = wrf_find_dates(&file->set);
    char text[128] = "";
    if (dates && cells_in(dates) < sizeof text && fetch(dates, time, text, NULL) != WSM5_OK)
        *text = '\0';
    size_t length = strnlen(text, DATE_SIZE - 1);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    snprintf(date, DATE_SIZE, "%.*s", (int)length, text);
}
