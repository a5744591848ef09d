// The contours of basic shapes and paths. Each starts and runs as SVG says, which dashes show.
#include "import/svg/part.h"

#include "path/data.h"

#include <math.h>

typedef struct tracing {
    lm_svg *svg;
    const lm_element *element;
    const lm_svg_units *units;
    limn_pen *pen;
} tracing;

static double length(const tracing *t, const char *name, lm_svg_axis axis, double otherwise) {
    return lm_svg_length_of(t->svg, t->element, name, t->units, axis, otherwise);
}

static double across(const tracing *t, const char *name) {
    return length(t, name, LM_SVG_ACROSS, 0);
}

static double down(const tracing *t, const char *name) { return length(t, name, LM_SVG_DOWN, 0); }

// A radius that is missing or negative is the other one.
static void read_radii(const tracing *t, double *x, double *y) {
    *x = length(t, "rx", LM_SVG_ACROSS, -1);
    *y = length(t, "ry", LM_SVG_DOWN, -1);
    if (*x < 0) *x = *y;
    if (*y < 0) *y = *x;
}

static void trace_ellipse(const tracing *t, double rx, double ry) {
    if (rx <= 0 || ry <= 0) return;
    double x = across(t, "cx"), y = down(t, "cy");
    const double ends[4][2] = {{x, y + ry}, {x - rx, y}, {x, y - ry}, {x + rx, y}};
    limn_move_to(t->pen, x + rx, y);
    for (int i = 0; i < 4; i++) limn_arc_to(t->pen, rx, ry, 0, false, true, ends[i][0], ends[i][1]);
    limn_close(t->pen);
}

static void trace_rect(const tracing *t) {
    double left = across(t, "x"), top = down(t, "y");
    double width = across(t, "width"), height = down(t, "height"), rx, ry;
    if (width <= 0 || height <= 0) return;
    read_radii(t, &rx, &ry);
    bool is_rounded = rx > 0 && ry > 0;
    rx = is_rounded ? fmin(rx, width / 2) : 0;
    ry = is_rounded ? fmin(ry, height / 2) : 0;
    // Where two corners meet, this sum leaves no sliver of a side between them.
    double x0 = left + rx, x1 = left + (width - rx), right = left + width;
    double y0 = top + ry, y1 = top + (height - ry), bottom = top + height;
    const double corners[4][4] = {
        {x1, top, right, y0}, {right, y1, x1, bottom}, {x0, bottom, left, y1}, {left, y0, x0, top}};
    limn_move_to(t->pen, x0, top);
    for (int i = 0; i < (is_rounded ? 4 : 3); i++) {
        limn_line_to(t->pen, corners[i][0], corners[i][1]);
        if (is_rounded) limn_arc_to(t->pen, rx, ry, 0, false, true, corners[i][2], corners[i][3]);
    }
    limn_close(t->pen);
}

static void trace_points(const tracing *t) {
    const char *text = lm_svg_attribute(t->element, "points");
    size_t count = 0;
    double x, y, first_x = 0, first_y = 0;
    for (; text && !lm_svg_is_end(text); count++) {
        const char *end = lm_svg_scan_number(text, &x);
        if (!end || !(end = lm_svg_scan_number(lm_svg_skip_comma(end), &y))) {
            lm_svg_warn(t->svg, t->element,
                        "is drawn only up to the mistake in its points, at \"%.*s\"",
                        lm_svg_quoted_length(text), text);
            break;
        }
        if (count == 0) first_x = x, first_y = y;
        if (count == 1) limn_move_to(t->pen, first_x, first_y);
        if (count > 0) limn_line_to(t->pen, x, y);
        text = lm_svg_skip_comma(end);
    }
    if (count > 1 && t->element->tag == LM_TAG_POLYGON) limn_close(t->pen);
}

static void trace_path(const tracing *t) {
    const char *data = lm_svg_attribute(t->element, "d");
    limn_error error;
    if (!data || lm_svg_is_word(data, "none") || lm_pen_read_data(t->pen, data, &error)) return;
    if (error.status == LIMN_ERROR_MEMORY)
        lm_svg_fail_memory(t->svg);
    else if (error.status == LIMN_ERROR_LIMIT)
        lm_svg_fail(t->svg, error.status, t->element, "cannot be drawn: %s", error.message);
    else
        lm_svg_warn(t->svg, t->element, "is drawn only up to a mistake: %s", error.message);
}

limn_pen *lm_svg_trace_shape(lm_svg *svg, const lm_element *element, const lm_svg_units *units) {
    const tracing t = {svg, element, units, limn_pen_create()};
    if (!t.pen) {
        lm_svg_fail_memory(svg);
        return NULL;
    }
    double rx, ry;
    switch (element->tag) {
    case LM_TAG_CIRCLE:
        rx = length(&t, "r", LM_SVG_DIAGONAL, 0);
        trace_ellipse(&t, rx, rx);
        break;
    case LM_TAG_ELLIPSE:
        read_radii(&t, &rx, &ry);
        trace_ellipse(&t, rx, ry);
        break;
    case LM_TAG_LINE:
        limn_move_to(t.pen, across(&t, "x1"), down(&t, "y1"));
        limn_line_to(t.pen, across(&t, "x2"), down(&t, "y2"));
        break;
    case LM_TAG_RECT: trace_rect(&t); break;
    case LM_TAG_PATH: trace_path(&t); break;
    default: trace_points(&t); break;
    }
    return t.pen;
}
