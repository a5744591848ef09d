// Following thin tips past where the lattice loses them.
// A cusp is thinner than any tolerance over a length that shrinks only as the tolerance's root. So
// from where a ring turns back at a thin place, the field is followed one cross-section at a time.
#include "outline/tips.h"

#include "outline/taper.h"
#include "path/vector.h"

#include <stdlib.h>

enum {
    SCAN_SAMPLES = 128,
    SCAN_WIDTHS = 8, // that a scan spans, of the last section
    MOST_SECTIONS = 400,
};

#define TURN_BACK (-0.5) // the cosine of the least turn of a ring at a tip
#define STEP_SHARE 0.3   // of the way to where the width would be 0 if it went on falling evenly
#define WIDENING 1.25    // from its narrowest, at which a tip has become a neck

// In units of `thin`.
#define SIDE_LENGTH 2.0    // over which the direction of a side is taken
#define NARROWEST_BASE 0.3 // between two crossings that are on opposite sides of a tip
#define WIDEST_BASE 1.6

typedef struct tracker {
    lm_sign_field *field;
    double thin, error;
    bool is_spike; // of the inside; or else it is a gap
    limn_status status;
    lm_section sections[MOST_SECTIONS + LM_TAPER_SECTIONS];
    size_t count;
} tracker;

static lm_vector direction_to(lm_vector from, lm_vector to) {
    double length = lm_distance(from, to);
    return (lm_vector){(to.x - from.x) / length, (to.y - from.y) / length};
}

// The stretch of samples in the tip that is nearest to the middle, if it has both its ends.
static bool find_stretch(const tracker *t, const float *signs, int *first, int *last) {
    for (int n = 1; n < SCAN_SAMPLES; n++) {
        *first = *last = SCAN_SAMPLES / 2 + (n & 1 ? -n / 2 : n / 2);
        if ((signs[*first] < 0) != t->is_spike) continue;
        while (*first > 0 && (signs[*first - 1] < 0) == t->is_spike) --*first;
        while (*last < SCAN_SAMPLES - 1 && (signs[*last + 1] < 0) == t->is_spike) ++*last;
        return *first > 0 && *last < SCAN_SAMPLES - 1;
    }
    return false;
}

// Looks across `way` for a tip that is about `width` wide. False if it is not there.
static bool cut_section(tracker *t, lm_vector at, lm_vector way, double width,
                        lm_section *section) {
    lm_vector rightward = to_the_right(way), places[SCAN_SAMPLES];
    limn_vec2 points[SCAN_SAMPLES];
    float signs[SCAN_SAMPLES];
    for (int i = 0; i < SCAN_SAMPLES; i++) {
        places[i] = step(at, rightward, width * SCAN_WIDTHS * ((double)i / SCAN_SAMPLES - 0.5));
        points[i] = lm_to_floats(places[i]);
    }
    int first, last;
    if ((t->status = lm_signs_at(t->field, points, SCAN_SAMPLES, signs)) ||
        !find_stretch(t, signs, &first, &last))
        return false;
    int out = t->is_spike, in = !t->is_spike; // steps from the stretch to each side of its ends
    lm_bracket ends[2] = {{places[first - in], places[first - out], false},
                          {places[last + in], places[last + out], false}};
    if ((t->status = lm_shrink_brackets(t->field, ends, 2))) return false;
    *section = (lm_section){lm_bracket_middle(ends[0]), lm_bracket_middle(ends[1]), 0};
    return lm_section_width(*section) > 0;
}

// A stride is halved until the tip goes on much as it did, and grows again while it does.
static void follow(tracker *t, lm_vector start, lm_vector way) {
    t->count = cut_section(t, start, way, t->thin / 2, t->sections);
    double narrowest = INFINITY, stride = t->thin / 2;
    while (t->count > 0 && t->count < MOST_SECTIONS && stride > t->error / 2 && !t->status) {
        lm_section last = t->sections[t->count - 1], next;
        lm_vector from = lm_section_middle(last), ahead = step(from, way, stride);
        double width = lm_section_width(last);
        narrowest = fmin(narrowest, width);
        if (width > WIDENING * narrowest) return;
        if (!cut_section(t, ahead, way, width, &next) ||
            lm_distance(lm_section_middle(next), ahead) > 2 * t->error ||
            lm_section_width(next) > 2 * width || lm_section_width(next) < width / 4) {
            stride /= 2;
            continue;
        }
        next.along = last.along + lm_distance(from, lm_section_middle(next));
        t->sections[t->count++] = next;
        way = direction_to(from, lm_section_middle(next));
        double fall = width - lm_section_width(next);
        double even = fall > 0 ? STEP_SHARE * stride * lm_section_width(next) / fall : INFINITY;
        stride = fmin(2 * stride, fmax(even, t->error));
    }
}

static bool is_on_outline(const limn_outline *outline, lm_vector at, double reach) {
    return lm_box_tree_nearest(&outline->tree, at.x, at.y, 0).square <= reach * reach;
}

// The sides of a gap are passed the other way round, so that each has the inside on its left.
static bool add_side(const tracker *t, limn_outline *outline, lm_tip_side side) {
    if (!t->is_spike)
        side = (lm_tip_side){side.to, side.from, {side.widths[1], side.widths[0]}, false};
    return lm_distance(side.from, side.to) == 0 || LM_PUSH(outline->loops.tips, side);
}

// The furthest section that straight sides reach from `first`. Each side slows every distance.
static size_t straight_end(const tracker *t, size_t first) {
    const lm_section *s = t->sections;
    for (size_t end = first + 2; end < t->count; end++)
        for (size_t i = first + 1; i < end; i++)
            if (lm_segment_distance(s[i].left, s[first].left, s[end].left) > t->error / 2 ||
                lm_segment_distance(s[i].right, s[first].right, s[end].right) > t->error / 2)
                return end - 1;
    return t->count - 1;
}

// A tip whose corner was found is in the outline already.
static bool add_sides(const tracker *t, limn_outline *outline) {
    bool is_known = true;
    for (size_t i = 0; i < t->count && is_known; i++)
        is_known = is_on_outline(outline, t->sections[i].left, t->error) &&
                   is_on_outline(outline, t->sections[i].right, t->error);
    for (size_t first = 0, end; first + 1 < t->count && !is_known; first = end) {
        end = straight_end(t, first);
        lm_section a = t->sections[first], b = t->sections[end];
        double near = lm_section_width(a), far = lm_section_width(b);
        if (!add_side(t, outline, (lm_tip_side){a.right, b.right, {near, far}, true}) ||
            !add_side(t, outline, (lm_tip_side){b.left, a.left, {far, near}, true}))
            return false;
    }
    return true;
}

// The first true crossing that is `length` away, going round by `stride` at a time.
static size_t walk(const lm_ring *ring, size_t index, size_t stride, double length) {
    lm_vector start = lm_position(ring->items[index]);
    for (size_t n = 0; n < ring->count / 2; n++) {
        index = (index + stride) % ring->count;
        lm_crossing c = ring->items[index];
        if (!c.is_guessed && lm_distance(start, lm_position(c)) >= length) break;
    }
    return index;
}

// Follows a tip if the ring turns back near this crossing. Returns how many crossings that covers.
static size_t try_tip(tracker *t, limn_outline *outline, const lm_ring *ring, size_t index,
                      double extent) {
    size_t back = ring->count - 1;
    size_t before = walk(ring, index, back, t->thin), after = walk(ring, index, 1, t->thin);
    lm_vector a = lm_position(ring->items[before]), b = lm_position(ring->items[after]);
    if (lm_distance(a, b) > WIDEST_BASE * t->thin) return 1;
    size_t first = walk(ring, before, back, SIDE_LENGTH * t->thin);
    size_t last = walk(ring, after, 1, SIDE_LENGTH * t->thin);
    lm_vector in = direction_to(lm_position(ring->items[first]), a);
    lm_vector out = direction_to(b, lm_position(ring->items[last])), way = direction_to(out, in);
    double across = lm_cross(way, minus(b, a));
    if (!(lm_dot(in, out) < TURN_BACK && fabs(across) > NARROWEST_BASE * t->thin) ||
        !is_on_outline(outline, a, t->thin))
        return 1;
    t->is_spike = across > 0;
    follow(t, lm_between(a, b, 0.5), way);
    if (t->count < 2 || t->status) return 1;
    t->count = lm_extend_taper(t->sections, t->count, extent);
    if (!add_sides(t, outline)) t->status = LIMN_ERROR_MEMORY;
    return 1 + (last + ring->count - index) % ring->count;
}

limn_status lm_find_tips(limn_outline *outline, const lm_edge_map *map, lm_sign_field *field,
                         double thin, double error, double extent) {
    tracker t = {.field = field, .thin = thin, .error = error};
    lm_ring ring = {0};
    for (size_t index = 0; index < map->ring_ends.count && !t.status; index++) {
        if (!lm_edge_map_ring(map, index, &ring)) t.status = LIMN_ERROR_MEMORY;
        for (size_t i = 0; i < ring.count && !t.status;) {
            bool is_narrow = ring.items[i].is_cramped || ring.items[i].is_guessed;
            i += is_narrow ? try_tip(&t, outline, &ring, i, extent) : 1;
        }
    }
    free(ring.items);
    return t.status;
}
