// An offset with sharp corners. Each edge moves sideways, neighbours are joined, and the offset is
// where the result winds positively, as in Chen and McMains, "Polygon offsetting by computing
// winding numbers".
#include "base/error.h"
#include "outline/offset.h"
#include "path/edge.h"

#include <stdlib.h>

// Of the tolerance: how far the end of an arc may slide to spare a tiny line at a slight corner.
#define SLIDE 0.25

// It moves edges to their right. For an inward offset they run backwards meanwhile.
typedef struct mover {
    double distance, limit, slide;
    lm_edges *contours;
    lm_vector at;
    bool has_memory;
} mover;

static void arc_to(mover *m, lm_vector to, double bulge) {
    m->has_memory &= lm_edges_add(m->contours, m->at, to, bulge);
    m->at = to;
}

static void line_to(mover *m, lm_vector to) { arc_to(m, to, 0); }

// Where two edges meet, and where their moved copies end and start.
typedef struct corner {
    lm_vector at, from, to, tip;
    double cosine, sine; // of half the turn
    bool opens;          // a gap between the copies
} corner;

static corner corner_between(const mover *m, const lm_edge *before, const lm_edge *after) {
    lm_vector in = lm_edge_tangent(before, 1), out = lm_edge_tangent(after, -1),
              at = start_of(after);
    corner c = {at,
                step(at, to_the_right(in), m->distance),
                step(at, to_the_right(out), m->distance),
                at,
                norm(plus(in, out)) / 2,
                norm(minus(in, out)) / 2,
                lm_cross(in, out) >= 0};
    if (c.cosine * m->limit < 1) return c;
    double reach = m->distance * c.sine / c.cosine;
    c.tip = step(c.from, in, c.opens ? reach : -reach);
    if (reach <= m->slide && 4 * reach <= lm_lesser(norm(chord_of(before)), norm(chord_of(after))))
        c.from = c.to = c.tip;
    return c;
}

static void add_side(mover *m, const lm_edge *edge, lm_vector to) {
    lm_vector from = m->at;
    double b = edge->bulge, chord = norm(chord_of(edge));
    if (-4 * b * m->distance <= chord * (1 + b * b)) {
        arc_to(m, to, b);
        return;
    }
    // The arc moves past its centre, and sweeps a sector there backwards.
    lm_vector centre =
        step(end_of(edge), to_the_right(lm_edge_tangent(edge, 1)), chord * (1 + b * b) / (-4 * b));
    line_to(m, centre), line_to(m, to);
    arc_to(m, from, -b);
    line_to(m, centre), line_to(m, to);
}

static void add_join(mover *m, const corner *c) {
    if (coincide(c->from, c->to)) return;
    if (c->opens && c->cosine * m->limit < 1) {
        arc_to(m, c->to, c->sine / (1 + c->cosine));
        return;
    }
    line_to(m, c->opens ? c->tip : c->at);
    line_to(m, c->to);
}

static void move_loop(mover *m, const lm_edge *edges, size_t count) {
    m->at = corner_between(m, &edges[count - 1], edges).to;
    for (size_t i = 0; i < count; i++) {
        corner c = corner_between(m, &edges[i], &edges[(i + 1) % count]);
        add_side(m, &edges[i], c.from);
        add_join(m, &c);
    }
}

limn_outline *lm_offset_sharp(const limn_outline *outline, const limn_tracing *t, lm_phase phase,
                              limn_error *error) {
    lm_edges edges = {0}, contours = {0};
    mover m = {fabs(t->offset), t->miter_limit, SLIDE * outline->measures.tolerance,
               &contours,       {0, 0},         true};
    for (size_t loop = 0; m.has_memory && loop < outline->loops.ends.count; loop++) {
        edges.count = 0;
        m.has_memory = lm_loop_to_edges(&outline->loops, loop, &edges);
        if (t->offset < 0) lm_edges_reverse(&edges, 0);
        if (m.has_memory && edges.count) move_loop(&m, edges.items, edges.count);
    }
    if (t->offset < 0) lm_edges_reverse(&contours, 0);
    limn_outline *moved = m.has_memory || lm_fail_memory(error)
                              ? lm_outline_of_contours(outline, &contours, t, phase, error)
                              : NULL;
    free(edges.items);
    free(contours.items);
    return moved;
}
