// The contours of basic shapes and paths. Their starts and directions, which matter to dashes,
// are those that SVG specifies.
#include "import/svg/part.h"

#include "path/data.h"

#include <math.h>

typedef struct reader {
    lm_svg *svg;
    const lm_element *element;
    const lm_svg_units *units;
    limn_pen *pen;
} reader;

static double length(const reader *r, const char *name, lm_svg_axis axis, double otherwise) {
    return lm_svg_length_of(r->svg, r->element, name, r->units, axis, otherwise);
}

static double across(const reader *r, const char *name) {
    return length(r, name, LM_SVG_ACROSS, 0);
}

static double down(const reader *r, const char *name) { return length(r, name, LM_SVG_DOWN, 0); }

// A radius that is missing or negative is the other one.
static void read_radii(const reader *r, double *x, double *y) {
    *x = length(r, "rx", LM_SVG_ACROSS, -1);
    *y = length(r, "ry", LM_SVG_DOWN, -1);
    if (*x < 0) *x = *y;
    if (*y < 0) *y = *x;
}

static void draw_ellipse(const reader *r, double rx, double ry) {
    if (rx <= 0 || ry <= 0) return;
    double x = across(r, "cx"), y = down(r, "cy");
    const double ends[4][2] = {{x, y + ry}, {x - rx, y}, {x, y - ry}, {x + rx, y}};
    limn_move_to(r->pen, x + rx, y);
    for (int i = 0; i < 4; i++) limn_arc_to(r->pen, rx, ry, 0, false, true, ends[i][0], ends[i][1]);
    limn_close(r->pen);
}

static void draw_rect(const reader *r) {
    double left = across(r, "x"), top = down(r, "y");
    double width = across(r, "width"), height = down(r, "height"), rx, ry;
    if (width <= 0 || height <= 0) return;
    read_radii(r, &rx, &ry);
    bool is_rounded = rx > 0 && ry > 0;
    rx = is_rounded ? fmin(rx, width / 2) : 0;
    ry = is_rounded ? fmin(ry, height / 2) : 0;
    // Where two corners meet, this sum leaves no sliver of a side between them.
    double x0 = left + rx, x1 = left + (width - rx), right = left + width;
    double y0 = top + ry, y1 = top + (height - ry), bottom = top + height;
    const double corners[4][4] = {
        {x1, top, right, y0}, {right, y1, x1, bottom}, {x0, bottom, left, y1}, {left, y0, x0, top}};
    limn_move_to(r->pen, x0, top);
    for (int i = 0; i < (is_rounded ? 4 : 3); i++) {
        limn_line_to(r->pen, corners[i][0], corners[i][1]);
        if (is_rounded) limn_arc_to(r->pen, rx, ry, 0, false, true, corners[i][2], corners[i][3]);
    }
    limn_close(r->pen);
}

static void draw_points(const reader *r) {
    const char *text = lm_svg_attribute(r->element, "points");
    size_t count = 0;
    double x, y, first_x = 0, first_y = 0;
    for (; text && !lm_svg_is_end(text); count++) {
        const char *end = lm_svg_scan_number(text, &x);
        if (!end || !(end = lm_svg_scan_number(lm_svg_skip_comma(end), &y))) {
            lm_svg_warn(r->svg, r->element,
                        "is drawn only up to the mistake in its points, at \"%.*s\"",
                        lm_svg_quoted_length(text), text);
            break;
        }
        if (count == 0) first_x = x, first_y = y;
        if (count == 1) limn_move_to(r->pen, first_x, first_y);
        if (count > 0) limn_line_to(r->pen, x, y);
        text = lm_svg_skip_comma(end);
    }
    if (count > 1 && r->element->tag == LM_TAG_POLYGON) limn_close(r->pen);
}

static void draw_path(const reader *r) {
    const char *data = lm_svg_attribute(r->element, "d");
    limn_error error;
    if (!data || lm_svg_is_word(data, "none") || lm_pen_read_data(r->pen, data, &error)) return;
    if (error.status == LIMN_ERROR_MEMORY)
        lm_svg_fail_memory(r->svg);
    else if (error.status == LIMN_ERROR_LIMIT)
        lm_svg_fail(r->svg, error.status, r->element, "cannot be drawn: %s", error.message);
    else
        lm_svg_warn(r->svg, r->element, "is drawn only up to a mistake: %s", error.message);
}

limn_pen *lm_svg_contours(lm_svg *svg, const lm_element *element, const lm_svg_units *units) {
    const reader r = {svg, element, units, limn_pen_create()};
    if (!r.pen) {
        lm_svg_fail_memory(svg);
        return NULL;
    }
    double rx, ry;
    switch (element->tag) {
    case LM_TAG_CIRCLE:
        rx = length(&r, "r", LM_SVG_DIAGONAL, 0);
        draw_ellipse(&r, rx, rx);
        break;
    case LM_TAG_ELLIPSE:
        read_radii(&r, &rx, &ry);
        draw_ellipse(&r, rx, ry);
        break;
    case LM_TAG_LINE:
        limn_move_to(r.pen, across(&r, "x1"), down(&r, "y1"));
        limn_line_to(r.pen, across(&r, "x2"), down(&r, "y2"));
        break;
    case LM_TAG_RECT: draw_rect(&r); break;
    case LM_TAG_PATH: draw_path(&r); break;
    default: draw_points(&r); break;
    }
    return r.pen;
}
