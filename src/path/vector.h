// Arithmetic on vectors. It uses only operations that every processor rounds alike.
#pragma once

#include "base/plane.h"

#include <limn/path.h>

static inline lm_vector plus(lm_vector a, lm_vector b) { return (lm_vector){a.x + b.x, a.y + b.y}; }
static inline lm_vector minus(lm_vector a, lm_vector b) {
    return (lm_vector){a.x - b.x, a.y - b.y};
}
static inline lm_vector times(lm_vector a, double k) { return (lm_vector){a.x * k, a.y * k}; }
static inline double norm(lm_vector a) { return sqrt(lm_dot(a, a)); }
static inline bool coincide(lm_vector a, lm_vector b) { return a.x == b.x && a.y == b.y; }
static inline lm_vector to_the_right(lm_vector a) { return (lm_vector){a.y, -a.x}; }
static inline double largest_component(lm_vector a) { return lm_greater(fabs(a.x), fabs(a.y)); }

// Zero stays zero.
static inline lm_vector unit(lm_vector a) {
    double length = norm(a);
    return length > 0 ? (lm_vector){a.x / length, a.y / length} : (lm_vector){0, 0};
}

static inline lm_vector step(lm_vector from, lm_vector direction, double distance) {
    return plus(from, times(direction, distance));
}

static inline lm_vector turned(lm_vector a, double cosine, double sine) {
    return (lm_vector){a.x * cosine - a.y * sine, a.x * sine + a.y * cosine};
}

#define LM_IDENTITY ((limn_matrix){1, 0, 0, 1, 0, 0})

static inline lm_vector mapped(const limn_matrix *m, lm_vector p) {
    return (lm_vector){m->a * p.x + m->c * p.y + m->e, m->b * p.x + m->d * p.y + m->f};
}
