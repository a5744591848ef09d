// Joins each hole to the part that it lies in, and then compares the edges whose boxes are near.
#include "outline/clearance.h"

#include "outline/nesting.h"
#include "path/edge.h"

#include <stdlib.h>

// In units of `thin`.
#define REACH 2.0
#define SHALLOW_NOTCH 8.0 // the way round a notch that is a corner rather than a gap
#define TOUCH 1e-3

#define DETOUR 1.5 // the way round a right angle is shorter than this many times the way across

typedef struct survey {
    lm_clearance *found;
    const limn_outline *outline;
    double thin;
    bool counts_touches;
} survey;

static lm_edge edge_at(const survey *s, size_t index) {
    size_t loop = s->found->edges[index].loop;
    return lm_loop_edge(&s->outline->loops, loop, index - lm_loop_start(&s->outline->loops, loop));
}

static lm_vector centre_of(const lm_edge *arc) {
    double b = arc->bulge;
    return step(lm_between(start_of(arc), end_of(arc), 0.5), to_the_right(chord_of(arc)),
                (b * b - 1) / (4 * b));
}

static double nearest_t(const lm_edge *edge, lm_vector point) {
    double t = lm_edge_project(edge, point);
    if (fabs(t) <= 1) return t;
    return lm_distance(point, start_of(edge)) < lm_distance(point, end_of(edge)) ? -1 : 1;
}

// ---- Parts ----

static void measure_loop(const survey *s, const lm_nesting *nesting, uint32_t index) {
    const lm_loops *loops = &s->outline->loops;
    const lm_nested_loop *nested = &nesting->loops.items[index];
    lm_loop_room *loop = &s->found->loops[index];
    loop->area = nested->area;
    loop->part = nested->area < 0 && nested->parent != LM_NO_LOOP ? nested->parent : index;
    size_t i = lm_loop_start(loops, index);
    do { // no loop is empty
        lm_edge_room *room = &s->found->edges[i];
        room->loop = index;
        lm_edge e = edge_at(s, i);
        *room = (lm_edge_room){index, loop->length, lm_edge_length(&e), REACH * s->thin};
        loop->length += room->length;
    } while (++i < loops->ends.items[index]);
}

// ---- Gaps ----

static void mark_gap(const survey *s, uint32_t loop, uint32_t other) {
    lm_loop_room *loops = s->found->loops;
    lm_loop_room *a = &loops[loops[loop].part], *b = &loops[loops[other].part];
    if (2 * a->part_area > s->thin * a->part_length && 2 * b->part_area > s->thin * b->part_length)
        a->has_gap = b->has_gap = true;
}

static double way_round(const survey *s, const lm_edge_room *a, double t, const lm_edge_room *b,
                        double u) {
    if (a->loop != b->loop) return INFINITY;
    double way = fabs(a->along + a->length * (t + 1) / 2 - b->along - b->length * (u + 1) / 2);
    return lm_lesser(way, s->found->loops[a->loop].length - way);
}

// From the places on one edge where it may be nearest to the other, or where a wedge is deep.
static void look_across(const survey *s, uint32_t from, uint32_t to) {
    lm_edge a = edge_at(s, from), b = edge_at(s, to);
    lm_edge_room *own = &s->found->edges[from], *other = &s->found->edges[to];
    double deep = lm_lesser(1.2 * SHALLOW_NOTCH * s->thin / own->length, 1);
    const double ts[] = {-1, 1, deep - 1, 1 - deep,
                         b.bulge == 0 ? 0 : nearest_t(&a, centre_of(&b))};
    for (size_t i = 0; i < LM_COUNT(ts); i++) {
        lm_vector p = lm_edge_point(&a, ts[i]);
        double u = nearest_t(&b, p);
        lm_vector across = minus(lm_edge_point(&b, u), p);
        double width = norm(across), way = way_round(s, own, ts[i], other, u);
        if (width > REACH * s->thin || way < DETOUR * width + TOUCH * s->thin) continue;
        own->room = lm_lesser(own->room, width), other->room = lm_lesser(other->room, width);
        if (width > s->thin || way < SHALLOW_NOTCH * s->thin) continue;
        bool is_outside = lm_cross(lm_edge_tangent(&a, ts[i]), across) < -0.1 * width &&
                          lm_cross(lm_edge_tangent(&b, u), across) > 0.1 * width;
        if (width > s->outline->tree.slack ? is_outside : s->counts_touches)
            mark_gap(s, own->loop, other->loop);
    }
}

// It recurses as deep as the tree.
static void look_around(const survey *s, const lm_branch *branch, uint32_t edge,
                        const lm_box *box) {
    const lm_box_tree *tree = &s->outline->tree;
    if (!lm_boxes_meet(&branch->box, box)) return;
    for (uint32_t i = 0; !branch->count && i < 2; i++)
        look_around(s, &tree->branches.items[branch->first + i], edge, box);
    for (uint32_t i = branch->first; i < branch->first + branch->count; i++) {
        uint32_t other = tree->pieces.items[i].number;
        lm_edge near = edge_at(s, other);
        lm_box near_box = box_of(&near);
        if (other != edge && lm_boxes_meet(&near_box, box)) look_across(s, edge, other);
    }
}

static bool look_around_each(const survey *s, lm_phase phase) {
    size_t count = s->outline->loops.vertices.count;
    for (uint32_t i = 0; i < count; i++) {
        if (!lm_phase_reach(phase, i, count)) return false;
        lm_edge edge = edge_at(s, i);
        lm_box box = lm_box_widen(box_of(&edge), REACH * s->thin);
        look_around(s, s->outline->tree.branches.items, i, &box);
    }
    return true;
}

bool lm_measure_clearance(lm_clearance *clearance, const limn_outline *outline, double thin,
                          bool counts_touches, lm_phase phase) {
    size_t edge_count = outline->loops.vertices.count, loop_count = outline->loops.ends.count;
    clearance->edges = calloc(edge_count, sizeof *clearance->edges);
    lm_loop_room *loops = clearance->loops = calloc(loop_count, sizeof *loops);
    lm_nesting nesting = {0};
    survey s = {clearance, outline, thin, counts_touches};
    bool ok = clearance->edges && loops && lm_nest_loops(&nesting, &outline->loops);
    for (uint32_t i = 0; ok && i < loop_count; i++) measure_loop(&s, &nesting, i);
    lm_nesting_free(&nesting);
    if (!ok) return false;
    for (uint32_t i = 0; i < loop_count; i++) {
        loops[loops[i].part].part_area += loops[i].area;
        loops[loops[i].part].part_length += loops[i].length;
    }
    // A pinhole is too short for any way round it to count.
    for (uint32_t i = 0; i < loop_count; i++)
        if (loops[i].area < 0 && -4 * loops[i].area < thin * loops[i].length) mark_gap(&s, i, i);
    return look_around_each(&s, phase);
}

void lm_clearance_free(lm_clearance *clearance) {
    free(clearance->edges);
    free(clearance->loops);
}
