// Telling specks and nicks from small parts of the shape.
// A sample can stay where a sliver meets the edge or another sliver, since its chords are long
// there. What lies around it counts only if a disc of nearly the tolerance fits inside.
#include "outline/slivers.h"

#include "path/vector.h"

// In units of `thin`. A disc as wide as that is found from the nearest point of the grid.
#define DISC_RADIUS 0.42
#define GRID_SPACING 0.08
#define LARGEST_SPECK 6.0
#define SMOOTH_EDGE 0.08 // how far it may be from a chord across a nick
#define WIDEST_NICK 0.9  // unless a sliver has vanished there

enum { MOST_SPECK_CROSSINGS = 512, MOST_NICK_CROSSINGS = 128, MOST_STRAIGHT = 6, RIM_POINTS = 16 };

typedef struct gauge {
    lm_sign_field *field;
    double thin;
    limn_status status;
} gauge;

double lm_girth_of(const lm_ring *ring) {
    double twice_area = 0, length = 0;
    for (size_t i = 0, before = ring->count - 1; i < ring->count; before = i++) {
        lm_vector o = lm_position(ring->items[0]), a = lm_position(ring->items[before]),
                  b = lm_position(ring->items[i]);
        twice_area += lm_cross(minus(a, o), minus(b, o));
        length += lm_distance(a, b);
    }
    return length > 0 ? 2 * fabs(twice_area) / length : 0;
}

// A refined ring has long steps only across the mouths of slivers, which are no part of the edge.
static bool holds_disc(const lm_ring *ring, lm_vector centre, double radius) {
    bool is_inside = false;
    for (size_t i = 0, before = ring->count - 1; i < ring->count; before = i++) {
        lm_vector a = lm_position(ring->items[before]), b = lm_position(ring->items[i]);
        if (lm_distance(centre, b) < radius) return false;
        if ((a.y > centre.y) != (b.y > centre.y))
            is_inside ^= lm_between(a, b, (centre.y - a.y) / (b.y - a.y)).x > centre.x;
    }
    return is_inside;
}

static bool field_has_disc(gauge *g, lm_vector centre, double radius) {
    limn_vec2 points[RIM_POINTS];
    float signs[RIM_POINTS];
    for (int i = 0; i < RIM_POINTS; i++) {
        double angle = 2 * M_PI * i / RIM_POINTS;
        points[i] = lm_to_floats(
            (lm_vector){centre.x + radius * cos(angle), centre.y + radius * sin(angle)});
    }
    if (g->status || (g->status = lm_signs_at(g->field, points, RIM_POINTS, signs))) return false;
    for (int i = 1; i < RIM_POINTS; i++)
        if ((signs[i] < 0) != (signs[0] < 0)) return false;
    return true;
}

// A ring that is too large to search counts as wide.
static bool is_wide(gauge *g, const lm_ring *ring) {
    double thin = g->thin;
    lm_box box = LM_NO_BOX;
    for (const lm_crossing *c = ring->items; c < ring->items + ring->count; c++)
        box = lm_box_join(box, (lm_box){c->x, c->y, c->x, c->y});
    if (fmax(box.x1 - box.x0, box.y1 - box.y0) > LARGEST_SPECK * thin) return true;
    double radius = DISC_RADIUS * thin, spacing = GRID_SPACING * thin;
    for (int row = 0; row * spacing <= box.y1 - box.y0; row++)
        for (int column = 0; column * spacing <= box.x1 - box.x0; column++) {
            lm_vector centre = {box.x0 + column * spacing, box.y0 + row * spacing};
            if (holds_disc(ring, centre, radius) && field_has_disc(g, centre, radius)) return true;
        }
    return false;
}

limn_status lm_check_speck(lm_sign_field *field, const lm_ring *ring, double thin, bool *is_speck) {
    gauge g = {field, thin, LIMN_OK};
    *is_speck = ring->count < 3 || (ring->count < MOST_SPECK_CROSSINGS &&
                                    lm_girth_of(ring) < thin && !is_wide(&g, ring));
    return g.status;
}

static lm_vector place_at(const lm_ring *ring, size_t index) {
    return lm_position(ring->items[index % ring->count]);
}

// Whether the edge goes smoothly on from `first` to `last`, but for something narrow between them.
static bool is_nick(gauge *g, const lm_ring *ring, size_t first, size_t last) {
    double thin = g->thin;
    lm_vector before = place_at(ring, first + ring->count - 2), after = place_at(ring, last + 2);
    if (last - first >= MOST_NICK_CROSSINGS || last - first + 8 > ring->count ||
        lm_segment_distance(place_at(ring, first), before, after) > SMOOTH_EDGE * thin ||
        lm_segment_distance(place_at(ring, last), before, after) > SMOOTH_EDGE * thin)
        return false;
    lm_crossing crossings[MOST_NICK_CROSSINGS];
    lm_ring nick = {crossings, 0, MOST_NICK_CROSSINGS};
    lm_vector way = minus(after, before);
    double length = lm_distance(before, after), nearest = INFINITY, furthest = -INFINITY;
    bool has_guess = false;
    for (size_t i = first; i <= last; i++) {
        lm_crossing c = ring->items[i % ring->count];
        if (c.is_tangled) return false;
        has_guess |= c.is_guessed;
        if (lm_segment_distance(lm_position(c), before, after) < SMOOTH_EDGE * thin) continue;
        if (nick.count == 0) crossings[nick.count++] = ring->items[(i - 1) % ring->count];
        crossings[nick.count++] = c;
        crossings[nick.count] = ring->items[(i + 1) % ring->count];
        double along = lm_dot(way, (lm_vector){c.x - before.x, c.y - before.y}) / length;
        nearest = fmin(nearest, along), furthest = fmax(furthest, along);
    }
    nick.count += nick.count > 0;
    return (has_guess || (nick.count > 0 && furthest - nearest < WIDEST_NICK * thin)) &&
           (nick.count == 0 || !is_wide(g, &nick));
}

// The crossing that ends a nick which starts after `first`, or 0 if none does. Each wall of a deep
// nick may be straight for a few crossings.
static size_t end_of_nick(gauge *g, const lm_ring *ring, size_t first) {
    size_t end = first + 1;
    for (int straight = 0; straight < MOST_STRAIGHT; straight++, end++) {
        if (!ring->items[end % ring->count].is_at_turn) continue;
        while (ring->items[end % ring->count].is_at_turn) end++;
        if (is_nick(g, ring, first, end)) return end;
    }
    return 0;
}

limn_status lm_smooth_nicks(lm_sign_field *field, lm_ring *ring, double thin) {
    gauge g = {field, thin, LIMN_OK};
    size_t n = ring->count, kept = 0;
    bool has_any = false;
    for (size_t i = 0; i < n; i++) {
        if (ring->items[i].is_at_turn || !ring->items[i + 1 < n ? i + 1 : 0].is_at_turn) continue;
        size_t end = end_of_nick(&g, ring, i);
        for (size_t k = i + 1; k < end; k++) ring->items[k % n].is_marked = has_any = true;
    }
    if (!has_any) return g.status;
    for (size_t i = 0; i < n; i++)
        if (!ring->items[i].is_marked) ring->items[kept++] = ring->items[i];
    ring->count = kept;
    return g.status;
}
