/* A process that dies in the middle of a write leaves the earlier file as it was. */
#include <glob.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/output_file.h"
#include "tests/check.h"

static const char path[] = "result";

static void write_text(const char *text, int signal_number)
{
    output_file output;
    wsm5_error error;
    REQUIRE(output_open(path, &output, &error) == WSM5_OK, "%s", error.message);
    fputs(text, output.stream);
    fflush(output.stream);
    if (signal_number)
        raise(signal_number);
    REQUIRE(output_commit(&output, &error) == WSM5_OK, "%s", error.message);
}

static void check_text(const char *expected)
{
    char found[16] = "";
    FILE *stream = fopen(path, "r");
    REQUIRE(stream, "%s is gone", path);
    CHECK(fgets(found, sizeof found, stream) && strcmp(found, expected) == 0);
    fclose(stream);
}

static size_t remove_temporaries(void)
{
    glob_t found = {0};
    glob(".result.*.part", 0, NULL, &found);
    const size_t count = found.gl_pathc;
    for (size_t n = 0; n < count; n++)
        unlink(found.gl_pathv[n]);
    globfree(&found);
    return count;
}

static void check_death_by(int signal_number, size_t temporaries_left)
{
    const pid_t child = fork();
    if (child == 0) {
        signal(signal_number, SIG_DFL);
        output_guard_against_signals();
        write_text("half", signal_number);
        _exit(0);
    }
    int status = 0;
    CHECK(waitpid(child, &status, 0) == child && WIFSIGNALED(status) &&
          WTERMSIG(status) == signal_number);
    check_text("earlier");
    CHECK(remove_temporaries() == temporaries_left);
}

int main(void)
{
    write_text("earlier", 0);
    check_death_by(SIGKILL, 1);
    check_death_by(SIGTERM, 0);
    check_death_by(SIGINT, 0);
    write_text("later", 0);
    check_text("later");
    CHECK(remove_temporaries() == 0);
    return checks_done();
}
