/* A further species falls and lands with no change to src/column. This one has the law of rain and
 * borrows its arrays, so it must come down exactly as rain does, and disturb nothing else. */
#include "lanes/real.h"
#include "physics/parameters.h"

LANE_CONSTANT parameter_set parameters = {
    STANDARD_PARAMETERS, .has_graupel = true,
    .graupel = {.sizes = {.intercept = 4e6, .steepest_slope = 6e4, .a = 330, SHAPE_OF_DROPS},
                .density = 500,
                .least_joint = 1e-15}};

#define FOR_EACH_SPECIES(ROW)                                                                      \
    ROW(RAIN, qr, rain_fall, rain, rainncv)                                                        \
    ROW(SNOW, qs, snow_fall, snow, snowncv)                                                        \
    ROW(GRAUPEL, qg, graupel_fall, graupel, graupelncv)                                            \
    ROW(FIFTH, qc, rain_fall, psmlt, pimlt)                                                        \
    ROW(ICE, qi, ice_fall, snow, snowncv)
enum { ON_SNOW_FACES = SPECIES_ON_SNOW_FACES };

#include "column/ground.h"
#include "column/parcel_fall.h"
#include "physics/coefficient_table.h"
#include "tests/check.h"

enum { LEVELS = 12 };

typedef struct fallen {
    double mass[LEVELS][SPECIES], of_step[SPECIES], total[SPECIES], frozen_share;
} fallen;

static int landing_with(int species)
{
    return species == ICE ? SNOW : species;
}

static fallen fall_with(double fifth)
{
    double q[SPECIES][LEVELS] = {{0}}, th[LEVELS], ones[LEVELS], depth[LEVELS];
    for (int k = 0; k < LEVELS; k++) {
        th[k] = 270 - k, ones[k] = 1, depth[k] = 150 + 10 * k;
        for (int species = 0; species < SPECIES && k < LEVELS - 3; species++)
            q[species][k] = 1e-4 * ((k + species) % 4) * (species + 1);
        q[FIFTH][k] = fifth * q[RAIN][k];
    }
    fallen result = {0};
    wsm5_state state = {.stride_k = 1,
                        .th = th,
                        .pii = ones,
                        .den = ones,
                        .delz = depth,
                        .sr = &result.frozen_share};
#define LEND(id, member, fall, its_total, its_amount)                                              \
    state.member = q[id];                                                                          \
    state.its_total = &result.total[landing_with(id)];                                             \
    state.its_amount = &result.of_step[landing_with(id)];
    FOR_EACH_SPECIES(LEND)

    coefficient_table table;
    coefficients c;
    wsm5_fill_coefficients(&table, &parameters, &(lever_set){0}, WSM5_DOUBLE, wsm5_wrf_constants(),
                           60);
    memcpy(&c, table.in_double, sizeof c);
    occupancy occupied[SPECIES];
    for (int species = 0; species < SPECIES; species++)
        occupied[species] = nowhere();
    column_totals totals;
    layer layers[LEVELS + 1];
    static lookahead ahead;
    const columns at = {&state,         .levels = LEVELS, .occupied = occupied, .totals = &totals,
                        .fall = layers, .ahead = &ahead};
    for (int n = 0; n < FETCHED_IN_FALL; n++)
        ahead.fields[n] = (const char *)th;
    const fall_result fall = fall_as_parcels(&c, &at, true);
    book_precipitation(&c, &at, true);
    for (int k = 0; k < LEVELS; k++) {
        const fallen_layer near = fallen_layer_at(&at, &fall, k);
        take_fallen(&at, &near, k, result.mass[k]);
    }
    return result;
}

int main(void)
{
    const fallen with = fall_with(1), without = fall_with(0);
    for (int k = 0; k < LEVELS; k++)
        for (int species = 0; species < SPECIES; species++) {
            CHECK(with.mass[k][species] == without.mass[k][species == FIFTH ? RAIN : species]);
            CHECK(k != 2 || with.mass[k][species] > 0);
        }
    const double frozen = without.of_step[SNOW] + without.of_step[GRAUPEL];
    const double rain = without.of_step[RAIN] - frozen;
    CHECK(rain > 0 && without.of_step[SNOW] > 0 && without.of_step[GRAUPEL] > 0);
    CHECK(without.of_step[FIFTH] == 0 && with.total[FIFTH] == with.of_step[FIFTH]);
    CHECK_NEAR(with.of_step[FIFTH], rain, 1e-13);
    CHECK_NEAR(with.total[RAIN], 2 * rain + frozen, 1e-13);
    CHECK_NEAR(with.frozen_share, (rain + frozen) / (2 * rain + frozen), 1e-9);
    CHECK(sizeof(occupancy) * SPECIES <= BLOCK_SCRATCH_BYTES &&
          sizeof(layer) % (2 * sizeof(lane)) == 0);
    return checks_done();
}
