// Writing the chart as SVG.
#include "chart.h"

#include "files.h"
#include "measure.h"
#include "page.h"

#include <math.h>

// The chart's layout, in pixels. Its axis runs from 0.1 to 10,000.
enum { CHART_WIDTH = 720, TOP = 64, ROW = 22, AXIS_AT_ONE = 210, DECADE = 115 };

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
    FILE *svg = create_file(path);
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
    finish_file(svg, path);
}
