/* Seeded states that wsm5_check accepts and that are as unkind as it allows: signed zeros,
 * negatives, denormals, every magnitude, thin layers beside thick ones. They use no maths library,
 * so a seed gives the same bits everywhere. */
#ifndef WSM5_TESTS_RANDOM_STATE_H
#define WSM5_TESTS_RANDOM_STATE_H

#include "base/threads.h"
#include "tests/core/support.h"

typedef struct random_grid {
    uint64_t seed;
    wsm5_precision precision;
    int64_t ni, nk, nj;
    double dt;
    double thinnest; /* layer, in metres; 0 for 16 */
} random_grid;

/* SplitMix64 */
static inline uint64_t random_bits(uint64_t *seed)
{
    uint64_t z = *seed += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
}

static inline int random_below(uint64_t *seed, int limit)
{
    return (int)(random_bits(seed) % (uint64_t)limit);
}

static inline double random_between(uint64_t *seed, double low, double high)
{
    return low + (high - low) * (double)(random_bits(seed) >> 11) * 0x1p-53;
}

/* Below `most`, and spread evenly over that many halvings. */
static inline double random_magnitude(uint64_t *seed, double most, int halvings)
{
    const int exponent = -random_below(seed, halvings);
    return ldexp(most * random_between(seed, 0.5, 1), exponent);
}

static inline double random_amount(uint64_t *seed, wsm5_precision precision, double most)
{
    const int all_halvings = precision == WSM5_SINGLE ? 150 : 1075;
    switch (random_below(seed, 12)) {
    case 0:
        return 0.0;
    case 1:
        return -0.0;
    case 2:
        return -random_magnitude(seed, 1e-5, all_halvings);
    case 3:
    case 4:
        return random_magnitude(seed, most, all_halvings);
    case 5:
        return random_magnitude(seed, most, 32);
    default:
        return random_magnitude(seed, most, 8);
    }
}

static inline field_id last_species(const wsm5_state *state)
{
    return state->qh ? FIELD_QH : state->qg ? FIELD_QG : state->qs ? FIELD_QS : FIELD_QR;
}

static inline void fill_random_column(const random_grid *grid, const wsm5_state *s, int64_t i,
                                      int64_t j)
{
    uint64_t seed = grid->seed * 0x100000001b3 + (uint64_t)(i + j * s->ni);
    seed = random_bits(&seed);
    const double thinnest = grid->thinnest > 0 ? grid->thinnest : 16;
    const double most = random_below(&seed, 8) ? 5e-3 : 0.099;
    const bool rough = random_below(&seed, 2), clear = !random_below(&seed, 8);
    const double pressure_step = 1 - random_between(&seed, 0, 2) / (double)s->nk;
    const double cooling = random_between(&seed, 0, 100) / (double)s->nk;
    double p = random_below(&seed, 8) ? 1e5 : random_magnitude(&seed, 1.5e5, 14);
    double kelvin =
        random_below(&seed, 8) ? random_between(&seed, 255, 310) : random_between(&seed, 215, 385);
    bool present[FIELD_COUNT] = {false};

    for (int64_t k = 0; k < s->nk; k++, p *= pressure_step, kelvin -= cooling) {
        const int64_t cell = i + s->ni * (k + s->nk * j);
        const double t = rough ? kelvin + random_between(&seed, -10, 10) : kelvin;
        const double pii = random_between(&seed, 0.2, 1);
        const double warmth = t < 320 ? (t - 100) / 220 : 1,
                     warmth4 = warmth * warmth * warmth * warmth;
        const double vapour =
            0.07 * warmth4 * warmth4 * warmth4 * random_magnitude(&seed, 1, clear ? 20 : 3);
        const double depth =
            rough ? random_magnitude(&seed, 4096, ilogb(4096 / thinnest)) : 16 * thinnest;
        set_real_at(s->th, s->precision, cell, t / pii);
        set_real_at((void *)s->pii, s->precision, cell, pii);
        set_real_at((void *)s->p, s->precision, cell, p);
        set_real_at((void *)s->den, s->precision, cell, p / (287 * t));
        set_real_at((void *)s->delz, s->precision, cell, depth);
        set_real_at(s->q, s->precision, cell,
                    random_below(&seed, 8) ? vapour : random_amount(&seed, s->precision, most));
        if (s->w)
            set_real_at((void *)s->w, s->precision, cell,
                        random_amount(&seed, s->precision, 64) * random_between(&seed, -1, 1));
        for (field_id field = FIELD_QC; field <= last_species(s); field++) {
            present[field] ^= !clear && !random_below(&seed, present[field] ? 4 : 8);
            const double amount = present[field] ? random_amount(&seed, s->precision, most) : 0;
            set_real_at(wsm5_field(s, field), s->precision, cell, amount);
        }
    }
    for (field_id field = FIELD_RAIN; field <= FIELD_HAILNCV && wsm5_field(s, field); field++)
        set_real_at(wsm5_field(s, field), s->precision, i + s->ni * j,
                    random_amount(&seed, s->precision, 1));
}

static inline dataset random_state(wsm5_scheme scheme, const random_grid *grid)
{
    dataset data = {0};
    REQUIRE_OK(dataset_create(DATASET_INPUT, scheme, grid->precision, grid->ni, grid->nk, grid->nj,
                              &data, &error));
    data.delt = grid->dt;
    OMP(omp parallel for)
    for (int64_t column = 0; column < grid->ni * grid->nj; column++)
        fill_random_column(grid, &data.state, column % grid->ni, column / grid->ni);
    return data;
}

#endif
