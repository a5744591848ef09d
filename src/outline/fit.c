// Fitting lines and arcs greedily: between one stop and the next, each goes as far as it can.
#include "outline/fit.h"

#include "outline/joints.h"
#include "outline/slivers.h"
#include "outline/span.h"

#include <math.h>
#include <stdlib.h>

#define FLAT_BULGE 0.1     // an arc that bends less may as well be a line
#define LINE_SHARE 0.85    // a line that gets this far along an arc is the truer piece
#define CRAMPED_SHARE 0.35 // of `thin`: two pieces that each stray this far still do not meet
#define GIRTH_SHARE 0.08 // of a ring's girth: the most that its pieces stray, so it keeps its form
#define MAIN_RUN_SHARE 0.75 // of a piece
#define CLOSE 4             // times the noise: a piece this near to a run follows it

// Whether an arc follows the crossings closely where a line would not, however flat it is.
static bool is_true_arc(lm_span_ends span, size_t end, double bulge, double close) {
    const lm_crossing *last = span.first + (span.ends[end] - span.ends[0]);
    span.last = end;
    return fabs(bulge) * lm_distance(lm_position(*span.first), lm_position(*last)) > 2 * close &&
           lm_longest_span(span, (lm_allowance){close, close}, true) == end;
}

// The longest piece from the knot `first` toward the knot `stop`. Returns the knot at which it
// ends.
static size_t longest_piece(const lm_fitter *fitter, lm_allowance allowance, double close,
                            size_t first, size_t stop, double *bulge) {
    const uint32_t *knots = fitter->knots.items + first;
    lm_span_ends span = {fitter->points.items + knots[0], knots, stop - first};
    size_t line = lm_longest_span(span, allowance, false),
           arc = lm_longest_span(span, allowance, true);
    *bulge = lm_bulge_through(span.first, fitter->points.items + knots[arc]);
    bool is_nearly_as_long =
        arc < span.last && knots[line] - knots[0] >= LINE_SHARE * (knots[arc] - knots[0]);
    bool is_line = line > arc || ((line == arc || is_nearly_as_long) && fabs(*bulge) < FLAT_BULGE);
    if (is_line && line == arc && is_true_arc(span, arc, *bulge, close)) is_line = false;
    if (is_line) *bulge = 0;
    return first + (is_line ? line : arc);
}

static lm_crossing knot_at(const lm_fitter *fitter, size_t knot) {
    return fitter->points.items[fitter->knots.items[knot]];
}

// The knot that starts a run which makes up most of the way from `first` to `end`, or else `end`.
static size_t main_run_of(const lm_fitter *fitter, size_t first, size_t end, double thin) {
    double total = 0, longest = 0;
    size_t start = first;
    for (size_t i = first; i < end; i++) {
        double length =
            lm_distance(lm_position(knot_at(fitter, i)), lm_position(knot_at(fitter, i + 1)));
        total += length;
        if (length > longest) longest = length, start = i;
    }
    return longest < MAIN_RUN_SHARE * total || longest < thin ? end : start;
}

// A piece that is mostly one run must not be tilted by the little that it takes in at its ends, or
// a bar with round ends would become a wedge.
static size_t next_piece(const lm_fitter *fitter, lm_allowance allowance, const lm_fit_rules *rules,
                         size_t first, size_t stop, double *bulge) {
    double close = fmin(CLOSE * rules->noise, allowance.cramped);
    size_t end = longest_piece(fitter, allowance, close, first, stop, bulge);
    size_t run = main_run_of(fitter, first, end, rules->thin);
    if (run == end || end == first + 1) return end;
    lm_curve piece = lm_curve_of(knot_at(fitter, first), knot_at(fitter, end), *bulge);
    lm_vector normal;
    if (fabs(lm_curve_distance(&piece, lm_position(knot_at(fitter, run)), &normal)) < close &&
        fabs(lm_curve_distance(&piece, lm_position(knot_at(fitter, run + 1)), &normal)) < close)
        return end;
    return longest_piece(fitter, allowance, close, first, run > first ? run : first + 1, bulge);
}

// Adds a knot halfway along a run. One piece fits any run, unless a corner has bent it too far.
static bool halve(lm_fitter *fitter, size_t knot) {
    if (!LM_PUSH(fitter->knots, 0)) return false;
    uint32_t *knots = fitter->knots.items;
    for (size_t i = fitter->knots.count - 1; i > knot + 1; i--) knots[i] = knots[i - 1];
    knots[knot + 1] = (knots[knot] + knots[knot + 2]) / 2;
    for (size_t i = 0; i < fitter->stops.count; i++)
        fitter->stops.items[i] += fitter->stops.items[i] > knot;
    return true;
}

limn_status lm_fit_ring(lm_fitter *fitter, const lm_fit_rules *rules, lm_loops *loops) {
    double girth = lm_girth_of(&fitter->ring);
    if (girth == 0) return LIMN_OK;
    limn_status status = lm_place_knots(fitter, rules);
    if (status) return status;

    double error = fmin(rules->error, fmax(GIRTH_SHARE * girth, 2 * rules->noise));
    lm_allowance allowance = {error, fmin(error, CRAMPED_SHARE * rules->thin)};
    size_t before = loops->vertices.count;
    bool has_arc = false;
    for (size_t knot = 0, stop = 1; stop < fitter->stops.count;) {
        limn_vertex vertex = {fitter->points.items[fitter->knots.items[knot]].x,
                              fitter->points.items[fitter->knots.items[knot]].y, 0};
        size_t end =
            next_piece(fitter, allowance, rules, knot, fitter->stops.items[stop], &vertex.bulge);
        if (!(end == knot ? halve(fitter, knot) : LM_PUSH(loops->vertices, vertex)))
            return LIMN_ERROR_MEMORY;
        has_arc |= vertex.bulge != 0;
        knot = end;
        stop += knot == fitter->stops.items[stop];
    }
    if (loops->vertices.count - before < (has_arc ? 2 : 3)) {
        loops->vertices.count = before;
        return LIMN_OK;
    }
    lm_settle_joints(loops->vertices.items + before, loops->vertices.count - before,
                     fmin(CLOSE * rules->noise, allowance.cramped));
    return LM_PUSH(loops->ends, loops->vertices.count) ? LIMN_OK : LIMN_ERROR_MEMORY;
}

void lm_fitter_free(lm_fitter *fitter) {
    lm_cells_free(&fitter->field.cells, fitter->field.sampler);
    free(fitter->brackets.items);
    free(fitter->runs.items);
    free(fitter->corners.items);
    free(fitter->ring.items);
    free(fitter->points.items);
    free(fitter->knots.items);
    free(fitter->stops.items);
}
