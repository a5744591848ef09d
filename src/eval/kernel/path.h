// The true distance to a path, at points and over boxes.
#pragma once

#include "eval/kernel/path_search.h"
#include "eval/kernel/range.h"

#include <float.h>

enum { PACKET_ROWS = PACKET_VECTORS * WIDTH / LM_LANES };

// ---- Points ----

INLINE float largest_lane(vf a) {
    float largest = a[0];
    for (int i = 1; i < WIDTH; i++) largest = a[i] > largest ? a[i] : largest;
    return largest;
}

// The longest step along a row of 16 points, or from one row to the next.
INLINE float longest_step(const packet *p) {
    static const float joins_next[LM_LANES] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0};
    vf step = splat(0.0f);
    for (int n = 0; n < p->count; n++) {
        vf dx = load((const float *)&p->x[n] + 1) - p->x[n],
           dy = load((const float *)&p->y[n] + 1) - p->y[n];
        mask counts = less(splat(0.0f), load(joins_next + n * WIDTH % LM_LANES));
        step = pick(counts, higher(dx * dx + dy * dy, step), step);
        if (n < LM_LANES / WIDTH) continue;
        dx = p->x[n] - p->x[n - LM_LANES / WIDTH], dy = p->y[n] - p->y[n - LM_LANES / WIDTH];
        step = higher(dx * dx + dy * dy, step);
    }
    return sqrtf(largest_lane(step));
}

// A vector of pixels is part of a row. As a patch four wide, it lies near far fewer edges.
INLINE void regroup(vf vectors[PACKET_VECTORS], bool into_patches) {
    typedef float quad __attribute__((vector_size(16)));
    enum { HIGH = WIDTH / 4, QUADS = PACKET_VECTORS * HIGH };
    quad from[QUADS], to[QUADS];
    memcpy(from, vectors, sizeof from);
    _Pragma("GCC unroll 32") for (int i = 0; i < QUADS; i++) {
        int row = i / 4, in_patch = row / HIGH * 4 * HIGH + i % 4 * HIGH + row % HIGH;
        to[into_patches ? in_patch : i] = from[into_patches ? i : in_patch];
    }
    memcpy(vectors, to, sizeof to);
}

INLINE discs discs_around(const packet *p) {
    discs d;
    vf square = splat(0.0f);
    for (int n = 0; n < p->count; n++) {
        d.x[n] = p->x[n][0] / 2 + p->x[n][WIDTH - 1] / 2,
        d.y[n] = p->y[n][0] / 2 + p->y[n][WIDTH - 1] / 2;
        vf dx = p->x[n] - d.x[n], dy = p->y[n] - d.y[n];
        square = higher(dx * dx + dy * dy, square);
    }
    for (int n = p->count; n < LM_LANES; n++) d.x[n] = d.x[0], d.y[n] = d.y[0];
    d.radius = sqrtf(largest_lane(square));
    return d;
}

static float measure_path(const lm_edge_tree *path, lm_path_part part, float x, float y);

// A point that is more than a step from every edge is on the same side as its neighbours. So the
// sides of those that are `known` pass along each row, and then to rows that have none.
INLINE void flood_sides(const packet *p, const uint16_t known[], uint16_t inside[]) {
    int rows = p->count * WIDTH / LM_LANES, first = 0;
    while (first < rows && !known[first]) first++;
    bool side =
        first == rows && measure_path(p->tree, LM_PATH_DISTANCE, p->x[0][0], p->y[0][0]) < 0;
    for (int row = first; row < rows; row++) {
        unsigned in = inside[row], up = ~(unsigned)known[row] & 0xffff, down = up;
        for (int shift = 1; shift < LM_LANES; shift *= 2) {
            in |= (in << shift & up) | (in >> shift & down);
            up &= up << shift, down &= down >> shift;
        }
        inside[row] = (uint16_t)(known[row] ? in : 0u - (inside[row - 1] & 1u));
    }
    if (first < rows) side = inside[first] & 1;
    for (int row = 0; row < first; row++) inside[row] = side ? UINT16_MAX : 0;
}

INLINE mask is_far(const packet *p, int n) {
    return less(splat(p->tree->far), higher(magnitude(p->x[n]), magnitude(p->y[n])));
}

// The lanes of a vector that are inside, among those whose nearest edge was `found`.
INLINE unsigned sides_of(const packet *p, int n, mask found, vf distance) {
    const lm_edge_tree *tree = p->tree;
    vf x = p->x[n], y = p->y[n], tie = distance * (1.0f + LM_DISTANCE_ERROR) + tree->slack;
    found &= less_equal(splat(tree->bounds.x0), x) & less_equal(x, splat(tree->bounds.x1)) &
             less_equal(splat(tree->bounds.y0), y) & less_equal(y, splat(tree->bounds.y1));
    unsigned tied = mask_bits(found & less_equal(higher(p->inner[n], p->outer[n]), tie * tie));
    unsigned inside = mask_bits(found & less(p->inner[n], p->outer[n])) & ~tied;
    EACH_LANE (i, tied) inside |= (unsigned)lm_edge_tree_contains(tree, x[i], y[i]) << i;
    return inside;
}

INLINE void search_within(packet *p, float reach, float step) {
    vf limit = limit_for(p->tree, splat(reach));
    for (int n = 0; n < p->count; n++) p->inner[n] = p->outer[n] = splat(INFINITY);
    discs d = reach < INFINITY ? discs_around(p) : (discs){.radius = 0};
    if (step < d.radius && reach < 2 * d.radius) {
        d.radius = (d.radius + reach) * 1.001f + 4 * p->tree->slack;
        if (search_discs(p, &d)) return;
    }
    selection all = {0};
    for (int n = 0; n < p->count; n++) {
        p->limit[n] = limit;
        p->nearest[n] = splat_int(0);
        select_lanes(&all, (unsigned)n, mask_bits(~is_far(p, n)));
    }
    if (all.vectors) search_nearest(p, p->tree->boxes.items, &all);
}

// Searches at least as far as `reach`, and returns how far.
INLINE float search_packet(packet *p, float reach) {
    float step = reach < INFINITY ? longest_step(p) * 1.001f + 4 * p->tree->slack : INFINITY;
    if (step > reach) reach = step;
    bool regroups = WIDTH > 4 && p->count == PACKET_VECTORS && !p->names_edges;
    if (regroups) regroup(p->x, true), regroup(p->y, true);
    search_within(p, reach, step);
    if (regroups)
        regroup(p->x, false), regroup(p->y, false), regroup(p->inner, false),
            regroup(p->outer, false);
    return reach;
}

// The distances, clamped to `reach`. A finite one takes whole rows.
static void measure_packet(packet *p, float reach, vf *distances) {
    float searched = search_packet(p, reach);
    uint16_t known[PACKET_ROWS] = {0}, inside[PACKET_ROWS] = {0};
    for (int n = 0; n < p->count; n++) {
        vf distance = root(lower(p->inner[n], p->outer[n]));
        mask found = less_equal(distance, splat(searched)), far = is_far(p, n);
        int row = n * WIDTH / LM_LANES, shift = n * WIDTH % LM_LANES;
        known[row] |= (uint16_t)(mask_bits(found | far) << shift);
        inside[row] |= (uint16_t)(sides_of(p, n, found, distance) << shift);
        if (any(far)) {
            vf x = magnitude(p->x[n]), y = magnitude(p->y[n]), ratio = lower(x, y) / higher(x, y);
            vf length = higher(x, y) * root(1.0f + ratio * ratio);
            distance = pick(far, lower(length, splat(FLT_MAX)), distance);
        }
        distances[n] = lower(distance, splat(reach));
    }
    if (searched < INFINITY) flood_sides(p, known, inside);
    for (int n = 0; n < p->count; n++) {
        unsigned lanes = (unsigned)inside[n * WIDTH / LM_LANES] >> n * WIDTH % LM_LANES;
        distances[n] = pick(bits_mask(lanes), -distances[n], distances[n]);
    }
}

// CALL on `count` vectors, whose values replace their x. `call` is its third operand.
static void point_call(const lm_table_data *tables, uint32_t call, vf *xs, const vf *ys,
                       int count) {
    const lm_table_data *table = &tables[lm_called_table(call)];
    lm_path_part part = lm_called_part(call);
    packet p;
    p.tree = table->path, p.count = count, p.names_edges = part != LM_PATH_DISTANCE;
    p.enough = splat(0.0f);
    for (int n = 0; n < count; n++) p.x[n] = point_finite(xs[n]), p.y[n] = point_finite(ys[n]);
    // longest_step reads one number past the points.
    if (count < PACKET_VECTORS) p.x[count] = p.y[count] = splat(0.0f);
    p.inner[0] = splat(0.0f);
    float reach = p.names_edges ? INFINITY : table->reach;
    // A query fills the lanes that it does not need with one point.
    while (reach == INFINITY && p.count > 1 &&
           !any(~(equal(p.x[p.count - 1], p.x[p.count - 2]) &
                  equal(p.y[p.count - 1], p.y[p.count - 2]))))
        p.count--;
    vf values[PACKET_VECTORS], last = {0};
    measure_packet(&p, reach, values);
    for (int n = 0; n < count; n++) {
        if (n >= p.count) values[n] = last;
        for (int i = 0; p.names_edges && n < p.count && i < WIDTH; i++) {
            limn_vec2 normal = lm_edge_tree_normal(p.tree, ((vu)p.nearest[n])[i], p.x[n][i],
                                                   p.y[n][i], values[n][i]);
            values[n][i] = part == LM_PATH_SLOPE_X ? normal.x : normal.y;
        }
        last = values[n];
        xs[n] = values[n] + (xs[n] * 0.0f + ys[n] * 0.0f);
    }
}

static float measure_path(const lm_edge_tree *path, lm_path_part part, float x, float y) {
    vf value = splat(x), ys = splat(y);
    point_call(&(lm_table_data){.reach = INFINITY, .path = path}, part, &value, &ys, 1);
    return value[0];
}

// ---- Boxes ----

// A distance changes no faster than the point moves.
static range range_distance(const lm_table_data *table, range x, range y, mask is_infinite) {
    const lm_edge_tree *tree = table->path;
    const lm_flat_box *whole = tree->boxes.items;
    packet p;
    p.tree = tree, p.count = 1, p.names_edges = false;
    vf middle_x = x.low / 2 + x.high / 2, middle_y = y.low / 2 + y.high / 2;
    vf dx = higher(x.high - middle_x, middle_x - x.low),
       dy = higher(y.high - middle_y, middle_y - y.low);
    vf radius = root(dx * dx + dy * dy), distance;
    // From afar many edges are level, and a large box gains nothing by finding the nearest.
    vf to_whole = root(square_to_box(whole, middle_x, middle_y)),
       size = splat(3 * whole->half_length);
    mask is_rough = less(size, lower(radius, to_whole)) & less(to_whole, splat(INFINITY));
    p.x[0] = pick(is_infinite | is_rough, splat(FLT_MAX), middle_x);
    p.y[0] = pick(is_infinite | is_rough, splat(FLT_MAX), middle_y);
    // Once an edge is this near the middle, the box has every distance within reach.
    p.enough = radius - table->reach;
    measure_packet(&p, INFINITY, &distance);
    distance = pick(is_rough, to_whole, distance);
    radius += (radius + magnitude(distance)) * (4 * LM_DISTANCE_ERROR) + (4 * tree->slack + 1e-18f);
    vf reach = splat(table->reach), high = distance + radius + pick(is_rough, size, splat(0.0f));
    return span(lower(higher(distance - radius, -reach), reach), lower(higher(high, -reach), reach),
                x.nan | y.nan);
}

INLINE range range_call(const lm_table_data *tables, uint32_t call, range x, range y) {
    mask is_infinite = is_unbounded(x) | is_unbounded(y);
    range finite = lm_called_part(call) == LM_PATH_DISTANCE
                       ? range_distance(&tables[lm_called_table(call)], x, y, is_infinite)
                       : span(splat(-1.0f), splat(1.0f), x.nan | y.nan);
    return pick_range(is_infinite, anything(LM_FLOAT), finite);
}
