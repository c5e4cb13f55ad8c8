#include "compare/report/html.h"

#include <string.h>

#include "cli/json.h"
#include "compare/report/colours.h"

static const char style[] = {
#include "style.inc"
    0};

void html_text(FILE *out, const char *text)
{
    while (*text) {
        const int length = utf8_length(text);
        if (length == 0 || (unsigned char)*text < ' ')
            fputs("&#xfffd;", out);
        else if (strchr("<>&\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fwrite(text, 1, (size_t)length, out);
        text += length ? length : 1;
    }
}

void html_element(FILE *out, const char *tag, const char *attributes, const char *text)
{
    fprintf(out, "<%s%s%s>", tag, *attributes ? " " : "", attributes);
    html_text(out, text);
    fprintf(out, "</%s>", tag);
}

void page_begin(FILE *out, const char *title)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" "
          "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n",
          out);
    html_element(out, "title", "", title);
    fprintf(out, "\n<style>\n%s</style>\n</head>\n<body>\n", style);
    write_gradients(out);
    fputs("<main>\n", out);
}

const char comparison_terms[] =
    "<dt>digits</dt><dd>&minus;log<sub>10</sub> of the RMS error over the RMS of the "
    "reference. Single precision gives about 7 for temperature, and 4 to 6 for water.</dd>\n"
    "<dt>diffwrf DIGITS</dt><dd>What WRF's diffwrf prints. It compares two norms, so a "
    "shuffled field scores 15; the verdict never uses it.</dd>\n"
    "<dt>off</dt><dd>A cell is off if its error is beyond the tolerance, and a column if any "
    "of its cells is. The tolerance single lets 1&nbsp;% of the columns be off, and substeps "
    "5&nbsp;%, if they are scattered: rounding sends a few down another branch. Only double and "
    "exact prove a port.</dd>\n"
    "<dt>drift</dt><dd>With a yardstick: the result's mean error, over that of a run which "
    "differs from the reference only by rounding. Up to 5 passes.</dd>\n"
    "<dt>(i, k, j)</dt><dd>West to east, upward, and south to north, counted from 1.</dd>\n"
    "<dt>maps</dt><dd>A ring marks the worst cell. Where a grid has more columns than the "
    "picture has pixels, each pixel keeps the peak of its columns.</dd>\n";

void page_end(FILE *out, const char *terms)
{
    fprintf(out,
            "<footer><h2>How to read this page</h2><dl>\n%s</dl><p>Written by wsm5 " WSM5_VERSION
            ".</p></footer>\n</main>\n</body>\n</html>\n",
            terms);
}

const char *verdict_class(wsm5_verdict verdict)
{
    if (verdict == VERDICT_DIFFER)
        return "fail";
    return verdict == VERDICT_COLUMNS_OFF ? "caution" : "pass";
}

void banner_begin(FILE *out, wsm5_verdict verdict, const char *headline)
{
    static const char *const signs[] = {[VERDICT_DIFFER] = "M8 8l8 8M16 8l-8 8",
                                        [VERDICT_COLUMNS_OFF] = "M12 6.5v6.5M12 17.2v.1",
                                        [VERDICT_AGREE] = "M7 12.5l3.5 3.5l6.5-7.5",
                                        [VERDICT_IDENTICAL] = "M7.5 9.5h9M7.5 14.5h9"};
    fprintf(out,
            "<header class=\"banner %s\"><svg viewBox=\"0 0 24 24\" aria-hidden=\"true\">"
            "<circle cx=\"12\" cy=\"12\" r=\"12\"/><path d=\"%s\"/></svg><div>",
            verdict_class(verdict), signs[verdict]);
    html_element(out, "h1", "", headline);
}

void banner_end(FILE *out)
{
    fputs("</div></header>\n", out);
}

void html_list(FILE *out, const phrase *sentences, int count)
{
    if (count == 0)
        return;
    fputs("<ul>", out);
    for (int n = 0; n < count; n++)
        html_element(out, "li", "", sentences[n].text);
    fputs("</ul>\n", out);
}

void html_fact(FILE *out, const char *name, const char *value, const char *remark)
{
    fprintf(out, "<div><dt>%s</dt><dd>", name);
    html_text(out, value);
    html_element(out, "small", "", remark);
    fputs("</dd></div>", out);
}

void table_begin(FILE *out, const char *class_name, const char *const *headings, int count)
{
    fprintf(out, "<div class=\"scroll\"><table class=\"%s\"><thead><tr>", class_name);
    for (int n = 0; n < count; n++)
        html_element(out, "th", "", headings[n]);
    fputs("</tr></thead><tbody>\n", out);
}

void table_end(FILE *out)
{
    fputs("</tbody></table></div>\n", out);
}
