// Whether a figure's fill and stroke paint anything, and the form of its stroke.
#include "import/svg/walk.h"

enum { MAX_TEMPLATES = 16 };

static bool is_gradient(const lm_element *element) {
    return element->tag == LM_TAG_LINEAR_GRADIENT || element->tag == LM_TAG_RADIAL_GRADIENT;
}

static bool is_visible_stop(const lm_element *stop) {
    lm_svg_style style = lm_svg_initial_style();
    lm_svg_inherit(&style, stop, &(lm_svg_units){0});
    return style.of[LM_SVG_STOP_COLOR].keyword != LM_SVG_PAINT_NONE &&
           style.of[LM_SVG_STOP_OPACITY].length.number > 0;
}

// A gradient without stops takes those of the one that it refers to.
static bool has_visible_stop(lm_svg *svg, lm_element *gradient, int depth) {
    if (!gradient || !is_gradient(gradient) || depth > MAX_TEMPLATES) return false;
    if (gradient->has_known_stops) return gradient->has_visible_stop;
    gradient->has_known_stops = true;
    const char *href = lm_svg_href(gradient);
    for (const lm_element *child = gradient->first; child; child = child->next) {
        if (child->tag != LM_TAG_STOP) continue;
        gradient->has_visible_stop |= is_visible_stop(child);
        href = NULL;
    }
    if (href)
        gradient->has_visible_stop =
            has_visible_stop(svg, lm_svg_follow(svg, gradient, href), depth + 1);
    return gradient->has_visible_stop;
}

lm_svg_paint lm_svg_resolve_paint(lm_svg_walk *walk, const lm_element *element,
                                  const lm_svg_context *context, lm_svg_property property) {
    const lm_svg_value *paint = &context->style.of[property];
    lm_element *server = paint->text ? lm_svg_follow(walk->svg, element, paint->text) : NULL;
    if (server && server->tag == LM_TAG_PATTERN) return LM_SVG_PAINT_COLOR;
    if (server && is_gradient(server))
        return has_visible_stop(walk->svg, server, 0) ? LM_SVG_PAINT_COLOR : LM_SVG_PAINT_NONE;
    switch (paint->keyword) {
    case LM_SVG_PAINT_CURRENT_COLOR: return (lm_svg_paint)context->style.of[LM_SVG_COLOR].keyword;
    case LM_SVG_PAINT_CONTEXT_FILL: return context->context_fill;
    case LM_SVG_PAINT_CONTEXT_STROKE: return context->context_stroke;
    default: return (lm_svg_paint)paint->keyword;
    }
}

static void read_dashes(lm_svg *svg, const char *text, const lm_svg_units *units,
                        limn_stroking *stroking) {
    lm_svg_length length;
    size_t count = 0;
    for (const char *at = text; (at = lm_svg_scan_length(lm_svg_skip_comma(at), &length));) count++;
    double *dashes = lm_svg_allocate(svg, count * sizeof *dashes), sum = 0;
    for (size_t i = 0; dashes && i < count; i++) {
        text = lm_svg_scan_length(lm_svg_skip_comma(text), &length);
        sum += dashes[i] = lm_svg_pixels(length, units, LM_SVG_DIAGONAL);
    }
    if (sum > 0) stroking->dashes = dashes, stroking->dash_count = count;
}

static limn_stroking stroking_of(lm_svg *svg, const lm_svg_context *context) {
    const lm_svg_value *of = context->style.of;
    const lm_svg_units *units = &context->units;
    limn_stroking stroking = limn_default_stroking(
        lm_svg_pixels(of[LM_SVG_STROKE_WIDTH].length, units, LM_SVG_DIAGONAL));
    stroking.cap = (limn_cap)of[LM_SVG_STROKE_LINECAP].keyword;
    stroking.join = (limn_join)of[LM_SVG_STROKE_LINEJOIN].keyword;
    stroking.miter_limit = of[LM_SVG_STROKE_MITERLIMIT].length.number;
    stroking.dash_offset =
        lm_svg_pixels(of[LM_SVG_STROKE_DASHOFFSET].length, units, LM_SVG_DIAGONAL);
    if (of[LM_SVG_STROKE_DASHARRAY].text)
        read_dashes(svg, of[LM_SVG_STROKE_DASHARRAY].text, units, &stroking);
    return stroking;
}

lm_svg_figure *lm_svg_new_figure(lm_svg_walk *walk, const lm_element *element,
                                 const lm_svg_context *context) {
    const lm_svg_value *of = context->style.of;
    lm_svg_figure *figure = lm_svg_allocate(walk->svg, sizeof *figure);
    if (!figure) return NULL;
    *figure = (lm_svg_figure){
        .element = element,
        .units = context->units,
        .rule =
            (limn_fill_rule)of[context->is_in_clip ? LM_SVG_CLIP_RULE : LM_SVG_FILL_RULE].keyword,
        .stroking = stroking_of(walk->svg, context),
        .is_stroke_unscaled = of[LM_SVG_VECTOR_EFFECT].keyword,
    };
    if (of[LM_SVG_VISIBILITY].keyword) {
        walk->has_hidden = true;
    } else if (context->is_in_clip) {
        figure->fill = LM_SVG_PAINT_COLOR;
    } else {
        if (of[LM_SVG_FILL_OPACITY].length.number > 0 && element->tag != LM_TAG_LINE)
            figure->fill = lm_svg_resolve_paint(walk, element, context, LM_SVG_FILL);
        if (of[LM_SVG_STROKE_OPACITY].length.number > 0 && figure->stroking.width > 0)
            figure->stroke = lm_svg_resolve_paint(walk, element, context, LM_SVG_STROKE);
        if (!walk->svg->is_muted)
            *(figure->fill || figure->stroke ? &walk->has_painted : &walk->has_unpainted) = true;
    }
    return figure;
}
