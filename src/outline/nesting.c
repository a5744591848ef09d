// Finding each loop's parent by casting rays.
// A ray to the left meets either the innermost loop around its start, or another loop within that.
// So the loops are taken from left to right, each with a ray from its leftmost point.
#include "outline/nesting.h"

#include "outline/scanline.h"

#include <stdlib.h>

// A share of a height by which rays are moved, so that they miss the vertices and tangents that
// regular shapes have at one level.
#define ODD_SHARE 0.381966e-6

typedef struct ray {
    const lm_nesting *nesting;
    lm_vector from;
    uint32_t own_loop, hit; // an edge, or LM_NO_LOOP
    double hit_x;
} ray;

static bool try_edge(void *user, uint32_t id) {
    ray *r = user;
    const lm_edge *edge = &r->nesting->edges.items[id];
    if (r->nesting->edge_loops.items[id] == r->own_loop || !lm_crosses_scanline(edge, r->from.y))
        return true;
    double x = lm_scanline_x(edge, r->from.y);
    if (x <= r->from.x && x > r->hit_x) r->hit = id, r->hit_x = x;
    return true;
}

// It looks twice as far each time, so its cost follows the distance to what it meets.
static uint32_t cast(const lm_nesting *n, lm_vector from, uint32_t own_loop) {
    ray r = {n, from, own_loop, LM_NO_LOOP, -INFINITY};
    double reach = (n->box.x1 - n->box.x0) / (double)n->edges.count, searched = from.x;
    while (r.hit_x < searched && searched >= n->box.x0 && reach > 0) {
        lm_hierarchy_search(&n->hierarchy, &(lm_box){searched - reach, from.y, searched, from.y},
                            try_edge, &r);
        searched -= reach;
        reach *= 2;
    }
    if (r.hit == LM_NO_LOOP) return LM_NO_LOOP;
    uint32_t loop = n->edge_loops.items[r.hit];
    bool falls = n->edges.items[r.hit].y1 < n->edges.items[r.hit].y0;
    return falls == (n->loops.items[loop].area > 0) ? loop : n->loops.items[loop].parent;
}

uint32_t lm_enclosing_loop(const lm_nesting *n, lm_vector point) {
    point.y += 1e-3 * ODD_SHARE * (n->box.y1 - n->box.y0);
    return cast(n, point, LM_NO_LOOP);
}

// An arc's leftmost point is where its direction is upright.
static lm_vector leftmost_of(const lm_edge *edge) {
    lm_vector chord = chord_of(edge);
    double t = edge->bulge != 0 && chord.y != 0 ? halved(chord.x / chord.y) / edge->bulge : -1;
    lm_vector point = lm_edge_point(edge, fabs(t) < 1 ? t : -1);
    return point.x < edge->x0 ? point : start_of(edge);
}

typedef struct ray_start {
    lm_vector at;
    double leftmost;
    uint32_t loop;
} ray_start;

static ray_start start_of_ray(const lm_nesting *n, uint32_t loop, size_t first) {
    const lm_edge *edges = n->edges.items + first, *end = n->edges.items + n->edges.count;
    lm_vector left = {INFINITY, 0};
    double low = INFINITY, high = -INFINITY;
    for (const lm_edge *e = edges; e < end; e++) {
        lm_vector point = leftmost_of(e);
        if (point.x < left.x) left = point;
        low = lm_lesser(low, e->y0), high = lm_greater(high, e->y0);
    }
    // The leftmost point may be a tip, from which the loop goes only up or only down.
    lm_vector at = {INFINITY, 0};
    for (int way = -1; way <= 1; way += 2) {
        double y = left.y + way * ODD_SHARE * (high - low);
        for (const lm_edge *e = edges; e < end; e++)
            if (lm_crosses_scanline(e, y) && lm_scanline_x(e, y) < at.x)
                at = (lm_vector){lm_scanline_x(e, y), y};
    }
    return (ray_start){isfinite(at.x) ? at : left, left.x, loop};
}

static int by_leftmost(const void *first, const void *second) {
    const ray_start *a = first, *b = second;
    return a->leftmost != b->leftmost ? (a->leftmost < b->leftmost ? -1 : 1)
                                      : (a->at.x > b->at.x) - (a->at.x < b->at.x);
}

static bool add_loop(lm_nesting *n, const lm_loops *loops, uint32_t loop, ray_start *start) {
    size_t first = n->edges.count;
    if (!lm_add_monotone_edges(loops, loop, (lm_vector){1, 0}, &n->edges)) return false;
    lm_box all = LM_NO_BOX;
    for (size_t i = first; i < n->edges.count; i++) {
        lm_box box = box_of(&n->edges.items[i]);
        all = lm_box_join(all, box);
        if (!LM_PUSH(n->edge_loops, loop) ||
            !LM_PUSH(n->hierarchy.entries,
                     (lm_hierarchy_entry){.box = box, .id = (uint32_t)i, .group = LM_NO_GROUP}))
            return false;
    }
    n->box = lm_box_join(n->box, all);
    *start = start_of_ray(n, loop, first);
    return LM_PUSH(n->loops, (lm_nested_loop){LM_NO_LOOP, lm_loop_area(loops, loop), all});
}

bool lm_nest_loops(lm_nesting *n, const lm_loops *loops) {
    size_t count = loops->ends.count;
    ray_start *starts = calloc(count + 1, sizeof *starts);
    bool ok = starts != NULL;
    n->box = LM_NO_BOX;
    for (uint32_t loop = 0; ok && loop < count; loop++)
        ok = add_loop(n, loops, loop, &starts[loop]);
    ok = ok && lm_hierarchy_build(&n->hierarchy);
    if (ok) qsort(starts, count, sizeof *starts, by_leftmost);
    for (const ray_start *s = starts; ok && s < starts + count; s++) {
        uint32_t parent = cast(n, s->at, s->loop);
        // Only a larger loop can hold another, so even loops that cross in noise make no cycle.
        while (parent != LM_NO_LOOP &&
               fabs(n->loops.items[parent].area) <= fabs(n->loops.items[s->loop].area))
            parent = n->loops.items[parent].parent;
        n->loops.items[s->loop].parent = parent;
    }
    free(starts);
    return ok;
}

void lm_nesting_free(lm_nesting *n) {
    free(n->loops.items);
    free(n->edges.items);
    free(n->edge_loops.items);
    lm_hierarchy_free(&n->hierarchy);
    *n = (lm_nesting){0};
}
