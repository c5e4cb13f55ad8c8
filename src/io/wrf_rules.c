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

/* Adding -0 changes nothing, where adding 0 would turn -0 into +0. */
static void load(const run *at, wrf_part first, wrf_part last, int64_t k, double sums[RUN])
{
    const extents grid = at->input->grid;
    const int64_t index = at->i + grid.ni * (at->j + grid.nj * k);
    bool any = false;
    for (wrf_part part = first; part <= last; part++)
        any |= at->input->arrays[part].data != NULL;
    for (int64_t n = 0; n < at->length; n++)
        sums[n] = any ? -0.0 : 0;
    for (wrf_part part = first; part <= last; part++) {
        const wrf_array array = at->input->arrays[part];
        for (int64_t n = 0; array.data && n < at->length; n++)
            sums[n] += real_at(array.data, array.precision, index + n);
    }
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

static void part_graupel_from_snow(const run *at, double qs[RUN], const wsm5_state *state)
{
    double qg[RUN], other_ice[RUN];
    load(at, WRF_QGRAUP, WRF_QHAIL, at->k, qg);
    store(at, qg, state, FIELD_QG);
    load(at, WRF_QSNOW, WRF_QSNOW, at->k, qs);
    load(at, WRF_QICE2, WRF_RAINNC - 1, at->k, other_ice);
    for (int64_t n = 0; n < at->length; n++)
        qs[n] += other_ice[n];
}

static void derive_water(const run *at, const double kelvin[RUN], const wsm5_state *state)
{
    double qc[RUN], qr[RUN], qi[RUN], qs[RUN];
    load(at, WRF_QCLOUD, WRF_QCLOUD, at->k, qc);
    load(at, WRF_QRAIN, WRF_QRAIN, at->k, qr);
    load(at, WRF_QICE, WRF_QICE, at->k, qi);
    if (at->input->with_graupel)
        part_graupel_from_snow(at, qs, state);
    else
        load(at, WRF_QSNOW, WRF_RAINNC - 1, at->k, qs);
    for (int64_t n = 0; at->input->set->mp_physics == MP_PHYSICS_WSM3 && n < at->length; n++)
        if (kelvin[n] <= wsm5_wrf_constants()->t0c) {
            qi[n] += qc[n];
            qs[n] += qr[n];
            qc[n] = qr[n] = 0;
        }
    store(at, qc, state, FIELD_QC);
    store(at, qr, state, FIELD_QR);
    store(at, qi, state, FIELD_QI);
    store(at, qs, state, FIELD_QS);
}

static void derive_cells(const run *at, const wsm5_state *state)
{
    const wrf_input *input = at->input;
    const double rd = wsm5_wrf_constants()->rd, rv = wsm5_wrf_constants()->rv;
    const double base = wrf_offset_of(input->variables[WRF_THETA], FIELD_TH);
    const bool moist_theta = input->from_thm && input->set->use_theta_m == 1;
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
    derive_water(at, kelvin, state);
}

static void derive_totals(const run *at, const wsm5_state *state)
{
    double total[RUN], buckets[RUN];
    load(at, WRF_SNOWNC, WRF_SNOWNC, 0, total);
    store(at, total, state, FIELD_SNOW);
    if (at->input->with_graupel) {
        load(at, WRF_GRAUPELNC, WRF_GRAUPELNC, 0, total);
        store(at, total, state, FIELD_GRAUPEL);
    }
    load(at, WRF_RAINNC, WRF_RAINNC, 0, total);
    load(at, WRF_BUCKETS, WRF_BUCKETS, 0, buckets);
    for (int64_t n = 0; at->input->variables[WRF_BUCKETS] && n < at->length; n++)
        total[n] += at->input->set->bucket_mm * buckets[n];
    store(at, total, state, FIELD_RAIN);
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
    const double per_vapour = wsm5_wrf_constants()->rv / wsm5_wrf_constants()->rd;
    const int64_t cells = input->grid.ni * input->grid.nj * input->grid.nk;
    int64_t apart = 0;
    bool t_is_blank = true, thm_is_blank = true;
    for (int64_t n = 0; n < cells; n++) {
        const double t = real_at(dry.data, dry.precision, n),
                     other = real_at(thm, dry.precision, n);
        const double moist_part =
            (t + base) * per_vapour * real_at(vapour.data, vapour.precision, n);
        const double excess = other + wrf_outputs[FIELD_TH].offset - (t + base) - moist_part;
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
