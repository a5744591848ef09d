// Hatching. The outline is turned until the lines are horizontal, and each line's crossings are
// paired from the left.
#include "sheet/fills.h"

#include "base/error.h"
#include "outline/scanline.h"
#include "path/angle.h"

#include <stdlib.h>

typedef LM_ARRAY(lm_vector) crossings;

static int by_line(const void *first, const void *second) {
    const lm_vector *a = first, *b = second;
    return a->y != b->y ? (a->y < b->y ? -1 : 1) : (a->x > b->x) - (a->x < b->x);
}

static bool check_count(const lm_edges *edges, double spacing, limn_error *error) {
    double count = 0, furthest = 0;
    for (const lm_edge *e = edges->items; e < edges->items + edges->count; e++)
        count += fabs(e->y1 - e->y0) / spacing / 2, furthest = lm_greater(furthest, fabs(e->y0));
    return (count <= LM_MAX_PIECES && furthest / spacing < 0x1p50) ||
           lm_fail(error, LIMN_ERROR_LIMIT,
                   "a spacing of %g makes a hatch past the limit of %d lines", spacing,
                   LM_MAX_PIECES);
}

static bool add_crossings(crossings *found, const lm_edge *e, double spacing) {
    int64_t first = (int64_t)floor(lm_lesser(e->y0, e->y1) / spacing) - 1;
    int64_t last = (int64_t)floor(lm_greater(e->y0, e->y1) / spacing);
    for (int64_t line = first; line <= last; line++) {
        double y = ((double)line + 0.5) * spacing;
        if (lm_crosses_scanline(e, y) && !LM_PUSH(*found, (lm_vector){lm_scanline_x(e, y), y}))
            return false;
    }
    return true;
}

// Lines that nearly meet, as beside a vertex, become one. A line too short to see is left out.
static bool add_lines(lm_loops *lines, const crossings *found, lm_vector turn, double tolerance) {
    const lm_vector *end = found->items + found->count;
    for (const lm_vector *from = found->items, *to; from + 1 < end; from = to + 1) {
        for (to = from + 1; to + 2 < end && to[1].y == to->y && to[1].x - to->x < tolerance / 2;)
            to += 2;
        lm_vector a = turned(*from, turn.x, turn.y), b = turned(*to, turn.x, turn.y);
        if (to->x - from->x > tolerance &&
            !lm_loops_add(lines, (limn_vertex[]){{a.x, a.y, 0}, {b.x, b.y, 0}}, 2))
            return false;
    }
    return true;
}

bool lm_hatch(lm_loops *lines, const limn_outline *outline, double spacing, double angle,
              limn_error *error) {
    lm_vector turn = lm_direction(angle);
    lm_edges edges = {0};
    crossings found = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < outline->loops.ends.count; i++)
        ok = lm_add_monotone_edges(&outline->loops, i, (lm_vector){turn.x, -turn.y}, &edges);
    bool is_allowed = !ok || check_count(&edges, spacing, error);
    for (size_t i = 0; ok && is_allowed && i < edges.count; i++)
        ok = add_crossings(&found, &edges.items[i], spacing);
    if (ok && found.count) {
        qsort(found.items, found.count, sizeof *found.items, by_line);
        ok = add_lines(lines, &found, turn, outline->measures.tolerance);
    }
    free(edges.items);
    free(found.items);
    return is_allowed && (ok || lm_fail_memory(error)) &&
           (lines->ends.count ||
            lm_fail(error, LIMN_ERROR_EMPTY,
                    "the hatch is empty: no line at a spacing of %g meets the shape", spacing));
}
