// Cutting a ring into runs, and fitting a curve to one by least squares.
#include "outline/runs.h"

#include <string.h>

enum {
    COPIES = 4,
    LONG_RUN = 5,   // any three crossings lie on an arc, so a shorter run says nothing
    NOISY_RUN = 32, // the fewest crossings in which noise can be told from detail
    JUMPS = 4,      // in each half of such a run
    SURE_RUN = 256, // crossings, too many to lie on an arc by chance
    MOST_STARTS = 64,
    FIT_SAMPLES = 48,
    MOST_DOUBLINGS = 6,
};

// In units of `thin`.
#define MOST_NOISE 0.26
#define RUN_END 2.0

// ---- Least squares ----

// Normal equations for a correction a + b u + c v to a curve, in the distance along it, u, and half
// the square of that from its apex, v.
typedef struct sums {
    double count, u, v, r, uu, uv, vv, ur, vr;
} sums;

static const lm_crossing *sample_of(const lm_crossing *first, const lm_crossing *last, int index,
                                    int count) {
    return first + (last - first) * index / (count - 1);
}

static void correct(lm_curve *curve, const lm_crossing *first, const lm_crossing *last, int count,
                    bool is_line) {
    sums s = {.count = count};
    for (int i = 0; i < count; i++) {
        lm_vector at = lm_position(*sample_of(first, last, i, count)), normal;
        double x = at.x - curve->apex.x, y = at.y - curve->apex.y;
        double u = x * curve->along.x + y * curve->along.y, v = (x * x + y * y) / 2;
        double r = -lm_curve_distance(curve, at, &normal);
        s.u += u, s.v += v, s.r += r;
        s.uu += u * u, s.uv += u * v, s.vv += v * v, s.ur += u * r, s.vr += v * r;
    }
    double uu = s.uu - s.u * s.u / s.count, uv = s.uv - s.u * s.v / s.count;
    double vv = s.vv - s.v * s.v / s.count, determinant = uu * vv - uv * uv;
    double ur = s.ur - s.u * s.r / s.count, vr = s.vr - s.v * s.r / s.count;
    if (!is_line && !(determinant > 1e-9 * uu * vv)) return;
    double c = is_line ? 0 : (uu * vr - uv * ur) / determinant, b = (ur - c * uv) / uu;
    double a = (s.r - b * s.u - c * s.v) / s.count, length = sqrt(1 + b * b);
    lm_vector t = curve->along;
    *curve = (lm_curve){{curve->apex.x - a * t.y, curve->apex.y + a * t.x},
                        {(t.x - b * t.y) / length, (t.y + b * t.x) / length},
                        curve->curvature + c + a * curve->curvature * curve->curvature};
}

// Returns how far the samples stray from the curve, or INFINITY if there is none.
static double fit_curve(const lm_crossing *first, const lm_crossing *last, double noise,
                        lm_curve *curve) {
    double bulge = lm_bulge_through(first, last);
    double chord = lm_distance(lm_position(*first), lm_position(*last));
    if (last - first < 2 || chord == 0 || !isfinite(bulge)) return INFINITY;
    int count = last - first < FIT_SAMPLES ? (int)(last - first) + 1 : FIT_SAMPLES;
    *curve = lm_curve_of(*first, *last, bulge);
    correct(curve, first, last, count, false);
    if (fabs(bulge) < 1 && fabs(curve->curvature) * chord * chord / 8 < noise / 4) {
        curve->curvature = 0;
        correct(curve, first, last, count, true);
    }
    double most = 0;
    for (int i = 0; i < count; i++) {
        lm_vector at = lm_position(*sample_of(first, last, i, count)), normal;
        most = lm_greater(most, fabs(lm_curve_distance(curve, at, &normal)));
    }
    return most;
}

static double fit_between(const lm_ring *ring, size_t a, size_t b, double noise, lm_curve *curve) {
    return fit_curve(ring->items + (a < b ? a : b), ring->items + (a < b ? b : a), noise, curve);
}

bool lm_fit_side(const lm_ring *ring, size_t near, size_t far, double noise, lm_curve *curve) {
    if (!isfinite(fit_between(ring, near, far, noise, curve))) return false;
    size_t length = near < far ? far - near : near - far;
    for (int i = 0; i < MOST_DOUBLINGS && (length *= 2) < ring->count / 2; i++) {
        lm_curve longer;
        size_t end = near < far ? near + length : near - length;
        if (!(fit_between(ring, near, end, noise, &longer) < noise / 2)) break;
        *curve = longer;
    }
    return true;
}

// ---- Runs ----

static lm_edge_run run_within(const lm_ring *ring, size_t first, size_t limit, double noise) {
    lm_span_ends span = {ring->items + first, NULL, limit - first};
    size_t length = first < limit ? lm_longest_span(span, (lm_allowance){noise, noise}, true) : 0;
    return (lm_edge_run){first, first + length, noise};
}

// Noise jumps from one crossing to the next all along a run, where a curve that is no arc drifts.
// The ends are left out, since they may have turned a corner.
static bool is_noise(const lm_ring *ring, lm_edge_run run, double thin) {
    const lm_crossing *first = ring->items + run.first, *last = ring->items + run.last;
    lm_vector start = lm_position(*first), end = lm_position(*last);
    while (first < last && lm_distance(lm_position(*first), start) < RUN_END * thin) first++;
    while (first < last && lm_distance(lm_position(*last), end) < RUN_END * thin) last--;
    lm_curve curve;
    if (last - first < NOISY_RUN || !isfinite(fit_curve(first, last, 0, &curve))) return false;
    int jumps[2] = {0};
    double before = 0;
    for (const lm_crossing *c = first; c <= last; c++) {
        lm_vector normal;
        double off = lm_curve_distance(&curve, lm_position(*c), &normal);
        jumps[c - first > last - c] += c > first && fabs(off - before) > run.noise / 8;
        before = off;
    }
    return jumps[0] >= JUMPS && jumps[1] >= JUMPS;
}

// A quick first test for noise: crossings stray from the arcs through their own neighbours, and in
// more places than a corner explains.
static bool is_rough(const lm_crossing *first, const lm_crossing *last, double noise) {
    while (first < last && first->is_at_turn) first++;
    if (last - first < NOISY_RUN) return false;
    int rough = 0;
    for (const lm_crossing *c = first; c + 4 < first + NOISY_RUN && rough < JUMPS; c++) {
        lm_curve curve = lm_curve_of(c[0], c[4], lm_bulge_through(c, c + 4));
        lm_vector normal;
        rough += !c[1].is_at_turn &&
                 fabs(lm_curve_distance(&curve, lm_position(c[1]), &normal)) > noise / 4;
    }
    return rough == JUMPS;
}

static bool follows(const lm_curve *curve, lm_crossing c, double noise) {
    lm_vector normal;
    return fabs(lm_curve_distance(curve, lm_position(c), &normal)) <= noise;
}

// The ends of a noisy run are noisy too, so an arc through them stops short. One by least squares
// goes on, up to `limit` in either direction. Returns the last crossing that follows it.
static size_t carry_on(const lm_ring *ring, lm_edge_run run, size_t limit) {
    bool is_forward = limit >= run.last;
    size_t at = is_forward ? run.last : run.first, other = is_forward ? run.first : run.last;
    lm_curve curve;
    for (size_t before = SIZE_MAX; at != before;) {
        before = at;
        if (!isfinite(fit_between(ring, other, at, 0, &curve))) break;
        for (size_t next; at != limit; at = next) {
            next = is_forward ? at + 1 : at - 1;
            if (!follows(&curve, ring->items[next], run.noise)) break;
        }
    }
    return at;
}

// A few noisy crossings lie on an arc by chance. A noisy run takes in such runs before it.
static void take_in_earlier(const lm_ring *ring, lm_edge_run *run, size_t limit,
                            lm_edge_runs *runs) {
    size_t first = carry_on(ring, *run, limit);
    while (runs->count > 0 && runs->items[runs->count - 1].first + 1 >= first) runs->count--;
    size_t free_from = runs->count > 0 ? runs->items[runs->count - 1].last + 1 : limit;
    run->first = first > free_from ? first : free_from;
}

// A field such as length(p - centre) - 1000. rounds far more coarsely than its coordinates do. So
// where a run comes out short, it is tried with more room.
static lm_edge_run run_from(const lm_ring *ring, size_t first, size_t limit, double noise,
                            double thin) {
    lm_edge_run best = run_within(ring, first, limit, noise);
    if (best.last - first >= SURE_RUN || !is_rough(ring->items + first, ring->items + limit, noise))
        return best;
    for (int level = 1; ldexp(noise, 2 * level) < MOST_NOISE * thin; level++) {
        lm_edge_run run = run_within(ring, first, limit, ldexp(noise, 2 * level));
        size_t length = run.last - first;
        if (length >= NOISY_RUN && length > 2 * (best.last - first) && is_noise(ring, run, thin))
            best = run;
    }
    if (best.noise > noise) best.last = carry_on(ring, best, limit);
    return best;
}

// The ring starts in the middle of a run, so the way round starts after one. A short run may end
// anywhere in noise, so it looks for a long one first.
static size_t first_break(const lm_ring *ring, double noise, double thin) {
    size_t first = 0;
    for (int tries = 0; tries < MOST_STARTS && first < ring->count; tries++) {
        lm_edge_run run = run_from(ring, first, first + ring->count - 1, noise, thin);
        first = run.last + 1;
        if (run.last - run.first >= SURE_RUN) break;
    }
    return first;
}

bool lm_find_runs(lm_ring *ring, double noise, double thin, lm_edge_runs *runs) {
    size_t n = ring->count;
    if (!LM_RESERVE(*ring, COPIES * n)) return false;
    for (size_t copy = 1; copy < COPIES; copy++)
        memcpy(ring->items + copy * n, ring->items, n * sizeof *ring->items);
    runs->count = 0;
    size_t first = first_break(ring, noise, thin) % n + n, end = first + n;
    while (first + LONG_RUN <= end) {
        lm_edge_run run = run_from(ring, first, end - 1, noise, thin);
        if (run.last + 1 - first < LONG_RUN) {
            first++;
            continue;
        }
        if (runs->count == 0) {
            if (first >= 2 * n) run.first -= n, run.last -= n;
            end = run.first + n;
        }
        if (run.noise > noise) take_in_earlier(ring, &run, end - n, runs);
        if (!LM_PUSH(*runs, run)) return false;
        first = run.last + 1;
    }
    return true;
}
