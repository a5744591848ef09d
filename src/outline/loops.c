// Measuring, copying and converting loops.
#include "outline/loops.h"

#include "base/error.h"
#include "outline/piece.h"
#include "path/edge.h"

#include <stdlib.h>

void lm_loops_free(lm_loops *loops) {
    free(loops->vertices.items);
    free(loops->ends.items);
    free(loops->tips.items);
    *loops = (lm_loops){0};
}

// A triangle from the first vertex to each chord, and the circular segment on that chord.
double lm_loop_area(const lm_loops *loops, size_t loop) {
    lm_edge first = lm_loop_edge(loops, loop, 0);
    double area = 0;
    for (size_t i = 0; i < lm_loop_size(loops, loop); i++) {
        lm_edge e = lm_loop_edge(loops, loop, i);
        lm_vector chord = chord_of(&e);
        area += lm_cross(minus(start_of(&e), start_of(&first)), chord) / 2 +
                lm_segment_area(e.bulge) * lm_dot(chord, chord) / 4;
    }
    return area;
}

bool lm_loops_add(lm_loops *loops, const limn_vertex *vertices, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!LM_PUSH(loops->vertices, vertices[i])) return false;
    return LM_PUSH(loops->ends, loops->vertices.count);
}

bool lm_loops_copy(lm_loops *to, const lm_loops *from, size_t loop) {
    return lm_loops_add(to, from->vertices.items + lm_loop_start(from, loop),
                        lm_loop_size(from, loop));
}

bool lm_loop_to_edges(const lm_loops *loops, size_t loop, lm_edges *edges) {
    for (size_t i = 0; i < lm_loop_size(loops, loop); i++) {
        lm_edge e = lm_loop_edge(loops, loop, i);
        if (!lm_edges_add(edges, start_of(&e), end_of(&e), e.bulge)) return false;
    }
    return true;
}

// A mirror would put the inside on the right, so the edges are then taken backwards.
bool lm_loops_of_edges(lm_loops *loops, const lm_edges *edges, const limn_matrix *m) {
    bool is_mirrored = m->a * m->d < m->b * m->c, is_open = false;
    lm_vector start = {0, 0};
    for (size_t i = 0; i < edges->count; i++) {
        lm_edge e = is_mirrored ? reversed(&edges->items[edges->count - 1 - i]) : edges->items[i];
        if (!is_open) start = start_of(&e);
        is_open = !coincide(end_of(&e), start);
        lm_vector at = mapped(m, start_of(&e));
        limn_vertex vertex = {at.x, at.y, is_mirrored ? 0 - e.bulge : e.bulge};
        if (!LM_PUSH(loops->vertices, vertex) ||
            (!is_open && !LM_PUSH(loops->ends, loops->vertices.count)))
            return false;
    }
    return true;
}

// An arc rises by half its chord times its bulge, and one of n equal parts by under 1.04 / n² of
// that.
static bool add_chords(lm_loops *to, const lm_edge *arc, double error, limn_error *failure) {
    double count = fmax(1, ceil(sqrt(0.52 * norm(chord_of(arc)) * fabs(arc->bulge) / error)));
    if ((double)to->vertices.count + count > LM_MAX_PIECES)
        return lm_fail(failure, LIMN_ERROR_LIMIT,
                       "without arcs, the outline is past the limit of %d lines; a larger "
                       "tolerance needs fewer",
                       LM_MAX_PIECES);
    for (int i = 0; i < count; i++) {
        lm_vector at = lm_edge_point(arc, lm_edge_t_at(arc, i / count));
        if (!LM_PUSH(to->vertices, (limn_vertex){at.x, at.y, 0})) return lm_fail_memory(failure);
    }
    return true;
}

bool lm_flatten_loops(lm_loops *to, const lm_loops *from, double error, limn_error *failure) {
    lm_edges edges = {0};
    bool ok = true;
    for (size_t loop = 0; ok && loop < from->ends.count; loop++) {
        edges.count = 0;
        ok = lm_loop_to_edges(from, loop, &edges) || lm_fail_memory(failure);
        for (size_t i = 0; ok && i < edges.count; i++)
            ok = add_chords(to, &edges.items[i], error, failure);
        ok = ok && (LM_PUSH(to->ends, to->vertices.count) || lm_fail_memory(failure));
    }
    free(edges.items);
    return ok;
}
