/* From stored numbers to values, by NetCDF's conventions. Needs no NetCDF. */
#pragma once

#include <math.h>
#include <string.h>

#include "base/fields.h"

/* Numbered as NetCDF's types. A string or a type of the user's is read as a digest, in a double. */
typedef enum stored_type {
    STORED_INT8 = 1,
    STORED_CHAR,
    STORED_INT16,
    STORED_INT32,
    STORED_FLOAT,
    STORED_DOUBLE,
    STORED_UINT8,
    STORED_UINT16,
    STORED_UINT32,
    STORED_INT64,
    STORED_UINT64,
    STORED_DIGEST
} stored_type;

/* A variable's type and attributes. */
typedef struct value_coding {
    stored_type type;
    bool is_unsigned;      /* _Unsigned */
    bool has_fill;         /* _FillValue, which takes the place of an integer's default one */
    bool limits_are_reals; /* so those of packed integers apply after unpacking */
    int mask_count;        /* _FillValue and each missing_value */
    const double *masks;
    double least, most; /* valid_range, or infinite */
    double scale, offset;
} value_coding;

static inline value_coding plain_coding(stored_type type)
{
    return (value_coding){type, .least = -INFINITY, .most = INFINITY, .scale = 1};
}

static inline bool holds_numbers(const value_coding *coding)
{
    return coding->type != STORED_CHAR && coding->type != STORED_DIGEST;
}

static inline bool is_packed(const value_coding *coding)
{
    return coding->scale != 1 || coding->offset != 0;
}

size_t stored_size(stored_type type);

/* Whether the stored numbers already have this precision, so that they can be decoded in place. */
static inline bool is_stored_in(const value_coding *coding, wsm5_precision precision)
{
    return coding->type == (precision == WSM5_DOUBLE ? STORED_DOUBLE : STORED_FLOAT);
}

/* For comparing, where a limit or an integer's default fill must not hide what is stored. */
static inline value_coding hiding_nothing(value_coding coding)
{
    coding.least = -INFINITY;
    coding.most = INFINITY;
    coding.has_fill = true;
    return coding;
}

/* A masked cell holds one particular NaN, which keeps its bits from float to double and back. Two
 * of them tell whether the file declares the cell as missing, and whether it was never written. */
#define MASK_BITS UINT64_C(0x7ffd5ca180000000)
enum { MASK_DECLARED = 1 << 30, MASK_UNWRITTEN = 1 << 29, MASK_KINDS = 3 << 29 };

/* 0 for a value that is no mask. */
static inline int kinds_of_mask(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits & ~(uint64_t)MASK_KINDS) == MASK_BITS ? (int)(bits & MASK_KINDS) : 0;
}

static inline bool is_mask(double value)
{
    return kinds_of_mask(value) != 0;
}

typedef struct decoding {
    int64_t first_not_finite; /* a mask, NaN or infinity; or -1 */
    uint64_t lost;            /* a digest of the digits that the values could not hold; or 0 */
} decoding;

decoding decode_values(const value_coding *coding, const void *stored, int64_t count,
                       wsm5_precision precision, void *values);

void note_lost_digits(decoding *found, int64_t index, double rest);
