// What the kernels ask of a tree of edges for one point at a time: its side, and the normal there.
#include "path/edge_tree.h"

#include "path/vector.h"

typedef struct ray {
    lm_vector from, way;
} ray;

static lm_vector turn_into(lm_vector p, double along_x, double along_y) {
    return turned(p, along_x, -along_y);
}

// Where the ray enters a box, or INFINITY.
static double entry_into(const lm_flat_box *box, ray r, double slack) {
    lm_vector at =
        turn_into((lm_vector){r.from.x - box->x, r.from.y - box->y}, box->along_x, box->along_y);
    lm_vector way = turn_into(r.way, box->along_x, box->along_y);
    lm_vector middle = {-at.x / way.x, -at.y / way.y};
    lm_vector half = {(box->half_length + slack) / fabs(way.x),
                      (box->half_width + slack) / fabs(way.y)};
    double entry = lm_greater(lm_greater(middle.x - half.x, middle.y - half.y), 0);
    return entry <= middle.x + half.x && entry <= middle.y + half.y ? entry : INFINITY;
}

typedef struct crossing {
    double distance;
    bool leaves; // the inside
} crossing;

// In its own frame, an edge is part of k (x² + y²) - 2 y = 0, which is negative on its left.
static void cross(const lm_flat_edge *edge, ray r, crossing *first) {
    lm_vector at = turn_into((lm_vector){r.from.x - edge->x, r.from.y - edge->y}, edge->along_x,
                             edge->along_y);
    lm_vector way = turn_into(r.way, edge->along_x, edge->along_y);
    double k = edge->curvature, b = k * (at.x * way.x + at.y * way.y) - way.y;
    double c = k * (at.x * at.x + at.y * at.y) - 2 * at.y;
    if (edge->sides[1] != 0 || b * b <= k * c) return;
    double q = -(b + copysign(sqrt(b * b - k * c), b)), roots[] = {c / q, k != 0 ? q / k : -1};
    for (int i = 0; i < 2; i++) {
        double t = roots[i];
        if (t >= 0 && t < first->distance && fabs(at.x + t * way.x) <= edge->half &&
            k * (at.y + t * way.y) < 1)
            *first = (crossing){t, k * t + b > 0};
    }
}

static void cast(const lm_edge_tree *tree, const lm_flat_box *box, ray r, crossing *first) {
    size_t start = (size_t)box->first;
    for (size_t i = 0; i < (size_t)box->count; i++) cross(&tree->edges[start + i], r, first);
    if (box->count != 0) return;
    const lm_flat_box *children = &tree->boxes.items[start];
    double entries[] = {entry_into(&children[0], r, tree->slack),
                        entry_into(&children[1], r, tree->slack)};
    int nearer = entries[1] < entries[0];
    if (entries[nearer] < first->distance) cast(tree, &children[nearer], r, first);
    if (entries[!nearer] < first->distance) cast(tree, &children[!nearer], r, first);
}

static bool leaves_first(const lm_edge_tree *tree, ray r) {
    crossing first = {INFINITY, false};
    cast(tree, tree->boxes.items, r, &first);
    return first.leaves;
}

// A ray is wrong if it first meets a corner, or a cusp where that is thinner than rounding. So
// three of them vote. They leave at 1, 3 and 5 radians, since drawings seldom have edges or rows of
// corners at those angles.
bool lm_edge_tree_contains(const lm_edge_tree *tree, float x, float y) {
    static const lm_vector ways[] = {{0.5403023058681398, 0.8414709848078965},
                                     {-0.9899924966004454, 0.1411200080598672},
                                     {0.2836621854632262, -0.9589242746631385}};
    limn_bounds b = tree->bounds;
    if (x < b.x0 || x > b.x1 || y < b.y0 || y > b.y1) return false;
    bool first = leaves_first(tree, (ray){{x, y}, ways[0]});
    return first == leaves_first(tree, (ray){{x, y}, ways[1]})
               ? first
               : leaves_first(tree, (ray){{x, y}, ways[2]});
}

limn_vec2 lm_edge_tree_normal(const lm_edge_tree *tree, uint32_t index, float x, float y,
                              float distance) {
    const lm_flat_edge *e = &tree->edges[index];
    lm_vector at =
        turn_into((lm_vector){(double)x - e->x, (double)y - e->y}, e->along_x, e->along_y);
    double k = e->curvature, sign = distance < 0 ? -1 : 1;
    lm_vector way = {k * at.x, k * at.y - 1};
    bool is_past_end = (fabs(at.x) - e->half) * e->cosine + (at.y - e->rise) * e->sine > 0;
    if (is_past_end && fabsf(distance) > 8 * tree->slack)
        way = (lm_vector){at.x - copysign(e->half, at.x), at.y - e->rise};
    else if (e->sides[1] == 0)
        sign = 1;
    else if (k * (at.x * at.x + at.y * at.y) < 2 * at.y)
        sign = -sign;
    double length = sign * sqrt(way.x * way.x + way.y * way.y);
    // At an arc's centre all of it is equally near.
    way = fabs(length) > 0 ? (lm_vector){way.x / length, way.y / length} : (lm_vector){0, -1};
    way = turn_into(way, e->along_x, -e->along_y);
    return (limn_vec2){(float)fmin(fmax(way.x, -1), 1), (float)fmin(fmax(way.y, -1), 1)};
}
