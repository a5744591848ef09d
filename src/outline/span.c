// Fitting one line or arc to consecutive crossings.
#include "outline/span.h"

#include <math.h>

// A little over three quarters of a turn. The ends of a longer arc are too close to fix its circle.
#define MAX_BULGE 2.5

enum { QUICK_SAMPLES = 16 };

lm_curve lm_curve_of(lm_crossing from, lm_crossing to, double bulge) {
    double x = (double)to.x - from.x, y = (double)to.y - from.y, chord = sqrt(x * x + y * y);
    return (lm_curve){{from.x + 0.5 * (x + bulge * y), from.y + 0.5 * (y - bulge * x)},
                      {x / chord, y / chord},
                      4 * bulge / (chord * (1 + bulge * bulge))};
}

// With q from the apex, the circle is where curvature * |q|^2 / 2 equals q's offset to the left.
double lm_curve_distance(const lm_curve *c, lm_vector point, lm_vector *normal) {
    double x = point.x - c->apex.x, y = point.y - c->apex.y;
    double excess = 0.5 * c->curvature * (x * x + y * y) - (c->along.x * y - c->along.y * x);
    double slope = sqrt(fmax(1 + 2 * c->curvature * excess, 1e-30));
    *normal = (lm_vector){(c->curvature * x + c->along.y) / slope,
                          (c->curvature * y - c->along.x) / slope};
    return 2 * excess / (1 + slope);
}

// The turn at any point of an arc, between the chords to its ends, is half its angle.
double lm_bulge_through(const lm_crossing *first, const lm_crossing *last) {
    const lm_crossing *middle = first + (last - first) / 2;
    double ux = (double)middle->x - first->x, uy = (double)middle->y - first->y;
    double vx = (double)last->x - middle->x, vy = (double)last->y - middle->y;
    double divisor = sqrt((ux * ux + uy * uy) * (vx * vx + vy * vy)) + ux * vx + uy * vy;
    return middle == first ? 0 : divisor > 0 ? (ux * vy - uy * vx) / divisor : INFINITY;
}

static bool fits(const lm_crossing *first, const lm_crossing *last, lm_allowance allowance,
                 bool is_arc, bool is_quick) {
    double bulge = is_arc ? lm_bulge_through(first, last) : 0;
    if (fabs(bulge) > MAX_BULGE || (first->x == last->x && first->y == last->y)) return false;
    lm_curve c = lm_curve_of(*first, *last, bulge);
    double half_chord =
        0.5 * (c.along.x * ((double)last->x - first->x) + c.along.y * ((double)last->y - first->y));
    double half_width = fabs(bulge) > 1 ? INFINITY : half_chord, depth = fabs(bulge) * half_chord;
    ptrdiff_t stride = is_quick ? 1 + (last - first) / QUICK_SAMPLES : 1;
    for (ptrdiff_t i = last - first - 1; i > 0; i -= stride) {
        if (first[i].is_tangled) return false;
        double x = first[i].x - c.apex.x, y = first[i].y - c.apex.y;
        double along = c.along.x * x + c.along.y * y, left = c.along.x * y - c.along.y * x;
        double most = first[i].is_cramped ? allowance.cramped : allowance.usual;
        // This is the test of distance to the circle, without its root. The other two keep to the
        // piece.
        double excess = 0.5 * c.curvature * (x * x + y * y - most * most) - left;
        if (fabs(excess) > most || fabs(along) > half_width + most || fabs(left) > depth + most)
            return false;
    }
    return true;
}

static bool fits_to(lm_span_ends span, size_t n, lm_allowance allowance, bool is_arc,
                    bool is_quick) {
    return fits(span.first, span.first + (span.ends ? span.ends[n] - span.ends[0] : n), allowance,
                is_arc, is_quick);
}

// Doubles, and then halves the gap between what fits and what does not.
static size_t search(lm_span_ends span, lm_allowance allowance, bool is_arc, bool is_quick) {
    size_t good = 0, bad = span.last + 1;
    for (bool is_doubling = true; good + 1 < bad;) {
        size_t n = !is_doubling ? (good + bad) / 2 : 2 * good + 1 < bad ? 2 * good + 1 : bad - 1;
        if (fits_to(span, n, allowance, is_arc, is_quick))
            good = n;
        else
            bad = n, is_doubling = false;
    }
    return good;
}

size_t lm_longest_span(lm_span_ends span, lm_allowance allowance, bool is_arc) {
    size_t n = search(span, allowance, is_arc, true);
    if (n == 0 || fits_to(span, n, allowance, is_arc, false)) return n;
    span.last = n - 1;
    return search(span, allowance, is_arc, false);
}
