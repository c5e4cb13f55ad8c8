/* Rates and levers: against WRF's references, and on random states. The arguments are a back end
 * and the number of random columns. */
#include "api/step.h"
#include "base/words.h"
#include "io/snapshot_layout.h"
#include "tests/core/budget.h"
#include "tests/core/cases.h"
#include "tests/core/random_state.h"

static dataset stepped_with(wsm5_backend backend, wsm5_scheme scheme, const lever_set *levers,
                            dataset data)
{
    wsm5_context *context = context_for(backend, scheme, 0);
    wsm5_use_levers(context, levers);
    step_dataset(context, &data);
    wsm5_destroy(context);
    return data;
}

static void check_reference_rates(wsm5_backend backend, const char *input_name, const char *name)
{
    dataset input = read_file("WSM5_DATA", input_name, WSM5_DOUBLE);
    dataset reference = read_file("WSM5_DATA", name, WSM5_DOUBLE);
    dataset ours = stepped_with(backend, WSM5_SCHEME_WRF4, &(lever_set){0},
                                with_rates(&input, WSM5_SCHEME_WRF4));
    CHECK(reference.kind == DATASET_RATES);
    const snapshot_form form = snapshot_form_for(DATASET_RATES, &ours.state);
    FOR_EACH_LISTED (field, form.records) {
        const double *got = wsm5_field(&ours.state, field),
                     *wanted = wsm5_field(&reference.state, field);
        int64_t off = 0;
        for (int64_t n = 0; n < field_length(&ours.state, field); n++)
            off += !(fabs(got[n] - wanted[n]) <= 1e-14 / input.delt + 1e-9 * fabs(wanted[n]));
        CHECK_THAT(off == 0, "%s: %s is off in %d cells", name, wsm5_fields[field].name, (int)off);
    }
    dataset_free(&input);
    dataset_free(&reference);
    dataset_free(&ours);
}

static void check_tuned_reference(wsm5_backend backend)
{
    const wsm5_scheme scheme = WSM5_SCHEME_WRF4;
    lever_set levers = {0};
    REQUIRE_OK(wsm5_parse_levers(scheme, LEVER_SET, "xncr=1e8 n0r=4e6 n0s=5e6", &levers, &error));
    REQUIRE_OK(wsm5_parse_levers(
        scheme, LEVER_SCALE,
        "rain_fall=0.8 snow_fall=1.5 ice_fall=0.5 psmlt=2 pihtf=3 psfrz=0.25 praut=4 pracw=0.5 "
        "psacw=1.25 prevp=0.3 psaci=2 pidep=0.7 psdep=1.4 pigen=0.5 psaut=0.5 pcond=0.9",
        &levers, &error));
    dataset ours = stepped_with(backend, scheme, &levers,
                                read_file("WSM5_DATA", "edge/scatter_b_in", WSM5_DOUBLE));
    dataset reference = read_file("WSM5_DATA", "files/scatter_b_tuned_out", WSM5_DOUBLE);
    check_agreement("tuned", &ours.state, &reference.state, wsm5_fields_with(ROLES_STEPPED),
                    TOLERANCE_DOUBLE);
    dataset_free(&ours);
    dataset_free(&reference);
}

/* The floors of the limits, which are 1e-9 in warm air with graupel, and WSM3's traces, are
 * all that the rates leave out, but for overdrawn snow. Returns the cells that have that. */
static int64_t check_budget(wsm5_scheme scheme, const dataset *before, const dataset *after)
{
    const wsm5_state *old = &before->state, *now = &after->state;
    const wsm5_precision precision = now->precision;
    const double rounding = precision == WSM5_SINGLE ? 2e-6 : 1e-14;
    int64_t open = 0, wrong_sign = 0, wrong_heat = 0, overdrawn = 0;
    for (int64_t n = 0; n < field_length(now, FIELD_Q); n++) {
        const cell_budget budget = budget_of(scheme, before, after, n);
        wrong_sign += budget.negative_rates;
        overdrawn += budget.overdrawn_snow > 1e-8;
        for (field_id species = FIELD_Q; species <= last_species(now); species++) {
            const double given = real_at(wsm5_field(old, species), precision, n);
            const double start = species == FIELD_Q ? given : fmax(given, 0);
            const double end = real_at(wsm5_field(now, species), precision, n);
            const bool coarse = now->qg ? species >= FIELD_QS : !now->qs && species == FIELD_QR;
            const double floor = coarse ? 2.1e-9 : 1e-14;
            const double made = species == FIELD_QS ? budget.overdrawn_snow : 0;
            open += !(fabs(end - start - budget.gain[species] - made) <=
                      floor + rounding * (fabs(start) + budget.turnover[species]));
        }
        const double theta = real_at(now->th, precision, n);
        const double warming =
            (theta - real_at(old->th, precision, n)) * real_at(now->pii, precision, n);
        const double heating = after->delt * real_at(now->heating, precision, n);
        const bool at_coldest = theta * real_at(now->pii, precision, n) < 100;
        wrong_heat += !at_coldest && !(fabs(warming - heating) <= rounding * (400 + fabs(heating)));
    }
    CHECK_THAT(open == 0, "%d budgets do not close", (int)open);
    CHECK_THAT(wrong_sign == 0, "%d rates are negative", (int)wrong_sign);
    CHECK_THAT(wrong_heat == 0, "the heating is not the warming in %d cells", (int)wrong_heat);
    return overdrawn;
}

static void check_overdrawn_snow(wsm5_backend backend)
{
    const wsm5_scheme scheme = WSM5_SCHEME_WSM7;
    dataset input = edge_case("rare", scheme, WSM5_DOUBLE);
    dataset after = stepped_with(backend, scheme, &(lever_set){0}, with_rates(&input, scheme));
    CHECK(check_budget(scheme, &input, &after) > 0);
    dataset_free(&input);
    dataset_free(&after);
}

static lever_set usual_levers(wsm5_scheme scheme)
{
    lever_set levers = {0};
    for (lever_id lever = 0; lever < LEVER_COUNT; lever++)
        if (has_lever(scheme, lever))
            REQUIRE_OK(wsm5_put_lever(scheme, kind_of_lever(lever), wsm5_levers[lever].name,
                                      wsm5_usual_value(scheme, lever), &levers, &error));
    return levers;
}

static lever_set random_levers(wsm5_scheme scheme, uint64_t seed)
{
    lever_set levers = usual_levers(scheme);
    for (lever_id lever = 0; lever < LEVER_COUNT; lever++) {
        const double usual = levers.values[lever];
        const double choices[] = {wsm5_levers[lever].least, wsm5_levers[lever].most, usual / 3,
                                  usual * 1.25};
        levers.values[lever] = choices[random_below(&seed, 4)];
    }
    return levers;
}

static void check_random(wsm5_backend backend, wsm5_scheme scheme, const random_grid *grid)
{
    dataset input = random_state(scheme, grid);
    add_diagnostics(&input, scheme);
    const lever_set usual = usual_levers(scheme), wild = random_levers(scheme, grid->seed);
    dataset plain = stepped_by(backend, scheme, &input);
    dataset watched = stepped_with(backend, scheme, &usual, with_rates(&input, scheme));
    check_agreement("rates and usual levers", &watched.state, &plain.state,
                    wsm5_fields_with(ROLES_WRITTEN & ~ROLE_RATE), TOLERANCE_EXACT);
    /* What passes through a cell in sub-steps cancels in its rates, but for its rounding. */
    if (grid->dt < 180 || grid->precision == WSM5_DOUBLE)
        check_budget(scheme, &input, &watched);

    for (int n = 0; n < 2; n++) {
        dataset ours =
            stepped_with(backend, scheme, n ? &wild : &usual, with_rates(&input, scheme));
        dataset scalar = stepped_with(WSM5_BACKEND_SCALAR, scheme, n ? &wild : &usual,
                                      with_rates(&input, scheme));
        check_same_bits(n ? "wild levers" : "rates", &ours.state, &scalar.state);
        dataset_free(&ours);
        dataset_free(&scalar);
    }
    dataset_free(&input);
    dataset_free(&plain);
    dataset_free(&watched);
}

static double sum_of_rates(const wsm5_state *state, const char *name)
{
    double sum = 0;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        const double *rates = wsm5_field(state, field);
        for (int64_t n = 0;
             rates && starts_with(wsm5_fields[field].name, name) && n < field_length(state, field);
             n++)
            sum += fabs(rates[n]);
    }
    return sum;
}

/* Each has an effect, and a factor of 0 leaves nothing of its own rate. */
static void check_each_lever(wsm5_backend backend, wsm5_scheme scheme)
{
    dataset input = edge_case("scatter_b", scheme, WSM5_DOUBLE);
    dataset usual = stepped_with(backend, scheme, &(lever_set){0}, with_rates(&input, scheme));
    for (lever_id lever = 0; lever < LEVER_COUNT; lever++) {
        if (!has_lever(scheme, lever))
            continue;
        const char *name = wsm5_levers[lever].name;
        lever_set levers = {0};
        levers.given[lever] = true;
        levers.values[lever] = lever < FIRST_THRESHOLD ? 0 : wsm5_usual_value(scheme, lever) / 2;
        dataset changed = stepped_with(backend, scheme, &levers, with_rates(&input, scheme));
        CHECK_THAT(sum_of_rates(&changed.state, "") != sum_of_rates(&usual.state, ""),
                   "%s changes nothing", name);
        /* Snow and graupel share their riming and their fall, a fall at rest still smooths, and
         * Phwet is no rate. */
        const bool shared = strstr(name, "_fall") || lever == LEVER_phwet ||
                            (has_graupel(scheme) && strstr("psacw pgacw", name));
        if (lever < FIRST_THRESHOLD && !shared)
            CHECK_THAT(sum_of_rates(&usual.state, name) > 0 &&
                           sum_of_rates(&changed.state, name) == 0,
                       "%s=0 does not switch it off", name);
        dataset_free(&changed);
    }
    dataset_free(&input);
    dataset_free(&usual);
}

static double warming_per_amount(const dataset *input, field_id rate, int64_t n)
{
    const wsm5_constants *host = &input->constants;
    const double *th = input->state.th, *pii = input->state.pii, *q = input->state.q;
    const double lv = host->xlv0 - (host->cliq - host->cpv) * (th[n] * pii[n] - host->t0c);
    const double cp = host->cpd + (host->cpv - host->cpd) * fmax(q[n], host->qmin);
    const process_info flow = wsm5_processes[rate];
    if (flow.from == FIELD_Q)
        return (flow.to == FIELD_QC ? lv : host->xls) / cp;
    if (rate == FIELD_PSMLT || rate == FIELD_PGMLT || rate == FIELD_PHMLT || rate == FIELD_PIMLT)
        return -host->xlf0 / cp;
    return (flow.to == FIELD_Q ? -lv : flow.to == FIELD_QR ? lv - host->xls : host->xls - lv) / cp;
}

/* With the heat of all other processes switched off, what is left follows this one's rate. */
static void check_each_heat(wsm5_backend backend, wsm5_scheme scheme)
{
    dataset input = edge_case("scatter_b", scheme, WSM5_DOUBLE);
    for (lever_id kept = FIRST_HEAT; kept < FIRST_SETTING; kept++) {
        if (!has_lever(scheme, kept))
            continue;
        lever_set levers = {0};
        for (lever_id lever = FIRST_HEAT; lever < FIRST_SETTING; lever++)
            levers.given[lever] = lever != kept && has_lever(scheme, lever);
        levers.given[LEVER_pfrz] = levers.given[LEVER_pmlt] = has_lever(scheme, LEVER_pfrz);
        dataset ours = stepped_with(backend, scheme, &levers, with_rates(&input, scheme));
        const field_id rate = wsm5_levers[kept].rate;
        const double *heating = ours.state.heating, *own = wsm5_field(&ours.state, rate);
        const double *twin = rate == FIELD_PIACR_S || rate == FIELD_PSACR_S
                                 ? wsm5_field(&ours.state, rate + 1)
                             : rate == FIELD_PGACR ? ours.state.pgacr_h
                                                   : NULL;
        int64_t off = 0, heated = 0;
        for (int64_t n = 0; n < field_length(&ours.state, rate); n++) {
            const double wanted =
                warming_per_amount(&input, rate, n) * (own[n] + (twin ? twin[n] : 0));
            off += !(fabs(heating[n] - wanted) <= 1e-15 + 1e-9 * fabs(wanted));
            heated += fabs(heating[n]) > 1e-12;
        }
        CHECK_THAT(off == 0 && heated > 0, "%s: %d cells are heated, and %d wrongly",
                   wsm5_levers[kept].name, (int)heated, (int)off);
        dataset_free(&ours);
    }
    dataset_free(&input);
}

/* Hail is graupel with other numbers, but for its steepest slope, which only traces feel. */
static void check_settings_make_hail(wsm5_backend backend)
{
    dataset ours = read_file("WSM5_DATA", "wsm6/sets/convection_in", WSM5_DOUBLE);
    dataset hail = read_file("WSM5_DATA", "wsm6/sets/convection_hail_out", WSM5_DOUBLE);
    wsm5_context *context = context_for(backend, WSM5_SCHEME_WSM6, 0);
    REQUIRE_OK(wsm5_set_parameter(context, "n0g", 4e4, &error));
    REQUIRE_OK(wsm5_set_parameter(context, "DENG", 700, &error));
    REQUIRE_OK(wsm5_set_parameter(context, "avtg", 285, &error));
    step_dataset(context, &ours);
    check_agreement("hail", &ours.state, &hail.state, wsm5_fields_with(ROLES_STEPPED),
                    TOLERANCE_SINGLE);
    wsm5_destroy(context);
    dataset_free(&ours);
    dataset_free(&hail);
}

static void check_refusals_and_clearing(wsm5_backend backend)
{
    wsm5_context *context = context_for(backend, WSM5_SCHEME_WRF4, 0);
    CHECK_REFUSED(wsm5_scale_process(context, "pgmlt", 2, &error), WSM5_BAD_ARGUMENT, "psfrz");
    CHECK_REFUSED(wsm5_scale_process(context, NULL, 2, &error), WSM5_BAD_ARGUMENT, "choices");
    CHECK_REFUSED(wsm5_scale_process(context, "prevp", -1, &error), WSM5_BAD_ARGUMENT, "0 to");
    CHECK_REFUSED(wsm5_scale_process(context, "prevp", NAN, &error), WSM5_BAD_ARGUMENT, "0 to");
    CHECK_REFUSED(wsm5_set_parameter(context, "xncr", 300, &error), WSM5_BAD_ARGUMENT, "per m3");
    CHECK_REFUSED(wsm5_set_parameter(context, "prevp", 1, &error), WSM5_BAD_ARGUMENT, "to scale");
    dataset data = frontal_rain(WSM5_SCHEME_WRF4, WSM5_SINGLE), scrap = copy_of(&data);
    dataset usual = stepped_by(backend, WSM5_SCHEME_WRF4, &data);
    REQUIRE_OK(wsm5_scale_process(context, "prevp", 0, &error));
    step_dataset(context, &scrap);
    CHECK(memcmp(scrap.state.q, usual.state.q, array_bytes(&data.state, FIELD_Q)) != 0);
    wsm5_clear_levers(context);
    step_dataset(context, &data);
    check_same_bits("cleared", &data.state, &usual.state);
    wsm5_destroy(context);
    dataset_free(&data);
    dataset_free(&scrap);
    dataset_free(&usual);
}

int main(int argc, char **argv)
{
    const wsm5_backend backend = backend_argument(argc, argv);
    const int64_t columns = argc > 2 ? strtol(argv[2], NULL, 10) : 400;
    check_reference_rates(backend, "edge/scatter_b_in", "files/scatter_b_rates");
    check_reference_rates(backend, "edge/substeps_in", "files/substeps_rates");
    check_tuned_reference(backend);
    check_settings_make_hail(backend);
    check_refusals_and_clearing(backend);
    check_overdrawn_snow(backend);
    FOR_EACH_SCHEME_AND_PRECISION (scheme, precision) {
        if (!scheme_has_any(scheme, ROLE_RATE))
            continue;
        if (precision == WSM5_DOUBLE) {
            check_each_lever(backend, scheme);
            check_each_heat(backend, scheme);
        }
        for (int n = 0; n < 3; n++)
            check_random(backend, scheme,
                         &(random_grid){.seed = 7 + n + 10 * scheme + 100 * precision,
                                        .precision = precision,
                                        .ni = columns / 3,
                                        .nk = 20,
                                        .nj = 3,
                                        .dt = 5 + 115 * n});
    }
    return checks_done();
}
