#include "explain/parts.h"

#include <ctype.h>
#include <inttypes.h>

static int digits_for(double factor)
{
    return factor == 1 ? 4 : (int)fmin(fmax(2 - floor(log10(fabs(factor - 1))), 4), 15);
}

phrase factor_phrase(double factor)
{
    return wsm5_phrase("%.*g", digits_for(factor), factor);
}

/* "Psacw", "the fall speed of rain" or "the time step". */
static phrase cause_phrase(cause_id cause)
{
    static const char *const circumstances[] = {"the time step", "the number of sub-steps",
                                                "the density", "the vapour in the density",
                                                "the set of constants"};
    const char *name = cause_name(cause);
    const int stem = (int)strcspn(name, "_");
    if (!is_lever(cause) && cause < FIRST_CONSTANT)
        return wsm5_phrase("%s", circumstances[cause - FIRST_CIRCUMSTANCE]);
    if (cause >= FIRST_SETTING)
        return wsm5_phrase("the constant %s", name);
    if (cause >= FIRST_THRESHOLD)
        return wsm5_phrase("the %s of P%.*s", cause >= FIRST_HEAT ? "latent heat" : "threshold",
                           stem - 1, name + 1);
    return name[stem] ? wsm5_phrase("the fall speed of %.*s", stem, name)
                      : wsm5_phrase("P%s", name + 1);
}

static phrase size_phrase(double factor)
{
    const double percent = 100 * fabs(factor - 1);
    if (factor == 0)
        return wsm5_phrase("missing");
    if (factor >= 2 || factor <= 0.5)
        return wsm5_phrase("%.3g times what it should be", factor);
    const int decimals = (int)fmax(0, 1 - floor(log10(fmax(percent, 1e-9)) + 1e-9));
    return wsm5_phrase("%.*f %% too %s", decimals, percent, factor > 1 ? "large" : "small");
}

static phrase suspect_phrase(const subject *of, const suspect *one, bool exact)
{
    const phrase name = cause_phrase(one->cause);
    const phrase rival = one->rival == NO_CAUSE
                             ? (phrase){""}
                             : wsm5_phrase(" (or else %s is wrong, which fits as well)",
                                           cause_phrase(one->rival).text);
    const double usual = usual_value_of(of, one->cause);
    if (!exact)
        return wsm5_phrase("%s%s", name.text, rival.text);
    if (one->cause == CAUSE_WRFS_CONSTANTS)
        return wsm5_phrase("the constants are WRF's, and not the input's%s", rival.text);
    if (one->cause == CAUSE_MOISTURE)
        return wsm5_phrase(
            "the density is the input's times 1 %c %.3g q, as between moist air and dry%s",
            one->factor < 1 ? '-' : '+', fabs(one->factor - 1), rival.text);
    if (one->cause >= FIRST_SETTING && one->cause != CAUSE_DENSITY)
        return wsm5_phrase("%s is %.*g and not %g%s", name.text, digits_for(one->factor),
                           one->factor * usual, usual, rival.text);
    return wsm5_phrase("%s is %s%s", name.text, size_phrase(one->factor).text, rival.text);
}

static phrase suspects_phrase(const subject *of, const explanation *answer)
{
    phrase all = {""};
    for (int n = 0; n < answer->suspect_count; n++)
        all = listed_with(
            all, suspect_phrase(of, &answer->suspects[n], answer->found == FINDING_FACTOR).text, n,
            answer->suspect_count);
    return all;
}

static phrase columns_phrase(const subject *of, const whereabouts *where)
{
    const int64_t all = of->input.ni * of->input.nj;
    if (!where->estimated)
        return wsm5_phrase("%" PRId64 " of %" PRId64 " columns", where->columns, all);
    const double percent = 100 * (double)where->columns / (double)all;
    return wsm5_phrase("about %.*g %% of the %" PRId64 " columns", percent < 99.5 ? 2 : 3, percent,
                       all);
}

static phrase where_phrase(const subject *of, const whereabouts *where)
{
    const phrase levels =
        where->lowest == 0 ? (phrase){"at the surface"}
        : where->lowest == where->highest
            ? wsm5_phrase("at level %" PRId64, where->lowest)
            : wsm5_phrase("at levels %" PRId64 " to %" PRId64, where->lowest, where->highest);
    return wsm5_phrase("%s, %s", columns_phrase(of, where).text, levels.text);
}

static phrase options_phrase(const subject *of, const explanation *answer)
{
    phrase options = {""};
    for (const suspect *one = answer->suspects; one < answer->suspects + answer->suspect_count;
         one++) {
        const double value = one->factor * usual_value_of(of, one->cause);
        if (one->cause == CAUSE_DT)
            options = wsm5_phrase("%s --dt %.9g", options.text, value);
        else if (is_lever(one->cause))
            options = wsm5_phrase("%s %s %s=%.9g", options.text,
                                  lever_option(kind_of_lever((lever_id)one->cause)),
                                  cause_name(one->cause), value);
        else
            return wsm5_phrase(" that");
    }
    return options;
}

static phrase rounding_detail(const subject *of, const survey *whole, const whereabouts *where)
{
    if (where->columns > 0)
        return wsm5_phrase("In %s, the worst at (%" PRId64 ", %" PRId64
                           "), it is more than we can reproduce, as where a column takes another "
                           "branch. Only a result in double can rule out a rare fault there.",
                           columns_phrase(of, where).text, where->worst.i, where->worst.j);
    if (!whole->rule.passes)
        return wsm5_phrase(
            "It fails the tolerance %s, but rounding moves our own step as far in those cells%s.",
            wsm5_tolerance_name(tolerance_for(of)), whole->sampled ? " that were sampled" : "");
    return wsm5_phrase(
        "It is no more than rounding does to our own step%s.",
        whole->sampled ? ", in a sample of the columns that differ most and of others" : "");
}

static phrase closest_phrase(const subject *of, const survey *whole, const explanation *answer)
{
    const scheme_descriptor *scheme = wsm5_schemes[of->scheme];
    const bool is_rare = answer->where.columns <=
                         wsm5_columns_allowed(of->input.ni * of->input.nj, TOLERANCE_SUBSTEPS);
    if (answer->nearest.cause != NO_CAUSE)
        return wsm5_phrase("Most of it, but not all, is as if %s.",
                           suspect_phrase(of, &answer->nearest, true).text);
    if (is_rare && !whole->rule.passes)
        return wsm5_phrase("It fails the tolerance %s: %s%s",
                           wsm5_tolerance_name(tolerance_for(of)), whole->rule.cause.text,
                           substeps_in(scheme->parameters, of->dt) > 1
                               ? " Residues between sub-steps can do that to a few columns; try a "
                                 "step under 180 s."
                               : "");
    if (answer->ranked_count == 0)
        return wsm5_phrase("%s", scheme_has_any(of->scheme, ROLE_RATE)
                                     ? "No process has its pattern."
                                     : "This scheme has no levers to try.");
    return wsm5_phrase("The closest is %s, with a match of only %.2f.",
                       cause_phrase(answer->ranking->cause).text, answer->ranking->match);
}

static phrase detail_of(const subject *of, const survey *whole, const explanation *answer)
{
    const phrase where = where_phrase(of, &answer->where),
                 fields = listed_fields(answer->where.fields);
    const suspect *first = answer->suspects;
    const double together = first->match + (answer->suspect_count > 1 ? first[1].match : 0);
    switch (answer->found) {
    case FINDING_ROUNDING:
        return rounding_detail(of, whole, &answer->where);
    case FINDING_LAYOUT:
        return wsm5_phrase("The result differs in %s%s.", where.text,
                           whole->layout.accounts_for_all ? ""
                                                          : ", so that is not all that is wrong");
    case FINDING_FACTOR:
        return wsm5_phrase(
            "The result differs in %s. With%s our step matches it to rounding in all%s.",
            where.text, options_phrase(of, answer).text,
            answer->columns_left ? wsm5_phrase(" but %" PRId64, answer->columns_left).text
                                 : " of them");
    case FINDING_RESEMBLANCE:
        return wsm5_phrase(
            "The result differs in %s, and has that pattern in %.0f %% of the cells. No one factor "
            "fits, so look at the formula: for %s it is mostly between %s and %s.",
            where.text, 100 * together, cause_phrase(first->cause).text,
            factor_phrase(first->low).text, factor_phrase(first->high).text);
    default:
        return wsm5_phrase("The result differs in %s, in %s. %s", where.text, fields.text,
                           closest_phrase(of, whole, answer).text);
    }
}

static phrase headline_of(const subject *of, const survey *whole, const explanation *answer)
{
    switch (answer->found) {
    case FINDING_ROUNDING:
        return wsm5_phrase("The difference is rounding in %s precision%s",
                           precision_name(of->precision),
                           answer->where.columns ? ", but for a few columns" : "");
    case FINDING_LAYOUT:
        return whole->layout.words;
    case FINDING_FACTOR:
        return suspects_phrase(of, answer);
    case FINDING_RESEMBLANCE:
        return wsm5_phrase("It looks like a fault in %s", suspects_phrase(of, answer).text);
    default:
        return wsm5_phrase("The difference is more than rounding, and nothing matches it well");
    }
}

void put_into_words(const subject *of, const survey *whole, explanation *answer)
{
    snprintf(answer->headline, sizeof answer->headline, "%.398s.",
             headline_of(of, whole, answer).text);
    *answer->headline = (char)toupper((unsigned char)*answer->headline);
    field_set lacking = wsm5_fields_among(wsm5_fields_of(&of->input), ROLES_STEPPED);
    for (field_id field = 0; field < FIELD_COUNT; field++)
        lacking.has[field] &= !of->result[field].data;
    const bool any_lacking = wsm5_first_of(lacking) != FIELD_COUNT;
    snprintf(answer->detail, sizeof answer->detail, "%s%s%.200s%s",
             detail_of(of, whole, answer).text,
             any_lacking ? " Left out, since the result lacks them: " : "",
             listed_fields(lacking).text, any_lacking ? "." : "");
}
