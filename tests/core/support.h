/* What the library's tests share. Each function ends the test if it cannot do its job. */
#ifndef WSM5_TESTS_SUPPORT_H
#define WSM5_TESTS_SUPPORT_H

#include "api/backends.h"
#include "io/files.h"
#include "tests/check.h"
#include "tests/compare_states.h"

#define REQUIRE_OK(call)                                                                           \
    do {                                                                                           \
        wsm5_error error = {""};                                                                   \
        REQUIRE((call) == WSM5_OK, "%s: %s", #call, error.message);                                \
    } while (0)

#define CHECK_REFUSED(call, status, words)                                                         \
    do {                                                                                           \
        wsm5_error error = {""};                                                                   \
        CHECK((call) == (status));                                                                 \
        CHECK_CONTAINS(error.message, words);                                                      \
    } while (0)

#define FOR_EVERY_SCHEME(scheme)                                                                   \
    for (wsm5_scheme scheme = 0; (int)(scheme) < SCHEME_COUNT; (scheme)++)
#define FOR_EACH_SCHEME_AND_PRECISION(scheme, precision)                                           \
    FOR_EVERY_SCHEME (scheme)                                                                      \
        for (wsm5_precision precision = WSM5_SINGLE; (precision) <= WSM5_DOUBLE; (precision)++)

static inline wsm5_context *context_with(wsm5_config config)
{
    wsm5_context *context = NULL;
    REQUIRE_OK(wsm5_create(&config, &context, &error));
    return context;
}

static inline wsm5_context *context_for(wsm5_backend backend, wsm5_scheme scheme, int threads)
{
    return context_with((wsm5_config){
        .size = sizeof(wsm5_config), .scheme = scheme, .backend = backend, .threads = threads});
}

static inline bool has_graupel(wsm5_scheme scheme)
{
    return wsm5_schemes[scheme]->fields.has[FIELD_QG];
}

static inline bool is_of_family(wsm5_scheme scheme, const char *family)
{
    return strcmp(wsm5_schemes[scheme]->family, family) == 0;
}

/* The back end that the first argument names; the test skips where this machine lacks it. */
static inline wsm5_backend backend_argument(int argc, char **argv)
{
    wsm5_config config = WSM5_CONFIG_INIT;
    REQUIRE(argc > 1, "the first argument names a back end");
    REQUIRE_OK(wsm5_backend_from_name(argv[1], &config.backend, &error));
    wsm5_context *context = NULL;
    wsm5_error error;
    if (wsm5_create(&config, &context, &error) == WSM5_UNAVAILABLE)
        skip_test(error.message);
    wsm5_destroy(context);
    return config.backend;
}

/* More than one thread, where the build can. */
static inline int threads_or_one(int threads)
{
    return WSM5_HAVE_OPENMP ? threads : 1;
}

static inline dataset read_file(const char *folder_variable, const char *name,
                                wsm5_precision precision)
{
    const char *folder = getenv(folder_variable);
    REQUIRE(folder, "%s is not set", folder_variable);
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    const read_options options = {.convert = true, .precision = precision};
    dataset data = {0};
    REQUIRE_OK(dataset_read(path, &options, &data, &error));
    return data;
}

static inline dataset frontal_rain(wsm5_scheme scheme, wsm5_precision precision)
{
    const char *name = is_of_family(scheme, "WSM3")   ? "wsm3/cyclone_in"
                       : is_of_family(scheme, "WSM6") ? "wsm6/sets/frontal_in"
                       : is_of_family(scheme, "WSM7") ? "wsm7/frontal_in"
                                                      : "wsm5_in_004";
    return read_file("WSM5_DATA", name, precision);
}

static inline dataset copy_of(const dataset *data)
{
    dataset copy = {0};
    REQUIRE_OK(dataset_copy(data, &copy, &error));
    return copy;
}

static inline dataset resized(const dataset *data, int64_t ni, int64_t nj)
{
    dataset copy = {0};
    REQUIRE_OK(dataset_resize(data, ni, nj, &copy, &error));
    return copy;
}

static inline void add_diagnostics(dataset *data, wsm5_scheme scheme)
{
    REQUIRE_OK(dataset_add_fields(data, fields_of_scheme(scheme, ROLE_DIAGNOSTIC), &error));
}

static inline void step_dataset(wsm5_context *context, dataset *data)
{
    REQUIRE_OK(wsm5_set_constants(context, &data->constants, &error));
    REQUIRE_OK(wsm5_step(context, &data->state, data->delt, &error));
}

static inline dataset stepped_by(wsm5_backend backend, wsm5_scheme scheme, const dataset *input)
{
    wsm5_context *context = context_for(backend, scheme, 0);
    dataset result = copy_of(input);
    step_dataset(context, &result);
    wsm5_destroy(context);
    return result;
}

static inline void *address_of(const wsm5_state *state, field_id field, int64_t i, int64_t k,
                               int64_t j)
{
    const wsm5_state strided = wsm5_with_strides(state);
    return (char *)wsm5_row_of(&strided, field, k, j) + i * (int64_t)real_size(state->precision);
}

static inline int64_t levels_of(const wsm5_state *state, field_id field)
{
    return !wsm5_field(state, field) ? 0 : wsm5_fields[field].has_levels ? state->nk : 1;
}

/* Copies ni x nj columns, of every array that both states have. */
static inline void copy_columns(const wsm5_state *from, const wsm5_state *to)
{
    for (field_id field = 0; field < FIELD_COUNT; field++)
        for (int64_t j = 0; j < to->nj && wsm5_field(from, field); j++)
            for (int64_t k = 0; k < levels_of(to, field); k++)
                memcpy(address_of(to, field, 0, k, j), address_of(from, field, 0, k, j),
                       (size_t)to->ni * real_size(to->precision));
}

static inline void check_agreement(const char *what, const wsm5_state *result,
                                   const wsm5_state *reference, field_set fields,
                                   wsm5_tolerance tolerance)
{
    wsm5_comparison comparison;
    REQUIRE_OK(wsm5_compare_states(result, reference, fields, tolerance, &comparison, &error));
    CHECK_THAT(wsm5_comparison_passes(&comparison), "%s: the results differ", what);
    if (!wsm5_comparison_passes(&comparison))
        wsm5_print_verdict(&comparison, stderr);
    wsm5_comparison_free(&comparison);
}

/* Also fails for a value that is not finite. */
static inline void check_same_bits(const char *what, const wsm5_state *result,
                                   const wsm5_state *reference)
{
    check_agreement(what, result, reference, wsm5_fields_with(ROLES_WRITTEN), TOLERANCE_EXACT);
}

#endif
