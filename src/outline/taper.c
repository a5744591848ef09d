// Extrapolating the end of a tip that is too thin for floats.
// Between two circles of radius r that touch, the gap at a distance s is s²/r. Floats lose it at
// about 1e-7 r, which is still 3e-4 r from the tip. So the last stretch is found by fitting the
// width to a power of the distance from the tip.
#include "outline/taper.h"

#include <float.h>

// In units of the field's rounding.
enum { NARROWEST_FITTED = 3, WIDEST_FITTED = 512, LOST_WIDTH = 6 };

enum { FEWEST_FITTED = 4 };

// The width is (slope * (end - along))^power.
typedef struct taper {
    double power, slope, end;
    double misfit;
} taper;

static double width_at(taper t, double along) {
    return pow(t.slope * fmax(t.end - along, 0), t.power);
}

// A root of the width falls along a line. The weights undo what the root does to the noise.
static taper fit_power(const lm_section *first, const lm_section *end, double power) {
    double total = 0, s = 0, u = 0, ss = 0, su = 0;
    for (const lm_section *at = first; at < end; at++) {
        double width = lm_section_width(*at), root = pow(width, 1 / power);
        double weight = width * width / (root * root), along = at->along - first->along;
        total += weight, s += weight * along, u += weight * root;
        ss += weight * along * along, su += weight * along * root;
    }
    double slope = (s * u - total * su) / (total * ss - s * s);
    taper t = {power, slope, first->along + (s + u / slope) / total, slope > 0 ? 0 : INFINITY};
    for (const lm_section *at = first; at < end && slope > 0; at++)
        t.misfit += pow(lm_section_width(*at) - width_at(t, at->along), 2);
    return t;
}

// A free power would be ill conditioned, and curves meet with few of them.
static taper fit_taper(const lm_section *first, const lm_section *end) {
    static const double powers[] = {1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5, 6};
    taper best = {.misfit = INFINITY};
    for (size_t i = 0; i < sizeof powers / sizeof *powers; i++) {
        taper t = fit_power(first, end, powers[i]);
        if (t.misfit < best.misfit) best = t;
    }
    return best;
}

// A field rounds as its largest terms do: the coordinates, or the radius of a curve that makes the
// cusp, even if that cusp is at the origin.
static double rounding_of(const lm_section *sections, size_t count, double extent) {
    lm_vector at = lm_section_middle(sections[count - 1]);
    double length = sections[count - 1].along;
    double radius = fmin(length * length / lm_section_width(sections[0]), extent);
    return FLT_EPSILON * fmax(fmax(fabs(at.x), fabs(at.y)), radius);
}

// The parabola through the middles of three sections.
static lm_vector middle_at(lm_section a, lm_section b, lm_section c, double along) {
    lm_vector p = lm_section_middle(a), q = lm_section_middle(b), r = lm_section_middle(c);
    return lm_between(lm_between(p, q, (along - a.along) / (b.along - a.along)),
                      lm_between(q, r, (along - b.along) / (c.along - b.along)),
                      (along - a.along) / (c.along - a.along));
}

size_t lm_extend_taper(lm_section *sections, size_t count, double extent) {
    double rounding = rounding_of(sections, count, extent);
    size_t first = 0, end = 0;
    while (end < count && lm_section_width(sections[end]) > NARROWEST_FITTED * rounding) end++;
    if (end < FEWEST_FITTED) return count;
    while (first + FEWEST_FITTED < end &&
           lm_section_width(sections[first]) > WIDEST_FITTED * rounding)
        first++;
    taper t = fit_taper(sections + first, sections + end);
    lm_section a = sections[first], b = sections[(first + end - 1) / 2], c = sections[end - 1];
    // A tip that ends while it is still wide enough to see was cut off.
    double left = t.end - c.along;
    if (!isfinite(t.misfit) || !(left > 0 && left < 2 * c.along) ||
        width_at(t, sections[count - 1].along) > LOST_WIDTH * rounding)
        return count;
    for (int i = 1; i <= LM_TAPER_SECTIONS; i++) {
        double along = c.along + left * i / LM_TAPER_SECTIONS;
        lm_vector at = middle_at(a, b, c, along);
        sections[end++] = (lm_section){at, at, along};
    }
    return end;
}
