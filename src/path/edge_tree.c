// Building the tree of a path's edges.
#include "path/edge_tree.h"

#include "base/plane.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

// Deeper than this, boxes split by count, which takes at most 20 more levels.
enum { SPATIAL_LEVELS = LM_MAX_TREE_DEPTH - 21 };

// ---- Edges ----

lm_flat_edge lm_flatten_edge(const lm_edge *edge, double slack) {
    double dx = edge->x1 - edge->x0, dy = edge->y1 - edge->y0, chord = sqrt(dx * dx + dy * dy);
    // The curvature of a speck could overflow, and its bulge cannot be seen.
    double b = chord > slack / 8 ? edge->bulge : 0, sine = 2 * b / (1 + b * b);
    float side = edge->kind == LM_EDGE_BORDER       ? 0
                 : edge->kind == LM_HAIRLINE_INSIDE ? LM_SURE_SIDE
                                                    : -LM_SURE_SIDE;
    return (lm_flat_edge){(float)((edge->x0 + edge->x1 + b * dy) / 2),
                          (float)((edge->y0 + edge->y1 - b * dx) / 2),
                          chord > 0 ? (float)(dx / chord) : 1,
                          chord > 0 ? (float)(dy / chord) : 0,
                          (float)(chord / 2),
                          (float)(chord / 2 * b),
                          (float)((1 - b * b) / (1 + b * b)),
                          (float)sine,
                          b != 0 ? (float)(2 * sine / chord) : 0,
                          {side, side, side}};
}

// Only the outside is nearest to a left turn, and only the inside to a right one. The tangents at a
// cusp do not tell which it is, so the turn is taken between chords of one length along each edge.
static void join(lm_flat_edge *before, lm_flat_edge *after) {
    double ahead =
        (double)before->along_x * after->along_x + (double)before->along_y * after->along_y;
    double left =
        (double)before->along_x * after->along_y - (double)before->along_y * after->along_x;
    double cosine = (double)before->cosine * after->cosine - (double)before->sine * after->sine;
    double sine = (double)before->sine * after->cosine + (double)before->cosine * after->sine;
    if (ahead * cosine + left * sine > 0.5) return;
    double chord = fminf(before->half, after->half);
    double turn = sin(atan2(left * cosine - ahead * sine, ahead * cosine + left * sine) +
                      asin(before->curvature * chord / 2) + asin(after->curvature * chord / 2));
    if (fabs(turn) > 1e-5)
        before->sides[2] = after->sides[0] = turn < 0 ? LM_SURE_SIDE : -LM_SURE_SIDE;
}

static bool leads_to(const lm_edge *before, const lm_edge *after) {
    return before->x1 == after->x0 && before->y1 == after->y0 && before->kind == LM_EDGE_BORDER &&
           after->kind == LM_EDGE_BORDER;
}

static void flatten_all(lm_edge_tree *tree, const lm_edge *edges) {
    for (size_t i = 0; i < tree->edge_count; i++)
        tree->edges[i] = lm_flatten_edge(&edges[i], tree->slack);
    for (size_t i = 0, first = 0; i < tree->edge_count; i++) {
        bool closes = i > first && leads_to(&edges[i], &edges[first]);
        bool goes_on = !closes && i + 1 < tree->edge_count && leads_to(&edges[i], &edges[i + 1]);
        if (closes || goes_on) join(&tree->edges[i], &tree->edges[closes ? first : i + 1]);
        if (!goes_on) first = i + 1;
    }
}

// ---- Boxes ----

// The edge lies within the triangle of its ends and the crossing of their tangents.
static void corners_of(const lm_flat_edge *e, lm_vector corners[3]) {
    double along = e->half, apex = e->rise - along * e->sine / e->cosine;
    const lm_vector local[] = {{-along, e->rise}, {along, e->rise}, {0, apex}};
    for (int i = 0; i < 3; i++)
        corners[i] = (lm_vector){e->x + local[i].x * e->along_x - local[i].y * e->along_y,
                                 e->y + local[i].x * e->along_y + local[i].y * e->along_x};
}

// The principal axis of the edges' chords.
static lm_vector main_direction(const lm_flat_edge *edges, size_t count) {
    double weight = 0, x = 0, y = 0, stretch = 0, shear = 0;
    for (const lm_flat_edge *e = edges; e < edges + count; e++) {
        double dx = (double)e->x - edges->x, dy = (double)e->y - edges->y, w = e->half + 1e-30;
        double own = w * w / 3, ax = e->along_x, ay = e->along_y;
        weight += w, x += w * dx, y += w * dy;
        stretch += w * (dx * dx - dy * dy + own * (ax * ax - ay * ay));
        shear += 2 * w * (dx * dy + own * ax * ay);
    }
    stretch -= (x * x - y * y) / weight;
    shear -= 2 * x * y / weight;
    double norm = sqrt(stretch * stretch + shear * shear);
    lm_vector way =
        stretch >= 0 ? (lm_vector){norm + stretch, shear} : (lm_vector){shear, norm - stretch};
    double length = sqrt(way.x * way.x + way.y * way.y);
    return length > 0 ? (lm_vector){(float)(way.x / length), (float)(way.y / length)}
                      : (lm_vector){1, 0};
}

typedef struct extent {
    lm_vector way, low, high; // the last two in the frame of the first
} extent;

static void extend(extent *e, lm_vector at) {
    lm_vector p = {at.x * e->way.x + at.y * e->way.y, at.y * e->way.x - at.x * e->way.y};
    e->low = (lm_vector){p.x < e->low.x ? p.x : e->low.x, p.y < e->low.y ? p.y : e->low.y};
    e->high = (lm_vector){p.x > e->high.x ? p.x : e->high.x, p.y > e->high.y ? p.y : e->high.y};
}

static double area_of(const extent *e) { return (e->high.x - e->low.x) * (e->high.y - e->low.y); }

// The smaller of an upright box and one along the principal axis. `along` follows its longer side.
static lm_flat_box box_around(const lm_flat_edge *edges, size_t count) {
    extent upright = {{1, 0}, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}}, turned = upright;
    turned.way = main_direction(edges, count);
    for (size_t i = 0; i < count; i++) {
        lm_vector corners[3];
        corners_of(&edges[i], corners);
        for (int n = 0; n < 3; n++) {
            lm_vector at = {corners[n].x - edges->x, corners[n].y - edges->y};
            extend(&upright, at), extend(&turned, at);
        }
    }
    extent e = area_of(&turned) < area_of(&upright) ? turned : upright;
    lm_vector mid = {(e.low.x + e.high.x) / 2, (e.low.y + e.high.y) / 2};
    lm_vector half = {e.high.x - mid.x, e.high.y - mid.y};
    lm_vector way = half.x >= half.y ? e.way : (lm_vector){-e.way.y, e.way.x};
    return (lm_flat_box){(float)(edges->x + mid.x * e.way.x - mid.y * e.way.y),
                         (float)(edges->y + mid.x * e.way.y + mid.y * e.way.x),
                         (float)way.x,
                         (float)way.y,
                         (float)fmax(half.x, half.y),
                         (float)fmin(half.x, half.y),
                         0,
                         (float)count};
}

static float place_in(const lm_flat_box *box, const lm_flat_edge *edge) {
    return (edge->x - box->x) * box->along_x + (edge->y - box->y) * box->along_y;
}

static void swap(lm_flat_edge *a, lm_flat_edge *b) {
    lm_flat_edge kept = *a;
    *a = *b, *b = kept;
}

// Puts first the edges that lie before `place` along the box, and counts them.
static size_t partition(lm_flat_edge *edges, size_t count, const lm_flat_box *box, float place) {
    size_t lower = 0;
    for (size_t i = 0; i < count; i++)
        if (place_in(box, &edges[i]) < place) swap(&edges[i], &edges[lower++]);
    return lower;
}

// Moves the `wanted` edges that come first along the box to the front, or nearly those.
static void select_first(lm_flat_edge *edges, size_t count, const lm_flat_box *box, size_t wanted) {
    float low = -box->half_length, high = box->half_length;
    for (int round = 0; round < 24 && wanted > 0 && wanted < count; round++) {
        float middle = (low + high) / 2;
        size_t lower = partition(edges, count, box, middle);
        if (lower > wanted)
            count = lower, high = middle;
        else
            edges += lower, count -= lower, wanted -= lower, low = middle;
    }
}

static bool grow(lm_edge_tree *tree, size_t at, size_t first, size_t count, int level) {
    lm_flat_edge *edges = tree->edges + first;
    lm_flat_box box = box_around(edges, count);
    box.first = (float)first;
    tree->boxes.items[at] = box;
    if (count <= LM_LEAF_EDGES) return true;

    size_t lower = level < SPATIAL_LEVELS ? partition(edges, count, &box, 0) : 0;
    if (lower < LM_LEAF_EDGES || count - lower < LM_LEAF_EDGES || count <= 4 * LM_LEAF_EDGES) {
        lower = (count + LM_LEAF_EDGES - 1) / LM_LEAF_EDGES / 2 * LM_LEAF_EDGES;
        select_first(edges, count, &box, lower);
    }
    size_t children = tree->boxes.count;
    if (!LM_RESERVE(tree->boxes, children + 2)) return false;
    tree->boxes.count += 2;
    tree->boxes.items[at].first = (float)children, tree->boxes.items[at].count = 0;
    return grow(tree, children, first, lower, level + 1) &&
           grow(tree, children + 1, first + lower, count - lower, level + 1);
}

// ---- The tree ----

static lm_edge_tree *create(const limn_path *path) {
    lm_edge_tree *tree = calloc(1, sizeof *tree);
    if (!tree) return NULL;
    limn_bounds b = path->bounds;
    float largest = fmaxf(fmaxf(-b.x0, b.x1), fmaxf(-b.y0, b.y1));
    *tree = (lm_edge_tree){.owner = path,
                           .edges = malloc(path->edges.count * sizeof *tree->edges),
                           .edge_count = path->edges.count,
                           .bounds = b,
                           .slack = 2 * FLT_EPSILON * largest,
                           .far = fminf(0x1p24f * largest, 1e18f)};
    if (tree->edges && LM_PUSH(tree->boxes, (lm_flat_box){0})) {
        flatten_all(tree, path->edges.items);
        if (grow(tree, 0, 0, tree->edge_count, 0)) return tree;
    }
    lm_edge_tree_destroy(tree);
    return NULL;
}

const lm_edge_tree *lm_edge_tree_of(const limn_path *path) {
    _Atomic(lm_edge_tree *) *place = &((limn_path *)path)->tree;
    lm_edge_tree *tree = atomic_load(place), *other = NULL;
    if (tree || !(tree = create(path)) || atomic_compare_exchange_strong(place, &other, tree))
        return tree;
    lm_edge_tree_destroy(tree); // another thread was first
    return other;
}

void lm_edge_tree_destroy(lm_edge_tree *tree) {
    if (!tree) return;
    free(tree->edges);
    free(tree->boxes.items);
    free(tree);
}
