#include "run/suite/driver_call.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text_lines.h"
#include "base/words.h"
#include "cli/json.h"
#include "run/suite/places.h"

extern char **environ;

void command_add(command *line, const char *option, const char *value)
{
    if (!value)
        return;
    line->words[line->count++] = option;
    line->words[line->count++] = value;
}

/* Returns 0, or the number of the error. */
static int run_to_end(const command *line, int *wait_status)
{
    posix_spawn_file_actions_t files;
    int failure = posix_spawn_file_actions_init(&files);
    if (failure)
        return failure;
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, scratch_path(DRIVER_MESSAGES),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child;
    failure = posix_spawn(&child, line->words[0], &files, NULL, (char **)line->words, environ);
    posix_spawn_file_actions_destroy(&files);
    while (!failure && waitpid(child, wait_status, 0) < 0)
        failure = errno == EINTR ? 0 : errno;
    return failure;
}

static void read_messages(const char *path, driver_answer *answer)
{
    FILE *messages = fopen(path, "r");
    if (!messages)
        return;
    char line[sizeof answer->failure.message];
    for (bool has_message = false; fgets(line, sizeof line, messages);) {
        line[strcspn(line, "\n")] = '\0';
        if (starts_with(line, "Call to ") || !*line || strstr(line, " --help"))
            continue;
        /* What follows the driver's own message belongs to it, as a compiler's log does. */
        const wsm5_error earlier = answer->failure;
        const bool goes_on = starts_with(earlier.message, "wsm5_driver_") && has_message;
        wsm5_set_message(&answer->failure, "%s%s%s", goes_on ? earlier.message : "",
                         goes_on ? "\n" : "", line);
        has_message = true;
    }
    fclose(messages);
}

static double seconds_in(const char *summary, const char *name)
{
    char text[32];
    double seconds;
    json_read_member(summary, name, text, sizeof text);
    return wsm5_parse_real(text, &seconds) ? seconds : NAN;
}

static void read_summary(const char *path, driver_answer *answer)
{
    char summary[4096] = ""; /* what is read comes first */
    FILE *file = fopen(path, "r");
    if (file) {
        summary[fread(summary, 1, sizeof summary - 1, file)] = '\0';
        fclose(file);
    }
    json_read_member(summary, "backend", answer->backend, sizeof answer->backend);
    json_read_member(summary, "device", answer->device, sizeof answer->device);
    answer->host_seconds = seconds_in(summary, "host_seconds");
    answer->kernel_seconds = seconds_in(summary, "kernel_seconds");
    answer->with_transfer_seconds = seconds_in(summary, "with_transfer_seconds");
}

driver_answer call_driver(command *line)
{
    command_add(line, "--json", scratch_path(DRIVER_SUMMARY));
    unlink(scratch_path(DRIVER_SUMMARY)); /* the other driver's */
    driver_answer answer = {-1, {""}, "", "", NAN, NAN, NAN};
    const char *program = line->words[0];
    int wait_status = 0;
    const int failure = run_to_end(line, &wait_status);
    if (failure) {
        wsm5_set_message(&answer.failure, "cannot run %s: %s", program, strerror(failure));
    } else if (WIFSIGNALED(wait_status)) {
        wsm5_set_message(&answer.failure, "%s was killed: %s", program,
                         strsignal(WTERMSIG(wait_status)));
    } else {
        answer.exit_code = WEXITSTATUS(wait_status);
        wsm5_set_message(&answer.failure, "%s ended with exit code %d", program, answer.exit_code);
        read_messages(scratch_path(DRIVER_MESSAGES), &answer);
        read_summary(scratch_path(DRIVER_SUMMARY), &answer);
    }
    return answer;
}
