// Searching a path's tree for the edges that are nearest to a packet of points.
//
// A box is skipped only if rounding could not bring any of its edges level with the nearest. So the
// result for a point is that of trying every edge, whatever other points come with it.
#pragma once

#include "eval/kernel/lanes.h"
#include "path/edge_tree.h"

enum { PACKET_VECTORS = 8 };

typedef struct packet {
    vf x[PACKET_VECTORS], y[PACKET_VECTORS];
    // Squared distances: to the nearest edge that puts the point inside, to the nearest that puts
    // it outside, and the largest at which a box still matters.
    vf inner[PACKET_VECTORS], outer[PACKET_VECTORS], limit[PACKET_VECTORS];
    vf nearest[PACKET_VECTORS]; // the edge's index, if `names_edges`
    vf enough;                  // a point stops at an edge that is nearer than this
    const lm_edge_tree *tree;
    int count;
    bool names_edges;
} packet;

INLINE vf square_to_box(const lm_flat_box *box, vf x, vf y) {
    vf dx = x - box->x, dy = y - box->y;
    vf u = magnitude(dx * box->along_x + dy * box->along_y) - box->half_length;
    vf v = magnitude(dy * box->along_x - dx * box->along_y) - box->half_width;
    u = higher(u, splat(0.0f)), v = higher(v, splat(0.0f));
    return u * u + v * v;
}

// `side` is positive where this edge puts the point inside.
INLINE vf square_to_edge(const lm_flat_edge *e, vf x, vf y, vf *side) {
    vf dx = x - e->x, dy = y - e->y;
    vf along = dx * e->along_x + dy * e->along_y, left = dy * e->along_x - dx * e->along_y;
    // The distance to the whole circle is |p - c| - R. It is multiplied above and below by
    // |p - c| + R, so that nothing cancels as R grows and the arc becomes a line.
    vf u = e->curvature * along, v = e->curvature * left - 1.0f;
    vf across = (u * along + (v - 1.0f) * left) / (1.0f + root(u * u + v * v));
    vf end_x = magnitude(along) - e->half, end_y = left - e->rise;
    mask is_past = less(splat(0.0f), end_x * e->cosine + end_y * e->sine);
    vf corner = pick(less(along, splat(0.0f)), splat(e->sides[0]), splat(e->sides[2]));
    *side = pick(is_past, end_y * e->cosine - end_x * e->sine + corner, e->sides[1] - across);
    return pick(is_past, end_x * end_x + end_y * end_y, across * across);
}

// One margin for rounding makes a tie, and a second covers that of the box.
INLINE vf limit_for(const lm_edge_tree *tree, vf distance) {
    vf limit = distance * (1.0f + 2 * LM_DISTANCE_ERROR) + 2 * tree->slack;
    return limit * limit;
}

INLINE void try_leaf(packet *p, const lm_flat_box *leaf, int n) {
    vf inner = p->inner[n], outer = p->outer[n];
    for (int i = (int)leaf->first, end = i + (int)leaf->count; i < end; i++) {
        vf side, square = square_to_edge(&p->tree->edges[i], p->x[n], p->y[n], &side);
        if (p->names_edges) {
            vf best = lower(inner, outer);
            mask wins =
                less(square, best) | (equal(square, best) & int_less(splat_int(i), p->nearest[n]));
            p->nearest[n] = pick(wins, splat_int(i), p->nearest[n]);
        }
        mask is_inside = less(splat(0.0f), side);
        inner = pick(is_inside, lower(square, inner), inner);
        outer = pick(is_inside, outer, lower(square, outer));
    }
    p->inner[n] = inner, p->outer[n] = outer;
}

// Starts to load what a box holds: four edges, or two boxes.
INLINE void prefetch_contents(const lm_edge_tree *tree, const lm_flat_box *box) {
    const char *starts[] = {(const char *)tree->boxes.items, (const char *)tree->edges};
    int is_leaf = box->count != 0;
    int size = is_leaf ? (int)sizeof(lm_flat_edge) : (int)sizeof(lm_flat_box),
        step = is_leaf ? 63 : 21;
    const char *start = starts[is_leaf] + (int)box->first * size;
    for (int i = 0; i < 4; i++) __builtin_prefetch(start + i * step);
}

// Some of a packet's points.
typedef struct selection {
    unsigned vectors; // a bit for each that has any
    uint16_t lanes[PACKET_VECTORS];
} selection;

INLINE void select_lanes(selection *s, unsigned n, unsigned lanes) {
    s->lanes[n] = (uint16_t)lanes;
    s->vectors |= (unsigned)(lanes != 0) << n;
}

// Each point takes the nearer child first, so scattered points do as well as they would alone.
static void search_nearest(packet *p, const lm_flat_box *box, const selection *points) {
    if (box->count != 0) {
        EACH_LANE (n, points->vectors) {
            try_leaf(p, box, (int)n);
            vf best = root(lower(p->inner[n], p->outer[n]));
            p->limit[n] = pick(less(best, p->enough), splat(-1.0f),
                               lower(limit_for(p->tree, best), p->limit[n]));
        }
        return;
    }
    const lm_flat_box *a = &p->tree->boxes.items[(int)box->first], *b = a + 1;
    prefetch_contents(p->tree, a), prefetch_contents(p->tree, b);
    vf to_a[PACKET_VECTORS], to_b[PACKET_VECTORS];
    selection early = {0}, later = {0};
    EACH_LANE (n, points->vectors) {
        to_a[n] = square_to_box(a, p->x[n], p->y[n]), to_b[n] = square_to_box(b, p->x[n], p->y[n]);
        mask takes_a = less_equal(to_a[n], lower(to_b[n], p->limit[n]));
        select_lanes(&early, n, points->lanes[n] & mask_bits(takes_a));
    }
    if (early.vectors) search_nearest(p, a, &early);
    EACH_LANE (n, points->vectors)
        select_lanes(&later, n, points->lanes[n] & mask_bits(less_equal(to_b[n], p->limit[n])));
    if (later.vectors) search_nearest(p, b, &later);
    later.vectors = 0;
    // A leaf is tried on whole vectors.
    EACH_LANE (n, points->vectors & ~(a->count != 0 ? early.vectors : 0))
        select_lanes(&later, n,
                     points->lanes[n] & ~(unsigned)early.lanes[n] &
                         mask_bits(less_equal(to_a[n], p->limit[n])));
    if (later.vectors) search_nearest(p, a, &later);
}

// A disc for each of a packet's vectors, which holds its points and their limits.
typedef struct discs {
    float x[LM_LANES], y[LM_LANES]; // the first disc fills the lanes that are left
    float radius;
} discs;

INLINE unsigned discs_at(const discs *d, const lm_flat_box *box) {
    unsigned vectors = 0;
    for (int lane = 0; lane < PACKET_VECTORS; lane += WIDTH) {
        vf square = square_to_box(box, load(d->x + lane), load(d->y + lane));
        vectors |= mask_bits(less_equal(square, splat(d->radius * d->radius))) << lane;
    }
    return vectors;
}

// Where the discs are small the order does not matter, and one test serves a whole packet. A page
// of text is far larger than the caches, so the tree is read breadth first, and each box or leaf is
// fetched while those before it are tested. False if there are too many.
static bool search_discs(packet *p, const discs *d) {
    enum { MOST = 256 };
    const lm_flat_box *boxes = p->tree->boxes.items;
    uint32_t all = (1u << p->count) - 1;
    // Each is a box's index, above a bit for each vector whose disc meets it.
    uint32_t queue[MOST + 2], leaves[MOST + 2];
    queue[0] = leaves[0] = all;
    int leaf_count = boxes->count != 0, queued = !leaf_count;
    for (int at = 0; at < queued; at++) {
        if (queued > MOST || leaf_count > MOST) return false;
        uint32_t first = (uint32_t)(int)boxes[queue[at] >> PACKET_VECTORS].first;
        for (uint32_t child = first; child < first + 2; child++) {
            uint32_t vectors = discs_at(d, &boxes[child]) & all;
            int is_met = vectors != 0, is_leaf = boxes[child].count != 0;
            queue[queued] = leaves[leaf_count] = child << PACKET_VECTORS | vectors;
            queued += is_met & !is_leaf, leaf_count += is_met & is_leaf;
            prefetch_contents(p->tree, &boxes[is_met ? child : 0]);
        }
    }
    for (int i = 0; i < leaf_count; i++)
        EACH_LANE (n, leaves[i] & all) try_leaf(p, &boxes[leaves[i] >> PACKET_VECTORS], (int)n);
    return true;
}
