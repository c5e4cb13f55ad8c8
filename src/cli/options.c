/* From the words of a command to the values in a table of options. */
#include <ctype.h>
#include <getopt.h>
#include <inttypes.h>
#include <string.h>

#include "base/text_lines.h"
#include "cli/cli.h"
#include "schemes/schemes.h"

/* getopt_long gives this plus a row's number for its long form. */
enum { FIRST_ROW = 256, MOST_ROWS = 62, VERSION = FIRST_ROW - 1 };

typedef struct parser {
    const cli_option *options;
    const char *given[MOST_ROWS];
    wsm5_error error;
} parser;

#define mistake(parser, ...) wsm5_fail(&(parser)->error, WSM5_BAD_ARGUMENT, __VA_ARGS__)

static bool is_named(const cli_option *option)
{
    return option->name[0] == '-';
}

/* A negative number is not an option. */
static bool looks_like_option(const char *word)
{
    return word[0] == '-' && (word[1] == '-' || isalpha((unsigned char)word[1]));
}

static bool in_range(const cli_option *option, int64_t value)
{
    return value >= option->least && value <= option->most;
}

static wsm5_status take_integers(parser *in, const cli_option *option, const char *text)
{
    int64_t *pair = option->pair;
    if (!pair && option->may_be_all && strcmp(text, "all") == 0) {
        *option->integer = -1;
        return WSM5_OK;
    }
    const bool good =
        pair ? wsm5_parse_pair(text, pair) && in_range(option, pair[0]) && in_range(option, pair[1])
             : wsm5_parse_integer(text, option->integer) && in_range(option, *option->integer);
    if (good)
        return WSM5_OK;
    return mistake(in, "%s takes %s from %" PRId64 " to %" PRId64 "%s, not '%s'", option->name,
                   pair ? "two whole numbers" : "a whole number", option->least, option->most,
                   pair                 ? ", as in 32x8"
                   : option->may_be_all ? " or all"
                                        : "",
                   text);
}

static wsm5_status take_real(parser *in, const cli_option *option, const char *text)
{
    double value;
    const double least = (double)option->least;
    if (!wsm5_parse_real(text, &value) || value < least ||
        (value == least && !option->may_be_least) || value > (double)option->most)
        return mistake(in, "%s takes a number %s %" PRId64 " and up to %" PRId64 ", not '%s'",
                       option->name, option->may_be_least ? "from" : "above", option->least,
                       option->most, text);
    *option->real = value;
    return WSM5_OK;
}

static wsm5_status take_choice(parser *in, const cli_option *option, const char *text)
{
    if (wsm5_find_name("", option->choices, wsm5_usual_name(text), option->choice, NULL) == WSM5_OK)
        return WSM5_OK;
    return mistake(in, "%s takes %s, not '%s'", option->name,
                   wsm5_list_names(option->choices, "|").text, text);
}

static wsm5_status take_value(parser *in, const cli_option *option, const char *text)
{
    /* Letting the last count would drop the first without a word. */
    const char **given = &in->given[option - in->options];
    if (*given && !option->list && strcmp(*given, text) != 0)
        return mistake(in, "%s is given twice, as '%s' and as '%s'", option->name, *given, text);
    *given = text;
    if (option->integer || option->pair)
        return take_integers(in, option, text);
    if (option->real)
        return take_real(in, option, text);
    if (option->choice)
        return take_choice(in, option, text);
    if (option->is_read)
        wsm5_note_read(text);
    if (option->flag)
        *option->flag = true;
    else if (!*text)
        return mistake(in, "%s is empty", option->name);
    else if (option->list && *option->list_count >= option->most)
        return mistake(in, "%s can be given at most %" PRId64 " times", option->name, option->most);
    else if (option->list)
        option->list[(*option->list_count)++] = text;
    else
        *option->text = text;
    return WSM5_OK;
}

static wsm5_status take_positional(parser *in, const char *word)
{
    for (const cli_option *option = in->options; option->name; option++) {
        const bool has_room =
            option->list ? *option->list_count < option->most : !in->given[option - in->options];
        if (!is_named(option) && has_room)
            return take_value(in, option, word);
    }
    return mistake(in, "unexpected argument '%s'", word);
}

/* What getopt_long found in this word. An abbreviation is refused, for a later option could make it
 * ambiguous. */
static wsm5_status take_named(parser *in, int found, const char *word)
{
    const int code = found == '?' || found == ':' ? optopt : found;
    const int length = (int)strcspn(word, "=");
    const cli_option *option = in->options;
    while (option->name && code != FIRST_ROW + (option - in->options) &&
           !(code && code == option->letter))
        option++;
    if (!option->name || (code >= FIRST_ROW ? option->name[length] != 0 : length != 2))
        return mistake(in, "unknown option '%.*s'", length, word);
    if (found == '?')
        return mistake(in, "%s takes no value", option->name);
    if (found == ':' || (optarg && !word[length] && looks_like_option(optarg))) {
        optind -= found != ':';
        return mistake(in, "%s needs a value", word);
    }
    return take_value(in, option, optarg ? optarg + (code < FIRST_ROW && word[2] == '=') : "");
}

static wsm5_status check_required(parser *in)
{
    for (const cli_option *option = in->options; option->name; option++)
        if (option->stands_alone && in->given[option - in->options])
            return WSM5_OK;
    for (const cli_option *option = in->options; option->name; option++)
        if (option->required && !in->given[option - in->options])
            return option->letter ? mistake(in, "-%c %s is missing", option->letter, option->value)
                                  : mistake(in, "%s is missing", option->name);
    return WSM5_OK;
}

static int answer(const cli_program *program, int question)
{
    if (!program->quiet && question == VERSION)
        printf("%s %s\n", program->name, wsm5_version());
    else if (!program->quiet)
        cli_print_help(program);
    return cli_finish(program->name, WSM5_OK, NULL);
}

int cli_parse(const cli_program *program, int argc, char **argv)
{
    cli_start();
    struct option names[MOST_ROWS + 3] = {{"help", .val = 'h'}, {"version", .val = VERSION}},
                                    *name = names + 2;
    char letters[2 * MOST_ROWS + 4] = "+:h";
    for (const cli_option *option = program->options; option->name; option++) {
        if (is_named(option))
            *name++ =
                (struct option){option->name + 2, option->flag ? no_argument : required_argument,
                                .val = FIRST_ROW + (int)(option - program->options)};
        if (option->letter)
            sprintf(letters + strlen(letters), "%c:", option->letter);
    }

    /* It reads on after a mistake, since --help is answered wherever it stands. */
    parser in = {.options = program->options};
    wsm5_error first_mistake = {""};
    for (bool options_ended = false; optind < argc;) {
        const char *word = argv[optind];
        wsm5_status status = WSM5_OK;
        if (options_ended || !looks_like_option(word)) {
            status = take_positional(&in, argv[optind++]);
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
            optind++;
        } else {
            const int found = getopt_long(argc, argv, letters, names, NULL);
            if (found == VERSION || (found == 'h' && (word[1] == '-' || !word[2])))
                return answer(program, found);
            status = take_named(&in, found, word);
        }
        if (status != WSM5_OK && !*first_mistake.message)
            first_mistake = in.error;
    }
    if (!*first_mistake.message && check_required(&in) == WSM5_OK)
        return CLI_CONTINUE;
    return cli_usage_error(program, "%s",
                           (*first_mistake.message ? &first_mistake : &in.error)->message);
}
