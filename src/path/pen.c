// Drawing with a pen.
#include "path/pen.h"

#include "path/angle.h"
#include "path/path_limits.h"
#include "path/segments.h"

#include <stdlib.h>

limn_pen *limn_pen_create(void) { return calloc(1, sizeof(limn_pen)); }

void limn_pen_destroy(limn_pen *pen) {
    if (!pen) return;
    free(pen->segments.items);
    free(pen);
}

bool lm_pen_check(const limn_pen *pen, limn_error *error) {
    if (!pen) return lm_fail(error, LIMN_ERROR_MEMORY, "the pen is NULL, as when memory runs out");
    return !pen->mistake.status || lm_fail(error, pen->mistake.status, "%s", pen->mistake.message);
}

static bool is_usable(const limn_pen *pen) { return pen && !pen->mistake.status; }

static bool check_number(limn_pen *pen, double number) {
    if (fabs(number) < LM_MAX_COORDINATE) return true;
    if (isnan(number)) return lm_fail(&pen->mistake, LIMN_ERROR_ARGUMENT, "a path has a NaN");
    return lm_fail_coordinate(&pen->mistake);
}

static bool check_point(limn_pen *pen, lm_vector point) {
    return check_number(pen, point.x) && check_number(pen, point.y);
}

static bool check_started(limn_pen *pen) {
    return pen->segments.count ||
           lm_fail(&pen->mistake, LIMN_ERROR_ARGUMENT, "a path must start with limn_move_to");
}

static bool push(limn_pen *pen, lm_segment segment) {
    if (pen->segments.count == LM_MAX_EDGES) return lm_fail_edge_count(&pen->mistake);
    return LM_PUSH(pen->segments, segment) || lm_fail_memory(&pen->mistake);
}

static void add(limn_pen *pen, lm_segment segment) {
    if (!is_usable(pen) || !check_point(pen, segment.controls[0]) ||
        !check_point(pen, segment.controls[1]) || !check_point(pen, segment.end))
        return;
    if (segment.kind == LM_SEGMENT_MOVE) {
        pen->start = segment.end;
    } else if (!check_started(pen)) {
        return;
    } else if (pen->segments.items[pen->segments.count - 1].kind == LM_SEGMENT_CLOSE) {
        if (segment.kind == LM_SEGMENT_CLOSE) return;
        if (!push(pen, (lm_segment){.end = pen->start, .is_implied = true})) return;
    }
    if (!push(pen, segment)) return;
    pen->at = segment.end;
    pen->largest = lm_greater(pen->largest, largest_component(segment.end));
}

void limn_move_to(limn_pen *pen, double x, double y) {
    add(pen, (lm_segment){.end = {x, y}, .kind = LM_SEGMENT_MOVE});
}

void limn_line_to(limn_pen *pen, double x, double y) {
    add(pen, (lm_segment){.end = {x, y}, .kind = LM_SEGMENT_LINE});
}

void limn_quadratic_to(limn_pen *pen, double control_x, double control_y, double x, double y) {
    if (!pen) return;
    lm_vector control = {control_x, control_y}, to = {x, y};
    lm_vector first = step(pen->at, minus(control, pen->at), 2.0 / 3);
    lm_vector second = step(to, minus(control, to), 2.0 / 3);
    limn_cubic_to(pen, first.x, first.y, second.x, second.y, x, y);
}

void limn_cubic_to(limn_pen *pen, double first_x, double first_y, double second_x, double second_y,
                   double x, double y) {
    add(pen, (lm_segment){
                 {{first_x, first_y}, {second_x, second_y}}, {x, y}, 1, LM_SEGMENT_CURVE, false});
}

void limn_close(limn_pen *pen) {
    if (pen) add(pen, (lm_segment){.end = pen->start, .kind = LM_SEGMENT_CLOSE});
}

// The matrix takes the arc to the ellipse. `end` is the exact end of its last part, or NULL.
static void add_arc(limn_pen *pen, lm_edge arc, const limn_matrix *matrix, const lm_vector *end) {
    if (fabs(arc.bulge) > LM_MAX_BULGE) {
        lm_vector middle = lm_edge_point(&arc, 0);
        add_arc(pen, edge_between(start_of(&arc), middle, halved(arc.bulge)), matrix, NULL);
        add_arc(pen, edge_between(middle, end_of(&arc), halved(arc.bulge)), matrix, end);
        return;
    }
    lm_bezier round = lm_bezier_of_arc(&arc), curve = lm_bezier_mapped(&round, matrix);
    const lm_vector *p = curve.points;
    add(pen, (lm_segment){{p[1], p[2]}, end ? *end : p[3], curve.weight, LM_SEGMENT_CURVE, !end});
}

void limn_arc_to(limn_pen *pen, double radius_x, double radius_y, double rotation, bool is_large,
                 bool is_positive, double x, double y) {
    lm_vector to = {x, y};
    if (!is_usable(pen) || !check_started(pen) || !check_point(pen, to) ||
        !check_number(pen, radius_x) || !check_number(pen, radius_y) ||
        !check_number(pen, rotation))
        return;
    // Squeezing the ellipse's own y by `ratio` makes it a circle with the radius in x.
    double radius = fabs(radius_x), ratio = radius / fabs(radius_y);
    lm_vector axis = ratio == 1 ? (lm_vector){1, 0} : lm_direction(rotation);
    double cosine = axis.x, sine = axis.y;
    lm_vector chord = turned(minus(to, pen->at), cosine, -sine);
    chord.y *= ratio;
    double reach = norm(chord) / (2 * radius);
    if (!(ratio > 1e-100 && ratio < 1e100 && reach > 1e-100)) {
        limn_line_to(pen, x, y);
        return;
    }
    // Radii that are too small grow. The root would magnify the rounding of those that just reach.
    double bulge = reach > 1 - 1e-13 ? 1 : reach / (1 + sqrt(1 - reach * reach));
    if (is_large) bulge = 1 / bulge;
    limn_matrix matrix = {cosine, sine, -sine / ratio, cosine / ratio, pen->at.x, pen->at.y};
    add_arc(pen, edge_between((lm_vector){0, 0}, chord, is_positive ? bulge : -bulge), &matrix,
            &to);
}

void lm_pen_transform(limn_pen *pen, const limn_matrix *matrix) {
    if (!pen) return;
    pen->largest = 0;
    for (size_t i = 0; i < pen->segments.count && is_usable(pen); i++) {
        lm_segment *segment = &pen->segments.items[i];
        lm_vector *points[] = {&segment->controls[0], &segment->controls[1], &segment->end};
        for (size_t k = 0; k < LM_COUNT(points); k++)
            check_point(pen, *points[k] = mapped(matrix, *points[k]));
        pen->largest = lm_greater(pen->largest, largest_component(segment->end));
    }
    pen->start = mapped(matrix, pen->start);
    pen->at = mapped(matrix, pen->at);
}

size_t lm_pen_contour_end(const limn_pen *pen, size_t first) {
    size_t end = first + 1;
    while (end < pen->segments.count && pen->segments.items[end].kind != LM_SEGMENT_MOVE) end++;
    return end;
}

void lm_pen_set_least_size(limn_pen *pen, double size) {
    if (pen) pen->least_size = size;
}

bool lm_segment_to_edges(const lm_segment *segment, const limn_matrix *matrix, double least_size,
                         lm_edges *edges, limn_error *error) {
    if (edges->count > LM_MAX_EDGES) return lm_fail_edge_count(error);
    if (segment->kind != LM_SEGMENT_CURVE)
        return lm_edges_add(edges, mapped(matrix, segment[-1].end), mapped(matrix, segment->end),
                            0) ||
               lm_fail_memory(error);
    lm_bezier drawn = bezier_of(segment), curve = lm_bezier_mapped(&drawn, matrix);
    return lm_bezier_to_arcs(&curve, least_size, edges) || lm_fail_memory(error);
}
