/* Runs during the build, once for each scheme and precision. It takes a cell through the scheme's
 * steps on lanes that write, and so gets their adjoint as code that needs no tape. */
#include <fstream>
#include <map>

#include "derivatives/lanes/written.h"

#include WSM5_SCHEME_HEADER
#include "derivatives/cell_lanes.h"

using on::leaf, on::statements;
using std::string, std::to_string;

/* Only a cell is taken through the scheme here. */
LANE_FN void run_steps(const coefficients *, const columns *, const fall_result *, bool)
{
}
LANE_FN lane load(const void *, int64_t)
{
    abort();
}
LANE_FN void store(void *, int64_t, lane)
{
}

typedef std::vector<value> effects;

static string element(const char *array, int n)
{
    return string(array) + "[" + to_string(n) + "]";
}

static lane input(const string &name)
{
    return {leaf(name + ".v"), leaf(name + ".d").number};
}

static bool is_coefficient(const on::statement &its)
{
    return its.text.compare(0, 2, "c[") == 0;
}

static value effect(const string &start, value x, const char *end = "")
{
    return on::written(start + on::name_of(x) + end, {x.number});
}

/* With only the statements that its effects need. */
static void write_function(std::ostream &file, const string &head, const effects &wanted)
{
    enum { IDLE, NEEDED, EFFECT };
    std::vector<int> use(statements.size(), IDLE);
    for (const value one : wanted)
        use[one.number] = EFFECT;
    for (size_t n = statements.size(); n-- > 0;)
        for (const int operand : use[n] ? statements[n].operands : std::vector<int>())
            use[operand] = NEEDED;
    file << "WRITTEN_FN void " << head << "\n{\n";
    for (size_t n = 0; n < statements.size(); n++)
        if (use[n] && !statements[n].is_leaf())
            file << (use[n] == EFFECT ? "    " : "    const auto t" + to_string(n) + " = ")
                 << statements[n].text << ";\n";
    file << "}\n";
}

/* Where each step's statements and edges start. */
struct step_start {
    int statement;
    size_t edge;
};

/* Works out a step's statements again, from what the steps before it have left. */
struct replay {
    int first;
    std::map<int, value> made;

    value of(value x)
    {
        const on::statement its = statements[x.number];
        if (its.is_leaf())
            return is_coefficient(its)
                       ? leaf("anew(c, " + to_string(first) + ")" + its.text.substr(1))
                       : x;
        if (!made.count(x.number))
            made[x.number] =
                x.number < first ? on::call("anew", {x}) : copy_of(statements[x.number]);
        return made[x.number];
    }

    value copy_of(on::statement original)
    {
        size_t place = 0; /* the text names its operands in their order */
        for (int &operand : original.operands) {
            const string old_name = on::name_of({operand});
            operand = of({operand}).number;
            const string name = on::name_of({operand});
            place = original.text.find(old_name, place);
            original.text.replace(place, old_name.size(), name);
            place += name.size();
        }
        return on::written(original.text, original.operands);
    }
};

/* A cell's way through the steps. */
struct passage {
    lane inputs[CELL_INPUTS], results[CELL_RESULTS];
    value leave_if_warm;
    std::vector<step_start> starts = {{0, 0}};
    std::vector<edge> edges;
};

/* That of a warm cell is for one without ice or cold in any lane. */
static passage follow_steps(bool is_warm)
{
    static coefficients table;
    for (int n = 0; n < (int)(sizeof table / sizeof(lane)); n++)
        ((lane *)&table)[n] = input(element("c", n));
    open_level level = {};
    passage way;
    int count = 0;
#define TAKE_INPUT(member) level.member = way.inputs[count] = input(element("x", count)), count++;
    FOR_EACH_CELL_INPUT(TAKE_INPUT)
    const mask icy = above(lane_max(-celsius_of(&level.x), frozen_in(&level.x) + level.x.qi), 0);
    way.leave_if_warm =
        effect("if (!on::any_of(", icy, ")) return take_warm_steps_back(c, x, weights)");
#define TAKE_STEP(step)                                                                            \
    way.starts.push_back({(int)statements.size(), edges.size()}), step(&table, &level.x);
#define TAKE_IF(needs, steps)                                                                      \
    if (is_warm && (needs) == ICY) {                                                               \
        TAKE_STEP(apply_warm_amounts)                                                              \
    } else if (!is_warm || (needs) != ICY_AT_START) {                                              \
        steps                                                                                      \
    }
    FOR_EACH_STEP(TAKE_STEP, TAKE_IF)
    level.host.th = warmed(&level.x, level.host.th);
    count = 0;
#define GIVE_RESULT(member) way.results[count++] = level.member;
    FOR_EACH_CELL_RESULT(GIVE_RESULT)
    way.edges.swap(edges);
    return way;
}

/* What a choice drops may have an infinite derivative, which must not make a NaN. So a weight has a
 * mask, outside which it is 0. One mask serves from a choice or a join down to the next. */
struct weight {
    value sum, counts;
};

enum { BY_LEVERS = 1, REPLAYING = 2 };

/* A coefficient gets each of its terms at once, and only if a lever needs it. */
static effects rewound(const passage &taken, int way)
{
    std::map<slope, weight> weights;
    effects given;
    const auto hand_down = [&](edge term, weight &of) {
        if (!of.counts.number)
            of.counts = on::differs(of.sum, spread(0));
        if (term.kind == edge::TIMES && !statements[term.by.number].is_leaf())
            term.by = on::isa_where(of.counts, term.by);
        const on::statement target = statements[term.from];
        if (!is_coefficient(target)) {
            weight &to = weights[term.from];
            const bool inherits = term.kind != edge::ONLY_WHERE &&
                                  (!to.sum.number || to.counts.number == of.counts.number);
            to = {with_term(to.sum, term, of.sum), inherits ? of.counts : value{0}};
        } else if (way & BY_LEVERS) {
            given.push_back(
                effect("if (" + target.text + ".of) add_weight(" + target.text + ".of, ",
                       with_term({0}, term, of.sum), ")"));
        }
    };
    for (int n = 0; n < CELL_RESULTS; n++) {
        weight seed = {leaf(element("weights.of", n)), {0}};
        hand_down({edge::PLUS, {}, taken.results[n].d, 0}, seed);
    }
    size_t left = taken.edges.size();
    for (auto step = taken.starts.rbegin(); step != taken.starts.rend(); ++step)
        for (replay again = {step->statement, {}}; left > step->edge;) {
            edge term = taken.edges[--left];
            if (!weights.count(term.to))
                continue;
            if (way & REPLAYING)
                term.by = again.of(term.by);
            hand_down(term, weights[term.to]);
        }
    for (int n = 0; n < CELL_INPUTS; n++)
        if (weights.count(taken.inputs[n].d))
            given.push_back(effect("add_weight(" + element("x", n) + ".d, ",
                                   weights[taken.inputs[n].d].sum, ")"));
    return given;
}

int main(int, char **argv)
{
    const passage any = follow_steps(false);
    effects values;
    for (int n = 0; n < CELL_RESULTS; n++)
        values.push_back(effect(element("y", n) + ".v = ", any.results[n].v));
    std::ofstream file(argv[1]);
    file << "/* Written by derivatives/write_steps.cpp. */\n";
    write_function(file, "take_steps(const lane *c, const lane *x, lane *y)", values);
    const string back = "(const lane *c, const lane *x, result_weights weights)";
    file << "#ifdef SPARES_LEVERS\n";
    write_function(file, "take_back_without_levers" + back, rewound(any, REPLAYING));
    file << "#endif\n#ifdef __CUDACC__\n";
    write_function(file, "take_steps_back" + back, rewound(any, BY_LEVERS | REPLAYING));
    file << "#else\n";
    write_function(file, "take_warm_steps_back" + back, rewound(follow_steps(true), BY_LEVERS));
    effects on_cpu = rewound(any, BY_LEVERS);
    on_cpu.push_back(any.leave_if_warm);
    write_function(file, "take_steps_back" + back, on_cpu);
    file << "#endif\n";
    return file.flush() ? EXIT_SUCCESS : EXIT_FAILURE;
}
