// Brute force for the tests of paths.
#include "drawing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 400 };

int scaled(int count) {
    const char *scale = getenv("LIMN_TEST_SCALE");
    return count * (scale ? (int)strtol(scale, NULL, 10) : 1);
}

// ---- Drawings -----------------------------------------------------------------------------------

#define WRITE(d, ...) \
    snprintf((d)->data + strlen((d)->data), sizeof(d)->data - strlen((d)->data), __VA_ARGS__)

static void add(drawing *d, spot p, bool starts) {
    assert_true(LM_PUSH(d->samples, (sample){p, starts}));
}

static double random_coordinate(rng *r, int features) {
    if (!(features & ON_GRID)) return rng_between(r, 0, 4);
    double whole = rng_below(r, 5), size = pow(10, rng_between(r, -7, -4));
    return whole + (features & JITTERED ? rng_between(r, -size, size) : 0);
}

static spot random_spot(rng *r, int features) {
    double x = random_coordinate(r, features);
    return (spot){x, random_coordinate(r, features)};
}

// From the centre and the angles, as in the notes of the SVG specification.
static void add_arc(drawing *d, spot from, spot to, spot radii, double tilt, bool is_large,
                    bool is_positive) {
    limn_arc_to(d->pen, radii.x, radii.y, tilt, is_large, is_positive, to.x, to.y);
    WRITE(d, "A%.17g %.17g %.17g %d %d %.17g %.17g", radii.x, radii.y, tilt * 180 / M_PI, is_large,
          is_positive, to.x, to.y);
    double c = cos(tilt), s = sin(tilt), dx = (from.x - to.x) / 2, dy = (from.y - to.y) / 2;
    double x = (c * dx + s * dy) / radii.x, y = (c * dy - s * dx) / radii.y, half = hypot(x, y);
    if (half == 0) return;
    if (half > 1) radii.x *= half, radii.y *= half, x /= half, y /= half, half = 1;
    double k = sqrt(1 - half * half) / half * (is_large == is_positive ? -1 : 1);
    double cx = k * y, cy = -k * x, first = atan2(y - cy, x - cx);
    double turn = atan2(-y - cy, -x - cx) - first;
    if ((turn > 0) != is_positive) turn += is_positive ? 2 * M_PI : -2 * M_PI;
    for (int i = 1; i < STEPS; i++) {
        double u = radii.x * (cx + cos(first + turn * i / STEPS));
        double v = radii.y * (cy + sin(first + turn * i / STEPS));
        add(d, (spot){to.x + dx + c * u - s * v, to.y + dy + s * u + c * v}, false);
    }
}

static void add_cubic(drawing *d, spot a, spot b, spot c, spot e) {
    limn_cubic_to(d->pen, b.x, b.y, c.x, c.y, e.x, e.y);
    WRITE(d, "C%.17g %.17g %.17g %.17g %.17g %.17g", b.x, b.y, c.x, c.y, e.x, e.y);
    for (int i = 1; i < STEPS; i++) {
        double t = (double)i / STEPS, u = 1 - t;
        double w[] = {u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t};
        add(d,
            (spot){w[0] * a.x + w[1] * b.x + w[2] * c.x + w[3] * e.x,
                   w[0] * a.y + w[1] * b.y + w[2] * c.y + w[3] * e.y},
            false);
    }
}

static void add_segment(drawing *d, rng *r, int features, spot from, spot to) {
    uint32_t kind = rng_below(r, 5), flags = rng_below(r, 4);
    spot first = random_spot(r, features), second = random_spot(r, features);
    spot radii = {0.5 + first.x / 2, 0.5 + first.y / 2};
    if (kind < 2 && features & WITH_CURVES) {
        add_cubic(d, from, first, second, to);
    } else if (kind == 2 && features & WITH_CURVES) {
        add_arc(d, from, to, radii, second.x, flags & 1, flags & 2);
    } else if (kind < 4 && features & WITH_ARCS) {
        add_arc(d, from, to, (spot){radii.x, radii.x}, 0, flags & 1, flags & 2);
    } else {
        limn_line_to(d->pen, to.x, to.y);
        WRITE(d, "L%.17g %.17g", to.x, to.y);
    }
    add(d, to, false);
}

static void add_contour(drawing *d, rng r, int features, int most_segments) {
    spot start = random_spot(&r, features), at = start;
    limn_move_to(d->pen, at.x, at.y);
    WRITE(d, "M%.17g %.17g", at.x, at.y);
    add(d, at, true);
    for (uint32_t i = rng_below(&r, most_segments) + 1; i > 0; i--) {
        spot to = rng_below(&r, 6) ? random_spot(&r, features) : start;
        add_segment(d, &r, features, at, to);
        at = to;
    }
    if (rng_below(&r, 2)) return;
    limn_close(d->pen);
    WRITE(d, "z");
    add(d, start, false);
}

drawing random_drawing(rng *r, int features, int most_contours, int most_segments) {
    drawing d = {limn_pen_create()};
    rng own = {rng_bits(r)};
    for (uint32_t i = rng_below(r, most_contours) + 1; i > 0; i--) {
        if (rng_below(r, 8)) own.state = rng_bits(r); // otherwise, the last contour again
        add_contour(&d, own, features, most_segments);
    }
    return d;
}

void free_drawing(drawing *d) {
    limn_pen_destroy(d->pen);
    free(d->samples.items);
}

static int crossing(spot a, spot b, spot p) {
    if ((a.y <= p.y) == (b.y <= p.y)) return 0;
    return a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x) > p.x ? (a.y < b.y ? 1 : -1) : 0;
}

static double square_to_line(spot a, spot b, spot p) {
    double dx = b.x - a.x, dy = b.y - a.y, x = p.x - a.x, y = p.y - a.y;
    double along = x * dx + y * dy, whole = dx * dx + dy * dy;
    double t = along <= 0 ? 0 : along >= whole ? 1 : along / whole;
    return (x - t * dx) * (x - t * dx) + (y - t * dy) * (y - t * dy);
}

static bool ends_contour(const drawing *d, size_t i) {
    return i + 1 == d->samples.count || d->samples.items[i + 1].starts;
}

int winding_around(const drawing *d, spot p) {
    const sample *s = d->samples.items;
    int sum = 0;
    for (size_t i = 0, first = 0; i < d->samples.count; i++) {
        if (s[i].starts) first = i;
        sum += crossing(s[i].at, s[ends_contour(d, i) ? first : i + 1].at, p);
    }
    return sum;
}

double distance_to(const drawing *d, spot p, bool closes) {
    const sample *s = d->samples.items;
    double least = INFINITY;
    for (size_t i = 0, first = 0; i < d->samples.count; i++) {
        if (s[i].starts) first = i;
        double square = square_to_line(s[i].at,
                                       s[!ends_contour(d, i) ? i + 1
                                         : closes            ? first
                                                             : i]
                                           .at,
                                       p);
        if (square < least) least = square;
    }
    return sqrt(least);
}

// ---- Paths --------------------------------------------------------------------------------------

spot point_on(const lm_edge *e, double fraction, double to_the_left) {
    double dx = e->x1 - e->x0, dy = e->y1 - e->y0, half_turn = 2 * atan(e->bulge);
    double reach =
        hypot(dx, dy) * (e->bulge ? sin(fraction * half_turn) / sin(half_turn) : fraction);
    double bearing = atan2(dy, dx) + (fraction - 1) * half_turn;
    double heading = bearing + fraction * half_turn;
    return (spot){e->x0 + reach * cos(bearing) - to_the_left * sin(heading),
                  e->y0 + reach * sin(bearing) + to_the_left * cos(heading)};
}

// The angle under which a point sees an arc, which halves the arc until the point is clear of it.
static int crossings_of_arc(spot a, spot b, double bulge, spot p, double *least) {
    double dx = b.x - a.x, dy = b.y - a.y, rise = fabs(bulge) * sqrt(dx * dx + dy * dy) / 2;
    double distance = sqrt(square_to_line(a, b, p));
    if (rise < 1e-13 || distance - rise > *least) {
        *least = fmin(*least, distance);
        return crossing(a, b, p);
    }
    spot middle = {(a.x + b.x + bulge * dy) / 2, (a.y + b.y - bulge * dx) / 2};
    *least = fmin(*least, sqrt(square_to_line(middle, middle, p)));
    bulge /= 1 + sqrt(1 + bulge * bulge);
    int first = crossings_of_arc(a, middle, bulge, p, least);
    return first + crossings_of_arc(middle, b, bulge, p, least);
}

// It also lowers `least` to the distance from the edges.
static int winding_of(const limn_path *path, spot p, double *least) {
    int sum = 0;
    for (size_t i = 0; i < path->edges.count; i++) {
        const lm_edge *e = &path->edges.items[i];
        int count =
            crossings_of_arc((spot){e->x0, e->y0}, (spot){e->x1, e->y1}, e->bulge, p, least);
        if (e->kind == LM_EDGE_BORDER) sum += count;
    }
    return sum;
}

double distance_to_edges(const limn_path *path, spot p) {
    double least = INFINITY;
    for (size_t i = 0; i < path->edges.count; i++)
        least = fmin(least, hypot(path->edges.items[i].x0 - p.x, path->edges.items[i].y0 - p.y));
    winding_of(path, p, &least);
    return least;
}

bool is_in(const limn_path *path, spot p) { return winding_of(path, p, &(double){0}) != 0; }

double area_of(const limn_path *path) {
    double area = 0;
    for (size_t i = 0; i < path->edges.count; i++) {
        const lm_edge *e = &path->edges.items[i];
        double turn = 4 * atan(e->bulge), chord = hypot(e->x1 - e->x0, e->y1 - e->y0);
        area += (e->x0 * e->y1 - e->x1 * e->y0) / 2;
        if (turn != 0) area += (turn - sin(turn)) * pow(chord / sin(turn / 2), 2) / 8;
    }
    return area;
}

static void check_loops(const limn_path *path, const char *context) {
    const lm_edge *edges = path->edges.items;
    for (size_t i = 0, first = 0; i < path->edges.count; i++) {
        const lm_edge *e = &edges[i];
        if (e->kind != LM_EDGE_BORDER) continue;
        if (!(fabs(e->bulge) < 0.4143) || (e->x0 == e->x1 && e->y0 == e->y1))
            fail_msg("edge %zu is malformed in %s", i, context);
        if (i + 1 < path->edges.count && e->x1 == e[1].x0 && e->y1 == e[1].y0 &&
            (e->x1 != edges[first].x0 || e->y1 != edges[first].y0))
            continue;
        if (e->x1 != edges[first].x0 || e->y1 != edges[first].y0)
            fail_msg("a loop stops at %.9g %.9g in %s", e->x1, e->y1, context);
        first = i + 1;
    }
}

static void check_point(const limn_path *path, oracle *judge, const void *user, spot p,
                        const char *context) {
    int winding = winding_of(path, p, &(double){0}), verdict = judge(user, p);
    if (winding < 0 || winding > 1 || (verdict && winding != (verdict > 0)))
        fail_msg("the winding is %d and the verdict %d at %.9g %.9g in %s", winding, verdict, p.x,
                 p.y, context);
}

void check_region(const limn_path *path, oracle *judge, const void *user, double margin, rng *r,
                  const char *context) {
    if (!path) {
        fail_msg("there is no path for %s", context);
        return;
    }
    check_loops(path, context);
    for (size_t i = 0; i < path->edges.count; i++) {
        const lm_edge *e = &path->edges.items[i];
        if (e->kind != LM_EDGE_BORDER || rng_below(r, (uint32_t)path->edges.count) > 30) continue;
        double at = rng_between(r, 0.2, 0.8);
        if (winding_of(path, point_on(e, at, 1e-10), &(double){0}) != 1 ||
            winding_of(path, point_on(e, at, -1e-10), &(double){0}) != 0)
            fail_msg("the edge from %.9g %.9g is no border in %s", e->x0, e->y0, context);
        for (int side = -1; side <= 1; side++)
            check_point(path, judge, user, point_on(e, at, side ? side * margin : -1e-10), context);
    }
    for (int i = 0; i < 60; i++) {
        double x = rng_between(r, -1.5, 5.5);
        check_point(path, judge, user, (spot){x, rng_between(r, -1.5, 5.5)}, context);
    }
}
