// Strokes. A stroke covers what a bar across the centre line sweeps, and its joins and caps. Each
// of those areas is given a contour that runs anticlockwise, with the edges that they share left
// out.
#include "path/stroke.h"

#include "base/sized.h"
#include "path/path_limits.h"
#include "path/regions.h"
#include "path/segments.h"
#include "path/sweep.h"
#include "path/weld.h"

#include <stdlib.h>

// A long line is welded in stretches, since a wide stroke's contour can cross itself very often.
// They overlap, so that snapping cannot open a crack between them.
enum { STRETCH_LEGS = 64, OVERLAP_LEGS = 3 };

typedef struct stroker {
    limn_stroking style;
    bool is_dashed;
    size_t dash_count;
    lm_legs legs;
    lm_edges contour, welded;
    LM_ARRAY(lm_operand) stretches; // in `welded`. Until the last is there, each is only a count.
    lm_sweep sweep;                 // into `contour`, by half the width
    limn_error *error;
} stroker;

// ---- One contour --------------------------------------------------------------------------------

static lm_vector beside(const stroker *s, lm_vector point, lm_vector direction) {
    return step(point, to_the_right(direction), s->sweep.distance);
}

static void add_outer_join(stroker *s, lm_vector corner, lm_vector in, lm_vector out,
                           limn_join join) {
    lm_sweep *sweep = &s->sweep;
    double cosine = norm(plus(in, out)) / 2, sine = norm(minus(in, out)) / 2; // of half the turn
    double limit = s->style.miter_limit;
    lm_vector from = beside(s, corner, in), to = beside(s, corner, out);
    if (join == LIMN_JOIN_ROUND) {
        lm_sweep_arc(sweep, to, sine / (1 + cosine));
        return;
    }
    if (join != LIMN_JOIN_BEVEL && cosine * limit >= 1) {
        lm_sweep_line(sweep, step(from, in, sweep->distance * sine / cosine));
    } else if (join == LIMN_JOIN_MITER_CLIP) {
        double length = sweep->distance * (limit - cosine) / sine;
        lm_sweep_line(sweep, step(from, in, length));
        lm_sweep_line(sweep, step(to, out, -length));
    }
    lm_sweep_line(sweep, to);
}

static void add_join(stroker *s, const lm_leg *before, const lm_leg *after, bool is_in_curve) {
    lm_vector corner = start_of(&after->edge), in = before->last, out = after->first;
    double turn = lm_cross(in, out);
    if (fabs(turn) < 1e-7 && lm_dot(in, out) > 0) return;
    if (turn >= 0) {
        add_outer_join(s, corner, in, out, is_in_curve ? LIMN_JOIN_ROUND : s->style.join);
    } else {
        lm_sweep_line(&s->sweep, corner), lm_sweep_line(&s->sweep, beside(s, corner, out));
    }
}

static void add_cap(stroker *s, const lm_leg *leg, limn_cap cap) {
    lm_sweep *sweep = &s->sweep;
    lm_vector to = beside(s, end_of(&leg->edge), times(leg->last, -1));
    if (cap == LIMN_CAP_SQUARE) {
        lm_sweep_line(sweep, step(sweep->at, leg->last, sweep->distance));
        lm_sweep_line(sweep, step(to, leg->last, sweep->distance));
    }
    lm_sweep_arc(sweep, to, cap == LIMN_CAP_ROUND);
}

static lm_leg leg_at(lm_centre_line line, size_t index, bool is_backwards) {
    const lm_leg *leg = &line.legs[index % line.count];
    if (!is_backwards) return *leg;
    return (lm_leg){reversed(&leg->edge), times(leg->last, -1), times(leg->first, -1),
                    line.legs[(index + 1) % line.count].is_in_curve};
}

// Goes up the right of `count` legs from `first`, and back down their left.
static void add_contour(stroker *s, lm_centre_line line, size_t first, size_t count) {
    lm_leg leg = leg_at(line, first, false);
    lm_vector start = s->sweep.at = beside(s, start_of(&leg.edge), leg.first);
    for (int is_backwards = 0; is_backwards < 2; is_backwards++) {
        for (size_t i = 0; i < count; i++) {
            lm_leg next = leg_at(line, first + (is_backwards ? count - 1 - i : i), is_backwards);
            if (i > 0) add_join(s, &leg, &next, next.is_in_curve);
            leg = next;
            lm_sweep_edge(&s->sweep, &leg.edge, leg.last, beside(s, end_of(&leg.edge), leg.last));
        }
        bool is_end = !line.is_closed && (is_backwards ? first == 0 : first + count == line.count);
        add_cap(s, &leg, is_end ? s->style.cap : LIMN_CAP_BUTT);
    }
    lm_sweep_line(&s->sweep, start);
}

// ---- All contours -------------------------------------------------------------------------------

static bool stroke_line(void *user, lm_centre_line line) {
    stroker *s = user;
    // A closed line goes on over its first leg again, which gives it the join there.
    size_t total = line.count + line.is_closed;
    for (size_t first = 0, count = 0; first + count < total;) {
        first += count ? count - OVERLAP_LEGS : 0;
        count = total - first < STRETCH_LEGS ? total - first : STRETCH_LEGS;
        s->contour.count = 0;
        add_contour(s, line, first, count);
        if (s->sweep.is_out_of_memory) return lm_fail_memory(s->error);
        lm_operand contour = operand_of(&s->contour);
        size_t before = s->welded.count;
        if (!lm_weld(&contour, 1, LM_WELD_POSITIVE, &s->welded, s->error)) return false;
        if (s->welded.count > LM_MAX_EDGES) return lm_fail_edge_count(s->error);
        if (!LM_PUSH(s->stretches, (lm_operand){NULL, s->welded.count - before}))
            return lm_fail_memory(s->error);
    }
    return true;
}

// Editors' rounding leaves control points very near their ends. The curve would turn sharply there,
// which flares a flat cap and rounds a mitre. So such a point moves onto its end, unless both caps
// and joins are round, which hides the turn.
static lm_segment without_stubs(const stroker *s, const lm_segment *segment) {
    lm_segment smooth = *segment;
    if (segment->kind != LM_SEGMENT_CURVE || segment->weight != 1 ||
        (s->style.cap == LIMN_CAP_ROUND && s->style.join == LIMN_JOIN_ROUND))
        return smooth;
    const lm_vector ends[2] = {segment[-1].end, segment->end};
    double stub = fmin(norm(minus(ends[1], ends[0])) / 1000, s->style.width / 100);
    for (int i = 0; i < 2; i++)
        if (norm(minus(smooth.controls[i], ends[i])) < stub) smooth.controls[i] = ends[i];
    return smooth;
}

// An edge no longer than `noise` is left by rounding, and has no direction to go by.
static bool add_legs(stroker *s, const lm_segment *segment, const limn_matrix *matrix,
                     double noise) {
    s->contour.count = 0;
    const lm_segment pair[2] = {segment[-1], without_stubs(s, segment)};
    if (!lm_segment_to_edges(&pair[1], matrix, 0, &s->contour, s->error)) return false;
    if (s->legs.count > LM_MAX_EDGES) return lm_fail_edge_count(s->error);
    size_t first = s->legs.count;
    for (size_t i = 0; i < s->contour.count; i++) {
        const lm_edge *e = &s->contour.items[i];
        if (largest_component(chord_of(e)) > noise &&
            !LM_PUSH(s->legs, (lm_leg){*e, lm_edge_tangent(e, -1), lm_edge_tangent(e, 1),
                                       s->legs.count > first}))
            return lm_fail_memory(s->error);
    }
    return true;
}

static bool stroke_pen(stroker *s, const limn_pen *pen, const limn_matrix *matrix) {
    const lm_segment *segments = pen->segments.items;
    for (size_t first = 0, end; first < pen->segments.count; first = end) {
        end = lm_pen_contour_end(pen, first);
        if (end == first + 1) continue;
        s->legs.count = 0;
        for (size_t i = first + 1; i < end; i++)
            if (!add_legs(s, &segments[i], matrix, 1e-12 * pen->largest + 1e-100)) return false;
        lm_vector start = mapped(matrix, segments[first].end);
        lm_leg spot = {edge_between(start, start, 0), {1, 0}, {1, 0}, false};
        lm_centre_line line = {s->legs.items, s->legs.count,
                               segments[end - 1].kind == LM_SEGMENT_CLOSE};
        if (!line.count) line = (lm_centre_line){&spot, 1, false};
        if (!(s->is_dashed ? lm_dash(line, &s->style, &s->dash_count, stroke_line, s, s->error)
                           : stroke_line(s, line)))
            return false;
    }
    return true;
}

static bool is_length(double number) { return number >= 0 && number < LM_MAX_COORDINATE; }

static const char *fault_in(const limn_stroking *style) {
    if (!is_length(style->width)) return "width must be 0 or more, and below 1e15";
    if ((unsigned)style->cap > LIMN_CAP_SQUARE) return "cap is not a limn_cap";
    if ((unsigned)style->join > LIMN_JOIN_MITER_CLIP) return "join is not a limn_join";
    if (!(style->miter_limit >= 1 && isfinite(style->miter_limit)))
        return "miter limit must be 1 or more, and finite";
    if (!isfinite(style->dash_offset)) return "dash offset must be finite";
    if (style->dash_count && !style->dashes) return "dashes are NULL, but their count is not 0";
    for (size_t i = 0; i < style->dash_count; i++)
        if (!is_length(style->dashes[i])) return "dashes must be 0 or more, and below 1e15";
    return NULL;
}

static bool read_style(stroker *s, const limn_stroking *stroking) {
    if (!stroking) return lm_fail(s->error, LIMN_ERROR_ARGUMENT, "the stroking is NULL");
    if (!lm_read_sized(&s->style, sizeof s->style, stroking, "limn_default_stroking", s->error))
        return false;
    const char *fault = fault_in(&s->style);
    if (fault) return lm_fail(s->error, LIMN_ERROR_ARGUMENT, "a stroke's %s", fault);
    s->sweep.distance = s->style.width / 2;
    for (size_t i = 0; i < s->style.dash_count; i++) s->is_dashed |= s->style.dashes[i] > 0;
    return true;
}

static bool unite_stretches(stroker *s, lm_edges *border) {
    if (!s->welded.count) return true;
    const lm_edge *next = s->welded.items;
    for (size_t i = 0; i < s->stretches.count; next += s->stretches.items[i++].count)
        s->stretches.items[i].edges = next;
    return lm_unite(s->stretches.items, s->stretches.count, border, s->error);
}

limn_path *limn_path_stroke(const limn_pen *pen, const limn_stroking *stroking,
                            const limn_matrix *matrix, limn_error *error) {
    stroker s = {.sweep.contour = &s.contour, .error = error};
    limn_matrix after, before = LM_IDENTITY;
    if (!lm_pen_check(pen, error) || !read_style(&s, stroking) ||
        !lm_read_matrix(&after, matrix, error))
        return NULL;
    // A drawing far from the origin, as on a map, keeps its detail if the matrix brings it nearer.
    lm_vector start = mapped(&after, pen->start);
    if (largest_component(start) < largest_component((lm_vector){after.e, after.f}) / 16)
        before.e = -pen->start.x, before.f = -pen->start.y, after.e = start.x, after.f = start.y;
    lm_edges border = {0};
    bool ok =
        s.sweep.distance == 0 || (stroke_pen(&s, pen, &before) && unite_stretches(&s, &border));
    limn_path *path = ok ? lm_path_of_mapped(&border, &after, error) : NULL;
    free(border.items);
    free(s.legs.items);
    free(s.contour.items);
    free(s.welded.items);
    free(s.stretches.items);
    return path;
}
