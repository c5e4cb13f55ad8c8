#include <stdlib.h>

#include "cli/water_budget.h"
#include "python/bridge/bridge.h"

struct py_run {
    rate_sums rates;
    water_budget budget;
};

wsm5_status wsm5_py_run_open(const wsm5_state *state, wsm5_scheme scheme, int threads, py_run **run,
                             wsm5_error *error)
{
    WSM5_NEEDS(*run = calloc(1, sizeof **run));
    WSM5_TRY(rate_sums_open(state, scheme, true, &(*run)->rates, error));
    return budget_open(state, scheme, threads, &(*run)->budget, error);
}

void wsm5_py_run_weigh(py_run *run, const wsm5_state *state, bool is_after)
{
    budget_weigh_forcing(state, is_after, &run->budget);
}

void wsm5_py_run_add(py_run *run, const wsm5_state *state, double dt, double denr)
{
    rate_sums_add(&run->rates, state, dt, denr);
}

void wsm5_py_run_take(py_run *run, void *const *arrays)
{
    FOR_EACH_SUM (kind, field)
        if (rate_sums_describe(&run->rates, kind, field, &(summed_variable){0}))
            rate_sums_get(&run->rates, kind, field, *arrays++);
    budget_add_rates(&run->rates, &run->budget);
    rate_sums_clear(&run->rates);
}

static void write_variables(FILE *out, const void *rates)
{
    summed_variable its;
    int count = 0;
    fputc('[', out);
    FOR_EACH_SUM (kind, field)
        if (rate_sums_describe(rates, kind, field, &its)) {
            json_open_row(out, count++, "name", its.name);
            json_text_member(out, "units", its.units);
            json_text_member(out, "long_name", its.meaning);
            json_flag_member(out, "has_levels", its.has_levels);
            fputc('}', out);
        }
    fputc(']', out);
}

wsm5_status wsm5_py_run_variables(const py_run *run, char **answer, wsm5_error *error)
{
    return give_answer(write_variables, &run->rates, answer, error);
}

static void write_budget(FILE *out, const void *budget)
{
    json_open_document(out, "wsm5_budget");
    budget_write_json(out, budget);
    fputc('}', out);
    budget_print(out, budget);
    budget_print_processes(out, budget);
}

wsm5_status wsm5_py_run_budget(py_run *run, const wsm5_state *state, double denr, char **answer,
                               wsm5_error *error)
{
    budget_close(state, denr, &run->budget);
    return give_answer(write_budget, &run->budget, answer, error);
}

void wsm5_py_run_free(py_run *run)
{
    if (!run)
        return;
    rate_sums_close(&run->rates);
    dataset_free(&run->budget.before);
    free(run);
}
