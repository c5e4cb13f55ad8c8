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

typedef std::vector<value> effects;

static string element(const char *array, int n)
{
    return string(array) + "[" + to_string(n) + "]";
}

static lane input(const string &name)
{
    return {leaf(name + ".v"), leaf(name + ".d").number};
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
static std::vector<step_start> starts = {{0, 0}};

/* Works out a step's statements again, from what the steps before it have left. */
struct replay {
    int first;
    std::map<int, value> made;

    value of(value x)
    {
        const on::statement its = statements[x.number];
        if (its.is_leaf())
            return its.text[0] == 'c'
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

enum { BY_LEVERS = 1, REPLAYING = 2 };

/* A coefficient gets each of its terms at once, and only if a lever needs it. */
static effects rewound(const lane *inputs, const lane *results, int way)
{
    std::map<slope, value> weights;
    effects given;
    const auto hand_down = [&](edge term, value weight) {
        /* What a choice drops may have an infinite derivative, which must not make a NaN. */
        if (term.kind == edge::TIMES && !statements[term.by.number].is_leaf())
            term.by = on::isa_where(on::differs(weight, spread(0)), term.by);
        const on::statement target = statements[term.from];
        if (target.text[0] != 'c')
            weights[term.from] = with_term(weights[term.from], term, weight);
        else if (way & BY_LEVERS)
            given.push_back(
                effect("if (" + target.text + ".of) add_weight(" + target.text + ".of, ",
                       with_term({0}, term, weight), ")"));
    };
    for (int n = 0; n < CELL_RESULTS; n++)
        hand_down({edge::PLUS, {}, results[n].d, 0}, leaf(element("weights.of", n)));
    size_t left = edges.size();
    for (auto step = starts.rbegin(); step != starts.rend(); ++step)
        for (replay again = {step->statement, {}}; left > step->edge;) {
            edge term = edges[--left];
            if (!weights.count(term.to))
                continue;
            if (way & REPLAYING)
                term.by = again.of(term.by);
            hand_down(term, weights[term.to]);
        }
    for (int n = 0; n < CELL_INPUTS; n++)
        if (weights.count(inputs[n].d))
            given.push_back(
                effect("add_weight(" + element("x", n) + ".d, ", weights[inputs[n].d], ")"));
    return given;
}

int main(int, char **argv)
{
    static coefficients table;
    for (int n = 0; n < (int)(sizeof table / sizeof(lane)); n++)
        ((lane *)&table)[n] = input(element("c", n));
    open_level level = {};
    lane inputs[CELL_INPUTS];
    int count = 0;
#define TAKE_INPUT(member) level.member = inputs[count] = input(element("x", count)), count++;
    FOR_EACH_CELL_INPUT(TAKE_INPUT)
#define TAKE_STEP(step)                                                                            \
    starts.push_back({(int)statements.size(), edges.size()}), step(&table, &level.x);
#define TAKE_ALWAYS(needs, steps) steps
    FOR_EACH_STEP(TAKE_STEP, TAKE_ALWAYS)
    level.host.th = warmed(&level.x, level.host.th);
#define AS_RESULT(member) level.member,
    const lane results[] = { FOR_EACH_CELL_RESULT(AS_RESULT) };

    effects values;
    for (int n = 0; n < CELL_RESULTS; n++)
        values.push_back(effect(element("y", n) + ".v = ", results[n].v));
    std::ofstream file(argv[1]);
    file << "/* Written by derivatives/write_steps.cpp. */\n";
    write_function(file, "take_steps(const lane *c, const lane *x, lane *y)", values);
    const string back = "(const lane *c, const lane *x, result_weights weights)";
    file << "#ifndef __CUDACC__\n";
    write_function(file, "take_steps_back" + back, rewound(inputs, results, BY_LEVERS));
    file << "#else\n";
    write_function(file, "take_steps_back" + back, rewound(inputs, results, BY_LEVERS | REPLAYING));
    file << "#endif\n#ifdef SPARES_LEVERS\n";
    write_function(file, "take_back_without_levers" + back, rewound(inputs, results, REPLAYING));
    file << "#endif\n";
    return file.flush() ? EXIT_SUCCESS : EXIT_FAILURE;
}
