// Cuts a border into stretches. The vertices of a polygon that follows it closely are the knots,
// and dynamic programming finds the cheapest chain of lines and arcs between them. Anti-aliasing
// and blur blunt a corner, so the points around a sharp turn have more slack and less weight.
#include "import/bitmap/stretches.h"

#include "import/bitmap/histogram.h"

#include <stdlib.h>

enum { NOISE_WINDOW = 8, MAX_CHORD_POINTS = 256, MAX_STRETCH_KNOTS = 256, MAX_MISSES = 6 };
enum { MIN_CIRCLE_POINTS = 100, FLAT_SPOT = 24 };

// In pixels.
#define ANTIALIASED_TOLERANCE 0.12
#define ALIASED_TOLERANCE 0.7
#define CIRCLE_SLACK 0.35
#define NOISE_STEP 0.002
#define MAX_RETREAT 0.4 // backward along a stretch; with more, it could follow both sides

#define CORNER_SLACK 0.25 // of a pixel and the blur, at a right angle
#define SHARP_WEIGHT 0.3
#define GENTLE_TURN 0.35 // radians

// A line costs 1.
#define ARC_COST 1.5
#define FLAT_SPOT_COST 1.35 // a short line that ends at no corner may be a flat spot in a curve
#define LEAST_SAVING 0.01
#define ERROR_COST 4.0 // for a mean square of one slack

static double weight_of(lm_border_point point) {
    return (point.is_sharp ? SHARP_WEIGHT : 1) / ((double)point.slack * point.slack);
}

double lm_border_tolerance(const lm_borders *borders, bool is_noisy) {
    lm_histogram errors = {0};
    for (size_t i = 0; i < borders->list.count; i++) {
        lm_border border = borders->list.items[i];
        const lm_border_point *points = borders->points.items + border.first;
        for (size_t at = 0; !border.is_aliased && at + NOISE_WINDOW <= border.count;) {
            lm_moments moments = {.origin = lm_position_of(points[at])};
            for (int k = 0; k < NOISE_WINDOW; k++) lm_moments_add(&moments, points[at++], 1);
            double error = sqrt(fabs(lm_fit_circle(&moments).mean_square));
            errors.counts[(int)fmin(error / NOISE_STEP, 255)]++;
        }
    }
    // Corners make the larger errors, and sides along the grid have none.
    double noise = NOISE_STEP * lm_quantile(&errors, 1, 0.3);
    return is_noisy ? fmax(2 * ANTIALIASED_TOLERANCE, fmin(16 * noise, 0.2 * borders->blur))
                    : fmax(ANTIALIASED_TOLERANCE * sqrt(borders->blur),
                           fmin(5 * noise, 2 * ANTIALIASED_TOLERANCE));
}

static double turn_at(const lm_border_point *points, size_t count, size_t index, size_t reach) {
    lm_border_point a = points[(index + count - reach) % count], b = points[index],
                    c = points[(index + reach) % count];
    double ux = b.x - a.x, uy = b.y - a.y, vx = c.x - b.x, vy = c.y - b.y;
    return fabs(atan2(ux * vy - uy * vx, ux * vx + uy * vy));
}

// Returns the point that is most like a corner. A turn counts by what it has more than the turns
// to each side of it, so an arc gets no slack.
static size_t set_slack(lm_stretches *s, bool is_aliased) {
    lm_border_point *points = s->points.items;
    size_t count = s->points.count, sharpest = 0;
    size_t reach = (size_t)fmax(1, fmin(is_aliased ? 4 : 1 + s->blur, (double)count / 6));
    double most = 0, tolerance = is_aliased ? ALIASED_TOLERANCE : s->tolerance;
    double corner_slack = CORNER_SLACK * (is_aliased ? 1 : 1 + s->blur);
    for (size_t i = 0; i < count; i++) {
        double turn = turn_at(points, count, i, reach), extra = 0;
        if (turn > GENTLE_TURN) {
            double beside = fmin(turn_at(points, count, (i + reach) % count, reach),
                                 turn_at(points, count, (i + count - reach) % count, reach));
            extra = corner_slack * fmin(fmax(turn - beside, 0) / M_PI_2, 1.5);
        }
        points[i].slack = (float)(tolerance + (points[i].is_corner ? 0 : extra));
        points[i].is_sharp = extra > corner_slack / 4 && !points[i].is_corner;
        if (points[i].is_corner) turn = INFINITY;
        if (turn > most) most = turn, sharpest = i;
    }
    return sharpest;
}

static void reverse(lm_border_point *points, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        lm_border_point kept = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = kept;
    }
}

static void start_at(lm_stretches *s, size_t index) {
    size_t count = s->points.count - 1;
    reverse(s->points.items, index);
    reverse(s->points.items + index, count - index);
    reverse(s->points.items, count);
    s->points.items[count] = s->points.items[0];
}

// Douglas and Peucker's method. It recurses at most MAX_CHORD_POINTS deep.
static void add_knots(lm_stretches *s, size_t first, size_t last, double tolerance) {
    const lm_border_point *p = s->points.items;
    double dx = p[last].x - p[first].x, dy = p[last].y - p[first].y, most = tolerance * tolerance;
    double scale = 1 / fmax(dx * dx + dy * dy, 1e-12);
    size_t furthest = first;
    for (size_t i = first + 1; i < last; i++) {
        double x = p[i].x - p[first].x, y = p[i].y - p[first].y;
        double along = lm_greater(0, lm_lesser((x * dx + y * dy) * scale, 1));
        x -= along * dx, y -= along * dy;
        if (x * x + y * y > most) most = x * x + y * y, furthest = i;
    }
    if (furthest == first) {
        s->knots.items[s->knots.count++] = (lm_knot){.point = last, .cost = INFINITY};
        return;
    }
    add_knots(s, first, furthest, tolerance);
    add_knots(s, furthest, last, tolerance);
}

static void find_knots(lm_stretches *s, double tolerance) {
    s->knots.items[0] = (lm_knot){0};
    s->knots.count = 1;
    for (size_t first = 0, i = 1; i < s->points.count; i++) {
        if (!s->points.items[i].is_corner && !s->points.items[i].is_sharp &&
            i - first < MAX_CHORD_POINTS && i < s->points.count - 1)
            continue;
        add_knots(s, first, i, tolerance);
        first = i;
    }
}

static bool is_near(const lm_circle *circle, lm_border_point point, double slacks,
                    lm_vector *normal) {
    return fabs(lm_circle_distance(circle, lm_position_of(point), normal)) <= slacks * point.slack;
}

// A point that one try missed is likely to be missed by the next, so it is tested first.
static bool follows(lm_stretches *s, const lm_circle *circle, size_t first, size_t last) {
    const lm_border_point *p = s->points.items;
    lm_vector normal;
    if (s->missed >= first && s->missed <= last && !is_near(circle, p[s->missed], 1, &normal))
        return false;
    double forward = 0, backward = 0;
    for (size_t i = first; i <= last; i++) {
        if (!is_near(circle, p[i], 1, &normal)) {
            s->missed = i;
            return false;
        }
        if (i == last) break;
        double dx = p[i + 1].x - p[i].x, dy = p[i + 1].y - p[i].y;
        // Across a gap in the points, an arc could bulge unseen.
        if ((dx * dx + dy * dy) * fabs(circle->a) / 4 > 2 * p[i].slack) return false;
        double step = dx * normal.y - dy * normal.x;
        forward += lm_greater(step, 0);
        backward += lm_greater(-step, 0);
    }
    return lm_lesser(forward, backward) <= MAX_RETREAT;
}

// A corner may lie between two points, and then the first belongs only to the stretch before it.
static size_t first_own_point(const lm_stretches *s, size_t first) {
    return first + s->points.items[first].is_sharp;
}

static bool is_smooth(const lm_stretches *s, size_t index) {
    return !s->points.items[index].is_sharp && !s->points.items[index].is_corner;
}

// Tries a line and an arc between two knots. False if neither can fit.
static bool try_stretch(lm_stretches *s, size_t from, size_t to, const lm_moments *moments) {
    lm_knot *start = &s->knots.items[from], *end = &s->knots.items[to];
    size_t first = first_own_point(s, start->point), last = end->point;
    double count = (double)(last - first + 1);
    bool may_be_curved = count < FLAT_SPOT && is_smooth(s, start->point) && is_smooth(s, last);
    double line_cost = may_be_curved ? FLAT_SPOT_COST : 1;
    for (int is_arc = 0; is_arc <= (count > 3); is_arc++) {
        lm_circle circle = is_arc ? lm_fit_circle(moments) : lm_fit_line(moments);
        double error = circle.mean_square * moments->weight / count;
        double cost = start->cost + (is_arc ? ARC_COST : line_cost) + ERROR_COST * error;
        bool is_chord = to == from + 1 && !is_arc; // always allowed, so that a chain exists
        if (!is_chord && !(error < 0.5)) continue;
        if (cost < end->cost - LEAST_SAVING && (is_chord || follows(s, &circle, first, last)))
            *end = (lm_knot){end->point, from, cost, is_arc};
        if (cost >= end->cost - LEAST_SAVING &&
            (is_arc || ERROR_COST * error < ARC_COST - line_cost || count <= 3))
            return true;
    }
    return end->previous == from;
}

static void reach_from(lm_stretches *s, size_t from) {
    const lm_border_point *points = s->points.items;
    size_t at = first_own_point(s, s->knots.items[from].point);
    lm_moments moments = {.origin = lm_position_of(points[at])};
    int misses = 0;
    for (size_t to = from + 1; to < s->knots.count && to <= from + MAX_STRETCH_KNOTS; to++) {
        size_t end = s->knots.items[to].point;
        for (; at <= end; at++) lm_moments_add(&moments, points[at], weight_of(points[at]));
        misses = try_stretch(s, from, to, &moments) ? 0 : misses + 1;
        if (misses == MAX_MISSES || points[end].is_corner) break;
    }
}

// The points at a corner lie on neither side, so a stretch that can spare them is fitted without.
static lm_circle fit_stretch(const lm_stretches *s, size_t first, size_t last, bool is_arc) {
    const lm_border_point *points = s->points.items;
    lm_moments moments = {.origin = lm_position_of(points[first])};
    for (size_t i = last > first + 1 ? first_own_point(s, first) : first; i <= last; i++) {
        double weight = weight_of(points[i]);
        lm_moments_add(&moments, points[i], weight * weight);
    }
    lm_circle circle = lm_fit_circle(&moments);
    return is_arc && isfinite(circle.mean_square) ? circle : lm_fit_line(&moments);
}

static void choose_stretches(lm_stretches *s, bool is_aliased) {
    find_knots(s, is_aliased ? 0.75 * ALIASED_TOLERANCE : 0.5 * s->tolerance);
    for (size_t from = 0; from + 1 < s->knots.count; from++) reach_from(s, from);
    const lm_knot *knots = s->knots.items;
    s->list.count = 0;
    for (size_t to = s->knots.count - 1; to; to = knots[to].previous) s->list.count++;
    for (size_t to = s->knots.count - 1, i = s->list.count; to; to = knots[to].previous) {
        size_t first = knots[knots[to].previous].point, last = knots[to].point;
        s->list.items[--i] =
            (lm_stretch){first, last, fit_stretch(s, first, last, knots[to].is_arc)};
    }
}

// A border that is nearly a circle was surely meant as one. Some programs draw it as a polygon.
static bool take_as_circle(lm_stretches *s, bool is_aliased) {
    size_t last = s->points.count - 1;
    if (last < MIN_CIRCLE_POINTS) return false;
    lm_circle circle = fit_stretch(s, 0, last, true);
    double slacks = fmax(1, CIRCLE_SLACK / (is_aliased ? ALIASED_TOLERANCE : s->tolerance));
    lm_vector normal;
    double turned = 0;
    for (const lm_border_point *p = s->points.items; p < s->points.items + last; p++) {
        if (!is_near(&circle, *p, slacks, &normal)) return false;
        turned += 2 * circle.a * ((p[1].x - p->x) * normal.y - (p[1].y - p->y) * normal.x);
    }
    s->list.items[0] = (lm_stretch){0, last, circle};
    s->list.count = 1;
    return fabs(turned) > M_PI; // false for a border that goes along a thin arc and back
}

bool lm_find_stretches(lm_stretches *s, const lm_borders *borders, lm_border border) {
    if (!LM_RESERVE(s->points, border.count + 1) || !LM_RESERVE(s->knots, border.count + 1) ||
        !LM_RESERVE(s->list, border.count))
        return false;
    for (size_t i = 0; i < border.count; i++)
        s->points.items[i] = borders->points.items[border.first + i];
    s->points.count = border.count;
    size_t sharpest = set_slack(s, border.is_aliased);
    s->points.count++;
    start_at(s, sharpest);
    if (take_as_circle(s, border.is_aliased)) return true;
    choose_stretches(s, border.is_aliased);
    // The start was a guess, and may have cut a stretch in two. A knot that was chosen is better.
    if (s->list.count > 1 && !s->points.items[0].is_corner) {
        start_at(s, s->list.items[s->list.count / 2].first);
        choose_stretches(s, border.is_aliased);
    }
    return true;
}

void lm_stretches_free(lm_stretches *stretches) {
    free(stretches->points.items);
    free(stretches->knots.items);
    free(stretches->list.items);
}
