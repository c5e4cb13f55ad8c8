#include "io/wrf_rules.h"

#include "base/integers.h"
#include "base/threads.h"

enum { RUN = 256, LEAST_CELLS_PER_THREAD = 1 << 16 };

static const double reference_pressure = 1e5;

/* Neighbouring cells of a row. */
typedef struct run {
    const wrf_input *input;
    int64_t i, k, j, length;
} run;

/* Adding -0 changes nothing, where adding 0 would turn -0 into +0. With `home`, only the parts that
 * go to that field count. */
static void load_for(field_id home, const run *at, wrf_part first, wrf_part last, int64_t k,
                     double sums[RUN])
{
    const extents grid = at->input->grid;
    const int64_t index = at->i + grid.ni * (at->j + grid.nj * k);
    bool any = false;
    for (wrf_part part = first; part <= last; part++) {
        const wrf_array array = at->input->arrays[part];
        if (!array.data || (home != FIELD_COUNT && at->input->homes[part] != home))
            continue;
        for (int64_t n = 0; n < at->length; n++)
            sums[n] = (any ? sums[n] : -0.0) + real_at(array.data, array.precision, index + n);
        any = true;
    }
    if (!any)
        memset(sums, 0, sizeof(double[RUN]));
}

static void load(const run *at, wrf_part first, wrf_part last, int64_t k, double sums[RUN])
{
    load_for(FIELD_COUNT, at, first, last, k, sums);
}

static void store(const run *at, const double values[RUN], const wsm5_state *state, field_id field)
{
    char *row = wsm5_row_of(state, field, at->k, at->j);
    copy_reals(row + at->i * real_size(state->precision), state->precision, values, WSM5_DOUBLE,
               at->length);
}

static void load_depths(const run *at, double depths[RUN])
{
    const double g = wsm5_wrf_constants()->g;
    double below[RUN];
    load(at, WRF_PH, WRF_PHB, at->k, below);
    load(at, WRF_PH, WRF_PHB, at->k + 1, depths);
    for (int64_t n = 0; n < at->length; n++)
        depths[n] = depths[n] / g - below[n] / g;
}

static void derive_species(const run *at, field_id field, const double kelvin[RUN],
                           const wsm5_state *state)
{
    double q[RUN];
    load_for(field, at, WRF_QCLOUD, WRF_RAINNC - 1, at->k, q);
    if (wrf_splits_by_phase(at->input)) {
        double if_cold[RUN] = {0};
        const wrf_part liquid = field == FIELD_QI ? WRF_QCLOUD : WRF_QRAIN;
        if (field == FIELD_QI || field == FIELD_QS)
            load(at, liquid, liquid, at->k, if_cold);
        for (int64_t n = 0; n < at->length; n++)
            if (kelvin[n] <= wsm5_wrf_constants()->t0c)
                q[n] = field == FIELD_QC || field == FIELD_QR ? 0 : q[n] + if_cold[n];
    }
    store(at, q, state, field);
}

static void derive_cells(const run *at, const wsm5_state *state)
{
    const wrf_input *input = at->input;
    const double rd = wsm5_wrf_constants()->rd, rv = wsm5_wrf_constants()->rv;
    const double base = wrf_offset_of(input->variables[WRF_THETA], FIELD_TH);
    const bool moist_theta = input->from_thm && (input->is_mpas || input->set->use_theta_m == 1);
    double th[RUN], q[RUN], p[RUN], pii[RUN], den[RUN], delz[RUN], kelvin[RUN];
    load(at, WRF_THETA, WRF_THETA, at->k, th);
    load(at, WRF_QVAPOR, WRF_QVAPOR, at->k, q);
    load(at, WRF_P, WRF_PB, at->k, p);
    load_depths(at, delz);
    for (int64_t n = 0; n < at->length; n++)
        pii[n] = pow(p[n] / reference_pressure, 2.0 / 7.0);
    for (int64_t n = 0; n < at->length; n++) {
        const double moisture = 1 + rv / rd * q[n];
        th[n] = moist_theta ? (th[n] + base) / moisture : th[n] + base;
        den[n] = p[n] / (rd * th[n] * pii[n] * moisture);
        kelvin[n] = th[n] * pii[n];
    }
    store(at, th, state, FIELD_TH);
    store(at, q, state, FIELD_Q);
    store(at, p, state, FIELD_P);
    store(at, pii, state, FIELD_PII);
    store(at, den, state, FIELD_DEN);
    store(at, delz, state, FIELD_DELZ);
    if (input->variables[WRF_W]) {
        double wind[RUN];
        load(at, WRF_W, WRF_W, at->k, wind);
        store(at, wind, state, input->homes[WRF_W]);
    }
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (wsm5_fields[field].quantity == QUANTITY_HYDROMETEOR && wsm5_field(state, field))
            derive_species(at, field, kelvin, state);
}

static void derive_totals(const run *at, const wsm5_state *state)
{
    double total[RUN], buckets[RUN];
    load(at, WRF_BUCKETS, WRF_BUCKETS, 0, buckets);
    for (wrf_part part = WRF_RAINNC; part < WRF_BUCKETS; part++) {
        load(at, part, part, 0, total);
        for (int64_t n = 0;
             part == WRF_RAINNC && at->input->variables[WRF_BUCKETS] && n < at->length; n++)
            total[n] += at->input->set->bucket_mm * buckets[n];
        if (at->input->variables[part] || part == WRF_RAINNC)
            store(at, total, state, at->input->homes[part]);
    }
}

void wrf_derive_state(const wrf_input *input, const wsm5_state *state, int threads)
{
    const wsm5_state strided = wsm5_with_strides(state);
    const int64_t worthwhile = divide_up(field_length(state, FIELD_TH), LEAST_CELLS_PER_THREAD);
    threads = (int)smaller(threads_for(threads), worthwhile);
    (void)threads;
    OMP(omp parallel for num_threads(threads))
    for (int64_t j = 0; j < state->nj; j++)
        for (int64_t k = 0; k < state->nk; k++)
            for (int64_t i = 0; i < state->ni; i += RUN) {
                const run at = {input, i, k, j, smaller(RUN, state->ni - i)};
                derive_cells(&at, &strided);
                if (k == 0)
                    derive_totals(&at, &strided);
            }
}

/* Boundaries may lag, the vapour may have been edited, and THM may be dry or moist. So they differ
 * only where most cells are apart by a kelvin more than the vapour could explain. */
theta_finding wrf_hold_against_thm(const wrf_input *input, const void *thm)
{
    const wrf_array dry = input->arrays[WRF_THETA], vapour = input->arrays[WRF_QVAPOR];
    const double base = wrf_offset_of(input->variables[WRF_THETA], FIELD_TH);
    const double other_base = wrf_offset_of(input->second_theta, FIELD_TH);
    const double per_vapour = wsm5_wrf_constants()->rv / wsm5_wrf_constants()->rd;
    const int64_t cells = input->grid.ni * input->grid.nj * input->grid.nk;
    int64_t apart = 0;
    bool t_is_blank = true, thm_is_blank = true;
    for (int64_t n = 0; n < cells; n++) {
        const double t = real_at(dry.data, dry.precision, n),
                     other = real_at(thm, dry.precision, n);
        const double moist_part =
            (t + base) * per_vapour * real_at(vapour.data, vapour.precision, n);
        const double excess = other + other_base - (t + base) - moist_part;
        apart += fabs(excess) > 1 + fabs(moist_part);
        t_is_blank &= t == 0;
        thm_is_blank &= other == 0;
    }
    if (thm_is_blank || apart == 0)
        return THETAS_FIT;
    return t_is_blank ? T_IS_BLANK : apart > cells / 2 ? THETAS_DIFFER : THETAS_FIT;
}

static bool run_gives(const run *at, field_id field, const void *row, int64_t first,
                      wsm5_precision precision)
{
    double given[RUN];
    if (field == FIELD_P)
        load(at, WRF_P, WRF_PB, at->k, given);
    else
        load_depths(at, given);
    for (int64_t n = 0; n < at->length; n++)
        if (real_at(row, precision, first + n) !=
            (precision == WSM5_SINGLE ? (float)given[n] : given[n]))
            return false;
    return true;
}

bool wrf_frame_gives(const wrf_input *input, const wsm5_state *state, field_id field)
{
    const wsm5_state strided = wsm5_with_strides(state);
    const extents grid = input->grid;
    for (int64_t j = 0; j < state->nj; j++)
        for (int64_t k = 0; k < state->nk; k++)
            for (int64_t i = 0; i < state->ni;) {
                const int64_t length = smaller(RUN, smaller(state->ni - i, grid.ni - i % grid.ni));
                const run at = {input, i % grid.ni, k, j % grid.nj, length};
                if (!run_gives(&at, field, wsm5_row_of(&strided, field, k, j), i, state->precision))
                    return false;
                i += length;
            }
    return true;
}

double wrf_frame_ground(const wrf_input *input, int64_t i, int64_t j)
{
    double ground[RUN];
    load(&(run){input, i % input->grid.ni, 0, j % input->grid.nj, 1}, WRF_PH, WRF_PHB, 0, ground);
    return ground[0];
}
