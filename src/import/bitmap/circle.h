// The line or circle that passes nearest to some points, by least squares.
#pragma once

#include "base/plane.h"
#include "import/bitmap/borders.h"

// Weighted sums of powers of x, y and z = x² + y², measured from `origin`. Zero the rest.
typedef struct lm_moments {
    lm_vector origin;
    double weight, x, y, xx, xy, yy, xz, yz, zz;
} lm_moments;

// The points where a (x² + y²) + b x + c y + d is 0, measured from `origin`. The gradient there is
// 1 long. A line has an `a` of 0.
typedef struct lm_circle {
    lm_vector origin;
    double a, b, c, d;
    double mean_square; // of the points' distances from it
} lm_circle;

static inline void lm_moments_add(lm_moments *m, lm_border_point point, double weight) {
    double x = point.x - m->origin.x, y = point.y - m->origin.y, z = x * x + y * y;
    double wx = weight * x, wy = weight * y;
    m->weight += weight;
    m->x += wx, m->y += wy;
    m->xx += wx * x, m->xy += wx * y, m->yy += wy * y;
    m->xz += wx * z, m->yz += wy * z, m->zz += weight * z * z;
}

lm_circle lm_fit_line(const lm_moments *moments);
// Its `mean_square` is infinite if the points determine no circle.
lm_circle lm_fit_circle(const lm_moments *moments);

// Its `a` must not be 0.
lm_vector lm_circle_center(const lm_circle *circle);
// The signed distance of a point, and the unit vector along which that grows.
double lm_circle_distance(const lm_circle *circle, lm_vector point, lm_vector *normal);
lm_vector lm_circle_nearest(const lm_circle *circle, lm_vector point);
