// The bounds, length and vertices of what a pen has drawn.
#include "base/error.h"
#include "path/pen.h"
#include "path/segments.h"

static lm_box with_point(lm_box box, lm_vector p) {
    return lm_box_join(box, (lm_box){p.x, p.y, p.x, p.y});
}

// A curve is furthest along an axis where its velocity along it changes sign.
static lm_box with_extremes(lm_box box, const lm_bezier *curve, lm_vector axis) {
    enum { STEPS = 32, HALVINGS = 24 };
    bool rises = lm_dot(lm_bezier_velocity(curve, 0), axis) > 0;
    for (int i = 1; i <= STEPS; i++) {
        double low = (i - 1.0) / STEPS, high = (double)i / STEPS;
        if ((lm_dot(lm_bezier_velocity(curve, high), axis) > 0) == rises) continue;
        for (int k = 0; k < HALVINGS; k++) {
            double u = (low + high) / 2;
            *((lm_dot(lm_bezier_velocity(curve, u), axis) > 0) == rises ? &low : &high) = u;
        }
        box = with_point(box, lm_bezier_point(curve, low));
        rises = !rises;
    }
    return box;
}

bool lm_pen_bounds(const limn_pen *pen, double box[4]) {
    lm_box all = LM_NO_BOX;
    for (size_t i = 0; pen && i < pen->segments.count; i++) {
        const lm_segment *segment = &pen->segments.items[i];
        if (segment->kind == LM_SEGMENT_MOVE) continue;
        all = with_point(with_point(all, segment[-1].end), segment->end);
        if (segment->kind != LM_SEGMENT_CURVE) continue;
        lm_bezier curve = bezier_of(segment);
        all = with_extremes(all, &curve, (lm_vector){1, 0});
        all = with_extremes(all, &curve, (lm_vector){0, 1});
    }
    if (all.x0 > all.x1) return false;
    box[0] = all.x0, box[1] = all.y0, box[2] = all.x1, box[3] = all.y1;
    return true;
}

// By Gauss and Legendre's rule of two points, on each of many steps.
static double length_of_curve(const lm_bezier *curve) {
    enum { STEPS = 32 };
    double sum = 0, spread = sqrt(1.0 / 12);
    for (int i = 0; i < STEPS; i++)
        sum += norm(lm_bezier_velocity(curve, (i + 0.5 - spread) / STEPS)) +
               norm(lm_bezier_velocity(curve, (i + 0.5 + spread) / STEPS));
    return sum / (2 * STEPS);
}

double lm_pen_length(const limn_pen *pen) {
    double length = 0;
    for (size_t i = 0; pen && i < pen->segments.count; i++) {
        const lm_segment *segment = &pen->segments.items[i];
        if (segment->kind == LM_SEGMENT_MOVE) continue;
        lm_bezier curve = bezier_of(segment);
        length += segment->kind == LM_SEGMENT_CURVE ? length_of_curve(&curve)
                                                    : norm(minus(segment->end, segment[-1].end));
    }
    return length;
}

// A segment of no length has the direction given as `otherwise`.
static lm_vector direction_of(const lm_segment *segment, bool is_at_end, lm_vector otherwise) {
    lm_bezier curve = bezier_of(segment);
    lm_vector direction = lm_bezier_direction(&curve, is_at_end);
    return largest_component(direction) > 0 ? direction : otherwise;
}

static bool list_contour(const lm_segment *move, const lm_segment *last, lm_pen_vertices *list) {
    lm_vector opening = {1, 0}, closing = opening;
    for (const lm_segment *s = last; s > move; s--) opening = direction_of(s, false, opening);
    for (const lm_segment *s = move + 1; s <= last; s++) closing = direction_of(s, true, closing);
    bool is_closed = last->kind == LM_SEGMENT_CLOSE;
    lm_vector in = is_closed ? closing : opening;
    for (const lm_segment *s = move; s <= last; s++) {
        if (s > move) in = direction_of(s, true, s == move + 1 ? opening : in);
        lm_vector out = s == move  ? opening
                        : s < last ? direction_of(s + 1, false, in)
                                   : (is_closed ? opening : in);
        if (!s->is_implied &&
            !LM_PUSH(*list, (lm_pen_vertex){s->end.x, s->end.y, in.x, in.y, out.x, out.y}))
            return false;
    }
    return true;
}

bool lm_pen_list_vertices(const limn_pen *pen, lm_pen_vertices *vertices, limn_error *error) {
    for (size_t first = 0, end; pen && first < pen->segments.count; first = end) {
        end = lm_pen_contour_end(pen, first);
        if (!list_contour(&pen->segments.items[first], &pen->segments.items[end - 1], vertices))
            return lm_fail_memory(error);
    }
    return true;
}
