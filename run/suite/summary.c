#include "run/suite/summary.h"

#include <inttypes.h>
#include <math.h>

#include "cli/cli.h"

const char *const suite_headings[SUITE_COLUMNS] = {"set",       "scheme",        "weather",
                                                   "CPU time",  "GPU time",      "speed-up",
                                                   "CPU = GPU", "fewest digits", "verdict"};

const char digits_remark[] =
    "Digits are against the reference, which in the bundled suite is WRF's own Fortran in double.";

wsm5_verdict case_verdict(const case_outcome *outcome)
{
    if (outcome->skipped)
        return VERDICT_IDENTICAL;
    return outcome->exit_code == EXIT_DONE ? outcome->cpu_against_reference.verdict
                                           : VERDICT_DIFFER;
}

wsm5_verdict worst_verdict(const case_outcome *outcomes, int count)
{
    wsm5_verdict worst = VERDICT_IDENTICAL;
    for (int n = 0; n < count; n++)
        if (case_verdict(&outcomes[n]) < worst)
            worst = case_verdict(&outcomes[n]);
    return worst;
}

static int count_of(wsm5_verdict verdict, const case_outcome *outcomes, int count)
{
    int found = 0;
    for (int n = 0; n < count; n++)
        found += case_verdict(&outcomes[n]) == verdict;
    return found;
}

int count_skipped(const case_outcome *outcomes, int count)
{
    int skipped = 0;
    for (int n = 0; n < count; n++)
        skipped += outcomes[n].skipped;
    return skipped;
}

int group_size(const suite_list *list, int first)
{
    int count = 1;
    while (first + count < list->count &&
           same_group(&list->cases[first], &list->cases[first + count]))
        count++;
    return count;
}

phrase duration_phrase(double seconds)
{
    if (isnan(seconds))
        return wsm5_phrase("-");
    if (seconds < 1e-3)
        return wsm5_phrase("%.0f us", 1e6 * seconds);
    return seconds < 1 ? wsm5_phrase("%.1f ms", 1e3 * seconds) : wsm5_phrase("%.2f s", seconds);
}

static phrase verdict_cell(const case_outcome *outcomes, int count)
{
    const int failed = count_of(VERDICT_DIFFER, outcomes, count);
    if (failed)
        return count == 1 ? wsm5_phrase("FAIL") : wsm5_phrase("FAIL, %d of %d", failed, count);
    int64_t off = 0;
    for (int n = 0; n < count; n++)
        off += outcomes[n].cpu_against_reference.columns_off;
    const int skipped = count_skipped(outcomes, count);
    if (skipped == count)
        return wsm5_phrase("skipped");
    const phrase passed =
        off ? wsm5_phrase("pass, %" PRId64 " column%s off", off, plural(off)) : wsm5_phrase("pass");
    return skipped ? wsm5_phrase("%s; %d skipped", passed.text, skipped) : passed;
}

static phrase group_phrase(const suite_case *items, int count)
{
    for (int n = 1; n < count; n++)
        if (items[n].tolerance != items->tolerance)
            return wsm5_phrase("%d cases", count);
    return wsm5_phrase("%d cases at %s", count, wsm5_tolerance_name(items->tolerance));
}

void suite_row(const suite_run *run, int first, int count, phrase cells[SUITE_COLUMNS])
{
    static const char *const same_bits[] = {[GPU_NOT_RUN] = "not run",
                                            [GPU_IDENTICAL] = "identical",
                                            [GPU_DIFFERENT] = "DIFFERENT",
                                            [GPU_FAILED] = "FAILED"};
    const suite_case *item = &run->list.cases[first];
    const case_outcome *outcomes = &run->outcomes[first];
    const wsm5_comparison *weakest = &outcomes->cpu_against_reference;
    double cpu_seconds = 0, gpu_seconds = 0;
    gpu_outcome gpu = GPU_NOT_RUN;
    for (int n = 0; n < count; n++) {
        cpu_seconds += outcomes[n].skipped && count > 1 ? 0 : outcomes[n].cpu_seconds;
        gpu_seconds += outcomes[n].gpu_seconds;
        gpu = outcomes[n].gpu > gpu ? outcomes[n].gpu : gpu;
        if (wsm5_fewest_digits(&outcomes[n].cpu_against_reference) < wsm5_fewest_digits(weakest))
            weakest = &outcomes[n].cpu_against_reference;
    }
    const double speed_up = cpu_seconds / gpu_seconds;

    cells[COLUMN_SET] = count == 1 ? wsm5_phrase("%s", item->name)
                                   : wsm5_phrase("%.*s", group_name_length(item), item->name);
    cells[COLUMN_SCHEME] = wsm5_phrase("%s", wsm5_scheme_name(item->scheme));
    cells[COLUMN_WEATHER] =
        count == 1 ? wsm5_phrase("%s", item->weather) : group_phrase(item, count);
    cells[COLUMN_CPU] = duration_phrase(cpu_seconds > 0 ? cpu_seconds : NAN);
    cells[COLUMN_GPU] = gpu == GPU_NOT_RUN ? wsm5_phrase("not run") : duration_phrase(gpu_seconds);
    cells[COLUMN_SPEED_UP] = isfinite(speed_up) ? wsm5_phrase("%.1fx", speed_up) : wsm5_phrase("-");
    cells[COLUMN_SAME_BITS] = wsm5_phrase("%s", same_bits[gpu]);
    cells[COLUMN_DIGITS] = wsm5_weakest_phrase(weakest);
    cells[COLUMN_VERDICT] = verdict_cell(outcomes, count);
}

phrase gpu_phrase(const suite_run *run)
{
    if (run->drivers.peer)
        return wsm5_phrase("The port %s stands in the place of the CPU.", run->drivers.peer);
    if (*run->drivers.no_gpu.message)
        return wsm5_phrase("GPU not run: %s.", run->drivers.no_gpu.message);
    if (*run->drivers.refusal.message)
        return wsm5_phrase("GPU not run%s: %s.", run->drivers.gpu_has_run ? " in some cases" : "",
                           run->drivers.refusal.message);
    const char *times = "A time is that of one step; the GPU's leaves out the transfers.";
    if (!*run->drivers.used.name.text)
        return wsm5_phrase("%s", times);
    return wsm5_phrase("%s The GPU driver ran through %s on %s.", times,
                       wsm5_gpu_title(run->drivers.used.kind), run->drivers.used.name.text);
}

/* Only double or exact proves a port. */
static phrase port_phrase(const suite_run *run)
{
    const int count = run->list.count, skipped = count_skipped(run->outcomes, count);
    bool is_proof = false;
    for (int n = 0; n < count; n++) {
        const wsm5_tolerance tolerance = run->list.cases[n].tolerance;
        is_proof |= !run->outcomes[n].skipped &&
                    (tolerance == TOLERANCE_DOUBLE || tolerance == TOLERANCE_EXACT);
    }
    return wsm5_phrase("PASS: %d case%s by the port, and %d skipped.%s", count - skipped,
                       plural(count - skipped), skipped,
                       is_proof ? "" : " None was in double, so a small fault may remain.");
}

phrase suite_phrase(const suite_run *run)
{
    const int count = run->list.count;
    const int failed = count_of(VERDICT_DIFFER, run->outcomes, count);
    const int skipped = count_skipped(run->outcomes, count);
    const int with_off = count_of(VERDICT_COLUMNS_OFF, run->outcomes, count);
    if (failed)
        return wsm5_phrase("FAIL: %d of %d case%s failed%s.", failed, count, plural(count),
                           skipped ? wsm5_phrase(", and %d skipped", skipped).text : "");
    if (run->drivers.peer)
        return port_phrase(run);
    const char *where = !run->drivers.gpu_has_run ? "on the CPU only"
                        : run->drivers.used.is_cpu
                            ? "with the same bits through OpenCL on the CPU; no GPU was run"
                        : *run->drivers.refusal.message
                            ? "with the same bits on CPU and GPU where the GPU could run"
                            : "with the same bits on CPU and GPU";
    if (with_off)
        return wsm5_phrase("PASS: %d case%s, %s; %d with a few columns off.", count, plural(count),
                           where, with_off);
    return wsm5_phrase("PASS: %d case%s, %s.", count, plural(count), where);
}
