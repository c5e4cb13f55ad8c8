/* What the tests of the derivatives share. */
#ifndef WSM5_TESTS_DERIVATIVES_SUPPORT_H
#define WSM5_TESTS_DERIVATIVES_SUPPORT_H

#include "api/step.h"
#include "tests/core/cases.h"
#include "tests/core/random_state.h"
#include "wsm5_derivatives.h"

/* Each value is a random share of the state's, or where `absolute`, a random number. */
static inline dataset random_slopes(const dataset *like, bool absolute)
{
    dataset slopes = copy_of(like);
    const wsm5_state *s = &slopes.state;
    uint64_t seed = 5;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        void *array = wsm5_field(s, field);
        for (int64_t n = 0; array && n < field_length(s, field); n++)
            set_real_at(array, s->precision, n,
                        random_between(&seed, -1, 1) *
                            (absolute ? 1 : real_at(array, s->precision, n)));
    }
    return slopes;
}

typedef struct lever_list {
    wsm5_lever of[LEVER_COUNT + 1];
} lever_list;

static inline lever_list all_levers(wsm5_scheme scheme, double share)
{
    lever_list levers = {{{0}}};
    int count = 0;
    for (lever_id lever = 0; lever < LEVER_COUNT; lever++)
        if (has_lever(scheme, lever) && !only_moves_a_jump(lever))
            levers.of[count++] =
                (wsm5_lever){wsm5_levers[lever].name, share * wsm5_usual_value(scheme, lever)};
    return levers;
}

static inline bool same_arrays(const wsm5_state *a, const wsm5_state *b)
{
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (wsm5_field(a, field) &&
            memcmp(wsm5_field(a, field), wsm5_field(b, field), array_bytes(a, field)) != 0)
            return false;
    return true;
}

#define FOR_EACH_DERIVED(scheme, precision)                                                        \
    FOR_EACH_SCHEME_AND_PRECISION (scheme, precision)                                              \
        if (scheme_has_any(scheme, ROLE_RATE))

#endif
