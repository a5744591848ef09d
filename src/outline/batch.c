// Finding the nearest pieces of a batch of points, by sharing lists of candidates.
// Points that lie close together share their nearest pieces. If they are within r of a centre that
// is d from the outline, only pieces within d + 2r of that centre can be nearest to any of them. So
// a group of points is halved again and again, and each half keeps a shorter list of candidates.
#include "outline/batch.h"

enum {
    MOST_CANDIDATES = 256,
    CANDIDATES_PER_POINT = 4, // with more, searching the tree for each point is cheaper
    FEWEST_TO_GATHER = 16,
    FEWEST_TO_HALVE = 5,
    FEW_CANDIDATES = 3,
    MAX_LEVELS = 10,
};

typedef struct batch {
    const lm_box_tree *tree;
    const double *xs, *ys;
    lm_hit *hits;
    uint32_t guess;
} batch;

typedef struct group {
    uint16_t *points;
    size_t count;
    int level;
} group;

// With a count of 0, every piece is one.
typedef struct candidates {
    uint32_t pieces[MOST_CANDIDATES];
    size_t count;
} candidates;

static void solve_each(batch *b, group g, const candidates *list) {
    for (size_t i = 0; i < g.count; i++) {
        double x = b->xs[g.points[i]], y = b->ys[g.points[i]];
        lm_hit best = {INFINITY, 0};
        if (!list->count) best = lm_box_tree_nearest(b->tree, x, y, b->guess);
        for (size_t n = 0; n < list->count; n++)
            lm_box_tree_try(b->tree, list->pieces[n], x, y, &best);
        b->hits[g.points[i]] = best;
        b->guess = best.piece;
    }
}

static lm_box box_around(const batch *b, group g) {
    lm_box box = LM_NO_BOX;
    for (size_t i = 0; i < g.count; i++) {
        double x = b->xs[g.points[i]], y = b->ys[g.points[i]];
        box = lm_box_join(box, (lm_box){x, y, x, y});
    }
    return box;
}

static double reach_of(const batch *b, lm_box box, double least_square) {
    double width = box.x1 - box.x0, height = box.y1 - box.y0;
    return (sqrt(least_square) + sqrt(width * width + height * height)) * LM_ROUNDING_MARGIN +
           b->tree->slack;
}

static void gather(batch *b, lm_box box, size_t point_count, candidates *list) {
    double x = (box.x0 + box.x1) / 2, y = (box.y0 + box.y1) / 2;
    lm_hit hit = lm_box_tree_nearest(b->tree, x, y, b->guess);
    size_t most = point_count * CANDIDATES_PER_POINT;
    b->guess = hit.piece;
    list->count = lm_box_tree_gather(b->tree, x, y, reach_of(b, box, hit.square), list->pieces,
                                     most < MOST_CANDIDATES ? most : MOST_CANDIDATES);
}

static void narrow(const batch *b, lm_box box, const candidates *from, candidates *to) {
    double x = (box.x0 + box.x1) / 2, y = (box.y0 + box.y1) / 2;
    double squares[MOST_CANDIDATES], least = INFINITY;
    for (size_t i = 0; i < from->count; i++) {
        squares[i] = lm_piece_square_distance(&b->tree->pieces.items[from->pieces[i]], x, y);
        least = lm_lesser(least, squares[i]);
    }
    double reach = reach_of(b, box, least);
    size_t count = 0;
    for (size_t i = 0; i < from->count; i++) {
        to->pieces[count] = from->pieces[i];
        count += squares[i] <= reach * reach;
    }
    to->count = count;
}

// Puts first the points in the lower half of the box's longer side, and counts them.
static size_t partition(const batch *b, group g, lm_box box) {
    bool is_wide = box.x1 - box.x0 > box.y1 - box.y0;
    const double *along = is_wide ? b->xs : b->ys;
    double middle = (is_wide ? box.x0 + box.x1 : box.y0 + box.y1) / 2;
    size_t lower = 0;
    for (size_t i = 0; i < g.count; i++) {
        uint16_t point = g.points[i];
        g.points[i] = g.points[lower];
        g.points[lower] = point;
        lower += along[point] < middle;
    }
    return lower;
}

// Points that spread over half the outline both ways have few candidates in common.
static bool is_scattered(const batch *b, lm_box box) {
    lm_box all = b->tree->branches.items[0].box;
    return 2 * (box.x1 - box.x0) > all.x1 - all.x0 && 2 * (box.y1 - box.y0) > all.y1 - all.y0;
}

static void solve(batch *b, group g, const candidates *given) {
    lm_box box = box_around(b, g);
    if (!given->count && (g.count < FEWEST_TO_GATHER || is_scattered(b, box))) {
        solve_each(b, g, given);
        return;
    }
    candidates list;
    if (given->count)
        narrow(b, box, given, &list);
    else
        gather(b, box, g.count, &list);
    bool is_settled = (list.count && list.count <= FEW_CANDIDATES) || g.count < FEWEST_TO_HALVE ||
                      g.level == MAX_LEVELS;
    size_t lower = is_settled ? 0 : partition(b, g, box);
    if (lower == 0 || lower == g.count) {
        solve_each(b, g, &list);
        return;
    }
    solve(b, (group){g.points, lower, g.level + 1}, &list);
    solve(b, (group){g.points + lower, g.count - lower, g.level + 1}, &list);
}

void lm_box_tree_nearest_all(const lm_box_tree *tree, const double *xs, const double *ys,
                             size_t count, lm_hit *hits) {
    static const candidates every_piece = {.count = 0};
    uint16_t points[LM_BATCH_POINTS];
    for (size_t i = 0; i < count; i++) points[i] = (uint16_t)i;
    solve(&(batch){tree, xs, ys, hits, 0}, (group){points, count, 0}, &every_piece);
}
