// One line or arc, in a form that stays accurate however flat the arc is.
#pragma once

#include "base/plane.h"

#include <limn/outline.h>

#include <math.h>

static inline limn_vec2 lm_to_floats(lm_vector a) { return (limn_vec2){(float)a.x, (float)a.y}; }

// It turns by a quarter at most. Its own frame has the origin at its middle, x along it and y to
// its left, where the inside is. There it runs from (-half, rise) to (half, rise).
typedef struct lm_piece {
    double x, y;             // its middle
    double along_x, along_y; // its direction there
    double half, rise;
    double curvature;    // positive if it turns anticlockwise
    double cosine, sine; // its direction at the end, in its own frame
    // The sign of the distance at points that are nearest to its start, and to its end. It is 0
    // where the outline turns so little that the piece's own side tells.
    int8_t corners[2];
    // On the side of a thin tip, the sign of the distance outside that tip; else 0.
    int8_t tip_sign;
    float tip_widths[2]; // the width of that tip, at the start and at the end
    uint32_t number;     // its place along the loops, which a tree does not keep
} lm_piece;

// The largest bulge of a piece.
#define LM_QUARTER_TURN_BULGE 0.4143

// Halves the arc from `from` to `to`. It gives `from` the bulge of a half, and returns the middle.
// Any arc turns by a quarter at most once it has been halved twice.
limn_vertex lm_halve_arc(limn_vertex *from, limn_vertex to);
// The signed area between an arc and its chord, if that chord is 2 long.
double lm_segment_area(double bulge);

// The two vertices differ. The piece has the first one's bulge.
lm_piece lm_piece_between(limn_vertex from, limn_vertex to);
lm_box lm_piece_box(const lm_piece *piece, limn_vertex from, limn_vertex to);
// Its direction at the start, for an `end` of -1, or at the end, for 1.
lm_vector lm_piece_tangent(const lm_piece *piece, double end);
// Sets the corner that two pieces of a loop share.
void lm_pieces_meet(lm_piece *before, lm_piece *after);

// A point in a piece's own frame.
typedef struct lm_local {
    double x, y;
    double past; // how far it lies beyond the nearer end, along the tangent there
} lm_local;

static inline lm_local lm_piece_local(const lm_piece *p, double x, double y) {
    double dx = x - p->x, dy = y - p->y;
    lm_local at = {dx * p->along_x + dy * p->along_y, dy * p->along_x - dx * p->along_y, 0};
    at.past = (fabs(at.x) - p->half) * p->cosine + (at.y - p->rise) * p->sine;
    return at;
}

// The signed distance to the piece's whole line or circle. For a circle of radius R about c this is
// |p - c| - R, multiplied above and below by |p - c| + R so that nothing cancels as R grows.
static inline double lm_piece_across(const lm_piece *p, lm_local at) {
    if (p->curvature == 0) return -at.y;
    double u = p->curvature * at.x, v = p->curvature * at.y - 1;
    return (u * at.x + (v - 1) * at.y) / (1 + sqrt(u * u + v * v));
}

static inline double lm_piece_square_distance(const lm_piece *p, double x, double y) {
    lm_local at = lm_piece_local(p, x, y);
    double dx = fabs(at.x) - p->half, dy = at.y - p->rise;
    if (at.past > 0) return dx * dx + dy * dy;
    double across = lm_piece_across(p, at);
    return across * across;
}

// For the side of a tip: whether a point lies within that tip, or just behind its wider end. The
// tip is taken a little narrower than it is, since its other side answers for the rest.
static inline bool lm_piece_tip_holds(const lm_piece *side, lm_local at) {
    const float *widths = side->tip_widths;
    double share = lm_lesser(lm_greater(0.5 + 0.5 * at.x / side->half, 0), 1);
    double width = widths[0] * (1 - share) + widths[1] * share, inward = at.y * side->tip_sign;
    bool is_at_wider_end = (at.x > 0) == (widths[1] > widths[0]);
    return at.past <= (is_at_wider_end ? width : 0) && inward > 0 && inward < 0.8 * width;
}

// Whether a point is inside the outline, given that no other piece is nearer to it.
bool lm_piece_encloses(const lm_piece *piece, double x, double y);
// The distance and the normal are those of the outline, given that no other piece is nearer.
limn_nearest lm_piece_nearest(const lm_piece *piece, double x, double y, bool is_inside);
