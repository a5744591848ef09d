// Writing figures, the chart, and the parts of the manual that hold them.
#include "page.h"

#include "scenes.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// The chart's layout, in pixels. Its axis runs from 0.1 to 10,000.
enum { CHART_WIDTH = 720, TOP = 64, ROW = 22, AXIS_AT_ONE = 210, DECADE = 115 };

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

static FILE *create(const char *path) {
    FILE *file = fopen(path, "w");
    if (!file) err(1, "cannot write '%s'", path);
    return file;
}

static void finish(FILE *file, const char *path) {
    if (fclose(file) != 0) err(1, "cannot write '%s'", path);
}

static double place_of(double ratio) { return AXIS_AT_ONE + DECADE * log10(fmax(ratio, 0.1)); }

static void draw_axis(FILE *svg, size_t bottom) {
    static const char *const labels[] = {"0.1", "1", "10", "100", "1,000", "10,000"};
    for (size_t i = 0; i < COUNT(labels); i++) {
        size_t x = AXIS_AT_ONE - DECADE + i * DECADE;
        fprintf(svg, "<path d='M%zu %dV%zu' stroke='%s'/>\n", x, TOP - 4, bottom,
                x == AXIS_AT_ONE ? "#555" : "#ddd");
        fprintf(svg, "<text x='%zu' y='%zu' text-anchor='middle'>%s</text>\n", x, bottom + 16,
                labels[i]);
    }
}

static const char *colour_of(bool defeats_pruning) {
    return defeats_pruning ? "#c8641e" : "#2a6fbb";
}

static void draw_bar(FILE *svg, const bar *b, size_t y) {
    double end = place_of(b->ratio);
    fprintf(svg, "<text x='16' y='%zu'>%s</text>\n", y + 12, b->name);
    fprintf(svg, "<path d='M%d %zuH%.1fv15H%dz' fill='%s'/>\n", AXIS_AT_ONE, y, end, AXIS_AT_ONE,
            colour_of(b->defeats_pruning));
    fprintf(svg, "<text x='%.1f' y='%zu'>%s</text>\n", fmax(end, AXIS_AT_ONE) + 6, y + 12,
            FIGURE(b->ratio));
}

void write_chart(const char *path, const bar *bars, size_t count) {
    FILE *svg = create(path);
    size_t bottom = TOP + count * ROW;
    fprintf(svg,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%zu' "
            "font-family='sans-serif' font-size='13' fill='#222'>\n"
            "<rect width='100%%' height='100%%' fill='#fff'/>\n"
            "<text x='16' y='24' font-size='15' font-weight='bold'>"
            "Times as fast as llvmpipe: the least lead in each scene's row</text>\n"
            "<text x='16' y='45' fill='%s'>■ Distance fields</text>\n"
            "<text x='160' y='45' fill='%s'>■ Shaders that defeat pruning</text>\n",
            CHART_WIDTH, bottom + 28, colour_of(false), colour_of(true));
    draw_axis(svg, bottom);
    for (size_t i = 0; i < count; i++) draw_bar(svg, &bars[i], TOP + i * ROW);
    fputs("</svg>\n", svg);
    finish(svg, path);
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
    finish(page.to, path);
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
