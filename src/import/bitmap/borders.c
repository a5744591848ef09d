// Walking the sides of pixels between the inside and the outside. The coverage in the row or column
// that crosses each side then tells where the edge is.
#include "import/bitmap/borders.h"

#include "import/bitmap/histogram.h"

#include <math.h>
#include <stdlib.h>

enum { INSIDE = 1, WALKED = 2 }; // a pixel's marks; WALKED is about its left side
enum { RIGHT, UP, LEFT, DOWN };
enum {
    FAINTEST_LINE = 80, // the least coverage, of 255, summed across a line that is kept
    PARTIAL = 30,       // coverage this far from 0 and 255 shows anti-aliasing
    LONG_RUN = 7,       // pixels; a straight run this long is no stair of a slanting edge
    RIPPLE_AREA = 8,    // pixels; a larger hole is never noise
    ICON_SIDE = 64,     // pixels; a picture up to this size keeps its specks
};

#define MAX_OFFSET 0.9 // a row that puts the edge further from its side has met a corner
#define MAX_BLUR 0.04  // of the shorter side
#define LEVEL 0.15     // of the step across an edge: a smaller one is flat
#define RIPPLE 0.08    // a fall in coverage that may be noise

static const int step_x[] = {1, 0, -1, 0}, step_y[] = {0, 1, 0, -1};

// A side of an inside pixel, which is on the left of the heading.
typedef struct side {
    int16_t x, y, heading;
} side;

typedef struct walker {
    const lm_coverage *coverage;
    const uint8_t *shares; // at the pixel 0, 0
    uint8_t *marks;        // likewise
    ptrdiff_t steps[4];
    LM_ARRAY(side) sides;  // of one border
    size_t step_count;     // of all that were kept
    lm_histogram contrast; // across those
    lm_borders *borders;
} walker;

// Whether a pixel is the strongest across a line too thin to cover half of it. With a `flip` of
// 255, the line is a gap.
static bool is_on_line(const uint8_t *at, ptrdiff_t step, int flip) {
    int own = *at ^ flip, before = at[-step] ^ flip, after = at[step] ^ flip;
    return own >= before && own > after && own + before + after >= FAINTEST_LINE &&
           (at[-2 * step] ^ flip) + (at[2 * step] ^ flip) < own / 2;
}

static void mark_inside(lm_coverage *coverage) {
    const lm_plane *shares = &coverage->shares;
    for (int y = 0; y < shares->height; y++) {
        const uint8_t *at = lm_plane_row(shares, y);
        uint8_t *marks = lm_plane_row(&coverage->scratch, y);
        for (int x = 0; x < shares->width; x++, at++) {
            int flip = *at > 127 ? 255 : 0;
            bool is_line =
                *at != flip && (is_on_line(at, 1, flip) || is_on_line(at, shares->stride, flip));
            marks[x] = (flip != 0) != is_line ? INSIDE : 0;
        }
    }
}

static ptrdiff_t index_of(const walker *w, side s) { return s.y * w->steps[UP] + s.x; }
static int right_of(int heading) { return (heading + 3) % 4; }

// Where two pixels touch at a corner, the rarer kind is joined, as in Peter Selinger's Potrace.
static bool is_inside_rarer(const uint8_t *mark, ptrdiff_t ahead, ptrdiff_t out) {
    int count = 0;
    for (int i = -1; i <= 2; i++)
        for (int k = -1; k <= 2; k++) count += mark[i * ahead + k * out] & INSIDE;
    return count <= 8;
}

static side next_side(const walker *w, side s) {
    int right = right_of(s.heading);
    const uint8_t *mark = w->marks + index_of(w, s);
    ptrdiff_t ahead = w->steps[s.heading], out = w->steps[right];
    int x = s.x + step_x[s.heading], y = s.y + step_y[s.heading];
    if (mark[ahead + out] & INSIDE && (mark[ahead] & INSIDE || is_inside_rarer(mark, ahead, out)))
        return (side){(int16_t)(x + step_x[right]), (int16_t)(y + step_y[right]), (int16_t)right};
    if (mark[ahead] & INSIDE) return (side){(int16_t)x, (int16_t)y, s.heading};
    return (side){s.x, s.y, (int16_t)((s.heading + 1) % 4)};
}

// The pixels in a line away from one side of an edge. For the outside they are inverted, so that
// both sides rise to 1.
typedef struct profile {
    double near, next, far;
    bool is_alone; // `next` is beyond another edge
} profile;

static profile profile_at(const walker *w, ptrdiff_t at, ptrdiff_t away, int flip) {
    const uint8_t *p = w->shares + at;
    return (profile){(*p ^ flip) / 255.0, (p[away] ^ flip) / 255.0, (p[2 * away] ^ flip) / 255.0,
                     (w->marks[at] ^ w->marks[at + away]) & INSIDE};
}

// How far short of 1 a profile levels off, as it does in a row that a corner only partly covers.
static double plateau_gap(profile p, double step) {
    bool is_level = !p.is_alone && fabs(p.far - p.next) < LEVEL * step && p.far > p.near - RIPPLE;
    return is_level ? 1 - fmax(p.near, p.far) : 0;
}

// What a profile lacks of its plateau. Adds to `rise` how far it has come by its end.
static double shortfall(profile p, double gap, double across, double *rise) {
    bool is_wide =
        !p.is_alone && p.next > p.near - RIPPLE && p.far > p.next - RIPPLE && p.far > 0.5;
    *rise += is_wide ? (p.next + p.far) / 2 - 0.5 : 0.5;
    if (is_wide) return 2 - 2 * gap - p.near - p.next;
    // A lone pixel has an edge on each side, and lacks more toward its emptier neighbour.
    return (1 - p.near) * (p.is_alone ? (p.next + 0.02) / (across + p.next + 0.04) : 1);
}

// For a sharp, straight edge the sum of the coverage across it is exact. Dividing by the rise makes
// that a step of Newton's method for a blurred one.
static double edge_offset(const walker *w, side s) {
    ptrdiff_t at = index_of(w, s), away = w->steps[right_of(s.heading)];
    profile in = profile_at(w, at, -away, 0), out = profile_at(w, at + away, away, 255);
    double step = in.near + out.near - 1, rise = 0;
    double beyond = shortfall(out, plateau_gap(out, step), 1 - in.near, &rise);
    double lacking = shortfall(in, plateau_gap(in, step), 1 - out.near, &rise);
    return (beyond - lacking) / fmax(rise, 0.05);
}

static side side_at(const walker *w, size_t index, int later) {
    return w->sides.items[(index + 2 * w->sides.count + (size_t)later) % w->sides.count];
}

static bool turns_after(const walker *w, size_t index, int later) {
    return side_at(w, index, later).heading != side_at(w, index, later + 1).heading;
}

// A row or column that runs along the edge tells little of where that is.
static bool is_crossed_squarely(const walker *w, size_t index) {
    int counts[4] = {0}, own = w->sides.items[index].heading;
    for (int i = -2; i <= 2; i++) counts[(side_at(w, index, i).heading - own + 4) % 4]++;
    return counts[0] >= abs(counts[1] - counts[3]);
}

// Whether the straight run on one side of a turn is more than a stair of a slanting edge, which is
// short and ends at a step of one pixel. `way` is 1 for the run after the turn, and -1 before it.
static bool is_firm_run(const walker *w, size_t index, int way) {
    int length = 1;
    while (length < LONG_RUN && !turns_after(w, index, way * length)) length++;
    return length == LONG_RUN || (length > 1 && !turns_after(w, index, way * (length + 1)));
}

typedef struct survey {
    double area;
    bool is_aliased;
    bool is_ripple; // a small hole that is only a little paler than the ink around it
    bool is_blocky; // it has no step of one pixel, so each turn is a corner
} survey;

static survey survey_border(const walker *w) {
    size_t turns = 0, soft_turns = 0, steps = 0;
    double area = 0;
    int least = 255;
    for (size_t i = 0; i < w->sides.count; i++) {
        side s = w->sides.items[i];
        area += step_y[s.heading] * (s.x + (s.heading == UP));
        const uint8_t *at = w->shares + index_of(w, s),
                      *beyond = at + w->steps[right_of(s.heading)];
        least = *beyond < least ? *beyond : least;
        if (!turns_after(w, i, 0)) continue;
        turns++;
        soft_turns += *at < 255 - PARTIAL || *beyond > PARTIAL;
        steps += side_at(w, i, 1).heading != s.heading && side_at(w, i, 2).heading == s.heading;
    }
    return (survey){fabs(area), 5 * soft_turns < turns,
                    area < 0 && area > -RIPPLE_AREA && least > 2 * PARTIAL, steps == 0};
}

static bool add_point(walker *w, side s, double ahead, double out, bool is_corner) {
    int right = right_of(s.heading);
    double x = s.x + 0.5 + ahead * step_x[s.heading] + (0.5 + out) * step_x[right];
    double y = s.y + 0.5 + ahead * step_y[s.heading] + (0.5 + out) * step_y[right];
    return LM_PUSH(w->borders->points,
                   (lm_border_point){(float)x, (float)y, .is_corner = is_corner});
}

static bool add_border(walker *w, survey kind) {
    lm_border border = {w->borders->points.count, 0, kind.is_aliased};
    for (size_t i = 0; i < w->sides.count; i++) {
        side s = w->sides.items[i];
        if (kind.is_aliased) {
            bool is_corner = turns_after(w, i, 0) &&
                             (kind.is_blocky || (is_firm_run(w, i, -1) && is_firm_run(w, i, 1)));
            if (!add_point(w, s, 0, 0, false) || (is_corner && !add_point(w, s, 0.5, 0, true)))
                return false;
        } else if (is_crossed_squarely(w, i)) {
            const uint8_t *at = w->shares + index_of(w, s);
            w->contrast.counts[abs(*at - at[w->steps[right_of(s.heading)]])]++;
            double offset = edge_offset(w, s);
            if (fabs(offset) < MAX_OFFSET && !add_point(w, s, 0, offset, false)) return false;
        }
    }
    border.count = w->borders->points.count - border.first;
    return border.count < 3 || LM_PUSH(w->borders->list, border);
}

// In an icon every pixel counts, and so does a dot that was drawn with anti-aliasing.
static double speck_area(const lm_coverage *coverage, bool is_aliased) {
    double longer = fmax(coverage->shares.width, coverage->shares.height);
    if (coverage->is_noisy) return fmin(ceil(8 + longer / 400), 20);
    return is_aliased && longer > ICON_SIDE ? 3 : 0;
}

static limn_status walk_border(walker *w, side start) {
    w->sides.count = 0;
    side s = start;
    do {
        if (w->step_count + w->sides.count == LM_MAX_BORDER_STEPS) return LIMN_ERROR_LIMIT;
        if (!LM_PUSH(w->sides, s)) return LIMN_ERROR_MEMORY;
        if (s.heading == DOWN) w->marks[index_of(w, s)] |= WALKED;
        s = next_side(w, s);
    } while (s.x != start.x || s.y != start.y || s.heading != start.heading);
    survey kind = survey_border(w);
    if (kind.is_ripple) return LIMN_OK;
    double least = speck_area(w->coverage, kind.is_aliased);
    if (kind.area < least) {
        w->borders->speck_count++;
        w->borders->speck_area = least;
        return LIMN_OK;
    }
    w->step_count += w->sides.count;
    return add_border(w, kind) ? LIMN_OK : LIMN_ERROR_MEMORY;
}

limn_status lm_find_borders(lm_coverage *coverage, lm_borders *borders) {
    mark_inside(coverage);
    const lm_plane *marks = &coverage->scratch;
    walker w = {coverage, lm_plane_row(&coverage->shares, 0), lm_plane_row(marks, 0),
                .steps = {1, marks->stride, -1, -marks->stride}, .borders = borders};
    limn_status status = LIMN_OK;
    for (int y = 0; y < marks->height; y++) {
        const uint8_t *row = lm_plane_row(marks, y);
        for (int x = 0; !status && x < marks->width; x++)
            if (row[x] == INSIDE && !row[x - 1])
                status = walk_border(&w, (side){(int16_t)x, (int16_t)y, DOWN});
    }
    free(w.sides.items);
    double blur = lm_count_from(&w.contrast, 1) ? 255.0 / lm_quantile(&w.contrast, 1, 0.75) : 1;
    borders->blur = fmin(blur, 1 + MAX_BLUR * fmin(marks->width, marks->height));
    return status;
}

void lm_borders_free(lm_borders *borders) {
    free(borders->points.items);
    free(borders->list.items);
}
