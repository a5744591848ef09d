// Cutting arcs where they turn back, and solving for a crossing.
#include "outline/scanline.h"

// The direction at t is the chord turned by 2 atan(bulge t), so it is level where that undoes the
// chord's own slope. Returns 1 if the edge never is.
static double level_t(const lm_edge *e) {
    lm_vector chord = chord_of(e);
    if (e->bulge == 0 || chord.x == 0) return 1;
    double t = halved(-chord.y / chord.x) / e->bulge;
    return fabs(t) < 1 - 1e-9 ? t : 1;
}

static bool add_monotone(lm_edges *edges, lm_vector from, lm_vector to, double bulge) {
    lm_edge whole = edge_between(from, to, bulge);
    bool is_wide = fabs(bulge) > LM_MAX_BULGE;
    double t = is_wide ? 0 : level_t(&whole);
    if (t == 1) return coincide(from, to) || LM_PUSH(*edges, whole);
    lm_vector middle = lm_edge_point(&whole, t);
    double first = bulge_of_part(bulge, -1, t), second = bulge_of_part(bulge, t, 1);
    if (is_wide)
        return add_monotone(edges, from, middle, first) && add_monotone(edges, middle, to, second);
    return LM_PUSH(*edges, edge_between(from, middle, first)) &&
           LM_PUSH(*edges, edge_between(middle, to, second));
}

bool lm_add_monotone_edges(const lm_loops *loops, size_t loop, lm_vector turn, lm_edges *edges) {
    for (size_t i = 0; i < lm_loop_size(loops, loop); i++) {
        lm_edge e = lm_loop_edge(loops, loop, i);
        if (!add_monotone(edges, turned(start_of(&e), turn.x, turn.y),
                          turned(end_of(&e), turn.x, turn.y), e.bulge))
            return false;
    }
    return true;
}

// Bisection stays on the edge, which a formula need not do where the edge is nearly level.
double lm_scanline_x(const lm_edge *edge, double y) {
    if (edge->bulge == 0)
        return edge->x0 + (edge->x1 - edge->x0) * (y - edge->y0) / (edge->y1 - edge->y0);
    double t = 0, way = edge->y1 > edge->y0 ? 1 : -1;
    for (int halvings = 1; halvings <= 40; halvings++)
        t += ldexp(lm_edge_point(edge, t).y <= y ? way : -way, -halvings);
    return lm_edge_point(edge, t).x;
}
