#include "io/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/words.h"

enum { MOST_LINKS = 40, MOST_NAME_TRIES = 1000, MOST_GUARDED = 16 };

/* The temporary files that a signal handler must remove. */
static _Atomic(const char *) guarded[MOST_GUARDED];

static void replace_guarded(const char *old, const char *fresh)
{
    for (int n = 0; n < MOST_GUARDED; n++) {
        const char *expected = old;
        if (atomic_compare_exchange_strong(&guarded[n], &expected, fresh))
            return;
    }
}

void (*volatile output_on_ending)(void);

static void remove_temporaries(int number)
{
    if (output_on_ending)
        output_on_ending();
    for (int n = 0; n < MOST_GUARDED; n++) {
        const char *path = guarded[n];
        if (path)
            unlink(path);
    }
    raise(number);
}

void output_guard_against_signals(void)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};
    const struct sigaction removal = {.sa_handler = remove_temporaries, .sa_flags = SA_RESETHAND};
    for (size_t n = 0; n < sizeof endings / sizeof *endings; n++) {
        struct sigaction before;
        /* Under nohup, say, an ignored signal stays ignored. */
        if (sigaction(endings[n], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(endings[n], &removal, NULL);
    }
    signal(SIGXFSZ, SIG_IGN);
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static bool follow_links(const char *path, char target[PATH_MAX])
{
    errno = ENAMETOOLONG;
    if (snprintf(target, PATH_MAX, "%s", path) >= PATH_MAX)
        return false;
    for (int hops = 0; hops < MOST_LINKS; hops++) {
        char next[PATH_MAX];
        const ssize_t length = readlink(target, next, sizeof next - 1);
        if (length <= 0)
            return true;
        next[length] = '\0';
        const ptrdiff_t folder = next[0] == '/' ? 0 : base_name(target) - target;
        if (folder + length >= PATH_MAX)
            return false;
        memcpy(target + folder, next, length + 1);
    }
    errno = ELOOP;
    return false;
}

static bool stat_folder_of(const char *path, struct stat *folder)
{
    char name[PATH_MAX + 1];
    snprintf(name, sizeof name, "%.*s.", (int)(base_name(path) - path), path);
    return stat(name, folder) == 0;
}

static bool same_inode(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool same_file(const char *one, const char *other)
{
    struct stat a, b;
    if (stat(one, &a) == 0 && stat(other, &b) == 0)
        return S_ISREG(a.st_mode) && same_inode(&a, &b);
    char first[PATH_MAX], second[PATH_MAX];
    return follow_links(one, first) && follow_links(other, second) &&
           strcmp(base_name(first), base_name(second)) == 0 && stat_folder_of(first, &a) &&
           stat_folder_of(second, &b) && same_inode(&a, &b);
}

wsm5_status output_spares_input(const char *output, const char *input, wsm5_error *error)
{
    if (output && input && same_file(output, input))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "%s would overwrite the input %s; choose another name", output, input);
    return WSM5_OK;
}

/* Not mkstemp, whose files ignore the umask. */
static int create_temporary(output_file *output)
{
    const char *base = base_name(output->target);
    char name[PATH_MAX + 64];
    for (int attempt = 0; attempt < MOST_NAME_TRIES; attempt++) {
        snprintf(name, sizeof name, "%.*s.%.200s.%ld-%d.part", (int)(base - output->target),
                 output->target, base, (long)getpid(), attempt);
        const int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0 && errno == EEXIST)
            continue;
        if (descriptor < 0)
            return -1;
        output->temporary = strdup(name);
        if (output->temporary) {
            replace_guarded(NULL, output->temporary);
            return descriptor;
        }
        close(descriptor);
        unlink(name);
        return -1;
    }
    return -1;
}

/* /dev/stdout, sent to a file by the shell, must reach that open file and not replace it. */
static bool names_a_descriptor(const char *path)
{
    return starts_with(path, "/dev/std") || starts_with(path, "/dev/fd/");
}

/* Returns the descriptor, or -1 with errno set. */
static int open_for_writing(output_file *output)
{
    struct stat old;
    const bool exists = stat(output->name, &old) == 0;
    if (exists && (!S_ISREG(old.st_mode) || names_a_descriptor(output->name)))
        return open(output->name, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (exists && access(output->name, W_OK) != 0)
        return -1;
    const int descriptor = create_temporary(output);
    if (descriptor >= 0 && exists)
        fchmod(descriptor, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    return descriptor;
}

wsm5_status output_spares_reads(const char *path, wsm5_error *error)
{
    return output_spares_input(path, path ? wsm5_find_read(path, same_file) : NULL, error);
}

static wsm5_status open_as(bool is_update, const char *path, output_file *output, wsm5_error *error)
{
    *output = (output_file){.is_update = is_update};
    if (!is_update)
        WSM5_TRY(output_spares_reads(path, error));
    char target[PATH_MAX];
    if (!*path)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "the name of an output file is empty");
    if (!follow_links(path, target))
        return wsm5_cannot("write", path, error);
    output->name = strdup(path);
    output->target = strdup(target);
    const int descriptor = output->name && output->target ? open_for_writing(output) : -1;
    if (descriptor >= 0)
        output->stream = fdopen(descriptor, "wb");
    if (output->stream)
        return WSM5_OK;
    const wsm5_status status = wsm5_cannot("write", path, error);
    if (descriptor >= 0)
        close(descriptor);
    output_discard(output);
    return status;
}

wsm5_status output_open(const char *path, output_file *output, wsm5_error *error)
{
    return open_as(false, path, output, error);
}

wsm5_status output_open_update(const char *path, output_file *output, wsm5_error *error)
{
    return open_as(true, path, output, error);
}

wsm5_status output_flush(output_file *output, wsm5_error *error)
{
    FILE *stream = output->stream;
    /* Some file systems report a full disk only on fsync, and some have no fsync. */
    if (fflush(stream) != 0 || ferror(stream) ||
        (output->temporary && fsync(fileno(stream)) != 0 && errno != EINVAL))
        return wsm5_cannot("write", output->name, error);
    return WSM5_OK;
}

wsm5_status output_finish(output_file *output, wsm5_error *error)
{
    FILE *stream = output->stream;
    if (!stream)
        return WSM5_OK;
    if (!output->is_update)
        WSM5_TRY(output_spares_reads(output->name, error));
    WSM5_TRY(output_flush(output, error));
    output->stream = NULL;
    return fclose(stream) == 0 ? WSM5_OK : wsm5_cannot("write", output->name, error);
}

static void forget_temporary(output_file *output)
{
    replace_guarded(output->temporary, NULL);
    free(output->temporary);
    output->temporary = NULL;
}

wsm5_status output_commit(output_file *output, wsm5_error *error)
{
    wsm5_status status = output_finish(output, error);
    if (status == WSM5_OK && output->temporary) {
        if (rename(output->temporary, output->target) == 0)
            forget_temporary(output);
        else
            status = wsm5_cannot("write", output->name, error);
    }
    output_discard(output);
    return status;
}

void output_discard(output_file *output)
{
    if (output->stream)
        fclose(output->stream);
    if (output->temporary) {
        unlink(output->temporary);
        forget_temporary(output);
    }
    free(output->name);
    free(output->target);
    *output = (output_file){0};
}

wsm5_status output_close(output_file *output, wsm5_status written, wsm5_error *error)
{
    if (written == WSM5_OK)
        return output_commit(output, error);
    output_discard(output);
    return written;
}
