// Adding lines, arcs and moved edges to a swept contour.
#include "path/sweep.h"

void lm_sweep_arc(lm_sweep *s, lm_vector to, double bulge) {
    s->is_out_of_memory |= !lm_edges_add(s->contour, s->at, to, bulge);
    s->at = to;
}

void lm_sweep_line(lm_sweep *s, lm_vector to) { lm_sweep_arc(s, to, 0); }

void lm_sweep_edge(lm_sweep *s, const lm_edge *edge, lm_vector last, lm_vector to) {
    lm_vector from = s->at;
    double b = edge->bulge, chord = norm(chord_of(edge));
    if (-4 * b * s->distance <= chord * (1 + b * b)) {
        lm_sweep_arc(s, to, b);
        return;
    }
    // The arc moves past its centre, and sweeps a sector there backwards.
    lm_vector centre = step(end_of(edge), to_the_right(last), chord * (1 + b * b) / (-4 * b));
    lm_sweep_line(s, centre), lm_sweep_line(s, to);
    lm_sweep_arc(s, from, -b);
    lm_sweep_line(s, centre), lm_sweep_line(s, to);
}
