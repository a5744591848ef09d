// Keeps the links of an arrangement that lie between inside and outside, and walks them into loops.
#include "path/weld.h"

#include "path/path_limits.h"
#include "path/winding.h"

#include <stdlib.h>

enum { MAX_ATTEMPTS = 4 };

typedef struct walker {
    const lm_arrangement *arrangement;
    lm_windings windings;
    lm_weld_rule rule;
    bool *is_walked; // for each link
    lm_edges *border;
} walker;

static bool is_inside_left_of(const walker *w, uint32_t spoke) {
    int32_t winding = left_of_spoke(w->arrangement, &w->windings, spoke);
    switch (w->rule) {
    case LM_WELD_NONZERO: return winding != 0;
    case LM_WELD_POSITIVE:
    case LM_WELD_UNION: return winding > 0;
    case LM_WELD_INTERSECTION: return winding > 1;
    default: return winding % 2 != 0;
    }
}

static bool is_border(const walker *w, uint32_t spoke) {
    return is_inside_left_of(w, spoke) && !is_inside_left_of(w, spoke ^ 1);
}

// The next spoke clockwise that has the inside on just one of its sides.
static uint32_t next_around(const walker *w, uint32_t spoke) {
    uint32_t next = w->windings.clockwise[spoke];
    while (next != spoke && is_inside_left_of(w, next) == is_inside_left_of(w, next ^ 1))
        next = w->windings.clockwise[next];
    return next;
}

// Whether no other loop or hairline touches the border at a spoke's vertex.
static bool is_alone(const walker *w, uint32_t spoke) {
    const uint32_t *clockwise = w->windings.clockwise;
    if (clockwise[clockwise[spoke]] == spoke) return true;
    return w->rule != LM_WELD_POLYGON && next_around(w, next_around(w, spoke)) == spoke;
}

// The border leaves by `spoke`. Is the outside at its vertex all within less than half a turn?
static bool is_mostly_inside(const walker *w, uint32_t spoke) {
    for (uint32_t first = spoke;;) {
        uint32_t back = next_around(w, spoke);
        spoke = next_around(w, back);
        lm_edge from = edge_of_spoke(w->arrangement, back),
                to = edge_of_spoke(w->arrangement, spoke);
        if (lm_cross(lm_edge_tangent(&from, -1), lm_edge_tangent(&to, -1)) > 1e-9) return true;
        if (spoke == first) return false;
    }
}

// The spoke that carries the border on from the end of `arrival`. Where loops touch, they go around
// the narrow wedges, so that each corner tells rightly which side is nearest to it.
static uint32_t next_border(const walker *w, uint32_t arrival) {
    uint32_t spoke = next_around(w, arrival ^ 1);
    if (next_around(w, spoke) == (arrival ^ 1) || !is_mostly_inside(w, spoke)) return spoke;
    for (uint32_t next; (next = next_around(w, spoke)) != (arrival ^ 1);) spoke = next;
    return spoke;
}

// Extends `a` over `b`, which follows it, if they are parts of one line or arc.
static bool extend(lm_edge *a, const lm_edge *b, double slack) {
    if ((a->bulge == 0) != (b->bulge == 0) || lm_dot(chord_of(a), chord_of(b)) <= 0) return false;
    double bulge = (a->bulge + b->bulge) / (1 - a->bulge * b->bulge);
    lm_edge both = edge_between(start_of(a), end_of(b), bulge);
    if (fabs(bulge) > LM_MAX_BULGE || fabs(lm_edge_side(&both, end_of(a))) > slack ||
        fabs(lm_edge_side(&both, lm_edge_point(a, 0))) > slack ||
        fabs(lm_edge_side(&both, lm_edge_point(b, 0))) > slack)
        return false;
    *a = both;
    return true;
}

static bool walk_loop(walker *w, uint32_t first) {
    lm_edges *border = w->border;
    double slack = 1e-4 * w->arrangement->vertices.spacing;
    size_t start = border->count;
    uint32_t spoke = first;
    for (; !w->is_walked[spoke / 2]; spoke = next_border(w, spoke)) {
        w->is_walked[spoke / 2] = true;
        lm_edge edge = edge_of_spoke(w->arrangement, spoke);
        bool is_taken_in = spoke != first && is_alone(w, spoke) &&
                           extend(&border->items[border->count - 1], &edge, slack);
        if (!is_taken_in && !LM_PUSH(*border, edge)) return false;
    }
    if (spoke == first && border->count > start + 2 && is_alone(w, first) &&
        extend(&border->items[border->count - 1], &border->items[start], slack))
        border->items[start] = border->items[--border->count];
    return true;
}

static bool walk(walker *w) {
    uint32_t count = (uint32_t)w->arrangement->links.count;
    // A loop that started where it touches itself would seem to close early.
    for (int may_touch = 0; may_touch < 2; may_touch++)
        for (uint32_t spoke = 0; spoke < 2 * count; spoke++)
            if (!w->is_walked[spoke / 2] && is_border(w, spoke) &&
                (may_touch || is_alone(w, spoke)) && !walk_loop(w, spoke))
                return false;
    for (uint32_t i = 0; w->rule == LM_WELD_POLYGON && i < count; i++) {
        if (w->is_walked[i]) continue;
        lm_edge edge = edge_of_spoke(w->arrangement, 2 * i);
        edge.kind = is_inside_left_of(w, 2 * i) ? LM_HAIRLINE_INSIDE : LM_HAIRLINE_OUTSIDE;
        if (!LM_PUSH(*w->border, edge)) return false;
    }
    return true;
}

// ---- The whole weld -----------------------------------------------------------------------------

lm_box lm_operand_box(lm_operand operand) {
    lm_box box = LM_NO_BOX;
    for (size_t i = 0; i < operand.count; i++) box = lm_box_join(box, box_of(&operand.edges[i]));
    return box;
}

static bool check(const lm_operand *operands, size_t count, size_t *total, limn_error *error) {
    for (const lm_operand *o = operands; o < operands + count; o++) {
        *total += o->count;
        for (size_t i = 0; i < o->count; i++) {
            const lm_edge *e = &o->edges[i];
            if (!(fabs(e->x0) < LM_MAX_COORDINATE && fabs(e->y0) < LM_MAX_COORDINATE))
                return lm_fail_coordinate(error);
        }
    }
    return *total <= LM_MAX_EDGES || lm_fail_edge_count(error);
}

static double choose_spacing(const lm_operand *operands, size_t count, lm_weld_rule rule) {
    double largest = 1e-30, least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        double own = largest_in(lm_operand_box(operands[i]));
        largest = lm_greater(largest, own), least = lm_lesser(least, own);
    }
    // A huge clip must not cost a small shape its detail, as far as doubles allow.
    return LM_WELD_SPACING *
           (rule == LM_WELD_INTERSECTION ? lm_greater(least, 1e-5 * largest) : largest);
}

static bool arrange(lm_arrangement *a, const lm_operand *operands, size_t count, size_t total,
                    bool are_welded, limn_error *error) {
    bool ok = lm_vertex_set_reserve(&a->vertices, total + 16) && LM_RESERVE(a->links, total + 32);
    for (uint32_t i = 0; ok && i < count; i++)
        ok = !operands[i].count || lm_arrangement_add(a, operands[i].edges, operands[i].count,
                                                      are_welded ? i : LM_NO_GROUP);
    return (ok || lm_fail_memory(error)) && lm_arrangement_settle(a, error);
}

bool lm_weld(const lm_operand *operands, size_t count, lm_weld_rule rule, lm_edges *border,
             limn_error *error) {
    size_t total = 0;
    if (!check(operands, count, &total, error)) return false;
    double spacing = choose_spacing(operands, count, rule);
    bool ok = true, is_done = total == 0;
    // Detail as fine as the spacing can leave a crossing uncut. Each attempt has a wider
    // spacing, which snaps that detail differently.
    for (int attempt = 1; ok && !is_done; attempt++) {
        lm_arrangement a = {.vertices.spacing = spacing,
                            .keeps_hairlines = rule == LM_WELD_POLYGON};
        walker w = {.arrangement = &a, .rule = rule, .border = border};
        ok = arrange(&a, operands, count, total, rule >= LM_WELD_UNION && attempt == 1, error) &&
             (!a.links.count || lm_windings_find(&w.windings, &a, error));
        is_done = !a.links.count || w.windings.is_consistent || attempt == MAX_ATTEMPTS;
        if (ok && is_done && a.links.count)
            ok = ((w.is_walked = calloc(a.links.count, sizeof(bool))) && walk(&w)) ||
                 lm_fail_memory(error);
        free(w.is_walked);
        lm_windings_free(&w.windings);
        lm_arrangement_free(&a);
        spacing *= 1.4;
    }
    return ok;
}
