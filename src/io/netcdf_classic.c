/* The NetCDF library reads zeros past the end of a classic file, and has no call that tells how
 * long the file should be. Follows the header's grammar in the NetCDF classic format specification,
 * but only to find where each variable's start is stored; all else comes from the library. Sizes
 * are doubles, so that no claim can overflow them. */
#include "io/netcdf_file.h"

#include <math.h>
#include <netcdf.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"

enum { TAG_SIZE = 4 };

typedef struct header_walk {
    int id;
    FILE *stream;
    int count_size, start_size; /* in bytes */
    double position;
} header_walk;

static double padded(double bytes)
{
    return 4 * ceil(bytes / 4);
}

static double type_size(int id, nc_type type)
{
    size_t size = 0;
    nc_inq_type(id, type, NULL, &size);
    return (double)size;
}

static void pass_name(header_walk *walk, const char *name)
{
    walk->position += walk->count_size + padded((double)strlen(name));
}

static void pass_dimensions(header_walk *walk, int count)
{
    walk->position += TAG_SIZE + walk->count_size;
    for (int n = 0; n < count; n++) {
        char name[NC_MAX_NAME + 1] = "";
        nc_inq_dimname(walk->id, n, name);
        pass_name(walk, name);
        walk->position += walk->count_size;
    }
}

static void pass_attributes(header_walk *walk, int varid, int count)
{
    walk->position += TAG_SIZE + walk->count_size;
    for (int n = 0; n < count; n++) {
        char name[NC_MAX_NAME + 1] = "";
        nc_type type = NC_CHAR;
        size_t length = 0;
        nc_inq_attname(walk->id, varid, n, name);
        nc_inq_att(walk->id, varid, name, &type, &length);
        pass_name(walk, name);
        walk->position +=
            TAG_SIZE + walk->count_size + padded((double)length * type_size(walk->id, type));
    }
}

static double read_start(header_walk *walk)
{
    unsigned char bytes[8] = {0};
    double start = 0;
    if (fseeko(walk->stream, (off_t)walk->position, SEEK_SET) == 0 &&
        fread(bytes, walk->start_size, 1, walk->stream) == 1)
        for (int n = 0; n < walk->start_size; n++)
            start = 256 * start + bytes[n];
    walk->position += walk->start_size;
    return start;
}

typedef struct placement {
    double start, size; /* of the first record, where it has records */
    bool has_records;
} placement;

static placement pass_variable(header_walk *walk, int varid, int unlimited)
{
    char name[NC_MAX_NAME + 1] = "";
    nc_type type = NC_CHAR;
    int rank = 0, attributes = 0, dimensions[NC_MAX_VAR_DIMS] = {0};
    nc_inq_var(walk->id, varid, name, &type, &rank, NULL, &attributes);
    if (rank > NC_MAX_VAR_DIMS)
        return (placement){.size = INFINITY};
    nc_inq_vardimid(walk->id, varid, dimensions);

    placement place = {.size = type_size(walk->id, type),
                       .has_records = rank > 0 && dimensions[0] == unlimited};
    for (int n = place.has_records; n < rank; n++) {
        size_t length = 0;
        nc_inq_dimlen(walk->id, dimensions[n], &length);
        place.size *= (double)length;
    }
    pass_name(walk, name);
    walk->position += walk->count_size * (1.0 + rank);
    pass_attributes(walk, varid, attributes);
    walk->position += TAG_SIZE + walk->count_size;
    place.start = read_start(walk);
    return place;
}

static double size_needed(header_walk *walk)
{
    int dimensions = 0, variables = 0, attributes = 0, unlimited = -1;
    size_t records = 0;
    nc_inq(walk->id, &dimensions, &variables, &attributes, &unlimited);
    nc_inq_dimlen(walk->id, unlimited, &records);

    walk->position = TAG_SIZE + walk->count_size;
    pass_dimensions(walk, dimensions);
    pass_attributes(walk, NC_GLOBAL, attributes);
    walk->position += TAG_SIZE + walk->count_size;

    double fixed_end = 0, first_record_end = 0, record_size = 0, next_padding = 0;
    for (int varid = 0; varid < variables; varid++) {
        const placement place = pass_variable(walk, varid, unlimited);
        if (place.has_records) {
            /* A variable that has the records to itself is not padded. */
            const bool first = first_record_end == 0;
            record_size += next_padding + (first ? place.size : padded(place.size));
            next_padding = first ? padded(place.size) - place.size : 0;
            first_record_end = fmax(first_record_end, place.start + place.size);
        } else {
            fixed_end = fmax(fixed_end, place.start + place.size);
        }
    }
    const double records_end = records ? first_record_end + (double)(records - 1) * record_size : 0;
    return fmax(walk->position, fmax(fixed_end, records_end));
}

wsm5_status classic_check_size(int id, const char *path, wsm5_error *error)
{
    int format = NC_FORMAT_NETCDF4;
    nc_inq_format(id, &format);
    if (format == NC_FORMAT_NETCDF4 || format == NC_FORMAT_NETCDF4_CLASSIC)
        return WSM5_OK;
    header_walk walk = {id, fopen(path, "rb"), .count_size = format == NC_FORMAT_CDF5 ? 8 : 4,
                        .start_size = format == NC_FORMAT_CLASSIC ? 4 : 8};
    if (!walk.stream)
        return wsm5_cannot("read", path, error);
    const double needed = size_needed(&walk);
    fseeko(walk.stream, 0, SEEK_END);
    const double size = (double)ftello(walk.stream);
    fclose(walk.stream);
    if (size < needed)
        return wsm5_fail(error, WSM5_BAD_FILE,
                         "%s is cut off: it has %.0f bytes, but its header claims %.0f", path, size,
                         needed);
    return WSM5_OK;
}
