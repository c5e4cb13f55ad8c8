/* Reads one file of a model's sums. */
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/sums_folder.h"

enum { MOST_VARIABLES = 1000 };

#define ENDS(text) memchr(text, '\0', sizeof(text))

static bool rises(int64_t least, int64_t start, int64_t end, int64_t most)
{
    return least <= start && start <= end && end <= most && most - least < INT32_MAX;
}

static bool is_name(const char *text)
{
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    return *text && !text[strspn(text, letters)];
}

static bool is_sound(const sums_head *head, size_t size)
{
    const index_ranges *all = &head->bounds.domain, *own = &head->bounds.tile;
    const summed_variable *variables = (const summed_variable *)(head + 1);
    bool sound =
        (head->real_size == sizeof(float) || head->real_size == sizeof(double)) &&
        head->variable_count > 0 && head->variable_count <= MOST_VARIABLES &&
        size >= sizeof *head + (size_t)head->variable_count * sizeof *variables &&
        rises(all->i_start, own->i_start, own->i_end, all->i_end) &&
        rises(all->j_start, own->j_start, own->j_end, all->j_end) &&
        rises(own->k_start, own->k_start, own->k_end, (int64_t)own->k_start + WSM5_MAX_LEVELS) &&
        ENDS(head->domain) && is_name(head->domain) && ENDS(head->date) && ENDS(head->scheme) &&
        ENDS(head->version) && ENDS(head->levers[0]) && ENDS(head->levers[1]);
    for (const summed_variable *one = variables; sound && one < variables + head->variable_count;
         one++)
        sound = ENDS(one->name) && is_name(one->name) && ENDS(one->units) && ENDS(one->meaning);
    return sound;
}

static double bytes_of(const sums_tile *tile, const summed_variable *which)
{
    return (double)(tile->ni * tile->nj) * (double)(which->has_levels ? tile->nk : 1) *
           tile->head->real_size;
}

wsm5_status sums_tile_open(const char *path, sums_tile *tile, wsm5_error *error)
{
    *tile = (sums_tile){.path = path};
    struct stat file = {0};
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return wsm5_cannot("read", path, error);
    const bool has_head = fstat(descriptor, &file) == 0 && file.st_size >= (off_t)sizeof(sums_head);
    const sums_head *head =
        has_head ? mmap(NULL, (size_t)file.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0) : NULL;
    close(descriptor);
    if (head == MAP_FAILED)
        return wsm5_cannot("read", path, error);
    wsm5_note_read(path);
    tile->head = head;
    tile->size = (size_t)file.st_size;
    if (!head || memcmp(head->magic, SUMS_MAGIC, sizeof SUMS_MAGIC) != 0 ||
        !is_sound(head, tile->size))
        return wsm5_fail(error, WSM5_BAD_FILE,
                         "%s is damaged, or no file of sums that wsm5 %s knows", path,
                         wsm5_version());
    const index_ranges *own = &head->bounds.tile;
    tile->variables = (const summed_variable *)(head + 1);
    tile->ni = (int64_t)own->i_end - own->i_start + 1;
    tile->nj = (int64_t)own->j_end - own->j_start + 1;
    tile->nk = (int64_t)own->k_end - own->k_start + 1;
    double bytes = sizeof(sums_span);
    for (int n = 0; n < head->variable_count; n++)
        bytes += bytes_of(tile, &tile->variables[n]);
    const size_t left =
        tile->size - sizeof *head - (size_t)head->variable_count * sizeof *tile->variables;
    tile->interval_size = bytes > (double)left ? left + 1 : (size_t)bytes;
    tile->interval_count = (int64_t)(left / tile->interval_size);
    tile->is_cut_off = left % tile->interval_size != 0;
    return WSM5_OK;
}

void sums_tile_close(sums_tile *tile)
{
    if (tile->head)
        munmap((void *)tile->head, tile->size);
}

static const char *start_of(const sums_tile *tile, int64_t interval)
{
    return (const char *)(tile->variables + tile->head->variable_count) +
           (size_t)interval * tile->interval_size;
}

sums_span sums_tile_span(const sums_tile *tile, int64_t interval)
{
    sums_span span;
    memcpy(&span, start_of(tile, interval + 1) - sizeof span, sizeof span);
    return span;
}

const void *sums_tile_values(const sums_tile *tile, int64_t interval, const summed_variable *wanted)
{
    const char *values = start_of(tile, interval);
    for (const summed_variable *one = tile->variables;
         one < tile->variables + tile->head->variable_count; one++) {
        if (strcmp(one->name, wanted->name) == 0 && one->has_levels == wanted->has_levels)
            return values;
        values += (size_t)bytes_of(tile, one);
    }
    return NULL;
}
