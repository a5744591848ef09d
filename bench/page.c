// Writing figures, and the parts of the manual that hold them.
#include "page.h"

#include "files.h"
#include "measure.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *format_figure(char text[FIGURE_SIZE], double value) {
    long whole = lround(value);
    if (isnan(value))
        snprintf(text, FIGURE_SIZE, "n/a");
    else if (whole >= 1000)
        snprintf(text, FIGURE_SIZE, "%ld,%03ld", whole / 1000, whole % 1000);
    else
        snprintf(text, FIGURE_SIZE, "%.*f", value < 10 ? 2 : value < 100, value);
    return text;
}

const char *format_spread(char text[FIGURE_SIZE], series s, const char *before, const char *after) {
    double middle = median(s);
    if (isnan(middle)) return format_figure(text, middle);
    snprintf(text, FIGURE_SIZE, "%s%.16s%s ±%.0f%%", before, FIGURE(middle), after,
             50 * (quantile(s.at, ROUNDS, 0.75) - quantile(s.at, ROUNDS, 0.25)) / middle);
    return text;
}

// Returns whether the file has the marker.
static bool replace_marked(const char *path, const char *name, const char *text) {
    char *old = read_text(path), opening[64];
    snprintf(opening, sizeof opening, "<!-- %s -->", name);
    block page;
    open_block(&page);
    const char *rest = old;
    for (const char *start; (start = strstr(rest, opening));) {
        fprintf(page.to, "%.*s%s%s", (int)(start - rest), rest, opening, text);
        if (!(rest = strstr(start, "<!-- end -->")))
            errx(1, "'%s' has no <!-- end --> after %s", path, opening);
    }
    fputs(rest, page.to);
    finish_file(page.to, path);
    bool has_marker = rest != old;
    if (has_marker) write_text(path, page.text);
    free(page.text);
    free(old);
    return has_marker;
}

void publish(const char *root, const char *name, const char *text) {
    static const char *const pages[] = {"docs/performance", "README", "README.zh"};
    if (!root) return;
    bool is_placed = false;
    for (size_t i = 0; i < COUNT(pages); i++) {
        char *path = join_path(root, pages[i], ".md");
        is_placed |= replace_marked(path, name, text);
        free(path);
    }
    if (!is_placed) errx(1, "no page has the marker <!-- %s -->", name);
}

void publish_count(const char *root, const char *name, size_t count) {
    char text[FIGURE_SIZE];
    snprintf(text, sizeof text, "%zu", count);
    publish(root, name, text);
}

void open_block(block *b) {
    if (!(b->to = open_memstream(&b->text, &b->length))) err(1, "cannot hold a page");
}

void close_block(block *b, const char *root, const char *name) {
    char *spaced;
    if (fclose(b->to) != 0 || asprintf(&spaced, "\n\n%s\n", b->text) < 0) err(1, "%s", name);
    puts(b->text);
    publish(root, name, spaced);
    free(spaced);
    free(b->text);
}
