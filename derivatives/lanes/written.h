/* Lanes that compute nothing, but write down what they would. Since a branch may only skip work
 * that changes no lane, taking every branch gives a cell's steps as one straight line of code.
 *
 * A slope is a leaf among the statements, which edges join, and 0 is that of every constant. */
#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "derivatives/lanes/plain.h"

struct value {
    int number;
};

namespace on
{

struct statement {
    std::string text;
    std::vector<int> operands;
    /* A constant or an input: it is finite, and its text stands for it. */
    bool is_leaf() const { return operands.empty(); }
};

static std::vector<statement> statements = {{"spread(0)", {}}};

static inline value written(const std::string &text, const std::vector<int> &operands)
{
    statements.push_back({text, operands});
    return {(int)statements.size() - 1};
}

static inline value leaf(const std::string &text) { return written(text, {}); }

static inline std::string name_of(value x)
{
    return statements[x.number].is_leaf() ? statements[x.number].text
                                          : "t" + std::to_string(x.number);
}

static inline value as_value(value x) { return x; }
static inline value as_value(double constant)
{
    std::ostringstream text;
    text << "REAL(" << std::hexfloat << constant << ")";
    return leaf(text.str());
}

static inline value call(const std::string &function, const std::vector<value> &arguments)
{
    std::string list;
    std::vector<int> operands;
    for (const value argument : arguments) {
        list += (list.empty() ? "" : ", ") + name_of(argument);
        operands.push_back(argument.number);
    }
    return written(function + "(" + list + ")", operands);
}

static inline value spread(real constant)
{
    return leaf("spread(" + name_of(as_value(constant)) + ")");
}

#define WRITES(function)                                                                           \
    template <class... Arguments> value function(Arguments... arguments)                           \
    {                                                                                              \
        return call("on::" #function, {as_value(arguments)...});                                   \
    }
/* clang-format off */
WRITES(isa_above) WRITES(differs) WRITES(inverse) WRITES(real_in)
WRITES(isa_fma) WRITES(isa_min) WRITES(isa_max) WRITES(isa_select) WRITES(isa_where) WRITES(untouched)
WRITES(lane_abs) WRITES(lane_reciprocal) WRITES(lane_sqrt) WRITES(sixth_root) WRITES(rough_power)
WRITES(lane_exp2_times) WRITES(rough_exp2_times) WRITES(rough_exp2) WRITES(power_near_one)
WRITES(lane_log2) WRITES(short_log2) WRITES(rough_log2) WRITES(log2_near_one)
WRITES(joined) WRITES(estimated_exp2) WRITES(estimated_reciprocal)
    /* clang-format on */

    static inline void team_raise_lane(value *, value)
{
}
static inline bool any_of(value) { return true; }
static inline bool any_bit_set(value) { return true; }

struct powers {
    value x, x_to_b, x_to_mean;
};

static inline powers powers_by_log4(value log4, value b)
{
    const value all = call("on::powers_by_log4", {log4, b});
    const auto member = [&](const char *name) {
        return written(name_of(all) + name, {all.number});
    };
    return {member(".x"), member(".x_to_b"), member(".x_to_mean")};
}

} // namespace on

/* clang-format off */
#define WRITES_OPERATOR(sign) \
    static inline value operator sign(value a, value b) { return on::written(on::name_of(a) + " " #sign " " + on::name_of(b), {a.number, b.number}); }
WRITES_OPERATOR(+) WRITES_OPERATOR(-) WRITES_OPERATOR(*) WRITES_OPERATOR(&) WRITES_OPERATOR(|)
static inline value operator-(value a) { return on::call("-", {a}); }
/* clang-format on */

using plain::team_size, plain::team_wait;
typedef value mask;
typedef int slope;

/* One term of a slope. */
struct edge {
    enum { PLUS, MINUS, ONLY_WHERE, TIMES } kind;
    value by;
    slope from, to;
};

static std::vector<edge> edges;

/* `sum` and the term, where that is `of` under the edge. The number 0 stands for an empty sum. */
static inline value with_term(value sum, const edge &term, value of)
{
    switch (term.kind) {
    case edge::PLUS:
        return sum.number ? sum + of : of;
    case edge::MINUS:
        return sum.number ? sum - of : -of;
    case edge::ONLY_WHERE:
        return sum.number ? sum + on::isa_where(term.by, of) : on::isa_where(term.by, of);
    default:
        return sum.number ? on::isa_fma(term.by, of, sum) : term.by * of;
    }
}

struct sum_of_slopes {
    slope sum = 0;

    void plus(slope a) { add({edge::PLUS, {}, a, 0}); }
    void minus(slope a) { add({edge::MINUS, {}, a, 0}); }
    void only_where(mask kept, slope a) { add({edge::ONLY_WHERE, kept, a, 0}); }
    void times(value by, slope a) { add({edge::TIMES, by, a, 0}); }

    void add(edge term)
    {
        if (!term.from)
            return;
        term.to = sum = sum ? sum : on::leaf("slope").number;
        edges.push_back(term);
    }
};

static inline bool in_any_column(bool here) { return here; }

#include "derivatives/lanes/active.h"
