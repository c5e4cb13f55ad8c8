#include "io/value_coding.h"

#include "base/integers.h"
#include "base/scramble.h"

enum { BLOCK = 2048 };

static const struct {
    size_t size;
    double default_fill;
    stored_type as_unsigned;
} types[] = {[STORED_INT8] = {1, NAN, STORED_UINT8} /* bytes have none */,
             [STORED_CHAR] = {1, NAN},
             [STORED_INT16] = {2, -32767, STORED_UINT16},
             [STORED_INT32] = {4, -2147483647, STORED_UINT32},
             [STORED_FLOAT] = {4, 0x1.ep122},
             [STORED_DOUBLE] = {8, 0x1.ep122},
             [STORED_UINT8] = {1, NAN},
             [STORED_UINT16] = {2, 65535},
             [STORED_UINT32] = {4, 4294967295},
             [STORED_INT64] = {8, -0x1p63, STORED_UINT64},
             [STORED_UINT64] = {8, 0x1p64},
             [STORED_DIGEST] = {8, NAN}};

size_t stored_size(stored_type type)
{
    return types[type].size;
}

void note_lost_digits(decoding *found, int64_t index, double rest)
{
    uint64_t bits;
    memcpy(&bits, &rest, sizeof bits);
    if (rest != 0)
        found->lost += scramble(scramble(0, (uint64_t)index), bits);
}

static bool is_real(const value_coding *coding)
{
    return coding->type == STORED_FLOAT || coding->type == STORED_DOUBLE;
}

static bool wraps(const value_coding *coding)
{
    return coding->is_unsigned && types[coding->type].as_unsigned;
}

static double rounded_halves(double high, uint64_t bits, int64_t index, decoding *found)
{
    const double low = (double)(bits & UINT32_MAX), value = high * 0x1p32 + low;
    note_lost_digits(found, index, high * 0x1p32 - value + low);
    return value;
}

static double number_at(stored_type type, const void *stored, int64_t n, decoding *found)
{
    switch (type) {
    case STORED_INT8:
        return ((const int8_t *)stored)[n];
    case STORED_CHAR:
    case STORED_UINT8:
        return ((const uint8_t *)stored)[n];
    case STORED_INT16:
        return ((const int16_t *)stored)[n];
    case STORED_UINT16:
        return ((const uint16_t *)stored)[n];
    case STORED_INT32:
        return ((const int32_t *)stored)[n];
    case STORED_UINT32:
        return ((const uint32_t *)stored)[n];
    case STORED_INT64: {
        const int64_t whole = ((const int64_t *)stored)[n];
        return rounded_halves((double)(whole >> 32), (uint64_t)whole, n, found);
    }
    case STORED_UINT64: {
        const uint64_t whole = ((const uint64_t *)stored)[n];
        return rounded_halves((double)(whole >> 32), whole, n, found);
    }
    case STORED_FLOAT:
        return ((const float *)stored)[n];
    default:
        return ((const double *)stored)[n];
    }
}

/* An attribute's number as the variable would hold it. */
static double as_stored(const value_coding *coding, double number)
{
    if (coding->type == STORED_FLOAT)
        return (float)number;
    const bool below_zero = wraps(coding) && number < 0 && isfinite(number);
    return below_zero ? number + ldexp(1, 8 * (int)stored_size(coding->type)) : number;
}

static bool is_declared_missing(const value_coding *coding, double number, double value)
{
    for (int n = 0; n < coding->mask_count; n++)
        if (isnan(number) ? isnan(coding->masks[n]) : number == as_stored(coding, coding->masks[n]))
            return true;
    if (coding->limits_are_reals && !is_real(coding))
        return value < coding->least || value > coding->most;
    return number < as_stored(coding, coding->least) || number > as_stored(coding, coding->most);
}

static double masked_or(const value_coding *coding, double number, double value)
{
    const bool has_default = is_real(coding) || !(coding->has_fill || wraps(coding));
    const uint64_t kinds =
        (has_default && number == types[coding->type].default_fill ? MASK_UNWRITTEN : 0) |
        (is_declared_missing(coding, number, value) ? MASK_DECLARED : 0);
    if (kinds)
        memcpy(&value, &(uint64_t){MASK_BITS | kinds}, sizeof value);
    return value;
}

/* Whether stored reals are their own values, as nearly all are. It must be quick. */
static bool are_plain(const value_coding *coding, const void *stored, int64_t count,
                      wsm5_precision precision)
{
    int odd = is_packed(coding) || isfinite(coding->least) || isfinite(coding->most);
    if (precision == WSM5_SINGLE) {
        const float *numbers = stored;
        for (int64_t n = 0; n < count; n++)
            odd |= !(fabsf(numbers[n]) < (float)types[STORED_FLOAT].default_fill);
    } else {
        for (int64_t n = 0; n < count; n++)
            odd |= !(fabs(((const double *)stored)[n]) < types[STORED_DOUBLE].default_fill);
    }
    for (int m = 0; m < coding->mask_count; m++) {
        const double mask = as_stored(coding, coding->masks[m]);
        for (int64_t n = 0; !isnan(mask) && n < count; n++)
            odd |= real_at(stored, precision, n) == mask;
    }
    return !odd;
}

decoding decode_values(const value_coding *coding, const void *stored, int64_t count,
                       wsm5_precision precision, void *values)
{
    const stored_type type = wraps(coding) ? types[coding->type].as_unsigned : coding->type;
    decoding found = {.first_not_finite = -1};
    for (int64_t first = 0; first < count; first += BLOCK) {
        const int64_t length = smaller(BLOCK, count - first);
        const char *block = (const char *)stored + first * stored_size(type);
        if (stored == values && are_plain(coding, block, length, precision))
            continue;
        for (int64_t n = first; n < first + length; n++) {
            const double number = number_at(type, stored, n, &found);
            const double value =
                is_packed(coding) ? number * coding->scale + coding->offset : number;
            set_real_at(values, precision, n, masked_or(coding, number, value));
            if (found.first_not_finite < 0 && !isfinite(real_at(values, precision, n)))
                found.first_not_finite = n;
        }
    }
    return found;
}
