// Joins each hole to the part that it lies in, and then compares the edges whose boxes are near.
#include "outline/clearance.h"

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
    bool minds_touches;
} survey;

static lm_edge edge_at(const survey *s, size_t index) {
    const lm_loops *loops = &s->outline->loops;
    size_t loop = s->found->edges[index].loop, next = index + 1;
    if (next == loops->ends.items[loop]) next = loop ? loops->ends.items[loop - 1] : 0;
    limn_vertex a = loops->vertices.items[index], b = loops->vertices.items[next];
    return (lm_edge){a.x, a.y, b.x, b.y, a.bulge, LM_EDGE_BORDER};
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

typedef struct ray {
    lm_vector from; // towards -x
    uint32_t own_loop, hit_loop;
    double hit_x;
} ray;

static void cast(const survey *s, const lm_branch *branch, ray *r) {
    const lm_box_tree *tree = &s->outline->tree;
    if (!lm_boxes_meet(&branch->box, &(lm_box){r->hit_x, r->from.y, r->from.x, r->from.y})) return;
    for (uint32_t i = 0; !branch->count && i < 2; i++)
        cast(s, &tree->branches.items[branch->first + 1 - i], r);
    for (uint32_t i = branch->first; i < branch->first + branch->count; i++) {
        uint32_t index = tree->pieces.items[i].number, loop = s->found->edges[index].loop;
        if (loop == r->own_loop) continue;
        lm_edge edge = edge_at(s, index);
        lm_edge line = edge_between(
            r->from, (lm_vector){r->from.x - s->found->loops[r->own_loop].length, r->from.y}, 0);
        double ts[2];
        for (int k = lm_edge_meetings(&edge, &line, 0, ts); k-- > 0;) {
            double x = lm_edge_point(&edge, ts[k]).x;
            if (fabs(ts[k]) <= 1 + 1e-9 && x > r->hit_x && x <= r->from.x + tree->slack)
                r->hit_x = x, r->hit_loop = loop;
        }
    }
}

static lm_vector leftmost_of(const lm_edge *edge) {
    if (!(lm_edge_tangent(edge, -1).x < 0 && lm_edge_tangent(edge, 1).x > 0)) return start_of(edge);
    lm_vector centre = centre_of(edge);
    return (lm_vector){centre.x - lm_distance(centre, start_of(edge)), centre.y};
}

static uint32_t part_of(lm_loop_room *loops, uint32_t loop) {
    while (loops[loop].part != loop) loop = loops[loop].part = loops[loops[loop].part].part;
    return loop;
}

// What lies just left of a hole is the inside of its part, up to another loop of that part.
static void join_hole(const survey *s, uint32_t hole) {
    const size_t *ends = s->outline->loops.ends.items;
    ray r = {{INFINITY, 0}, hole, hole, -INFINITY};
    for (size_t i = hole ? ends[hole - 1] : 0; i < ends[hole]; i++) {
        lm_edge edge = edge_at(s, i);
        lm_vector point = leftmost_of(&edge);
        if (point.x < r.from.x) r.from = point;
    }
    cast(s, s->outline->tree.branches.items, &r);
    lm_loop_room *loops = s->found->loops;
    uint32_t own = part_of(loops, hole), other = part_of(loops, r.hit_loop);
    loops[own].part = other;
}

static void measure_loop(const survey *s, uint32_t index) {
    const size_t *ends = s->outline->loops.ends.items;
    size_t first = index ? ends[index - 1] : 0;
    limn_vertex start = s->outline->loops.vertices.items[first];
    lm_loop_room *loop = &s->found->loops[index];
    loop->part = index;
    for (size_t i = first; i < ends[index]; i++) {
        lm_edge_room *room = &s->found->edges[i];
        room->loop = index;
        lm_edge e = edge_at(s, i);
        *room = (lm_edge_room){index, loop->length, lm_edge_length(&e), REACH * s->thin};
        lm_vector chord = chord_of(&e);
        double b = e.bulge, b2 = b * b;
        double segment = fabs(b) < 0.01 ? b * (4.0 / 3 + b2 * 4 / 15)
                                        : ((1 + b2) * (1 + b2) * atan(b) - b * (1 - b2)) / (2 * b2);
        loop->area += lm_cross((lm_vector){e.x0 - start.x, e.y0 - start.y}, chord) / 2 +
                      segment * lm_dot(chord, chord) / 4;
        loop->length += room->length;
    }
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
        if (width > s->outline->tree.slack ? is_outside : s->minds_touches)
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

bool lm_measure_clearance(lm_clearance *clearance, const limn_outline *outline, double thin,
                          bool minds_touches) {
    size_t edge_count = outline->loops.vertices.count, loop_count = outline->loops.ends.count;
    clearance->edges = calloc(edge_count, sizeof *clearance->edges);
    lm_loop_room *loops = clearance->loops = calloc(loop_count, sizeof *loops);
    if (!clearance->edges || !loops) return false;
    survey s = {clearance, outline, thin, minds_touches};
    for (uint32_t i = 0; i < loop_count; i++) measure_loop(&s, i);
    for (uint32_t i = 0; i < loop_count; i++)
        if (loops[i].area < 0) join_hole(&s, i);
    for (uint32_t i = 0; i < loop_count; i++) {
        loops[i].part = part_of(loops, i);
        loops[loops[i].part].part_area += loops[i].area;
        loops[loops[i].part].part_length += loops[i].length;
    }
    // A pinhole is too short for any way round it to count.
    for (uint32_t i = 0; i < loop_count; i++)
        if (loops[i].area < 0 && -4 * loops[i].area < thin * loops[i].length) mark_gap(&s, i, i);
    for (uint32_t i = 0; i < edge_count; i++) {
        lm_edge edge = edge_at(&s, i);
        lm_box box = lm_box_widen(box_of(&edge), REACH * thin);
        look_around(&s, outline->tree.branches.items, i, &box);
    }
    return true;
}

void lm_clearance_free(lm_clearance *clearance) {
    free(clearance->edges);
    free(clearance->loops);
}
