/* Text in and out: lines as people save them, numbers and JSON. */
#include "base/text_lines.h"
#include "cli/json.h"
#include "tests/check.h"

/* The words as "line:word|word;", or the message. */
static void check_reading(const char *bytes, size_t size, const char *expected)
{
    char found[2048] = "";
    FILE *stream = fmemopen(found, sizeof found, "w");
    wsm5_lines lines;
    wsm5_error error;
    wsm5_status status = wsm5_lines_from_memory("f", bytes, size, &lines, &error);
    while (status == WSM5_OK && wsm5_lines_next(&lines, &status, &error)) {
        fprintf(stream, "%d:", lines.number);
        for (int n = 0; n < lines.word_count; n++)
            fprintf(stream, "%s%c", lines.words[n].text, n + 1 < lines.word_count ? '|' : ';');
    }
    if (status != WSM5_OK)
        fputs(error.message, stream);
    fclose(stream);
    wsm5_lines_close(&lines);
    CHECK_THAT(strcmp(found, expected) == 0, "'%s', not '%s'", found, expected);
}

#define READS(text, expected) check_reading(text, sizeof(text) - 1, expected)

static void test_lines(void)
{
    READS("", "");
    READS("a b\nc", "1:a|b;2:c;");
    READS("\xEF\xBB\xBF# title\r\n\r\n \t\r\n\ta \t b \r\n", "4:a|b;");
    READS("a\rb\r\rc", "1:a;2:b;4:c;");
    READS("a#1 # note\n", "1:a#1;");
    READS("\"my data/# 1\" 'it's here' don't \"\"", "1:my data/# 1|it's here|don't|;");
    READS("x\xC2\xA0y", "1:x|y;");
    READS("\xFF\xFEx\0 \0\xE9\0\r\0\n\0y\0", "1:x|\xC3\xA9;2:y;");
    READS("\xFE\xFF\0x\0 \0y", "1:x|y;");
    READS("a\n\"b c\n\"", "1:a;f, line 2: a quote (\") is not closed");
    READS("a\0b", "f is not a text file");
    READS("\xFF\xFEx", "f is not a text file");
}

static void test_joining(void)
{
    static const char text[] = "one\tmy  data/x y\t'z z' # note";
    wsm5_lines lines;
    wsm5_status status;
    REQUIRE(wsm5_lines_from_memory("f", text, strlen(text), &lines, NULL) == WSM5_OK &&
                wsm5_lines_next(&lines, &status, NULL),
            "cannot read '%s'", text);
    char joined[13];
    CHECK(wsm5_lines_join(&lines, 1, 3, joined, sizeof joined) && !strcmp(joined, "my  data/x y"));
    CHECK(!wsm5_lines_join(&lines, 1, 3, joined, sizeof joined - 1));
    CHECK(wsm5_lines_join(&lines, 4, 4, joined, sizeof joined) && !strcmp(joined, "z z"));
    CHECK(lines.words[1].after_tab && !lines.words[2].after_tab && lines.words[4].quoted);
    wsm5_lines_close(&lines);
}

static void test_numbers(void)
{
    int64_t pair[2];
    CHECK(wsm5_parse_integer("010", pair) && pair[0] == 10);
    CHECK(wsm5_parse_pair("32X8", pair) && pair[0] == 32 && pair[1] == 8);
    static const char *const wrong[] = {
        "", "-", " 1", "1 ", "1.0", "1e3", "x8", "8x", "8x8x8", "8x 8", "99999999999999999999"};
    for (size_t n = 0; n < sizeof wrong / sizeof *wrong; n++)
        CHECK_THAT(!wsm5_parse_integer(wrong[n], pair) && !wsm5_parse_pair(wrong[n], pair),
                   "'%s' was accepted", wrong[n]);
}

static void test_json(void)
{
    char found[256] = "";
    FILE *stream = fmemopen(found, sizeof found, "w");
    json_write_string(stream, "\"\\\n</\xC3\xA9\xF0\x9F\x8C\xA7\xE9 \xC0\xAF\xED\xA0\x80");
    json_write_string(stream, NULL);
    const double numbers[] = {0.1, 0.1 + 0.2, NAN, -INFINITY};
    for (size_t n = 0; n < sizeof numbers / sizeof *numbers; n++)
        json_number_member(stream, "x", numbers[n]);
    fclose(stream);
    CHECK_CONTAINS(found, "\"\\\"\\\\\\u000a\\u003c/\xC3\xA9\xF0\x9F\x8C\xA7\\ufffd \\ufffd\\ufffd"
                          "\\ufffd\\ufffd\\ufffd\"null");
    CHECK_CONTAINS(found, "0.1, \"x\": 0.30000000000000004, \"x\": null, \"x\": null");
}

int main(void)
{
    test_lines();
    test_joining();
    test_numbers();
    test_json();
    return checks_done();
}
