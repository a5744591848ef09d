// Points, directions and crossings of lines and arcs.
#include "path/edge.h"

#include "path/angle.h"

static lm_vector middle_of_chord(const lm_edge *e) {
    return times(plus(start_of(e), end_of(e)), 0.5);
}

lm_vector lm_edge_point(const lm_edge *edge, double t) {
    if (fabs(t) == 1) return t < 0 ? start_of(edge) : end_of(edge);
    double b = edge->bulge, scale = 0.5 / (1 + b * b * t * t);
    return plus(middle_of_chord(edge),
                turned(chord_of(edge), t * (1 + b * b) * scale, -b * (1 - t * t) * scale));
}

lm_vector lm_edge_tangent(const lm_edge *edge, double t) {
    double half_turn = edge->bulge * t;
    return unit(turned(chord_of(edge), 1 - half_turn * half_turn, 2 * half_turn));
}

double lm_edge_length(const lm_edge *edge) {
    double b = edge->bulge, chord = norm(chord_of(edge));
    return b == 0 ? chord : chord * (1 + b * b) * lm_atan(b) / b;
}

double lm_edge_t_at(const lm_edge *edge, double fraction) {
    double b = edge->bulge, share = 2 * fraction - 1;
    if (b == 0 || fabs(share) == 1) return share;
    return lm_tan(share * lm_atan(b)) / b;
}

double lm_edge_project(const lm_edge *edge, lm_vector point) {
    lm_vector chord = chord_of(edge), offset = minus(point, middle_of_chord(edge));
    double b = edge->bulge, scale = 2 / lm_dot(chord, chord), x = lm_dot(chord, offset) * scale;
    if (b == 0) return x;
    // The point as seen from the centre, in radii.
    double curvature = 2 * b / (1 + b * b);
    lm_vector radial = {curvature * x, 1 - curvature * (lm_cross(chord, offset) * scale + b)};
    double sum = norm(radial) + radial.y;
    return sum > 0 ? 2 * x / ((1 + b * b) * sum) : INFINITY;
}

// The side, times (1 + b²) and the chord's length.
static double scaled_side(const lm_edge *e, lm_vector point) {
    lm_vector from_start = minus(point, start_of(e)), from_end = minus(point, end_of(e));
    double b = e->bulge;
    return (1 - b * b) * lm_cross(chord_of(e), from_start) - 2 * b * lm_dot(from_start, from_end);
}

static double scale_of_side(const lm_edge *e) {
    return (1 + e->bulge * e->bulge) * norm(chord_of(e));
}

double lm_edge_side(const lm_edge *edge, lm_vector point) {
    return scaled_side(edge, point) / scale_of_side(edge);
}

// An arc counts as its chord and a loop around the area between the two. Ties go as if the point
// were a little to the right, and far less than that higher.
int lm_edge_winding(const lm_edge *edge, lm_vector point) {
    lm_vector chord = chord_of(edge);
    double area = lm_cross(chord, minus(point, start_of(edge)));
    bool is_left = area != 0 ? area > 0 : chord.y != 0 ? chord.y < 0 : chord.x > 0;
    bool starts_below = edge->y0 <= point.y, ends_below = edge->y1 <= point.y;
    int winding = starts_below == ends_below ? 0 : starts_below ? is_left : -!is_left;
    if (edge->bulge > 0) return winding + (!is_left && scaled_side(edge, point) > 0);
    if (edge->bulge < 0) return winding - (is_left && scaled_side(edge, point) < 0);
    return winding;
}

static bool has_end(const lm_edge *e, lm_vector point) {
    return coincide(start_of(e), point) || coincide(end_of(e), point);
}

// The side of b at a's point t, times (1 + bulge² t²), is a quadratic in t. Three values give it.
int lm_edge_intersections(const lm_edge *a, const lm_edge *b, double reach, double ts[2]) {
    double weight = 1 + a->bulge * a->bulge;
    double first = weight * scaled_side(b, start_of(a)), last = weight * scaled_side(b, end_of(a));
    if (a->bulge == 0 && b->bulge == 0) {
        ts[0] = (first + last) / (first - last);
        return first * last < 0;
    }
    double constant = scaled_side(b, lm_edge_point(a, 0));
    double linear = (last - first) / 2, square = (last + first) / 2 - constant;
    // Dividing the known root out keeps the other one accurate where the two are tangent.
    bool shares_start = has_end(b, start_of(a)), shares_end = has_end(b, end_of(a));
    if (shares_start || shares_end) {
        ts[0] = (shares_start ? -constant : constant) / square;
        return shares_start != shares_end && square != 0;
    }
    double discriminant = linear * linear - 4 * square * constant;
    if (fabs(discriminant) < 4 * fabs(square) * reach * scale_of_side(b) &&
        fabs(linear) < 2 * fabs(square)) {
        ts[0] = -linear / (2 * square);
        if (fabs(lm_edge_project(b, lm_edge_point(a, ts[0]))) < 1) return 1;
    }
    if (discriminant <= 0) return 0;
    double larger = -(linear + copysign(sqrt(discriminant), linear)) / 2;
    ts[0] = constant / larger;
    ts[1] = larger / square;
    return square != 0 ? 2 : 1;
}

// Any bulge is down to a quarter turn's after it is halved twice.
bool lm_edges_add(lm_edges *edges, lm_vector from, lm_vector to, double bulge) {
    if (coincide(from, to)) return true;
    lm_edge whole = edge_between(from, to, bulge);
    if (!(fabs(bulge) > LM_MAX_BULGE)) return LM_PUSH(*edges, whole);
    lm_vector middle = lm_edge_point(&whole, 0);
    return lm_edges_add(edges, from, middle, halved(bulge)) &&
           lm_edges_add(edges, middle, to, halved(bulge));
}

void lm_edges_reverse(lm_edges *edges, size_t first) {
    for (size_t end = edges->count; first < end; first++, end--) {
        lm_edge early = edges->items[first];
        edges->items[first] = reversed(&edges->items[end - 1]);
        edges->items[end - 1] = reversed(&early);
    }
}
