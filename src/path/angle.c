// Taylor series, on arguments reduced until a dozen terms reach a double's precision.
#include "path/angle.h"

#include <math.h>

enum { TERMS = 12 };

#define QUARTER_TURN_REST 6.123233995736766e-17 // pi / 2 - M_PI_2

lm_vector lm_direction(double angle) {
    angle = remainder(angle, 2 * M_PI);
    double quarters = rint(angle * M_2_PI);
    double x = angle - quarters * M_PI_2 - quarters * QUARTER_TURN_REST, cosine = 1, sine = 1;
    for (int n = 2 * TERMS; n > 0; n -= 2) {
        cosine = 1 - x * x / (n * (n - 1)) * cosine;
        sine = 1 - x * x / (n * (n + 1)) * sine;
    }
    sine *= x;
    if (quarters == 0) return (lm_vector){cosine, sine};
    if (fabs(quarters) == 1) return (lm_vector){-quarters * sine, quarters * cosine};
    return (lm_vector){-cosine, -sine};
}

double lm_tan(double angle) {
    lm_vector direction = lm_direction(angle);
    return direction.y / direction.x;
}

// For a slope of at most 1. A steep one has its angle halved, at most twice.
static double shallow_atan(double x) {
    double parts = 1, sum = 0;
    while (fabs(x) > 0.2) x /= 1 + sqrt(1 + x * x), parts *= 2;
    for (int n = 2 * TERMS - 1; n > 0; n -= 2) sum = 1.0 / n - x * x * sum;
    return parts * x * sum;
}

double lm_atan(double slope) {
    return fabs(slope) > 1 ? copysign(M_PI_2, slope) - shallow_atan(1 / slope)
                           : shallow_atan(slope);
}
