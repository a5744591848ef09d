// An offset with sharp corners. Each edge moves sideways, neighbours are joined, and the offset is
// where the result winds positively, as in Chen and McMains, "Polygon offsetting by computing
// winding numbers".
#include "base/error.h"
#include "outline/offset.h"
#include "path/sweep.h"

#include <stdlib.h>

// Of the tolerance: how far the end of an arc may slide to spare a tiny line at a slight corner.
#define SLIDE 0.25

// It moves edges to their right. For an inward offset they run backwards meanwhile.
typedef struct mover {
    lm_sweep sweep;
    double limit, slide;
} mover;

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
                step(at, to_the_right(in), m->sweep.distance),
                step(at, to_the_right(out), m->sweep.distance),
                at,
                norm(plus(in, out)) / 2,
                norm(minus(in, out)) / 2,
                lm_cross(in, out) >= 0};
    if (c.cosine * m->limit < 1) return c;
    double reach = m->sweep.distance * c.sine / c.cosine;
    c.tip = step(c.from, in, c.opens ? reach : -reach);
    if (reach <= m->slide && 4 * reach <= lm_lesser(norm(chord_of(before)), norm(chord_of(after))))
        c.from = c.to = c.tip;
    return c;
}

static void add_join(mover *m, const corner *c) {
    if (coincide(c->from, c->to)) return;
    if (c->opens && c->cosine * m->limit < 1) {
        lm_sweep_arc(&m->sweep, c->to, c->sine / (1 + c->cosine));
        return;
    }
    lm_sweep_line(&m->sweep, c->opens ? c->tip : c->at);
    lm_sweep_line(&m->sweep, c->to);
}

static void move_loop(mover *m, const lm_edge *edges, size_t count) {
    m->sweep.at = corner_between(m, &edges[count - 1], edges).to;
    for (size_t i = 0; i < count; i++) {
        corner c = corner_between(m, &edges[i], &edges[(i + 1) % count]);
        lm_sweep_edge(&m->sweep, &edges[i], lm_edge_tangent(&edges[i], 1), c.from);
        add_join(m, &c);
    }
}

limn_outline *lm_offset_sharp(const limn_outline *outline, const limn_tracing *t, lm_phase phase,
                              limn_error *error) {
    lm_edges edges = {0}, contours = {0};
    mover m = {{.contour = &contours, .distance = fabs(t->offset)},
               t->miter_limit,
               SLIDE * outline->measures.tolerance};
    bool ok = true;
    for (size_t loop = 0; ok && loop < outline->loops.ends.count; loop++) {
        edges.count = 0;
        ok = lm_loop_to_edges(&outline->loops, loop, &edges);
        if (t->offset < 0) lm_edges_reverse(&edges, 0);
        if (ok && edges.count) move_loop(&m, edges.items, edges.count);
        ok = ok && !m.sweep.is_out_of_memory;
    }
    if (t->offset < 0) lm_edges_reverse(&contours, 0);
    limn_outline *moved = ok || lm_fail_memory(error)
                              ? lm_outline_of_contours(outline, &contours, t, phase, error)
                              : NULL;
    free(edges.items);
    free(contours.items);
    return moved;
}
