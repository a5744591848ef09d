// Relieving inner corners. A round bit stops short of one where it touches both sides. The relief
// is what it cuts if it then goes on along the bisector until it touches the corner itself.
#include "base/error.h"
#include "outline/offset.h"
#include "path/edge.h"

#include <stdlib.h>

// In tolerances. The relief is wider than the bit, so that an offset by its radius keeps the way
// in.
#define CLEARANCE 1.5
#define NEGLIGIBLE 2.0 // what the bit may leave in a corner that gets no relief

// Around the line from `from` to `to`, anticlockwise.
static bool add_capsule(lm_edges *edges, lm_vector from, lm_vector to, double radius) {
    lm_vector side = times(to_the_right(unit(minus(to, from))), radius);
    return lm_edges_add(edges, plus(from, side), plus(to, side), 0) &&
           lm_edges_add(edges, plus(to, side), minus(to, side), 1) &&
           lm_edges_add(edges, minus(to, side), minus(from, side), 0) &&
           lm_edges_add(edges, minus(from, side), plus(from, side), 1);
}

typedef struct bit {
    double radius; // negative if it cuts inside the shape
    double limit, tolerance;
} bit;

static bool relieve(lm_edges *contours, const lm_edge *before, const lm_edge *after, bit b) {
    lm_vector in = lm_edge_tangent(before, 1), out = lm_edge_tangent(after, -1);
    double radius = fabs(b.radius), sine = norm(plus(in, out)) / 2; // of half the corner's angle
    if (lm_cross(in, out) * b.radius >= 0 || sine * b.limit < 1 ||
        radius * (1 / sine - 1) <= NEGLIGIBLE * b.tolerance)
        return true;
    lm_vector bisector = unit(minus(out, in)), corner = start_of(after);
    size_t first = contours->count;
    if (!add_capsule(contours, step(corner, bisector, radius),
                     step(corner, bisector, radius / sine), radius + CLEARANCE * b.tolerance))
        return false;
    if (b.radius > 0) lm_edges_reverse(contours, first);
    return true;
}

limn_outline *lm_relieve_corners(const limn_outline *outline, double radius, const limn_tracing *t,
                                 lm_phase phase, limn_error *error) {
    const lm_loops *loops = &outline->loops;
    bit b = {radius, t->miter_limit, outline->measures.tolerance};
    lm_edges contours = {0};
    bool ok = true;
    for (size_t loop = 0; ok && loop < loops->ends.count; loop++) {
        ok = lm_loop_to_edges(loops, loop, &contours);
        for (size_t i = 0; ok && i < lm_loop_size(loops, loop); i++) {
            lm_edge before = lm_loop_edge(loops, loop, i), after = lm_loop_edge(loops, loop, i + 1);
            ok = relieve(&contours, &before, &after, b);
        }
    }
    limn_outline *relieved = ok || lm_fail_memory(error)
                                 ? lm_outline_of_contours(outline, &contours, t, phase, error)
                                 : NULL;
    free(contours.items);
    return relieved;
}
