// Path data is refused with a cause, or fills and strokes into loops that close. The first three
// bytes choose the style.
#include "path/path.h"
#include "path/pen.h"
#include "target.h"

#include <string.h>

static void check(limn_path *path, const limn_error *error, const char *text) {
    if (!path) {
        require(error->status == LIMN_ERROR_ARGUMENT || error->status == LIMN_ERROR_LIMIT, text);
        require(*error->message, text);
        return;
    }
    const lm_edge *edges = path->edges.items;
    for (size_t i = 0, first = 0; i < path->edges.count; i++) {
        const lm_edge *e = &edges[i];
        require(e->bulge > -0.4143 && e->bulge < 0.4143 && (e->x0 != e->x1 || e->y0 != e->y1),
                text);
        if (e->x1 == edges[first].x0 && e->y1 == edges[first].y0)
            first = i + 1;
        else
            require(i + 1 < path->edges.count && e->x1 == e[1].x0 && e->y1 == e[1].y0, text);
    }
    limn_path_destroy(path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const double widths[] = {1, 2, 0.01, 30, 1e-5}, dashes[] = {7, 1, 0};
    static const limn_matrix matrices[] = {
        {1, 0, 0, 1, 0, 0}, {0, 2, 2, 0, 1, 1}, {1, 0, 1, 0.01, 0, 0}};
    choices from = {data, data + size};
    unsigned shape = choose(&from, 48);
    limn_stroking style = limn_default_stroking(CHOOSE_FROM(&from, widths));
    style.cap = shape % 3, style.join = shape / 3 % 4;
    style.dashes = dashes, style.dash_count = shape / 12;
    const limn_matrix *matrix = &CHOOSE_FROM(&from, matrices);
    char *text = strndup((const char *)from.next, (size_t)(from.end - from.next));
    limn_pen *pen = limn_pen_create();
    limn_path_data(pen, text);
    limn_error error = {0};
    check(limn_path_fill(pen, shape % 2, matrix, &error), &error, text);
    // Many dashes would leave the fuzzer few runs.
    if (lm_pen_length(pen) > 2000) style.dash_count = 0;
    check(limn_path_stroke(pen, &style, matrix, &error), &error, text);
    limn_pen_destroy(pen);
    free(text);
    return 0;
}
