// Lines by their principal axis, and circles by Gabriel Taubin's fit, which stays accurate however
// flat the arc is.
#include "import/bitmap/circle.h"

enum { NEWTON_STEPS = 3 };

// The means about the centroid, which becomes the origin.
static lm_moments centered(const lm_moments *m) {
    double scale = 1 / m->weight, x = m->x * scale, y = m->y * scale;
    double xx = m->xx * scale - x * x, xy = m->xy * scale - x * y, yy = m->yy * scale - y * y;
    double z = (m->xx + m->yy) * scale;
    // Covariances with the old z, from which the new one differs by 2 (x, y) · centroid.
    double xz = m->xz * scale - x * z, yz = m->yz * scale - y * z, zz = m->zz * scale - z * z;
    return (lm_moments){.origin = {m->origin.x + x, m->origin.y + y},
                        .xx = xx,
                        .xy = xy,
                        .yy = yy,
                        .xz = xz - 2 * (x * xx + y * xy),
                        .yz = yz - 2 * (x * xy + y * yy),
                        .zz = zz - 4 * (x * xz + y * yz) +
                              4 * (x * x * xx + 2 * x * y * xy + y * y * yy)};
}

lm_circle lm_fit_line(const lm_moments *moments) {
    lm_moments m = centered(moments);
    double half = (m.xx - m.yy) / 2, root = sqrt(half * half + m.xy * m.xy);
    lm_vector normal = half > 0 ? (lm_vector){-m.xy, half + root} : (lm_vector){root - half, -m.xy};
    double length = sqrt(normal.x * normal.x + normal.y * normal.y);
    if (length == 0) normal.x = length = 1;
    return (lm_circle){m.origin,          0, normal.x / length,
                       normal.y / length, 0, (m.xx + m.yy) / 2 - root};
}

// With z scaled, the answer is the least eigenvector of the covariance of z, x and y. That is any
// column of the adjugate, once the eigenvalue is taken from the diagonal.
lm_circle lm_fit_circle(const lm_moments *moments) {
    lm_moments m = centered(moments);
    double spread = m.xx + m.yy, scale = 0.5 / sqrt(spread), least = 0;
    double xz = m.xz * scale, yz = m.yz * scale, adjugate[3][3];
    for (int i = 0;; i++) {
        double zz = m.zz * scale * scale - least, xx = m.xx - least, yy = m.yy - least;
        adjugate[0][0] = xx * yy - m.xy * m.xy;
        adjugate[1][1] = zz * yy - yz * yz;
        adjugate[2][2] = zz * xx - xz * xz;
        adjugate[0][1] = adjugate[1][0] = yz * m.xy - xz * yy;
        adjugate[0][2] = adjugate[2][0] = xz * m.xy - yz * xx;
        adjugate[1][2] = adjugate[2][1] = xz * yz - zz * m.xy;
        if (i == NEWTON_STEPS) break;
        least += (zz * adjugate[0][0] + xz * adjugate[0][1] + yz * adjugate[0][2]) /
                 (adjugate[0][0] + adjugate[1][1] + adjugate[2][2]);
    }
    int best = adjugate[1][1] > adjugate[0][0];
    const double *v = adjugate[adjugate[2][2] > adjugate[best][best] ? 2 : best];
    double length = sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]), a = v[0] * scale / length;
    return (lm_circle){m.origin,      a,           v[1] / length,
                       v[2] / length, -a * spread, isfinite(a) ? least : (double)INFINITY};
}

lm_vector lm_circle_center(const lm_circle *circle) {
    return (lm_vector){circle->origin.x - circle->b / (2 * circle->a),
                       circle->origin.y - circle->c / (2 * circle->a)};
}

double lm_circle_distance(const lm_circle *circle, lm_vector point, lm_vector *normal) {
    double x = point.x - circle->origin.x, y = point.y - circle->origin.y;
    double value = circle->a * (x * x + y * y) + circle->b * x + circle->c * y + circle->d;
    lm_vector gradient = {2 * circle->a * x + circle->b, 2 * circle->a * y + circle->c};
    double length = sqrt(gradient.x * gradient.x + gradient.y * gradient.y);
    *normal =
        length > 0 ? (lm_vector){gradient.x / length, gradient.y / length} : (lm_vector){1, 0};
    return 2 * value / (1 + length);
}

lm_vector lm_circle_nearest(const lm_circle *circle, lm_vector point) {
    lm_vector normal;
    double distance = lm_circle_distance(circle, point, &normal);
    return (lm_vector){point.x - distance * normal.x, point.y - distance * normal.y};
}
