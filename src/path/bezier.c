// Fits a curve with biarcs: pairs of arcs that share a tangent, and have the curve's at both ends.
// Each biarc goes as far as the tolerance lets it.
#include "path/bezier.h"

// As shares of the curve's size. The header promises 5e-5, and the error is only sampled.
#define TOLERANCE 4.6e-5
#define SAME_POINT 1e-7

enum { SAMPLES = 16, MAX_TRIALS = 40 };

lm_bezier lm_bezier_of_arc(const lm_edge *arc) {
    double b = arc->bulge, cosine = (1 - b * b) / (1 + b * b);
    lm_vector from = start_of(arc), to = end_of(arc);
    lm_vector half = times(chord_of(arc), cosine / (1 + 2 * cosine));
    double slope = 2 * b / (1 - b * b);
    return (lm_bezier){
        {from, plus(from, turned(half, 1, -slope)), minus(to, turned(half, 1, slope)), to},
        (1 + 2 * cosine) / 3};
}

lm_bezier lm_bezier_mapped(const lm_bezier *curve, const limn_matrix *matrix) {
    lm_bezier result = *curve;
    for (int i = 0; i < 4; i++) result.points[i] = mapped(matrix, curve->points[i]);
    return result;
}

// The weighted sum of the points, from the first one.
static lm_vector blend(const lm_bezier *c, double first, double second, double last) {
    const lm_vector *p = c->points;
    return step(step(times(minus(p[1], p[0]), first), minus(p[2], p[0]), second), minus(p[3], p[0]),
                last);
}

static double total_weight(const lm_bezier *c, double u) {
    return 1 + 3 * (c->weight - 1) * u * (1 - u);
}

static lm_vector offset_at(const lm_bezier *c, double u) {
    double v = 1 - u, inner = 3 * c->weight * u * v;
    return times(blend(c, inner * v, inner * u, u * u * u), 1 / total_weight(c, u));
}

lm_vector lm_bezier_point(const lm_bezier *curve, double u) {
    return u == 1 ? curve->points[3] : plus(curve->points[0], offset_at(curve, u));
}

lm_vector lm_bezier_velocity(const lm_bezier *curve, double u) {
    double v = 1 - u, w = 3 * curve->weight;
    lm_vector change = blend(curve, w * v * (v - 2 * u), w * u * (2 * v - u), 3 * u * u);
    if (curve->weight == 1) return change;
    return times(step(change, offset_at(curve, u), (3 - w) * (v - u)), 1 / total_weight(curve, u));
}

// The greatest distance between two of its points.
static double size_of(const lm_bezier *c) {
    double square = 0;
    for (int i = 1; i < 4; i++)
        for (int j = 0; j < i; j++) {
            lm_vector apart = minus(c->points[i], c->points[j]);
            square = lm_greater(square, lm_dot(apart, apart));
        }
    return sqrt(square);
}

lm_vector lm_bezier_direction(const lm_bezier *curve, bool is_at_end) {
    const lm_vector *p = curve->points;
    double least = SAME_POINT * size_of(curve);
    for (int i = 1; i < 4; i++) {
        lm_vector apart = is_at_end ? minus(p[3], p[3 - i]) : minus(p[i], p[0]);
        if (norm(apart) > least) return unit(apart);
    }
    return (lm_vector){0, 0};
}

// ---- Fitting ------------------------------------------------------------------------------------

typedef struct fitter {
    lm_bezier curve; // moved to start at the origin, which keeps small curves accurate
    lm_vector origin, end, directions[2];
    double tolerance;
} fitter;

typedef struct biarc {
    double u; // where it ends
    lm_edge arcs[2];
    int count;
    double error; // in tolerances
} biarc;

static lm_vector direction_at(const fitter *f, double u) {
    return u == 0 || u == 1 ? f->directions[u == 1] : unit(lm_bezier_velocity(&f->curve, u));
}

// The tangent of half the angle from one direction to another, both of length 1.
static double half_turn(lm_vector from, lm_vector to) {
    return lm_cross(from, to) / (1 + lm_dot(from, to));
}

// The side alone understates the distance inside an arc that is as small as the tolerance.
static double distance_to_circle(const lm_edge *arc, lm_vector point) {
    double side = lm_edge_side(arc, point), b = arc->bulge;
    double curvature = 4 * b / ((1 + b * b) * norm(chord_of(arc)));
    return 2 * fabs(side) / (1 + sqrt(lm_greater(1 - 2 * curvature * side, 0)));
}

static double error_of(const fitter *f, double start, const biarc *fit) {
    const lm_edge *last = &fit->arcs[fit->count - 1];
    lm_vector joint = start_of(last), onward = lm_edge_tangent(last, -1);
    lm_vector chord = minus(end_of(last), start_of(fit->arcs));
    double worst = 0, reached = lm_dot(start_of(fit->arcs), chord);
    for (int i = 1; i <= SAMPLES; i++) {
        lm_vector point = lm_bezier_point(&f->curve, start + (fit->u - start) * i / SAMPLES);
        if (lm_dot(point, chord) < reached) return INFINITY; // the curve doubles back
        reached = lm_dot(point, chord);
        const lm_edge *arc = lm_dot(minus(point, joint), onward) < 0 ? fit->arcs : last;
        worst = lm_greater(worst, distance_to_circle(arc, point));
    }
    return worst / f->tolerance;
}

static biarc try_biarc(const fitter *f, double start, double end) {
    lm_vector from = lm_bezier_point(&f->curve, start), to = lm_bezier_point(&f->curve, end);
    lm_vector first = direction_at(f, start), last = direction_at(f, end);
    lm_vector along = unit(minus(to, from));
    biarc fit = {end, {edge_between(from, to, 0)}, 1, INFINITY};
    if (lm_dot(first, along) < 0.5 || lm_dot(last, along) < 0.5) return fit;
    double before = half_turn(first, along), after = half_turn(along, last);
    if (fabs(before - after) < 1e-8 && fabs(before) < LM_MAX_BULGE) {
        fit.arcs[0].bulge = fabs(before) < 1e-8 ? 0 : (before + after) / 2;
    } else {
        // The joints of all biarcs lie on one arc, which turns as much as the curve does.
        fit.arcs[0].bulge = halved((before + after) / (1 - before * after));
        lm_vector joint = lm_edge_point(fit.arcs, 0);
        fit.arcs[0] = edge_between(from, joint, half_turn(first, unit(minus(joint, from))));
        fit.arcs[1] = edge_between(joint, to, half_turn(unit(minus(to, joint)), last));
        fit.count = 2;
        if (lm_greater(fabs(fit.arcs[0].bulge), fabs(fit.arcs[1].bulge)) > LM_MAX_BULGE) return fit;
    }
    fit.error = error_of(f, start, &fit);
    return fit;
}

// No biarc gets across a cusp. A line does, which is too short to matter.
static biarc line_across(const fitter *f, double start) {
    lm_vector from = lm_bezier_point(&f->curve, start);
    // The velocity changes by at most 12 sizes over the whole curve.
    double speed = norm(lm_bezier_velocity(&f->curve, start)) * TOLERANCE / f->tolerance;
    double end = lm_lesser(1, start + lm_lesser(sqrt(TOLERANCE / 24), TOLERANCE / (4 * speed)));
    return (biarc){end, {edge_between(from, lm_bezier_point(&f->curve, end), 0)}, 1, 0};
}

// The error grows with about the cube of the length, which guides the search.
static biarc longest_biarc(const fitter *f, double start) {
    biarc best = line_across(f, start);
    double fits = best.u - start, fails = 1 - start, length = fails;
    for (int trial = 0; trial < MAX_TRIALS; trial++) {
        biarc fit = try_biarc(f, start, trial == 0 ? 1 : start + length);
        if (fit.error <= 1) {
            best = fit, fits = length;
            if (fit.error > 0.95) break;
        } else {
            fails = length;
        }
        if (fails < fits * 1.02) break;
        double root = sqrt(sqrt(fit.error));
        length *= 0.993 / (root * sqrt(sqrt(root)));
        if (!(length > fits * 1.005 && length < fails * 0.995)) length = (fits + fails) / 2;
    }
    return best;
}

static bool add_biarc(const fitter *f, const biarc *fit, lm_edges *edges) {
    for (int i = 0; i < fit->count; i++) {
        const lm_edge *arc = &fit->arcs[i];
        lm_vector to = fit->u == 1 && i == fit->count - 1 ? f->end : plus(f->origin, end_of(arc));
        if (!lm_edges_add(edges, plus(f->origin, start_of(arc)), to, arc->bulge)) return false;
    }
    return true;
}

static bool fit_forwards(const lm_bezier *curve, double least_size, lm_edges *edges) {
    const lm_vector *p = curve->points;
    fitter f = {*curve, p[0], p[3],
                .tolerance = TOLERANCE * lm_greater(least_size, size_of(curve))};
    // Rounding leaves no shape to follow in a curve this small. NaN is left for the weld to refuse.
    if (!(TOLERANCE * size_of(curve) > 1e-15 * largest_component(p[0]) + 1e-100 &&
          f.tolerance < 1e100))
        return lm_edges_add(edges, p[0], p[3], 0);
    for (int i = 0; i < 4; i++) f.curve.points[i] = minus(p[i], p[0]);
    for (int i = 0; i < 2; i++) f.directions[i] = lm_bezier_direction(curve, i);
    for (double u = 0; u < 1;) {
        biarc fit = longest_biarc(&f, u);
        // Two equal biarcs are better than a long one and a scrap.
        if (fit.u < 1 && 1 - fit.u < (fit.u - u) / 2) {
            biarc half = try_biarc(&f, u, (u + 1) / 2);
            if (half.error <= 1 && try_biarc(&f, half.u, 1).error <= 1) fit = half;
        }
        if (!add_biarc(&f, &fit, edges)) return false;
        u = fit.u;
    }
    return true;
}

bool lm_bezier_to_arcs(const lm_bezier *curve, double least_size, lm_edges *edges) {
    const lm_vector *p = curve->points;
    // No drawing favours this direction, so rounding does not decide which end comes first.
    if (lm_dot(minus(p[3], p[0]), (lm_vector){1, 0.7310585786}) >= 0)
        return fit_forwards(curve, least_size, edges);
    size_t first = edges->count;
    if (!fit_forwards(&(lm_bezier){{p[3], p[2], p[1], p[0]}, curve->weight}, least_size, edges))
        return false;
    lm_edges_reverse(edges, first);
    return true;
}
