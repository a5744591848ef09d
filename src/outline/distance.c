// An outline's true distance: at a point, and at many.
#include "outline/distance.h"

#include <float.h>

enum { MOST_NEAR_TIP = 64 };

// Where a tip starts, its loop cuts across it with a false edge. Returns the sign of the distance
// at a point within a tip, or else 0.
static int sign_within_tip(const limn_outline *outline, double x, double y) {
    uint32_t near[MOST_NEAR_TIP];
    size_t count =
        lm_box_tree_gather(&outline->tree, x, y, outline->measures.tolerance, near, MOST_NEAR_TIP);
    for (size_t i = 0; i < count; i++) {
        const lm_piece *side = &outline->tree.pieces.items[near[i]];
        if (lm_piece_tip_holds(side, lm_piece_local(side, x, y))) return -side->tip_sign;
    }
    return 0;
}

// From far enough away every piece rounds to the same distance, and only the bounds tell the side.
static bool is_inside(const limn_outline *outline, lm_hit hit, double x, double y) {
    const limn_measures *m = &outline->measures;
    const lm_piece *piece = &outline->tree.pieces.items[hit.piece];
    if (!(x >= m->x0 && x <= m->x1 && y >= m->y0 && y <= m->y1)) return false;
    bool may_be_in_tip =
        outline->loops.tips.count && !piece->tip_sign && hit.square < m->tolerance * m->tolerance;
    int sign = may_be_in_tip ? sign_within_tip(outline, x, y) : 0;
    return sign ? sign < 0 : lm_piece_encloses(piece, x, y);
}

static double distance_of(const limn_outline *outline, lm_hit hit, double x, double y) {
    return is_inside(outline, hit, x, y) ? -sqrt(hit.square) : sqrt(hit.square);
}

static limn_nearest nearest_of(const limn_outline *outline, lm_hit hit, double x, double y) {
    return lm_piece_nearest(&outline->tree.pieces.items[hit.piece], x, y,
                            is_inside(outline, hit, x, y));
}

limn_nearest limn_outline_nearest(const limn_outline *outline, double x, double y) {
    if (!outline || !isfinite(x) || !isfinite(y)) return (limn_nearest){NAN, NAN, NAN, NAN, NAN};
    // A point whose square would overflow is brought nearer along its ray.
    double shrink = lm_greater(lm_greater(fabs(x), fabs(y)) * 1e-100, 1);
    x /= shrink, y /= shrink;
    limn_nearest nearest = nearest_of(outline, lm_box_tree_nearest(&outline->tree, x, y, 0), x, y);
    nearest.distance *= shrink;
    return nearest;
}

static float to_float(double value) {
    return (float)lm_lesser(lm_greater(value, -FLT_MAX), FLT_MAX);
}

void lm_outline_distances(const limn_outline *outline, const double *xs, const double *ys,
                          size_t count, float *distances) {
    lm_hit hits[LM_BATCH_POINTS];
    lm_box_tree_nearest_all(&outline->tree, xs, ys, count, hits);
    for (size_t i = 0; i < count; i++)
        distances[i] = to_float(distance_of(outline, hits[i], xs[i], ys[i]));
}
