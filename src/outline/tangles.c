// Finding where fitted pieces cross, and marking the crossings near those places.
// Pieces keep near the crossings that they pass, but where a shape has detail as fine as the
// tolerance, they and the tips of corners may still run into each other. The lattice's own rings
// keep apart.
#include "outline/tangles.h"

#include <stdlib.h>

#define MIDDLE_TO_END 1.1 // at most, in half chords

// In units of `thin`.
#define SAME_VERTEX 0.005
#define SAME_EDGE 0.15

#define ROUNDING 1e-4 // of SAME_VERTEX: far more than a double loses on the way to a piece's end

typedef struct search {
    const lm_box_tree *tree;
    double thin;
    lm_tangles *tangles;
    lm_work *work;
} search;

// `t` runs from -1 to 1. The point is a quadratic in it over `1 + (t * bulge)²`.
static lm_vector point_on(const lm_piece *p, double t) {
    double bulge = p->rise / p->half, scale = t * (1 + bulge * bulge) / (1 + t * t * bulge * bulge);
    double x = p->half * scale, y = p->rise * t * scale;
    return (lm_vector){p->x + x * p->along_x - y * p->along_y,
                       p->y + x * p->along_y + y * p->along_x};
}

static lm_vector nearer_end(const lm_piece *p, lm_vector point) {
    return point_on(p, lm_piece_local(p, point.x, point.y).x < 0 ? -1 : 1);
}

// Two corners that only come close are not one vertex.
static bool is_near_shared_vertex(const lm_piece *a, const lm_piece *b, lm_vector point,
                                  double reach) {
    lm_vector p = nearer_end(a, point), q = nearer_end(b, point);
    return hypot(p.x - point.x, p.y - point.y) < reach &&
           hypot(p.x - q.x, p.y - q.y) < ROUNDING * reach;
}

// Two rings that were refined across a thin part may both follow one edge, and yet not cross.
static bool runs_along(const lm_piece *a, const lm_piece *b, double thin) {
    lm_local at = lm_piece_local(b, a->x, a->y);
    return at.past < 0 && fabs(lm_piece_across(b, at)) < SAME_EDGE * thin &&
           a->along_x * b->along_x + a->along_y * b->along_y > 0.5;
}

// Along `a`, the equation of the line or circle of `b` is a quadratic too.
static bool compare_pieces(search *s, const lm_piece *a, const lm_piece *b) {
    double dx = a->x - b->x, dy = a->y - b->y, apart = MIDDLE_TO_END * (a->half + b->half);
    if (dx * dx + dy * dy > apart * apart) return true;
    const lm_piece *shorter = a->half < b->half ? a : b;
    if (runs_along(shorter, shorter == a ? b : a, s->thin))
        return LM_PUSH(s->tangles->list,
                       (lm_tangle){shorter->x, shorter->y, s->tangles->radius, 0});
    double bulge = a->rise / a->half, values[3];
    for (int t = -1; t <= 1; t++) {
        lm_vector point = point_on(a, t);
        lm_local at = lm_piece_local(b, point.x, point.y);
        values[t + 1] =
            (b->curvature * (at.x * at.x + at.y * at.y) / 2 - at.y) * (1 + t * t * bulge * bulge);
    }
    double square = (values[0] + values[2]) / 2 - values[1], linear = (values[2] - values[0]) / 2;
    double q = -(linear + copysign(sqrt(linear * linear - 4 * square * values[1]), linear)) / 2;
    const double roots[] = {values[1] / q, q / square};
    for (int i = 0; i < 2; i++) {
        if (!(fabs(roots[i]) <= 1)) continue;
        lm_vector point = point_on(a, roots[i]);
        if (lm_piece_local(b, point.x, point.y).past > 0 ||
            is_near_shared_vertex(a, b, point, SAME_VERTEX * s->thin))
            continue;
        return LM_PUSH(s->tangles->list, (lm_tangle){point.x, point.y, s->tangles->radius, 0});
    }
    return true;
}

// It recurses as deep as the tree, twice over.
static bool compare_branches(search *s, const lm_branch *a, const lm_branch *b) {
    if (!lm_boxes_meet(&a->box, &b->box)) return true;
    if (!a->count) {
        const lm_branch *pair = s->tree->branches.items + a->first;
        if (a != b) return compare_branches(s, b, pair) && compare_branches(s, b, pair + 1);
        return compare_branches(s, pair, pair) && compare_branches(s, pair + 1, pair + 1) &&
               compare_branches(s, pair, pair + 1);
    }
    if (!b->count) return compare_branches(s, b, a);
    if (a == b && !lm_work_goes_on(s->work)) return false;
    const lm_piece *pieces = s->tree->pieces.items;
    for (uint32_t i = a->first; i < a->first + a->count; i++)
        for (uint32_t k = a == b ? i + 1 : b->first; k < b->first + b->count; k++)
            if (!compare_pieces(s, &pieces[i], &pieces[k])) return false;
    return true;
}

static int by_place(const void *first, const void *second) {
    const lm_tangle *a = first, *b = second;
    if (a->column != b->column) return a->column > b->column ? 1 : -1;
    return (a->y > b->y) - (a->y < b->y);
}

bool lm_find_tangles(const lm_box_tree *tree, double thin, lm_tangles *tangles, lm_work *work) {
    search s = {tree, thin, tangles, work};
    if (!compare_branches(&s, tree->branches.items, tree->branches.items)) return false;
    for (size_t i = 0; i < tangles->list.count; i++)
        tangles->list.items[i].column = floor(tangles->list.items[i].x / tangles->radius);
    if (tangles->list.count)
        qsort(tangles->list.items, tangles->list.count, sizeof(lm_tangle), by_place);
    return true;
}

static bool column_reaches(const lm_tangles *tangles, double column, double x, double y) {
    const lm_tangle *first = tangles->list.items, *end = first + tangles->list.count;
    lm_tangle lowest = {.y = y - tangles->radius, .column = column};
    for (const lm_tangle *past = end; first < past;) {
        const lm_tangle *middle = first + (past - first) / 2;
        if (by_place(middle, &lowest) < 0)
            first = middle + 1;
        else
            past = middle;
    }
    for (const lm_tangle *t = first; t < end && t->column == column && t->y <= y + tangles->radius;
         t++)
        if ((t->x - x) * (t->x - x) + (t->y - y) * (t->y - y) <= t->radius * t->radius) return true;
    return false;
}

bool lm_is_tangled(const lm_tangles *tangles, double x, double y) {
    for (int side = -1; side <= 1 && tangles->list.count; side++)
        if (column_reaches(tangles, floor(x / tangles->radius) + side, x, y)) return true;
    return false;
}

bool lm_mark_tangles(const lm_tangles *tangles, lm_ring *ring) {
    bool has_any = false;
    for (size_t n = 0; n < ring->count; n++) {
        lm_crossing *c = &ring->items[n];
        c->is_tangled |= lm_is_tangled(tangles, c->x, c->y);
        has_any |= c->is_tangled;
    }
    return has_any;
}
