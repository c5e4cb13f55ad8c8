/* The NetCDF library reads zeros past the end of a classic file, and has no call that tells how
 * long the file should be. So this follows a header that the library has accepted, by the grammar
 * of the format's specification. Sizes are doubles, so that no claim can overflow them. */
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

/* Past the end it gives 0. */
static double take(header_walk *walk, int size)
{
    unsigned char bytes[8];
    double number = 0;
    if (fseeko(walk->stream, (off_t)fmin(walk->position, 1e18), SEEK_SET) == 0 &&
        fread(bytes, (size_t)size, 1, walk->stream) == 1)
        for (int n = 0; n < size; n++)
            number = 256 * number + bytes[n];
    walk->position += size;
    return number;
}

static int take_small(header_walk *walk, int size)
{
    return (int)fmin(take(walk, size), INT32_MAX);
}

static double take_type_size(header_walk *walk)
{
    size_t size = 0;
    nc_inq_type(walk->id, take_small(walk, TAG_SIZE), NULL, &size);
    return (double)size;
}

/* A name, or an attribute's values. */
static void pass_values(header_walk *walk, double size)
{
    const double count = take(walk, walk->count_size);
    walk->position += padded(count * size);
}

static void pass_attributes(header_walk *walk)
{
    walk->position += TAG_SIZE;
    for (int left = take_small(walk, walk->count_size); left > 0; left--) {
        pass_values(walk, 1);
        pass_values(walk, take_type_size(walk));
    }
}

typedef struct placement {
    double start, size; /* of the first record, where it has records */
    bool has_records;
} placement;

static placement pass_variable(header_walk *walk, int unlimited)
{
    placement place = {.size = 1};
    pass_values(walk, 1);
    for (int left = take_small(walk, walk->count_size); left > 0; left--) {
        const int along = take_small(walk, walk->count_size);
        size_t length = 0;
        nc_inq_dimlen(walk->id, along, &length);
        place.has_records |= along == unlimited;
        place.size *= along == unlimited ? 1 : (double)length;
    }
    pass_attributes(walk);
    place.size *= take_type_size(walk);
    walk->position += walk->count_size;
    place.start = take(walk, walk->start_size);
    return place;
}

static double size_needed(header_walk *walk)
{
    int dimensions = 0, variables = 0, unlimited = -1;
    size_t records = 0;
    nc_inq(walk->id, &dimensions, &variables, NULL, &unlimited);
    nc_inq_dimlen(walk->id, unlimited, &records);

    walk->position = 2 * (TAG_SIZE + walk->count_size);
    for (int n = 0; n < dimensions; n++, walk->position += walk->count_size)
        pass_values(walk, 1);
    pass_attributes(walk);
    walk->position += TAG_SIZE + walk->count_size;

    double fixed_end = 0, first_record_end = 0, record_size = 0, next_padding = 0;
    for (int varid = 0; varid < variables; varid++) {
        const placement place = pass_variable(walk, unlimited);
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
