#include <math.h>
#include <stdio.h>

#include "base/text_lines.h"
#include "cli/cli.h"

static int places_of_agreement(double x, double y)
{
    if (x == y)
        return 15;
    const double places = floor(-log10(fabs(x - y) / fmax(fabs(x), fabs(y))));
    return (int)fmax(0, fmin(places, 15));
}

int main(int argc, char **argv)
{
    const char *texts[2] = {NULL, NULL};
    const cli_option options[] = {{"X", .text = &texts[0], .required = true, .help = "a number"},
                                  {"Y", .text = &texts[1], .required = true, .help = "another"},
                                  {0}};
    const cli_program program = {.name = "match",
                                 .usage = "X Y",
                                 .purpose =
                                     "Prints how many places two numbers agree to, from 0 to 15.",
                                 .example = "match 3.14159 3.14160",
                                 .options = options};
    const int parsed = cli_parse(&program, argc, argv);
    if (parsed != CLI_CONTINUE)
        return parsed;

    double numbers[2];
    for (int n = 0; n < 2; n++)
        if (!wsm5_parse_real(texts[n], &numbers[n]))
            return cli_usage_error(&program, "'%s' is not a finite number", texts[n]);
    printf("%d\n", places_of_agreement(numbers[0], numbers[1]));
    return cli_finish(program.name, WSM5_OK, NULL);
}
