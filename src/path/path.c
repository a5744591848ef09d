// Creating, sharing and destroying a path, and measuring its bounds.
#include "path/path.h"

#include "path/edge_tree.h"
#include "path/path_limits.h"

#include <math.h>
#include <stdlib.h>

// Widens a range to an edge's extent along one axis. `along` and `across` are the parts of its
// chord, the second one to the right of the axis.
static void widen(double range[2], double start, double along, double across, double bulge) {
    double cosine = 1 - bulge * bulge, sine = 2 * bulge, end = start + along, turning = start;
    double first = along * cosine - across * sine, last = along * cosine + across * sine;
    // An arc that turns back goes R (1 - |sin|) further, where sin is its direction's part across.
    if (first * last < 0) {
        double sideways = fabs(across * cosine + along * sine), speed = hypot(first, sideways);
        turning += first * fabs(first) / ((speed + sideways) * 2 * fabs(sine));
    }
    range[0] = fmin(range[0], fmin(turning, fmin(start, end)));
    range[1] = fmax(range[1], fmax(turning, fmax(start, end)));
}

static bool measure(limn_path *path, limn_error *error) {
    double xs[2] = {INFINITY, -INFINITY}, ys[2] = {INFINITY, -INFINITY};
    for (size_t i = 0; i < path->edges.count; i++) {
        lm_edge e = path->edges.items[i];
        if (!(fabs(e.x0) + fabs(e.y0) + fabs(e.x1) + fabs(e.y1) < 4 * LM_MAX_COORDINATE))
            return lm_fail_coordinate(error);
        widen(xs, e.x0, e.x1 - e.x0, e.y0 - e.y1, e.bulge);
        widen(ys, e.y0, e.y1 - e.y0, e.x1 - e.x0, e.bulge);
    }
    if (path->edges.count)
        path->bounds = (limn_bounds){(float)xs[0], (float)ys[0], (float)xs[1], (float)ys[1]};
    return true;
}

limn_path *lm_path_create(lm_edges *edges, limn_error *error) {
    limn_path *path = calloc(1, sizeof *path);
    if (path) {
        atomic_init(&path->references, 1);
        path->edges = *edges;
    } else {
        free(edges->items);
    }
    *edges = (lm_edges){0};
    bool ok = (path || lm_fail_memory(error)) &&
              (path->edges.count <= LM_MAX_EDGES || lm_fail_edge_count(error)) &&
              measure(path, error);
    if (ok) return path;
    limn_path_destroy(path);
    return NULL;
}

limn_path *lm_path_retain(const limn_path *path) {
    limn_path *shared = (limn_path *)path;
    atomic_fetch_add(&shared->references, 1);
    return shared;
}

void limn_path_destroy(limn_path *path) {
    if (!path || atomic_fetch_sub(&path->references, 1) > 1) return;
    lm_edge_tree_destroy(path->tree);
    free(path->edges.items);
    free(path);
}

limn_bounds limn_path_bounds(const limn_path *path) {
    return path ? path->bounds : (limn_bounds){0};
}
