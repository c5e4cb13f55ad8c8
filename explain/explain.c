#include "explain/parts.h"

const char *finding_name(finding found)
{
    static const char *const names[] = {"unexplained", "rounding", "layout", "factor",
                                        "resemblance"};
    return names[found];
}

static whereabouts locate(const batch *sample, bool sampled)
{
    whereabouts where = {llround(columns_over(sample, sample->base)), .estimated = sampled};
    int cells[MOST_IN_BATCH] = {0}, worst = 0;
    FOR_EACH_RESULT_FIELD (field, sample)
        for (int n = 0; n < sample->rows[field] * sample->count; n++) {
            const int column = n % sample->count, level = n / sample->count + 1;
            if (!is_over(sample, sample->base, sample->starts[field] + n))
                continue;
            where.fields.has[field] = true;
            worst = ++cells[column] > cells[worst] ? column : worst;
            if (!wsm5_fields[field].has_levels)
                continue;
            where.lowest = where.lowest && where.lowest < level ? where.lowest : level;
            where.highest = where.highest > level ? where.highest : level;
        }
    const int64_t ni = sample->of->input.ni, column = sample->columns[worst];
    where.worst = (cell_place){column % ni + 1, 1, column / ni + 1};
    return where;
}

static wsm5_status find_cause(const batch *sample, explanation *answer, wsm5_error *error)
{
    fit best = {0};
    WSM5_TRY(fit_factors(sample, &best, &answer->nearest, error));
    /* A wrong circumstance shows most in some process, which is not to blame for that. */
    if (scheme_has_any(sample->of->scheme, ROLE_RATE) && answer->nearest.cause == NO_CAUSE)
        WSM5_TRY(find_resemblance(sample, answer, error));
    answer->found = best.count              ? FINDING_FACTOR
                    : answer->suspect_count ? FINDING_RESEMBLANCE
                                            : FINDING_UNEXPLAINED;
    if (best.count) {
        answer->suspect_count = best.count;
        answer->columns_left = llround(best.columns_left);
        for (int n = 0; n < best.count; n++) {
            answer->suspects[n] = best.suspects[n];
            answer->suspects[n].match = 1 - best.columns_left / columns_over(sample, sample->base);
        }
    }
    return WSM5_OK;
}

static wsm5_status judge(batch *sample, explanation *answer, wsm5_error *error)
{
    const subject *of = sample->of;
    survey whole = {0};
    WSM5_TRY(survey_domain(sample, &whole, error));
    answer->where = locate(sample, whole.sampled);
    const int64_t over = answer->where.columns;
    if (over > 0 && whole.layout.accounts_for_all)
        answer->found = FINDING_LAYOUT;
    else if (over > 0)
        WSM5_TRY(find_cause(sample, answer, error));

    if (answer->found != FINDING_FACTOR && over > 0 && whole.layout.is_plain) {
        answer->found = FINDING_LAYOUT;
        answer->suspect_count = 0;
    }
    /* A few columns may take another branch than any of our draws did. */
    const int64_t allowed = wsm5_columns_allowed(of->input.ni * of->input.nj, tolerance_for(of));
    if (answer->found == FINDING_UNEXPLAINED &&
        (over == 0 || (whole.rule.passes && over <= allowed)))
        answer->found = FINDING_ROUNDING;
    put_into_words(of, &whole, answer);
    return WSM5_OK;
}

wsm5_status explain(const subject *asked, explanation *answer, wsm5_error *error)
{
    *answer = (explanation){.nearest.cause = NO_CAUSE};
    pool memory = {0};
    batch sample;
    wsm5_status status = batch_open(asked, &memory, &sample, error);
    if (status == WSM5_OK)
        status = judge(&sample, answer, error);
    pool_free(&memory);
    return status;
}
