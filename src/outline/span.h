// One line or arc through some consecutive crossings, and how far one can reach.
#pragma once

#include "outline/patch.h"
#include "outline/piece.h"

// A line or a circle, in a form that passes smoothly from one to the other.
typedef struct lm_curve {
    lm_vector apex, along; // the middle of the piece, and its direction there
    double curvature;      // positive if it turns left
} lm_curve;

// The piece from `from` to `to`, which differ, with this bulge.
lm_curve lm_curve_of(lm_crossing from, lm_crossing to, double bulge);
// The distance to the whole line or circle, positive on its right. `normal` gets the gradient.
double lm_curve_distance(const lm_curve *curve, lm_vector point, lm_vector *normal);

// The bulge of the arc through the first, middle and last of the crossings from `first` to `last`.
double lm_bulge_through(const lm_crossing *first, const lm_crossing *last);

// How far crossings may be from a piece.
typedef struct lm_allowance {
    double usual, cramped;
} lm_allowance;

// The ends that a piece from `first` may have: `first + ends[n] - ends[0]`, or `first + n` if
// `ends` is NULL.
typedef struct lm_span_ends {
    const lm_crossing *first;
    const uint32_t *ends;
    size_t last; // the greatest n, at least 1
} lm_span_ends;

// About the furthest n for which a line, or an arc, stays within the allowance; 0 if none does.
size_t lm_longest_span(lm_span_ends span, lm_allowance allowance, bool is_arc);
