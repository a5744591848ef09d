// Copies a path's loops. Arcs of one circle become one again, and those that stand for a curve are
// merged as far as the tolerance lets them.
#include "outline/own_edges.h"

#include "base/error.h"
#include "outline/clearance.h"
#include "path/edge.h"

#include <stdlib.h>

// A path does not record which arcs stand for a curve. Those come several in a row, meet smoothly,
// and each turn little.
enum { FEWEST_IN_CURVE = 4, MOST_MERGED = 64 };
#define CURVE_BULGE 0.125
#define SMOOTH 1e-3

#define SHARE_OF_ROOM 0.4 // so that two sides that both stray stay apart
#define HALF_TURN_BULGE (1 + 1e-9)

// Indices wrap around.
typedef struct source_loop {
    const limn_vertex *vertices;
    const lm_edge_room *rooms;
    size_t count;
    double error, rounding;
} source_loop;

static lm_edge edge_at(const source_loop *r, size_t i) {
    limn_vertex a = r->vertices[i % r->count], b = r->vertices[(i + 1) % r->count];
    return (lm_edge){a.x, a.y, b.x, b.y, a.bulge, LM_EDGE_BORDER};
}

// Whether this edge and the next are arcs that share a tangent.
static bool flows_on(const source_loop *r, size_t i) {
    lm_edge a = edge_at(r, i), b = edge_at(r, i + 1);
    return a.bulge != 0 && b.bulge != 0 &&
           lm_distance(lm_edge_tangent(&a, 1), lm_edge_tangent(&b, -1)) < SMOOTH;
}

static bool is_slight(const source_loop *r, size_t i) {
    return fabs(r->vertices[i % r->count].bulge) < CURVE_BULGE;
}

static bool is_in_curve(const source_loop *r, size_t i) {
    size_t first = i + FEWEST_IN_CURVE * r->count, last = first;
    while (last - first + 1 < FEWEST_IN_CURVE && flows_on(r, last) && is_slight(r, last + 1))
        last++;
    while (last - first + 1 < FEWEST_IN_CURVE && flows_on(r, first - 1) && is_slight(r, first - 1))
        first--;
    return last - first + 1 == FEWEST_IN_CURVE && is_slight(r, i);
}

static double allowance_at(const source_loop *r, size_t i) {
    return is_in_curve(r, i) ? lm_lesser(r->error, SHARE_OF_ROOM * r->rooms[i % r->count].room) : 0;
}

// Tries one arc for the edges from `first` to `last`, through the vertex nearest to their middle.
static bool fit_arc(const source_loop *r, size_t first, size_t last, double allowance,
                    double *bulge) {
    lm_edge head = edge_at(r, first), tail = edge_at(r, last);
    lm_vector in = {0, 0}, out = in;
    for (size_t i = first + 1; i <= last; i++) {
        lm_edge e = edge_at(r, i);
        lm_vector a = minus(start_of(&e), start_of(&head)), b = minus(end_of(&tail), start_of(&e));
        if (lm_lesser(norm(a), norm(b)) > lm_lesser(norm(in), norm(out))) in = a, out = b;
    }
    double b = lm_cross(in, out) / (norm(in) * norm(out) + lm_dot(in, out));
    if (!(fabs(b) <= HALF_TURN_BULGE)) return false;
    lm_piece arc =
        lm_piece_between((limn_vertex){head.x0, head.y0, b}, (limn_vertex){tail.x1, tail.y1, 0});
    for (size_t i = first; i <= last; i++) {
        lm_edge e = edge_at(r, i);
        for (int k = -2; k < 2; k++) {
            lm_vector p = lm_edge_point(&e, k / 2.0);
            if (!(fabs(lm_piece_across(&arc, lm_piece_local(&arc, p.x, p.y))) <=
                  allowance + r->rounding))
                return false;
        }
    }
    *bulge = b;
    return true;
}

static bool add_merged(lm_loops *loops, const source_loop *r) {
    size_t start = 0;
    while (start < r->count && flows_on(r, start + r->count - 1)) start++;
    for (size_t first = start, last, end = start + r->count; first < end; first = last + 1) {
        limn_vertex vertex = r->vertices[first % r->count];
        double allowance = allowance_at(r, first);
        for (last = first; last + 1 < end && last - first < MOST_MERGED && flows_on(r, last);
             last++) {
            allowance = lm_lesser(allowance, allowance_at(r, last + 1));
            if (!fit_arc(r, first, last + 1, allowance, &vertex.bulge)) break;
        }
        if (!LM_PUSH(loops->vertices, vertex)) return false;
    }
    return LM_PUSH(loops->ends, loops->vertices.count);
}

static bool add_outline(lm_loops *loops, const limn_outline *outline) {
    const limn_vertex *loop;
    for (size_t n = 0, count; (loop = limn_outline_loop(outline, n, &count)); n++)
        if (!lm_loops_add(loops, loop, count)) return false;
    for (size_t i = 0; i < outline->loops.tips.count; i++)
        if (!LM_PUSH(loops->tips, outline->loops.tips.items[i])) return false;
    return true;
}

// It uses up `parts`.
static bool add_traced(lm_loops *loops, lm_loops *parts, lm_contour_request r, limn_error *error) {
    limn_outline *region = lm_outline_create(parts, 1, 1, r.thin, error);
    if (!region) return false;
    r.level = 0;
    r.clip = lm_outline_bounds(region, 4 * r.thin);
    limn_outline *traced = lm_contour_distance(region, r, error);
    bool ok = traced && (add_outline(loops, traced) || lm_fail_memory(error));
    limn_outline_destroy(traced);
    limn_outline_destroy(region);
    return ok;
}

limn_outline *lm_keep_own_edges(const limn_outline *source, lm_contour_request request,
                                bool is_for_cutting, limn_error *error) {
    lm_clearance clearance = {0};
    lm_loops kept = {0}, to_trace = {0};
    bool ok = lm_measure_clearance(&clearance, source, request.thin, is_for_cutting,
                                   lm_part_of_phase(request.phase, 0, 0.25));
    lm_phase merging = lm_part_of_phase(request.phase, 0.25, 0.5);
    request.phase.from = merging.to;
    const limn_vertex *loop;
    for (size_t n = 0, count; ok && (loop = limn_outline_loop(source, n, &count)); n++) {
        source_loop r = {loop, clearance.edges + (loop - source->loops.vertices.items), count,
                         request.error, source->tree.slack};
        ok = lm_is_beside_gap(&clearance, n) ? lm_loops_add(&to_trace, loop, count)
             : is_for_cutting                ? add_merged(&kept, &r)
                                             : lm_loops_add(&kept, loop, count);
        ok = ok && lm_phase_reach(merging, n, source->measures.loops);
    }
    lm_clearance_free(&clearance);
    ok = (ok || lm_fail_memory(error)) &&
         (!to_trace.ends.count || add_traced(&kept, &to_trace, request, error));
    limn_outline *outline = ok ? lm_outline_create(&kept, 1, 1, request.thin, error) : NULL;
    lm_loops_free(&kept);
    lm_loops_free(&to_trace);
    return outline;
}
