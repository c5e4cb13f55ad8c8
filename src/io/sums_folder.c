#include "io/sums_folder.h"

#include <dirent.h>
#include <inttypes.h>
#include <math.h>

#include "base/integers.h"
#include "base/text_lines.h"
#include "base/words.h"
#include "io/units.h"

#define REFUSE(...) return wsm5_fail(error, WSM5_BAD_FILE, __VA_ARGS__)

/* A host's dates have whole seconds. */
#define DATE_SLACK 1.0

typedef struct joiner {
    sums_folder *folder;
    const char *partition;
    FILE *notes;
    int64_t *rank_starts, *cells_by_rank, rank_count, cell_count; /* of the partition */

    /* The domain in hand. */
    sums_domain *domain;
    int *run_of; /* for each column, the latest run that has it, from 1 */
} joiner;

static int is_of_sums(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');
    return dot && entry->d_name[0] != '.' && strcmp(dot, SUMS_SUFFIX) == 0;
}

static wsm5_status add_tile(const char *path, const char *name, sums_folder *folder,
                            wsm5_error *error)
{
    const char *whole = pool_text(&folder->memory, "%s/%s", path, name);
    WSM5_NEEDS(whole);
    POOL_ROOM(&folder->memory, folder->tiles, folder->tile_count + 1);
    return sums_tile_open(whole, &folder->tiles[folder->tile_count++], error);
}

static int by_domain_and_start(const void *one, const void *other)
{
    const sums_head *a = ((const sums_tile *)one)->head, *b = ((const sums_tile *)other)->head;
    const int order = strcmp(a->domain, b->domain);
    return order ? order : (a->started > b->started) - (a->started < b->started);
}

static wsm5_status open_tiles(const char *path, sums_folder *folder, wsm5_error *error)
{
    struct dirent **entries;
    const int count = scandir(path, &entries, is_of_sums, alphasort);
    if (count < 0)
        return wsm5_cannot("read", path, error);
    wsm5_status status = WSM5_OK;
    for (int n = 0; n < count; n++) {
        status = status == WSM5_OK ? add_tile(path, entries[n]->d_name, folder, error) : status;
        free(entries[n]);
    }
    free(entries);
    WSM5_TRY(status);
    if (count == 0)
        REFUSE("%s is a folder without " SUMS_SUFFIX
               " files, which a model writes under WSM5_RATES",
               path);
    qsort(folder->tiles, (size_t)count, sizeof *folder->tiles, by_domain_and_start);
    return WSM5_OK;
}

/* A rank has its cells in the order of the mesh. */
static wsm5_status read_partition(joiner *work, FILE *file, wsm5_error *error)
{
    pool *memory = &work->folder->memory;
    int64_t *ranks = NULL;
    POOL_ROOM(memory, ranks, 1);
    for (char word[16]; fscanf(file, "%15s", word) == 1; work->cell_count++) {
        POOL_ROOM(memory, ranks, work->cell_count + 1);
        int64_t *rank = &ranks[work->cell_count];
        if (!wsm5_parse_integer(word, rank) || *rank < 0 || *rank >= work->folder->tile_count)
            REFUSE("%s: cell %" PRId64 " has '%s', which is none of the ranks that wrote the sums",
                   work->partition, work->cell_count + 1, word);
        work->rank_count = larger(work->rank_count, *rank + 1);
    }
    POOL_ROOM(memory, work->rank_starts, work->rank_count + 2);
    POOL_ROOM(memory, work->cells_by_rank, work->cell_count);
    for (int64_t cell = 0; cell < work->cell_count; cell++)
        work->rank_starts[ranks[cell] + 2]++;
    for (int64_t rank = 0; rank < work->rank_count; rank++)
        work->rank_starts[rank + 2] += work->rank_starts[rank + 1];
    for (int64_t cell = 0; cell < work->cell_count; cell++)
        work->cells_by_rank[work->rank_starts[ranks[cell] + 1]++] = cell;
    return WSM5_OK;
}

static wsm5_status place_columns(const joiner *work, sums_tile *tile, wsm5_error *error)
{
    const sums_head *head = tile->head, *first = work->domain->first;
    const index_ranges *all = &head->bounds.domain, *own = &head->bounds.tile;
    const int64_t rank = larger(head->rank, 0), own_cells = (int64_t)all->i_end - all->i_start;
    if (head->is_mesh && rank > 0 && !work->partition)
        REFUSE("%s counts only its rank's cells; name MPAS's graph.info.part file with --partition",
               tile->path);
    if (work->partition &&
        (!head->is_mesh || rank >= work->rank_count || own->i_end == all->i_end || tile->nj > 1 ||
         work->rank_starts[rank + 1] - work->rank_starts[rank] != own_cells))
        REFUSE("%s is not from a run with the partition %s", tile->path, work->partition);
    if (tile->nk != work->domain->nk ||
        (!work->partition && memcmp(all, &first->bounds.domain, sizeof *all) != 0))
        REFUSE(
            "%s has another grid than an earlier run; give each experiment its own WSM5_RATES_DIR",
            tile->path);
    POOL_ROOM(&work->folder->memory, tile->columns, tile->ni * tile->nj);
    for (int64_t n = 0; n < tile->ni * tile->nj; n++) {
        const int64_t i = own->i_start - all->i_start + n % tile->ni,
                      j = own->j_start - all->j_start + n / tile->ni;
        tile->columns[n] = work->partition ? work->cells_by_rank[work->rank_starts[rank] + i]
                                           : i + j * work->domain->ni;
    }
    return WSM5_OK;
}

/* Gives its columns to the run, unless the run has one of them already. */
static bool joins_run(const joiner *work, const sums_tile *tile, int run)
{
    for (int64_t n = 0; n < tile->ni * tile->nj; n++)
        if (work->run_of[tile->columns[n]] == run)
            return false;
    for (int64_t n = 0; n < tile->ni * tile->nj; n++)
        work->run_of[tile->columns[n]] = run;
    return true;
}

/* A model leaves out a rim where it is given its boundary. Of ranks, none may be missing there. */
static bool is_whole(const joiner *work, const sums_tile *tiles, int count)
{
    const sums_domain *domain = work->domain;
    int64_t covered = 0, least_rank = INT32_MAX, west = domain->ni, east = 0, south = domain->nj,
            north = 0;
    for (const sums_tile *tile = tiles; tile < tiles + count; tile++) {
        if (strcmp(tile->head->date, tiles->head->date) != 0 ||
            strcmp(tile->head->scheme, tiles->head->scheme) != 0 ||
            memcmp(tile->head->levers, tiles->head->levers, sizeof tiles->head->levers) != 0)
            return false;
        covered += tile->ni * tile->nj;
        least_rank = smaller(least_rank, tile->head->rank);
        west = smaller(west, tile->columns[0] % domain->ni);
        south = smaller(south, tile->columns[0] / domain->ni);
        east = larger(east, tile->columns[0] % domain->ni + tile->ni);
        north = larger(north, tile->columns[0] / domain->ni + tile->nj);
    }
    if (domain->first->is_mesh)
        return least_rank <= 0 && covered == domain->ni;
    const bool is_centred =
        llabs(west + east - domain->ni) <= 1 && llabs(south + north - domain->nj) <= 1;
    return covered == (east - west) * (north - south) &&
           (least_rank < 0 || (least_rank == 0 && is_centred));
}

static bool all_have(const sums_tile *tiles, int count, int64_t index, double begin)
{
    for (const sums_tile *tile = tiles; tile < tiles + count; tile++)
        if (index >= tile->interval_count || sums_tile_span(tile, index).begin != begin ||
            sums_tile_span(tile, index).end != sums_tile_span(tiles, index).end ||
            !(sums_tile_span(tile, index).end > begin))
            return false;
    return true;
}

/* A restart from an earlier time, or a second try, makes anew all that follows its start. */
static void drop_replaced(const joiner *work, int earlier, const char *date)
{
    sums_domain *domain = work->domain;
    const double begin = domain->intervals[earlier].span.begin,
                 end = domain->intervals[domain->interval_count - 1].span.end;
    int kept = 0;
    for (int n = 0; n < domain->interval_count; n++) {
        const sums_interval one = domain->intervals[n];
        const double its_start = one.span.begin - sums_tile_span(one.tiles, one.index).begin;
        if (n >= earlier || one.span.end <= begin + DATE_SLACK || its_start >= end - DATE_SLACK)
            domain->intervals[kept++] = one;
    }
    if (kept < domain->interval_count)
        fprintf(work->notes, "note: %s: the run from %s replaces %d interval%s of earlier runs\n",
                domain->first->domain, date, domain->interval_count - kept,
                plural(domain->interval_count - kept));
    domain->interval_count = kept;
}

static wsm5_status add_run(const joiner *work, const sums_tile *tiles, int count, wsm5_error *error)
{
    sums_domain *domain = work->domain;
    const int earlier = domain->interval_count;
    int64_t most = 0, index = 0;
    for (int n = 0; n < count; n++)
        most = larger(most, tiles[n].interval_count + tiles[n].is_cut_off);
    if (most > 0 && !is_whole(work, tiles, count))
        REFUSE("the run that wrote %s lacks some tiles; are all ranks' files in this folder, and "
               "of one model?",
               tiles->path);
    const double start = domain->has_dates ? seconds_of_date(tiles->head->date) -
                                                 seconds_of_date(domain->first->date)
                         : earlier ? domain->intervals[earlier - 1].span.end
                                   : 0;
    for (sums_span span = {0}; all_have(tiles, count, index, span.end); index++) {
        span = sums_tile_span(tiles, index);
        POOL_ROOM(&work->folder->memory, domain->intervals, domain->interval_count + 1);
        domain->intervals[domain->interval_count++] =
            (sums_interval){tiles, count, index, {start + span.begin, start + span.end}};
    }
    if (index < most)
        fprintf(work->notes,
                "note: the run that wrote %s was cut off; its first %" PRId64 " interval%s whole\n",
                tiles->path, index, index == 1 ? " is" : "s are");
    if (earlier && index && domain->has_dates)
        drop_replaced(work, earlier, tiles->head->date);
    else if (earlier && index)
        fprintf(
            work->notes,
            "note: %s: the model gives no dates, so a later run is taken as a restart at %g s\n",
            domain->first->domain, start);
    return WSM5_OK;
}

static int by_time(const void *one, const void *other)
{
    const double a = ((const sums_interval *)one)->span.begin,
                 b = ((const sums_interval *)other)->span.begin;
    return (a > b) - (a < b);
}

/* No rank knows of the others, so a run is known by its tiles: they start in a row, and do not
 * overlap. */
static wsm5_status join_domain(joiner *work, sums_tile *tiles, int count, wsm5_error *error)
{
    sums_domain *domain = work->domain;
    const index_ranges *all = &tiles->head->bounds.domain;
    *domain = (sums_domain){tiles->head, (int64_t)all->i_end - all->i_start, tiles->nk,
                            (int64_t)all->j_end - all->j_start, .has_dates = true};
    for (const sums_tile *tile = tiles; tile < tiles + count;
         tile++) { /* WRF's end is staggered, not every host's */
        domain->ni = larger(domain->ni, (int64_t)tile->head->bounds.tile.i_end - all->i_start + 1);
        domain->nj = larger(domain->nj, (int64_t)tile->head->bounds.tile.j_end - all->j_start + 1);
        domain->has_dates &= !isnan(seconds_of_date(tile->head->date));
    }
    domain->ni = work->partition ? work->cell_count : domain->ni;
    work->run_of = NULL;
    POOL_ROOM(&work->folder->memory, work->run_of, domain->ni * domain->nj);
    for (int n = 0; n < count; n++)
        WSM5_TRY(place_columns(work, &tiles[n], error));
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && joins_run(work, &tiles[end], first + 1))
            end++;
        WSM5_TRY(add_run(work, tiles + first, end - first, error));
    }
    if (domain->interval_count)
        qsort(domain->intervals, (size_t)domain->interval_count, sizeof *domain->intervals,
              by_time);
    else
        fprintf(work->notes, "note: %s has no whole interval\n", domain->first->domain);
    return WSM5_OK;
}

wsm5_status sums_folder_open(const char *path, const char *partition, FILE *notes,
                             sums_folder *folder, wsm5_error *error)
{
    *folder = (sums_folder){0};
    joiner work = {folder, partition, .notes = notes};
    WSM5_TRY(open_tiles(path, folder, error));
    if (partition) {
        FILE *file = fopen(partition, "r");
        if (!file)
            return wsm5_cannot("read", partition, error);
        const wsm5_status status = read_partition(&work, file, error);
        fclose(file);
        WSM5_TRY(status);
    }
    sums_tile *tiles = folder->tiles;
    for (int first = 0, end = 0; first < folder->tile_count; first = end) {
        while (end < folder->tile_count &&
               strcmp(tiles[end].head->domain, tiles[first].head->domain) == 0)
            end++;
        POOL_ROOM(&folder->memory, folder->domains, folder->domain_count + 1);
        work.domain = &folder->domains[folder->domain_count];
        WSM5_TRY(join_domain(&work, tiles + first, end - first, error));
        folder->has_nests = first > 0;
        folder->domain_count += work.domain->interval_count > 0;
    }
    if (folder->domain_count == 0)
        REFUSE("%s holds no whole interval yet", path);
    return WSM5_OK;
}

void sums_folder_close(sums_folder *folder)
{
    for (int n = 0; n < folder->tile_count; n++)
        sums_tile_close(&folder->tiles[n]);
    pool_free(&folder->memory);
}
