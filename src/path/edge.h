// The geometry of one line or arc, in forms that stay accurate however flat the arc is.
//
// A parameter t runs from -1 at the start to 1 at the end. With the chord from (-1, 0) to (1, 0)
// and a bulge b, the point at t is (t (1 + b²), -b (1 - t²)) / (1 + b² t²).
#pragma once

#include "base/platform/compiler.h"
#include "path/path.h"
#include "path/vector.h"

// The bulge of a quarter turn, and a little for rounding.
#define LM_MAX_BULGE 0.41422

static inline lm_vector start_of(const lm_edge *e) { return (lm_vector){e->x0, e->y0}; }
static inline lm_vector end_of(const lm_edge *e) { return (lm_vector){e->x1, e->y1}; }
static inline lm_vector chord_of(const lm_edge *e) { return minus(end_of(e), start_of(e)); }

static inline lm_edge edge_between(lm_vector from, lm_vector to, double bulge) {
    return (lm_edge){from.x, from.y, to.x, to.y, bulge, LM_EDGE_BORDER};
}

static inline lm_edge reversed(const lm_edge *e) {
    return (lm_edge){e->x1, e->y1, e->x0, e->y0, 0 - e->bulge, e->kind};
}

// From the tangent of an angle, that of half of it.
static inline double halved(double tangent) { return tangent / (1 + sqrt(1 + tangent * tangent)); }

// The bulge of the part from t0 to t1.
static inline double bulge_of_part(double bulge, double t0, double t1) {
    return halved(bulge * (t1 - t0) / (1 + bulge * bulge * t0 * t1));
}

// A box around it, which for an arc may be a little too large.
static inline lm_box box_of(const lm_edge *e) {
    lm_vector rise = times(to_the_right(chord_of(e)), e->bulge / 2);
    return (lm_box){lm_lesser(e->x0, e->x1) + lm_lesser(rise.x, 0),
                    lm_lesser(e->y0, e->y1) + lm_lesser(rise.y, 0),
                    lm_greater(e->x0, e->x1) + lm_greater(rise.x, 0),
                    lm_greater(e->y0, e->y1) + lm_greater(rise.y, 0)};
}

lm_vector lm_edge_point(const lm_edge *edge, double t);
// Of length 1.
lm_vector lm_edge_tangent(const lm_edge *edge, double t);
LM_EXPORTED double lm_edge_length(const lm_edge *edge);
// The t at which a fraction of its length is behind.
double lm_edge_t_at(const lm_edge *edge, double fraction);

// The t of the nearest point of its whole line or circle.
double lm_edge_project(const lm_edge *edge, lm_vector point);
// How far a point is to the left of its whole line or circle. Far from a circle, only the sign
// holds.
double lm_edge_side(const lm_edge *edge, lm_vector point);
// Its share of the winding number around a point, counted on the ray towards +x.
int lm_edge_winding(const lm_edge *edge, lm_vector point);

// Writes the t on `a` of each place where its line or circle crosses that of `b`, or touches it to
// within `reach`, and counts them. An end that the two have in common is left out.
int lm_edge_intersections(const lm_edge *a, const lm_edge *b, double reach, double ts[2]);

// Adds a line, or an arc of any angle in parts. It adds nothing if the two points are the same.
// False when memory runs out.
bool lm_edges_add(lm_edges *edges, lm_vector from, lm_vector to, double bulge);
// Makes the edges from `first` on run the other way, in the opposite order.
void lm_edges_reverse(lm_edges *edges, size_t first);
