/* The page that --help prints. */
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 29 };

/* Prints each line of the text after a margin, of which the first line has its own. */
static void print_lines(const char *first_margin, const char *margin, const char *text)
{
    for (const char *before = first_margin; *text; before = margin) {
        const int length = (int)strcspn(text, "\n");
        printf("%s%.*s\n", before, length, text);
        text += length + (text[length] == '\n');
    }
}

static void print_option(const cli_option *option)
{
    const choice_list choices =
        option->choices ? wsm5_list_names(option->choices, "|") : (choice_list){""};
    const char *value = option->value ? option->value : choices.text;
    int width = printf("  ");
    if (option->letter)
        width += printf("-%c, ", option->letter);
    width += printf("%s%s%s", option->name, *value ? " " : "", value);

    char margin[HELP_COLUMN + 1];
    snprintf(margin, sizeof margin, "%*s", HELP_COLUMN, "");
    const bool fits = width + 2 <= HELP_COLUMN;
    if (!fits)
        putchar('\n');
    print_lines(fits ? margin + width : margin, margin, option->help);
}

void cli_print_help(const cli_program *program)
{
    char first_margin[128], margin[128];
    snprintf(first_margin, sizeof first_margin, "Usage: %s ", program->name);
    snprintf(margin, sizeof margin, "   or: %s ", program->name);
    print_lines(first_margin, margin, program->usage);
    putchar('\n');
    print_lines("", "", program->purpose);
    putchar('\n');
    for (const cli_option *option = program->options; option->name; option++)
        if (option->help)
            print_option(option);
    print_option(&(cli_option){"--help", .letter = 'h', .help = "show this page"});
    print_option(&(cli_option){"--version", .help = "show the version"});
    puts("\nExample:");
    print_lines("  ", "  ", program->example);
}
