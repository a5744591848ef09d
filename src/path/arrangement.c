// Cutting links where they cross or pass a vertex. A cut may bend a link by up to the spacing, so
// the parts are tried again until nothing changes, as in Halperin and Packer's iterated snap
// rounding.
#include "path/arrangement.h"

#include "path/path_limits.h"

#include <stdlib.h>

enum { MAX_ROUNDS = 24, SETTLED = 0 };

typedef struct cut {
    uint32_t link, vertex;
    double t;
} cut;

typedef struct cutter {
    lm_arrangement *arrangement;
    // A link snaps to a vertex this near. It is half the spacing, which keeps both parts of the
    // link shorter than the whole.
    double reach;
    lm_hierarchy hierarchy;
    LM_ARRAY(cut) cuts;
    LM_ARRAY(uint32_t) firsts, nexts; // of the chains in merge_links
    size_t cut_count, pair_count;     // in all rounds
    limn_error *error;
} cutter;

bool lm_arrangement_add(lm_arrangement *a, const lm_edge *edges, size_t count, uint32_t group) {
    uint32_t to = LM_NONE;
    for (const lm_edge *e = edges; e < edges + count; e++) {
        uint32_t from = e > edges && coincide(end_of(e - 1), start_of(e))
                            ? to
                            : lm_vertex_set_add(&a->vertices, start_of(e), LM_OLDEST_VERTEX);
        to = lm_vertex_set_add(&a->vertices, end_of(e), LM_OLDEST_VERTEX);
        if (from == LM_NONE || to == LM_NONE) return false;
        bool stays =
            coincide(point_of(a, from), start_of(e)) && coincide(point_of(a, to), end_of(e));
        if (from != to &&
            !LM_PUSH(a->links, (lm_link){from, to, 1, stays ? group : LM_NO_GROUP, e->bulge}))
            return false;
    }
    return true;
}

void lm_arrangement_free(lm_arrangement *a) {
    lm_vertex_set_free(&a->vertices);
    free(a->links.items);
}

// ---- Links that coincide ------------------------------------------------------------------------

static bool absorb(const cutter *c, lm_link *kept, const lm_link *link) {
    int sign = kept->from == link->from && kept->to == link->to   ? 1
               : kept->from == link->to && kept->to == link->from ? -1
                                                                  : 0;
    if (!sign) return false;
    lm_edge edge = edge_of(c->arrangement, kept);
    if (fabs(kept->bulge - sign * link->bulge) * norm(chord_of(&edge)) > 2 * c->reach) return false;
    kept->weight += sign * link->weight;
    return true;
}

static bool merge_links(cutter *c) {
    lm_arrangement *a = c->arrangement;
    size_t vertex_count = a->vertices.list.count, count = 0;
    if (!LM_RESERVE(c->firsts, vertex_count) || !LM_RESERVE(c->nexts, a->links.count))
        return lm_fail_memory(c->error);
    // Each link is in a chain that starts at the newer of its vertices.
    uint32_t *firsts = c->firsts.items, *nexts = c->nexts.items;
    for (size_t i = 0; i < vertex_count; i++) firsts[i] = LM_NONE;
    lm_link *links = a->links.items;
    for (size_t i = 0; i < a->links.count; i++) {
        lm_link link = links[i];
        uint32_t *first = &firsts[link.from > link.to ? link.from : link.to], twin = *first;
        for (; twin != LM_NONE && !absorb(c, &links[twin], &link); twin = nexts[twin])
            if (++c->pair_count > LM_MAX_PAIRS) return lm_fail_pair_count(c->error);
        if (twin != LM_NONE) continue;
        nexts[count] = *first;
        *first = (uint32_t)count;
        links[count++] = link;
    }
    a->links.count = 0;
    for (size_t i = 0; i < count; i++)
        if (links[i].weight || a->keeps_hairlines) links[a->links.count++] = links[i];
    return true;
}

// ---- Finding cuts -------------------------------------------------------------------------------

static bool is_end(const lm_link *link, uint32_t vertex) {
    return link->from == vertex || link->to == vertex;
}

static bool add_cut(cutter *c, uint32_t id, const lm_edge *edge, uint32_t vertex) {
    if (is_end(&c->arrangement->links.items[id], vertex)) return true;
    if (++c->cut_count > 2 * (size_t)LM_MAX_CROSSINGS)
        return lm_fail(c->error, LIMN_ERROR_LIMIT, "a path's edges can cross in at most %d places",
                       LM_MAX_CROSSINGS);
    double t = lm_edge_project(edge, point_of(c->arrangement, vertex));
    return LM_PUSH(c->cuts, (cut){id, vertex, lm_greater(-1, lm_lesser(t, 1))}) ||
           lm_fail_memory(c->error);
}

static bool snap_to_vertex(cutter *c, uint32_t id, const lm_edge *edge, uint32_t vertex) {
    lm_vector point = point_of(c->arrangement, vertex);
    if (lm_dot(minus(point, start_of(edge)), minus(point, end_of(edge))) >= 0 ||
        fabs(lm_edge_side(edge, point)) > c->reach)
        return true;
    return add_cut(c, id, edge, vertex);
}

// Whether all of b is on one side of the strip that holds a.
static bool is_beside(const lm_edge *a, const lm_edge *b, double reach) {
    lm_vector chord = chord_of(a);
    double first = lm_cross(chord, minus(start_of(b), start_of(a)));
    double last = lm_cross(chord, minus(end_of(b), start_of(a)));
    double a_rise = -a->bulge * lm_dot(chord, chord) / 2,
           b_rise = -b->bulge * lm_dot(chord, chord_of(b)) / 2;
    double margin = reach * (fabs(chord.x) + fabs(chord.y));
    return lm_lesser(first, last) + lm_lesser(b_rise, 0) > lm_greater(a_rise, 0) + margin ||
           lm_greater(first, last) + lm_greater(b_rise, 0) < lm_lesser(a_rise, 0) - margin;
}

static bool cut_pair(void *user, uint32_t i, uint32_t j) {
    cutter *c = user;
    lm_arrangement *arrangement = c->arrangement;
    if (++c->pair_count > LM_MAX_PAIRS) return lm_fail_pair_count(c->error);
    const lm_link *p = &arrangement->links.items[i], *q = &arrangement->links.items[j];
    lm_edge a = edge_of(arrangement, p), b = edge_of(arrangement, q);
    // Each stays within 45° of its chord, so two that leave a vertex over 90° apart cannot meet.
    double agreement = lm_dot(chord_of(&a), chord_of(&b));
    if ((p->to == q->from || p->from == q->to) && agreement > 0) return true;
    if (is_beside(&a, &b, c->reach) || is_beside(&b, &a, c->reach)) return true;
    size_t count = c->cuts.count;
    if (!snap_to_vertex(c, i, &a, q->from) || !snap_to_vertex(c, i, &a, q->to) ||
        !snap_to_vertex(c, j, &b, p->from) || !snap_to_vertex(c, j, &b, p->to))
        return false;
    // Links that overlap have no single crossing. The next round compares their parts.
    if (c->cuts.count > count) return true;
    double ts[2];
    for (int k = lm_edge_intersections(&a, &b, c->reach, ts); k-- > 0;) {
        if (!(fabs(ts[k]) < 1)) continue;
        lm_vector point = lm_edge_point(&a, ts[k]);
        if (!(fabs(lm_edge_project(&b, point)) < 1)) continue;
        uint32_t vertex = lm_vertex_set_add(&arrangement->vertices, point, LM_NEAREST_VERTEX);
        if (vertex == LM_NONE) return lm_fail_memory(c->error);
        if (!add_cut(c, i, &a, vertex) || !add_cut(c, j, &b, vertex)) return false;
    }
    return true;
}

static bool find_cuts(cutter *c) {
    const lm_arrangement *a = c->arrangement;
    lm_hierarchy *h = &c->hierarchy;
    if (!LM_RESERVE(h->entries, a->links.count)) return lm_fail_memory(c->error);
    h->entries.count = a->links.count;
    for (uint32_t i = 0; i < a->links.count; i++) {
        lm_edge edge = edge_of(a, &a->links.items[i]);
        lm_vector half = times(chord_of(&edge), 0.5);
        double radius = fabs(edge.bulge) * (fabs(half.x) + fabs(half.y)) / 2 + c->reach;
        h->entries.items[i] = (lm_hierarchy_entry){lm_box_widen(box_of(&edge), c->reach), i,
                                                   a->links.items[i].group, half, radius};
    }
    c->cuts.count = 0;
    return (lm_hierarchy_build(h) || lm_fail_memory(c->error)) &&
           lm_hierarchy_pairs(h, cut_pair, c);
}

// ---- Making cuts --------------------------------------------------------------------------------

static int compare_cuts(const void *left, const void *right) {
    const cut *a = left, *b = right;
    if (a->link != b->link) return a->link < b->link ? -1 : 1;
    if (a->t != b->t) return a->t < b->t ? -1 : 1;
    return (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

static lm_link part_of(const lm_link *link, const cut *from, const cut *to) {
    return (lm_link){from->vertex, to->vertex, link->weight, LM_NO_GROUP,
                     bulge_of_part(link->bulge, from->t, to->t)};
}

// The first part of a link takes its place, and the others go to the end.
static bool make_cuts(cutter *c) {
    lm_links *links = &c->arrangement->links;
    if (!LM_RESERVE(*links, links->count + c->cuts.count)) return lm_fail_memory(c->error);
    for (size_t i = 0; i < links->count; i++) links->items[i].group = SETTLED;
    qsort(c->cuts.items, c->cuts.count, sizeof(cut), compare_cuts);
    for (const cut *at = c->cuts.items, *end = at + c->cuts.count; at < end;) {
        uint32_t id = at->link;
        lm_link whole = links->items[id];
        links->items[id] = part_of(&whole, &(cut){id, whole.from, -1}, at);
        for (at++; at < end && at->link == id; at++)
            if (at->vertex != at[-1].vertex)
                links->items[links->count++] = part_of(&whole, at - 1, at);
        links->items[links->count++] = part_of(&whole, at - 1, &(cut){id, whole.to, 1});
    }
    return true;
}

bool lm_arrangement_settle(lm_arrangement *a, limn_error *error) {
    if (!a->links.count) return true;
    cutter c = {.arrangement = a, .reach = a->vertices.spacing / 2, .error = error};
    bool ok = merge_links(&c);
    for (int round = 0; ok && round < MAX_ROUNDS; round++) {
        ok = find_cuts(&c);
        if (!c.cuts.count) break;
        ok = ok && make_cuts(&c) && merge_links(&c);
    }
    lm_hierarchy_free(&c.hierarchy);
    free(c.cuts.items);
    free(c.firsts.items);
    free(c.nexts.items);
    return ok;
}
