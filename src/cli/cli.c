/* How every program starts and ends. */
#include "cli/cli.h"

#include <fcntl.h>
#include <stdarg.h>
#include <unistd.h>

#include "base/error.h"

void cli_start(void)
{
    output_guard_against_signals();
    wsm5_watch_reads();
    wsm5_note_read("/proc/self/exe");
    /* A result file would take the place of a closed stream, and get what is printed. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

int cli_usage_error(const cli_program *program, const char *format, ...)
{
    if (program->quiet)
        return EXIT_BAD_INPUT;
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", program->name);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nTry '%s --help'.\n", program->name);
    va_end(arguments);
    return EXIT_BAD_INPUT;
}

int cli_exit_code(wsm5_status status)
{
    if (status == WSM5_OK)
        return EXIT_DONE;
    const bool machine_lacks = status == WSM5_UNAVAILABLE || status == WSM5_DEVICE_ERROR;
    return machine_lacks ? EXIT_UNAVAILABLE : EXIT_BAD_INPUT;
}

static int first_printing_error;

void cli_flush(void)
{
    const bool flushed = fflush(stdout) == 0;
    if (!first_printing_error && ferror(stdout))
        first_printing_error = flushed ? EIO : errno;
}

static wsm5_status finish_printing(wsm5_error *error)
{
    cli_flush();
    if (first_printing_error)
        return wsm5_fail(error, WSM5_BAD_FILE, "cannot write to standard output: %s",
                         strerror(first_printing_error));
    return WSM5_OK;
}

wsm5_status cli_commit(wsm5_status status, output_file *files, int count, wsm5_error *error)
{
    status = status == WSM5_OK ? finish_printing(error) : status;
    for (int n = 0; n < count && status == WSM5_OK; n++)
        status = output_finish(&files[n], error);
    for (int n = 0; n < count; n++)
        status = output_close(&files[n], status, error);
    return status;
}

int cli_finish(const char *name, wsm5_status status, const wsm5_error *error)
{
    wsm5_error unprinted;
    const wsm5_status printed = finish_printing(&unprinted);
    if (status == WSM5_OK && printed == WSM5_OK)
        return EXIT_DONE;
    fprintf(stderr, "%s: %s\n", name, (status == WSM5_OK ? &unprinted : error)->message);
    return cli_exit_code(status == WSM5_OK ? printed : status);
}
