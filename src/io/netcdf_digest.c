/* Strings and users' own types, as numbers that are equal where the values are. */
#include "io/netcdf_file.h"

#include <stdlib.h>

#include "base/scramble.h"

static uint64_t digest_bytes(uint64_t digest, const char *bytes, size_t size)
{
    for (size_t n = 0; n < size; n++)
        digest = scramble(digest, (unsigned char)bytes[n]);
    return scramble(digest, size);
}

static size_t size_of(int id, nc_type type)
{
    size_t size = 0;
    nc_inq_type(id, type, NULL, &size);
    return size;
}

static uint64_t take_values(int id, nc_type type, const char *values, size_t count,
                            uint64_t digest);

/* Member by member, since the padding between them holds anything. */
/* NOLINTNEXTLINE(misc-no-recursion): types nest */
static uint64_t take_members(int id, nc_type type, size_t members, const char *value,
                             uint64_t digest)
{
    for (size_t member = 0; member < members; member++) {
        size_t offset = 0, count = 1;
        nc_type its_type = NC_CHAR;
        int rank = 0, lengths[NC_MAX_VAR_DIMS];
        nc_inq_compound_field(id, type, (int)member, NULL, &offset, &its_type, &rank, lengths);
        for (int n = 0; n < rank; n++)
            count *= (size_t)lengths[n];
        digest = take_values(id, its_type, value + offset, count, digest);
    }
    return digest;
}

/* Also frees what the library allocated for them. */
/* NOLINTNEXTLINE(misc-no-recursion): types nest */
static uint64_t take_values(int id, nc_type type, const char *values, size_t count, uint64_t digest)
{
    const size_t size = size_of(id, type);
    size_t members = 0;
    nc_type base = NC_NAT;
    int kind = type;
    if (type > NC_STRING)
        nc_inq_user_type(id, type, NULL, NULL, &base, &members, &kind);
    for (const char *value = values; value < values + count * size; value += size) {
        if (kind == NC_STRING) {
            char *text;
            memcpy(&text, value, sizeof text);
            digest = digest_bytes(digest, text, text ? strlen(text) : 0);
            nc_free_string(1, &text);
        } else if (kind == NC_VLEN) {
            nc_vlen_t list;
            memcpy(&list, value, sizeof list);
            digest = scramble(list.len ? take_values(id, base, list.p, list.len, digest) : digest,
                              list.len);
            nc_free_vlen(&list);
        } else if (kind == NC_COMPOUND) {
            digest = take_members(id, type, members, value, digest);
        } else {
            digest = digest_bytes(digest, value, size);
        }
    }
    return digest;
}

int netcdf_get_digests(int id, int varid, const size_t *start, const size_t *count, size_t length,
                       double *digests)
{
    nc_type type;
    NC_TRY(nc_inq_vartype(id, varid, &type));
    const size_t size = size_of(id, type);
    char *values = size ? calloc(length, size) : NULL;
    const int code = values ? nc_get_vara(id, varid, start, count, values) : NC_ENOMEM;
    for (size_t n = 0; code == NC_NOERR && n < length; n++)
        digests[n] = (double)(take_values(id, type, values + n * size, 1, 0) >> 11);
    free(values);
    return code;
}
