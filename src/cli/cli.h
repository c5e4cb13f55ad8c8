/* What every program shares: its options as a table, --help, --version and the exit codes.
 *
 *     const cli_option options[] = {
 *         {"IN", .text = &input, .required = true, .help = "a snapshot or a wrfout"},
 *         {"--output", "OUT", .letter = 'o', .text = &output, .help = "the result"},
 *         {"--steps", "N", .integer = &steps, .least = 1, .most = 1000, .help = "..."},
 *         {0}};
 */
#pragma once

#include <stdbool.h>

#include "base/names.h"
#include "io/output_file.h"

enum {
    CLI_CONTINUE = -1,
    EXIT_DONE = 0,
    EXIT_DIFFERENT = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_UNAVAILABLE = 3
};

/* Exactly one destination is set. It keeps its value where the option is not given. */
typedef struct cli_option {
    const char *name;  /* "--steps"; without dashes, an argument that is known by its position */
    const char *value; /* its value's name in the help; the choices name themselves */
    const char *help;  /* may hold line breaks; NULL hides the option */
    char letter;       /* a short form */
    bool required;
    bool is_read;      /* a file that no output may replace */
    bool stands_alone; /* with this one, none is required */

    bool *flag;
    const char **text;
    int64_t *integer;  /* from `least` to `most` */
    int64_t *pair;     /* two such, as in 32x8 */
    double *real;      /* above `least`, up to `most` */
    int *choice;       /* one of `choices` */
    const char **list; /* every use of an option, or all arguments that are left, up to `most`, */
    int *list_count;   /* and their number */

    int64_t least, most;
    bool may_be_least; /* a real */
    bool may_be_all;   /* an integer, which the word "all" makes -1 */
    choice_namer *choices;
} cli_option;

typedef struct cli_program {
    const char *name;
    const char *usage;         /* what follows the name; a line break starts another form */
    const char *purpose;       /* a few lines */
    const char *example;       /* whole commands, one a line */
    const cli_option *options; /* ends with {0} */
    bool quiet;                /* prints nothing, for all ranks but one */
} cli_program;

/* Makes a program safe from signals and from closed standard streams. cli_parse calls it. */
void cli_start(void);

/* CLI_CONTINUE, or the exit code once it has answered --help or --version or named a mistake. */
int cli_parse(const cli_program *program, int argc, char **argv);

/* Prints "NAME: message" and a pointer to --help, and returns EXIT_BAD_INPUT. */
int cli_usage_error(const cli_program *program, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

int cli_exit_code(wsm5_status status);

/* Shows what has been printed so far. A failure is kept for cli_commit and cli_finish. */
void cli_flush(void);

/* A program's last act, after all that it prints: gives the files their names, but only once they
 * and standard output are all written. So an exit code that tells of an error means that no file
 * was replaced. After a failure, given or its own, it discards them. Closed ones are passed over.
 */
wsm5_status cli_commit(wsm5_status status, output_file *files, int count, wsm5_error *error);

/* The end of a main: prints "NAME: message" after a failure, and returns the exit code. */
int cli_finish(const char *name, wsm5_status status, const wsm5_error *error);

/* help.c */
void cli_print_help(const cli_program *program);
