/* Agreement with WRF: the edge cases in double, all others in single. */
#include "tests/core/cases.h"

static void check_reference(const known_case *known, wsm5_scheme scheme, const char *kind,
                            const dataset *result)
{
    const bool edge = is_edge(known);
    /* Two sets with sub-steps pass the stricter one in every cell. */
    const bool loosely = result->delt >= 180 && !strstr("003 cyclone", known->name);
    const wsm5_tolerance tolerance = edge      ? TOLERANCE_DOUBLE
                                     : loosely ? TOLERANCE_SUBSTEPS
                                               : TOLERANCE_SINGLE;
    dataset reference = read_case(known, kind, scheme, result->state.precision);
    const field_set fields = fields_of_kind(reference.kind, scheme);
    check_agreement(known->name, &result->state, &reference.state, fields, tolerance);
    dataset_free(&reference);
}

static void check_case(wsm5_backend backend, const known_case *known, wsm5_scheme scheme)
{
    dataset data = read_case(known, "in", scheme, is_edge(known) ? WSM5_DOUBLE : WSM5_SINGLE);
    add_diagnostics(&data, scheme);
    wsm5_context *context = context_for(backend, scheme, 0);
    REQUIRE_OK(wsm5_check(context, &data.state, data.delt, &error));
    step_dataset(context, &data);
    check_reference(known, scheme, "out", &data);
    if (scheme_has_any(scheme, ROLE_DIAGNOSTIC) &&
        (is_edge(known) || strstr("004 frontal cyclone", known->name)))
        check_reference(known, scheme, "diag", &data);
    wsm5_destroy(context);
    dataset_free(&data);
}

static bool has_references(const known_case *known, wsm5_scheme scheme)
{
    if (scheme == WSM5_SCHEME_WSM6_HAIL)
        return strstr("convection extremes odd_constants scatter_a", known->name);
    return known->group != REAL_STATES || scheme == WSM5_SCHEME_WRF4;
}

int main(int argc, char **argv)
{
    const wsm5_backend backend = backend_argument(argc, argv);
    const bool real = real_states_argument(argc, argv);
    FOR_EVERY_SCHEME (scheme) {
        FOR_EACH_CASE (known, scheme, real)
            if (has_references(known, scheme))
                check_case(backend, known, scheme);
    }
    return checks_done();
}
