// Places markers on the vertices of paths, lines, polylines and polygons.
#include "import/svg/walk.h"

#include "path/pen.h"

#include <math.h>
#include <stdlib.h>

// Halfway between the ways in and out.
static limn_matrix heading(const lm_pen_vertex *vertex) {
    double x = vertex->in_x + vertex->out_x, y = vertex->in_y + vertex->out_y;
    double length = sqrt(x * x + y * y);
    if (length < 1e-9) { // it turns right back, and the mean of the two angles is right or down
        x = -vertex->in_y, y = vertex->in_x;
        length = x > 0 || (x == 0 && y > 0) ? 1 : -1;
    }
    return (limn_matrix){x / length, y / length, -y / length, x / length, 0, 0};
}

static limn_matrix orientation(const lm_element *marker, const lm_pen_vertex *vertex,
                               bool is_start) {
    const char *orient = lm_svg_attribute(marker, "orient");
    bool is_reversed = lm_svg_is_word(orient, "auto-start-reverse");
    if (is_reversed && is_start) return lm_svg_product(heading(vertex), lm_svg_rotation(180));
    if (is_reversed || lm_svg_is_word(orient, "auto")) return heading(vertex);
    double degrees;
    bool is_angle = orient && lm_svg_is_end(lm_svg_scan_angle(orient, &degrees));
    return lm_svg_rotation(is_angle ? degrees : 0);
}

// The marker's content, with its reference point at the origin.
static lm_svg_part *walk_marker(lm_svg_walk *walk, lm_element *marker, lm_svg_context context) {
    lm_svg *svg = walk->svg;
    if (!lm_svg_enter_in_place(walk, &context, marker)) return NULL;
    const lm_svg_units *units = &context.units;
    lm_svg_box port = {0, 0, lm_svg_length_of(svg, marker, "markerWidth", units, LM_SVG_ACROSS, 3),
                       lm_svg_length_of(svg, marker, "markerHeight", units, LM_SVG_DOWN, 3)};
    marker->is_open = true;
    lm_svg_part *part = lm_svg_walk_viewport(walk, marker, &context, port, true);
    marker->is_open = false;
    if (!part) return NULL;
    limn_matrix fit = part->first->matrix;
    double x = lm_svg_length_of(svg, marker, "refX", units, LM_SVG_ACROSS, 0);
    double y = lm_svg_length_of(svg, marker, "refY", units, LM_SVG_DOWN, 0);
    part->matrix = lm_svg_translation(-fit.a * x - fit.e, -fit.d * y - fit.f);
    return part;
}

static lm_svg_part *place(lm_svg_walk *walk, lm_element *marker, const lm_pen_vertex *vertex,
                          bool is_start, const lm_svg_figure *figure,
                          const lm_svg_context *context) {
    lm_svg_part *part = marker ? walk_marker(walk, marker, *context) : NULL;
    if (!part) return NULL;
    bool is_unscaled = lm_svg_is_word(lm_svg_attribute(marker, "markerUnits"), "userSpaceOnUse");
    double scale = is_unscaled ? 1 : figure->stroking.width;
    limn_matrix frame = {scale, 0, 0, scale, vertex->x, vertex->y};
    part->matrix =
        lm_svg_product(lm_svg_product(frame, orientation(marker, vertex, is_start)), part->matrix);
    return part;
}

lm_svg_part *lm_svg_walk_markers(lm_svg_walk *walk, const lm_svg_figure *figure,
                                 const lm_svg_context *context) {
    const lm_element *element = figure->element;
    const lm_svg_value *of = context->style.of;
    if (context->is_in_clip || of[LM_SVG_VISIBILITY].keyword || element->tag == LM_TAG_RECT ||
        element->tag == LM_TAG_CIRCLE || element->tag == LM_TAG_ELLIPSE)
        return NULL;
    lm_element *start = lm_svg_resource(walk, element, of[LM_SVG_MARKER_START].text, LM_TAG_MARKER);
    lm_element *mid = lm_svg_resource(walk, element, of[LM_SVG_MARKER_MID].text, LM_TAG_MARKER);
    lm_element *end = lm_svg_resource(walk, element, of[LM_SVG_MARKER_END].text, LM_TAG_MARKER);
    if (!start && !mid && !end) return NULL;

    lm_pen_vertices vertices = {0};
    limn_pen *pen = lm_svg_contours(walk->svg, element, &figure->units);
    if (!lm_pen_list_vertices(pen, &vertices, NULL)) lm_svg_fail_memory(walk->svg);
    limn_pen_destroy(pen);

    lm_svg_context inner = *context;
    inner.context_fill = lm_svg_resolve_paint(walk, element, context, LM_SVG_FILL);
    inner.context_stroke = lm_svg_resolve_paint(walk, element, context, LM_SVG_STROKE);
    lm_svg_part *group = lm_svg_new_part(walk->svg, LM_SVG_IDENTITY);
    for (size_t i = 0; i < vertices.count && !walk->svg->has_failed; i++) {
        lm_element *marker = i == 0 ? start : i + 1 == vertices.count ? end : mid;
        lm_svg_append(group, place(walk, marker, &vertices.items[i], i == 0, figure, &inner));
    }
    free(vertices.items);
    if (group) group->is_decoration = true;
    return group;
}
