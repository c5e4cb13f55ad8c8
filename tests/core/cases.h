/* The cases that have references from WRF's own code. */
#ifndef WSM5_TESTS_CASES_H
#define WSM5_TESTS_CASES_H

#include <unistd.h>

#include "tests/core/support.h"

typedef enum case_group { SETS, EDGES, REAL_STATES } case_group;

typedef struct known_case {
    const char *family;
    case_group group;
    const char *name;
} known_case;

#define USUAL_EDGES(family)                                                                        \
    {family, EDGES, "extremes"}, {family, EDGES, "odd_constants"}, {family, EDGES, "one_column"},  \
        {family, EDGES, "scatter_a"}, {family, EDGES, "scatter_b"}, {family, EDGES, "substeps"},   \
        {family, EDGES, "tall"},                                                                   \
    {                                                                                              \
        family, EDGES, "three_levels"                                                              \
    }
#define MORE_EDGES(family)                                                                         \
    USUAL_EDGES(family), {family, EDGES, "corners"}, {family, EDGES, "melting"},                   \
    {                                                                                              \
        family, EDGES, "saturation"                                                                \
    }

static const known_case known_cases[] = {
    {"WSM5", SETS, "001"},
    {"WSM5", SETS, "002"},
    {"WSM5", SETS, "003"},
    {"WSM5", SETS, "004"},
    {"WSM5", SETS, "005"},
    {"WSM5", SETS, "006"},
    {"WSM5", SETS, "007"},
    {"WSM5", SETS, "008"},
    {"WSM5", SETS, "009"},
    {"WSM5", SETS, "010"},
    USUAL_EDGES("WSM5"),
    {"WSM5", REAL_STATES, "katrina"},
    {"WSM5", REAL_STATES, "queensland"},
    {"WSM5", REAL_STATES, "tibet"},
    {"WSM5", REAL_STATES, "winter"},
    {"WSM6", SETS, "convection"},
    {"WSM6", SETS, "frontal"},
    {"WSM6", SETS, "supercell"},
    {"WSM6", SETS, "winter"},
    MORE_EDGES("WSM6"),
    {"WSM3", SETS, "convection"},
    {"WSM3", SETS, "cyclone"},
    MORE_EDGES("WSM3"),
    {"WSM3", EDGES, "odd_corners"},
    {"WSM3", EDGES, "convection_double"},
    {"WSM3", EDGES, "cyclone_double"},
    {"WSM7", SETS, "convection"},
    {"WSM7", SETS, "frontal"},
    MORE_EDGES("WSM7"),
    {"WSM7", EDGES, "rare"},
    {"WSM7", EDGES, "wet_growth"},
    {"WSM7", EDGES, "convection_double"},
    {"WSM7", EDGES, "frontal_double"},
};

/* The bundled cases that suit a scheme, or else the real states. */
#define FOR_EACH_CASE(known, scheme, real)                                                         \
    for (const known_case *(known) = known_cases;                                                  \
         (known) < known_cases + sizeof known_cases / sizeof *known_cases; (known)++)              \
        if (((known)->group == REAL_STATES) == (real) && is_of_family(scheme, (known)->family))

/* Whether the second argument asks for the real states; the test skips where they are absent. */
static inline bool real_states_argument(int argc, char **argv)
{
    if (argc < 3 || strcmp(argv[2], "real") != 0)
        return false;
    const char *folder = getenv("WSM5_REAL_CASES");
    if (!folder || access(folder, R_OK) != 0)
        skip_test("the real WRF states are not here");
    return true;
}

static inline bool is_edge(const known_case *known)
{
    return known->group == EDGES;
}

/* `kind` is "in", "out" or "diag". */
static inline dataset read_case(const known_case *known, const char *kind, wsm5_scheme scheme,
                                wsm5_precision precision)
{
    char name[128];
    const bool is_input = strcmp(kind, "in") == 0;
    const char *folder = is_input ? "." : wsm5_scheme_name(scheme);
    const char *suffix = is_input ? NULL : strstr(known->name, "_double");
    if (is_of_family(scheme, "WSM3") || is_of_family(scheme, "WSM7"))
        snprintf(name, sizeof name, "%s/%.*s_%s", wsm5_scheme_name(scheme),
                 suffix ? (int)(suffix - known->name) : 64, known->name, kind);
    else if (is_of_family(scheme, "WSM6"))
        snprintf(name, sizeof name, "wsm6/%s/%s_%s%s", is_edge(known) ? "edge" : "sets",
                 known->name, scheme == WSM5_SCHEME_WSM6_HAIL && !is_input ? "hail_" : "", kind);
    else if (known->group == SETS)
        snprintf(name, sizeof name, "%s/wsm5_%s_%s", folder, kind, known->name);
    else
        snprintf(name, sizeof name, "%s/%s/%s_%s", is_edge(known) ? "edge" : ".", folder,
                 known->name, kind);
    return read_file(known->group == REAL_STATES ? "WSM5_REAL_CASES" : "WSM5_DATA", name,
                     precision);
}

static inline dataset edge_case(const char *name, wsm5_scheme scheme, wsm5_precision precision)
{
    return read_case(&(known_case){NULL, EDGES, name}, "in", scheme, precision);
}

#endif
