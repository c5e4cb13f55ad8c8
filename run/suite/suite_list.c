#include "run/suite/suite_list.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/text_lines.h"
#include "base/words.h"

#define FORM "name input reference scheme tolerance [weather]"

/* Paths may have spaces without quotes, so a line's parts are found from the scheme backwards. Each
 * member is the index of a part's first word. */
typedef struct line_parts {
    int input, reference, scheme;
} line_parts;

static bool is_scheme(const wsm5_lines *lines, int word)
{
    wsm5_scheme scheme;
    return wsm5_scheme_from_name(lines->words[word].text, &scheme, NULL) == WSM5_OK;
}

static bool is_tolerance(const wsm5_lines *lines, int word)
{
    wsm5_tolerance tolerance;
    return wsm5_tolerance_from_name(lines->words[word].text, &tolerance, NULL) == WSM5_OK;
}

/* In a wrong line, the best guess, so that the message names the word that is wrong. */
static int find_scheme(const wsm5_lines *lines)
{
    int guess = 0;
    for (int word = 3; word + 1 < lines->word_count; word++) {
        const int matches = is_scheme(lines, word) + is_tolerance(lines, word + 1);
        if (matches == 2)
            return word;
        if (matches == 1 && !guess)
            guess = word;
    }
    return guess ? guess : 3;
}

/* Words `first` up to `end` as a path, which counts from the list's folder unless it is absolute.
 */
static bool join_path(const wsm5_lines *lines, int first, int end, char path[PATH_MAX])
{
    char given[PATH_MAX];
    if (!wsm5_lines_join(lines, first, end - 1, given, sizeof given))
        return false;
    const char *last_slash = strrchr(lines->name, '/');
    const char *folder = last_slash ? lines->name : "./";
    const int length = last_slash ? (int)(last_slash - folder) + 1 : 2;
    return snprintf(path, PATH_MAX, "%.*s%s", *given == '/' ? 0 : length, folder, given) < PATH_MAX;
}

static bool join_paths(const wsm5_lines *lines, line_parts parts, suite_case *item)
{
    return join_path(lines, parts.input, parts.reference, item->input) &&
           join_path(lines, parts.reference, parts.scheme, item->reference);
}

static bool split_at_tabs(const wsm5_lines *lines, line_parts *parts)
{
    int starts[WSM5_MAX_WORDS], count = 0;
    for (int word = 1; word < parts->scheme; word++)
        if (lines->words[word].after_tab)
            starts[count++] = word;
    if (count == 2)
        *parts = (line_parts){starts[0], starts[1], parts->scheme};
    return count == 2;
}

/* Counts the ways to split the words so that both files exist. */
static int split_by_files(const wsm5_lines *lines, line_parts *parts, suite_case *item)
{
    int ways = 0;
    for (int input = 1; input + 1 < parts->scheme; input++)
        for (int reference = input + 1; reference < parts->scheme; reference++) {
            const line_parts tried = {input, reference, parts->scheme};
            if (join_paths(lines, tried, item) && access(item->input, F_OK) == 0 &&
                access(item->reference, F_OK) == 0) {
                *parts = tried;
                ways++;
            }
        }
    return ways;
}

static wsm5_status read_paths(const wsm5_lines *lines, line_parts *parts, suite_case *item,
                              wsm5_error *error)
{
    if (parts->scheme > 3 && !split_at_tabs(lines, parts)) {
        const int ways = split_by_files(lines, parts, item);
        if (ways != 1)
            return wsm5_fail(error, WSM5_BAD_FILE,
                             "the words before the scheme %s; put quotes around a name or a path "
                             "with spaces",
                             ways ? "name an input and a reference in more than one way"
                                  : "do not name an input and a reference that exist");
    }
    if (!join_paths(lines, *parts, item))
        return wsm5_fail(error, WSM5_BAD_FILE, "a path is too long");
    if (access(item->input, R_OK) != 0)
        return wsm5_cannot("read the input", item->input, error);
    if (access(item->reference, R_OK) != 0)
        return wsm5_cannot("read the reference", item->reference, error);
    return WSM5_OK;
}

/* Takes each --scale or --set with its list, and moves `word` past them. */
static wsm5_status read_levers(const wsm5_lines *lines, int *word, suite_case *item,
                               wsm5_error *error)
{
    for (; *word < lines->word_count && !lines->words[*word].quoted; *word += 2) {
        const char *option = lines->words[*word].text;
        const lever_kind kind =
            strcmp(option, lever_option(LEVER_SET)) == 0 ? LEVER_SET : LEVER_SCALE;
        if (strcmp(option, lever_option(kind)) != 0)
            break;
        if (*word + 1 == lines->word_count)
            return wsm5_fail(error, WSM5_BAD_FILE, "%s needs a list, such as praut=2,prevp=0",
                             option);
        WSM5_TRY(wsm5_parse_levers(item->scheme, kind, lines->words[*word + 1].text, &item->levers,
                                   error));
    }
    return WSM5_OK;
}

/* Also with the dashes that a word processor makes of two. */
static bool looks_like_option(const wsm5_word *word)
{
    const char *name = word->text + strspn(word->text, "-");
    if (starts_with(name, "\u2013") || starts_with(name, "\u2014"))
        name += strlen("\u2013");
    return !word->quoted && name > word->text && isalpha((unsigned char)*name);
}

static wsm5_status read_case(const wsm5_lines *lines, suite_case *item, wsm5_error *error)
{
    *item = (suite_case){.line = lines->number};
    if (lines->word_count < 5)
        return wsm5_fail(error, WSM5_BAD_FILE,
                         "found %d of the 5 parts, which spaces or tabs separate: " FORM,
                         lines->word_count);
    line_parts parts = {1, 2, find_scheme(lines)};
    WSM5_TRY(wsm5_scheme_from_name(lines->words[parts.scheme].text, &item->scheme, error));
    WSM5_TRY(
        wsm5_tolerance_from_name(lines->words[parts.scheme + 1].text, &item->tolerance, error));
    WSM5_TRY(read_paths(lines, &parts, item, error));
    if (!wsm5_lines_join(lines, 0, parts.input - 1, item->name, sizeof item->name))
        return wsm5_fail(error, WSM5_BAD_FILE, "the name is longer than %zu bytes",
                         sizeof item->name - 1);

    int weather = parts.scheme + 2;
    const int last = lines->word_count - 1;
    WSM5_TRY(read_levers(lines, &weather, item, error));
    if (any_lever_given(&item->levers) && weather <= last && !lines->words[weather].quoted &&
        strchr(lines->words[weather].text, '='))
        return wsm5_fail(error, WSM5_BAD_FILE,
                         "'%.60s' would be the weather; join levers with commas and no spaces",
                         lines->words[weather].text);
    for (int word = weather; word <= last; word++)
        if (looks_like_option(&lines->words[word]))
            return wsm5_fail(error, WSM5_BAD_FILE,
                             "'%.60s' would be the weather, which needs quotes then; a case's only "
                             "options are --scale LIST and --set LIST, right after the tolerance",
                             lines->words[word].text);
    for (int word = weather + 2; word < last; word++)
        if (is_scheme(lines, word) && is_tolerance(lines, word + 1))
            return wsm5_fail(error, WSM5_BAD_FILE,
                             "two cases on one line; if that is the weather, put quotes around it");
    if (weather <= last &&
        !wsm5_lines_join(lines, weather, last, item->weather, sizeof item->weather))
        return wsm5_fail(error, WSM5_BAD_FILE, "the weather is longer than %zu bytes",
                         sizeof item->weather - 1);
    return WSM5_OK;
}

static bool is_heading(const wsm5_lines *lines)
{
    return lines->word_count >= 5 && strcasecmp(lines->words[3].text, "scheme") == 0 &&
           strcasecmp(lines->words[4].text, "tolerance") == 0;
}

static wsm5_status add_case(const wsm5_lines *lines, suite_list *list, wsm5_error *error)
{
    POOL_ROOM(&list->memory, list->cases, list->count + 1);
    if (read_case(lines, &list->cases[list->count], error) != WSM5_OK) {
        wsm5_lines_locate(lines, error);
        return WSM5_BAD_FILE;
    }
    list->count++;
    return WSM5_OK;
}

wsm5_status suite_list_read(const char *path, suite_list *list, wsm5_error *error)
{
    *list = (suite_list){.path = path};
    wsm5_lines lines;
    WSM5_TRY(wsm5_lines_open(path, &lines, error));
    wsm5_status status = WSM5_OK;
    while (status == WSM5_OK && wsm5_lines_next(&lines, &status, error))
        if (!is_heading(&lines))
            status = add_case(&lines, list, error);
    wsm5_lines_close(&lines);
    if (status == WSM5_OK && list->count == 0)
        return wsm5_fail(error, WSM5_BAD_FILE, "%s lists no cases; a line is: " FORM, path);
    return status;
}

int group_name_length(const suite_case *item)
{
    const char *end = strstr(item->name, "::");
    return end ? (int)(end - item->name) : 0;
}

bool same_group(const suite_case *one, const suite_case *other)
{
    const int length = group_name_length(one);
    return length > 0 && length == group_name_length(other) && one->scheme == other->scheme &&
           strncmp(one->name, other->name, (size_t)length) == 0;
}
