#ifndef WSM5_TESTS_IO_SAMPLES_H
#define WSM5_TESTS_IO_SAMPLES_H

#include "io/dataset.h"
#include "tests/check.h"

/* A value that tells its own field and place. */
static inline double number_of(field_id field, int64_t i, int64_t k, int64_t j)
{
    return (double)(field * 500000 + j * 10000 + k * 100 + i);
}

static inline dataset numbered_dataset(dataset_kind kind, wsm5_precision precision, int64_t ni,
                                       int64_t nk, int64_t nj)
{
    dataset data;
    wsm5_error error;
    REQUIRE(dataset_create(kind, WSM5_SCHEME_WRF4, precision, ni, nk, nj, &data, &error) == WSM5_OK,
            "%s", error.message);
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        void *array = wsm5_field(&data.state, field);
        const int64_t levels = wsm5_fields[field].has_levels ? nk : 1;
        for (int64_t n = 0; array && n < field_length(&data.state, field); n++)
            set_real_at(array, precision, n,
                        number_of(field, n % ni, n / ni % levels, n / ni / levels));
    }
    return data;
}

#endif
