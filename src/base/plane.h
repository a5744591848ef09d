// Vectors and boxes of the plane, in doubles.
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct lm_vector {
    double x, y;
} lm_vector;

typedef struct lm_box {
    double x0, y0, x1, y1;
} lm_box;

#define LM_NO_BOX ((lm_box){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline double lm_lesser(double a, double b) { return a < b ? a : b; }
static inline double lm_greater(double a, double b) { return a > b ? a : b; }

static inline double lm_dot(lm_vector a, lm_vector b) { return a.x * b.x + a.y * b.y; }
static inline double lm_cross(lm_vector a, lm_vector b) { return a.x * b.y - a.y * b.x; }
static inline lm_vector lm_between(lm_vector a, lm_vector b, double share) {
    return (lm_vector){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static inline double lm_distance(lm_vector a, lm_vector b) {
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

static inline double lm_segment_distance(lm_vector point, lm_vector from, lm_vector to) {
    lm_vector way = {to.x - from.x, to.y - from.y};
    double along = lm_dot(way, (lm_vector){point.x - from.x, point.y - from.y});
    double square = lm_dot(way, way);
    return lm_distance(point, along <= 0        ? from
                              : along >= square ? to
                                                : lm_between(from, to, along / square));
}

static inline lm_box lm_box_join(lm_box a, lm_box b) {
    return (lm_box){lm_lesser(a.x0, b.x0), lm_lesser(a.y0, b.y0), lm_greater(a.x1, b.x1),
                    lm_greater(a.y1, b.y1)};
}

static inline bool lm_boxes_meet(const lm_box *a, const lm_box *b) {
    return !((a->x0 > b->x1) | (b->x0 > a->x1) | (a->y0 > b->y1) | (b->y0 > a->y1));
}

static inline lm_box lm_box_widen(lm_box box, double margin) {
    return (lm_box){box.x0 - margin, box.y0 - margin, box.x1 + margin, box.y1 + margin};
}
