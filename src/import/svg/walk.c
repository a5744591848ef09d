// Groups, viewports, `use`, clip paths and transforms.
#include "import/svg/walk.h"

#include <string.h>

enum { MAX_DRAWN_BYTES = 32 << 20 };

static lm_svg_part *walk_element(lm_svg_walk *walk, lm_element *element,
                                 const lm_svg_context *parent, const lm_element *use);

bool lm_svg_count_work(lm_svg_walk *walk, const lm_element *element, size_t count, size_t size) {
    if ((walk->element_count += count) > LM_SVG_MAX_ELEMENTS)
        return lm_svg_fail(walk->svg, LIMN_ERROR_LIMIT, element,
                           "is past the limit of %d elements, with each use of one counted",
                           LM_SVG_MAX_ELEMENTS);
    if ((walk->size += size) > MAX_DRAWN_BYTES)
        return lm_svg_fail(walk->svg, LIMN_ERROR_LIMIT, element,
                           "is past the limit of %d MiB of data to draw, with each use counted",
                           MAX_DRAWN_BYTES >> 20);
    return !walk->svg->has_failed;
}

// ---- Contexts -----------------------------------------------------------------------------------

// limn acts as a viewer whose language is English and that has no extensions.
static bool meets_conditions(const lm_element *element) {
    if (lm_svg_attribute(element, "requiredExtensions")) return false;
    const char *languages = lm_svg_attribute(element, "systemLanguage");
    if (!languages) return true;
    for (; *(languages += strspn(languages, ", ")); languages += strcspn(languages, ","))
        if (strncmp(languages, "en", 2) == 0 && strchr("-, ", languages[2])) return true;
    return false;
}

// Text that is inherited is read again by each element that it reaches.
static size_t size_of_text(const lm_svg_style *style) {
    size_t size = 0;
    for (size_t i = 0; i < LM_SVG_PROPERTY_COUNT; i++)
        if (style->of[i].text) size += strlen(style->of[i].text);
    return size;
}

static bool descend(lm_svg_walk *walk, lm_svg_context *context, const lm_element *element) {
    if (++context->depth > LM_SVG_MAX_DEPTH)
        return lm_svg_fail(walk->svg, LIMN_ERROR_LIMIT, element,
                           "is past the limit of %d elements and references within each other",
                           LM_SVG_MAX_DEPTH);
    context->is_measured |=
        context->style.of[LM_SVG_CLIP_PATH].text || context->style.of[LM_SVG_TRANSFORM_BOX].keyword;
    return lm_svg_count_work(walk, element, 1, element->size + size_of_text(&context->style));
}

static bool is_sought(const lm_svg_context *context, const lm_element *element) {
    return context->is_seeking && (element->is_chosen || element->holds_chosen);
}

bool lm_svg_enter(lm_svg_walk *walk, lm_svg_context *context, const lm_element *element) {
    lm_svg_value *of = context->style.of;
    lm_svg_inherit(&context->style, element, &context->units);
    if (!element->parent) context->units.root_em = context->units.em;
    if (!descend(walk, context, element)) return false;
    if (is_sought(context, element)) {
        of[LM_SVG_VISIBILITY].keyword = 0;
        of[LM_SVG_OPACITY].length.number = 1;
        context->is_seeking = !element->is_chosen;
        return true;
    }
    bool is_hidden = of[LM_SVG_DISPLAY].keyword && element->tag != LM_TAG_SYMBOL;
    walk->has_hidden |= is_hidden;
    return !is_hidden && meets_conditions(element);
}

bool lm_svg_enter_in_place(lm_svg_walk *walk, lm_svg_context *context, lm_element *element) {
    const lm_svg_style *style = lm_svg_style_in_place(walk->svg, element, context->units);
    if (!style) return false;
    context->style = *style;
    context->units.em = style->of[LM_SVG_FONT_SIZE].length.number;
    context->is_seeking = context->is_measured = false;
    return descend(walk, context, element);
}

lm_element *lm_svg_resource(lm_svg_walk *walk, const lm_element *from, const char *reference,
                            lm_tag tag) {
    lm_element *found = reference ? lm_svg_follow(walk->svg, from, reference) : NULL;
    if (!found || (found->tag == tag && !found->is_open)) return found;
    lm_svg_warn(walk->svg, from, "refers to \"%.*s\", which is ignored since it is %s",
                lm_svg_quoted_length(reference), reference,
                found->tag == tag      ? "used within itself"
                : tag == LM_TAG_MARKER ? "not a marker"
                                       : "not a clip path");
    return NULL;
}

// ---- What an element holds ----------------------------------------------------------------------

static bool is_shape(lm_tag tag) {
    return tag == LM_TAG_PATH || tag == LM_TAG_RECT || tag == LM_TAG_CIRCLE ||
           tag == LM_TAG_ELLIPSE || tag == LM_TAG_LINE || tag == LM_TAG_POLYGON ||
           tag == LM_TAG_POLYLINE;
}

bool lm_svg_is_graphic(lm_tag tag) {
    return is_shape(tag) || tag == LM_TAG_TEXT || tag == LM_TAG_USE || tag == LM_TAG_G ||
           tag == LM_TAG_A || tag == LM_TAG_SWITCH || tag == LM_TAG_SVG || tag == LM_TAG_IMAGE ||
           tag == LM_TAG_FOREIGN_OBJECT || tag == LM_TAG_FLOW_ROOT;
}

lm_svg_part *lm_svg_walk_children(lm_svg_walk *walk, const lm_element *parent,
                                  const lm_svg_context *context) {
    lm_svg_part *group = lm_svg_new_part(walk->svg, LM_SVG_IDENTITY);
    for (lm_element *child = parent->first; child && !walk->svg->has_failed; child = child->next)
        lm_svg_append(group, walk_element(walk, child, context, NULL));
    return group;
}

// Illustrator and draw.io put a foreignObject first, and the same in plain SVG after it.
static lm_svg_part *walk_switch(lm_svg_walk *walk, const lm_element *element,
                                const lm_svg_context *context) {
    if (context->is_seeking) return lm_svg_walk_children(walk, element, context);
    lm_element *chosen = NULL;
    for (lm_element *child = element->first; child; child = child->next) {
        if (!lm_svg_count_work(walk, element, 0, 1 + child->size)) return NULL;
        if (!lm_svg_is_graphic(child->tag) || !meets_conditions(child)) continue;
        chosen = child;
        if (child->tag != LM_TAG_FOREIGN_OBJECT) break;
    }
    if (!chosen) return NULL;
    return lm_svg_wrap(walk->svg, walk_element(walk, chosen, context, NULL), LM_SVG_IDENTITY);
}

lm_svg_part *lm_svg_walk_viewport(lm_svg_walk *walk, const lm_element *element,
                                  lm_svg_context *context, lm_svg_box port, bool is_clipped) {
    if (port.width <= 0 || port.height <= 0) return NULL;
    lm_svg_box view = {0, 0, port.width, port.height};
    lm_svg_view_box(walk->svg, element, &view);
    lm_svg_context inner = *context;
    inner.units.width = view.width, inner.units.height = view.height;
    lm_svg_part *content = lm_svg_walk_children(walk, element, &inner);
    lm_svg_part *part = lm_svg_wrap(walk->svg, content, LM_SVG_IDENTITY);
    if (!part) return NULL;
    content->matrix = lm_svg_fit(element, view, port);
    if (is_clipped && context->style.of[LM_SVG_OVERFLOW].keyword < LM_SVG_OVERFLOW_VISIBLE) {
        lm_svg_box *viewport = lm_svg_allocate(walk->svg, sizeof *viewport);
        if (viewport) *viewport = port;
        part->viewport = viewport;
    }
    return part;
}

static double length_of(lm_svg_walk *walk, const lm_element *element, const lm_svg_context *context,
                        const char *name, double otherwise) {
    lm_svg_axis axis = *name == 'x' || *name == 'w' ? LM_SVG_ACROSS : LM_SVG_DOWN;
    return lm_svg_length_of(walk->svg, element, name, &context->units, axis, otherwise);
}

// An <svg> or a <symbol>, whose size a <use> may set.
static lm_svg_part *walk_nested(lm_svg_walk *walk, const lm_element *element,
                                lm_svg_context *context, const lm_element *use) {
    lm_svg_box port = {0, 0, context->units.width, context->units.height};
    if (!element->parent && !use) return lm_svg_walk_viewport(walk, element, context, port, false);
    // A symbol that is chosen from a file of icons has the size that it was drawn at.
    if (!use && !walk->has_page && element->tag == LM_TAG_SYMBOL)
        lm_svg_view_box(walk->svg, element, &port);
    port.x = length_of(walk, element, context, "x", 0);
    port.y = length_of(walk, element, context, "y", 0);
    port.width = length_of(walk, element, context, "width", port.width);
    port.height = length_of(walk, element, context, "height", port.height);
    if (use) {
        port.width = length_of(walk, use, context, "width", port.width);
        port.height = length_of(walk, use, context, "height", port.height);
    }
    return lm_svg_walk_viewport(walk, element, context, port, true);
}

static lm_svg_part *walk_use(lm_svg_walk *walk, const lm_element *use, lm_svg_context *context) {
    const char *href = lm_svg_href(use);
    lm_element *target = href ? lm_svg_follow(walk->svg, use, href) : NULL;
    if (!target) return NULL;
    if (target->is_open) {
        lm_svg_fail(walk->svg, LIMN_ERROR_LIMIT, use,
                    "refers to \"%.*s\", which holds it, so it would expand without limit",
                    lm_svg_quoted_length(href), href);
        return NULL;
    }
    lm_svg_paint fill = lm_svg_resolve_paint(walk, use, context, LM_SVG_FILL);
    context->context_stroke = lm_svg_resolve_paint(walk, use, context, LM_SVG_STROKE);
    context->context_fill = fill;
    return lm_svg_wrap(walk->svg, walk_element(walk, target, context, use),
                       lm_svg_translation(length_of(walk, use, context, "x", 0),
                                          length_of(walk, use, context, "y", 0)));
}

static lm_svg_part *walk_shape(lm_svg_walk *walk, const lm_element *element,
                               const lm_svg_context *context) {
    lm_svg_part *part = lm_svg_new_part(walk->svg, LM_SVG_IDENTITY);
    if (!part || !(part->figure = lm_svg_new_figure(walk, element, context))) return NULL;
    return lm_svg_append(part, lm_svg_walk_markers(walk, part->figure, context));
}

lm_svg_part *lm_svg_leave_out(lm_svg_walk *walk, const lm_element *element,
                              const lm_svg_context *context, const char *why) {
    if (context->style.of[LM_SVG_VISIBILITY].keyword) return NULL;
    lm_svg_warn(walk->svg, element, "is left out: %s", why);
    if (!walk->unsupported && !walk->svg->is_muted) walk->unsupported = element;
    return NULL;
}

static lm_svg_part *walk_content(lm_svg_walk *walk, const lm_element *element,
                                 lm_svg_context *context, const lm_element *use) {
    if (is_shape(element->tag)) return walk_shape(walk, element, context);
    switch (element->tag) {
    case LM_TAG_SVG:
    case LM_TAG_SYMBOL: return walk_nested(walk, element, context, use);
    case LM_TAG_SWITCH: return walk_switch(walk, element, context);
    case LM_TAG_TEXT: return lm_svg_walk_text(walk, element, context);
    case LM_TAG_USE: return walk_use(walk, element, context);
    case LM_TAG_IMAGE: return lm_svg_leave_out(walk, element, context, "a picture has no outline");
    case LM_TAG_FOREIGN_OBJECT:
        return lm_svg_leave_out(walk, element, context, "what it holds is not SVG");
    case LM_TAG_FLOW_ROOT:
        return lm_svg_leave_out(walk, element, context,
                                "flowed text must first be converted to paths");
    default: return lm_svg_walk_children(walk, element, context);
    }
}

// ---- What applies to an element as a whole ------------------------------------------------------

static limn_matrix transform_of(lm_svg_walk *walk, const lm_element *element,
                                const lm_svg_context *context, lm_svg_part *part) {
    const lm_svg_value *of = context->style.of;
    limn_matrix matrix = LM_SVG_IDENTITY;
    if (!of[LM_SVG_TRANSFORM].text) return matrix;
    lm_svg_units units = context->units;
    lm_svg_box box = {0};
    if (of[LM_SVG_TRANSFORM_BOX].keyword && lm_svg_measure(walk->svg, part, &box))
        units.width = box.width, units.height = box.height;
    const char *origin = of[LM_SVG_TRANSFORM_ORIGIN].text;
    double x = 0, y = 0;
    // The outermost element is a box of CSS, which turns about its centre.
    if (origin || !element->parent) lm_svg_read_origin(origin ? origin : "center", &units, &x, &y);
    lm_svg_read_transform(of[LM_SVG_TRANSFORM].text, &units, &matrix);
    x += box.x, y += box.y;
    return lm_svg_product(lm_svg_product(lm_svg_translation(x, y), matrix),
                          lm_svg_translation(-x, -y));
}

// The clip path that `context` names, in the coordinates of `part`, which it is to clip.
static lm_svg_part *walk_clip(lm_svg_walk *walk, const lm_element *from,
                              const lm_svg_context *context, lm_svg_part *part) {
    lm_element *element =
        lm_svg_resource(walk, from, context->style.of[LM_SVG_CLIP_PATH].text, LM_TAG_CLIP_PATH);
    if (!element) return NULL;
    lm_svg_context inner = *context;
    inner.is_in_clip = true;
    if (!lm_svg_enter_in_place(walk, &inner, element)) return NULL;
    element->is_open = true;
    lm_svg_part *content = lm_svg_walk_children(walk, element, &inner);
    lm_svg_part *clip = lm_svg_wrap(walk->svg, content, LM_SVG_IDENTITY);
    if (clip) {
        lm_svg_box box = {0, 0, 1, 1};
        if (lm_svg_is_word(lm_svg_attribute(element, "clipPathUnits"), "objectBoundingBox"))
            lm_svg_measure(walk->svg, part, &box);
        content->matrix = lm_svg_product(transform_of(walk, element, &inner, content),
                                         (limn_matrix){box.width, 0, 0, box.height, box.x, box.y});
        clip->clip = walk_clip(walk, element, &inner, part);
    }
    element->is_open = false;
    return clip;
}

static void warn_of_effects(lm_svg_walk *walk, const lm_element *element,
                            const lm_svg_context *context) {
    const char *filter = context->style.of[LM_SVG_FILTER].text;
    const char *mask = context->style.of[LM_SVG_MASK].text;
    if (context->is_in_clip) return;
    if (filter)
        lm_svg_warn(walk->svg, element, "is drawn without its filter %.*s, which has no outline",
                    lm_svg_quoted_length(filter), filter);
    if (mask)
        lm_svg_warn(walk->svg, element,
                    "is drawn whole, without its mask %.*s; to apply it, make it a clip path",
                    lm_svg_quoted_length(mask), mask);
}

static lm_svg_part *walk_displayed(lm_svg_walk *walk, lm_element *element, lm_svg_context *context,
                                   const lm_element *use) {
    warn_of_effects(walk, element, context);
    // A clip path may use the very shape that it clips, so only what can hold a <use> is open.
    bool was_open = element->is_open;
    element->is_open = !is_shape(element->tag);
    lm_svg_part *part = walk_content(walk, element, context, use);
    element->is_open = was_open;
    if (!part) return NULL;
    part->clip = walk_clip(walk, element, context, part);
    if (element->tag != LM_TAG_SYMBOL)
        part->matrix = lm_svg_product(transform_of(walk, element, context, part), part->matrix);
    return part;
}

static bool may_be_drawn(const lm_element *element, const lm_svg_context *parent, bool is_used) {
    lm_tag tag = element->tag;
    if (is_sought(parent, element)) return true;
    if (parent->is_in_clip) return is_shape(tag) || tag == LM_TAG_TEXT || tag == LM_TAG_USE;
    return lm_svg_is_graphic(tag) || (is_used && tag == LM_TAG_SYMBOL);
}

static lm_svg_part *walk_element(lm_svg_walk *walk, lm_element *element,
                                 const lm_svg_context *parent, const lm_element *use) {
    lm_svg *svg = walk->svg;
    bool is_left_out = parent->is_seeking && !is_sought(parent, element);
    if (!may_be_drawn(element, parent, use != NULL) || (is_left_out && !parent->is_measured)) {
        lm_svg_count_work(walk, element, 1, 0);
        return NULL;
    }
    lm_svg_context context = *parent;
    context.is_seeking &= !is_left_out;
    if (!lm_svg_enter(walk, &context, element)) return NULL;
    if (context.style.of[LM_SVG_OPACITY].length.number <= 0 && !context.is_in_clip) {
        walk->has_hidden = is_left_out = true;
        if (!parent->is_measured) return NULL;
    }
    bool was_muted = svg->is_muted;
    svg->is_muted |= is_left_out;
    lm_svg_part *part = walk_displayed(walk, element, &context, use);
    svg->is_muted = was_muted;
    if (part) part->is_left_out = is_left_out;
    return part;
}

lm_svg_part *lm_svg_walk_root(lm_svg_walk *walk, lm_svg_units units, bool is_seeking) {
    lm_svg_context context = {
        .style = lm_svg_initial_style(), .units = units, .is_seeking = is_seeking};
    walk->element_count = walk->size = 0;
    walk->has_painted = walk->has_unpainted = walk->has_hidden = false;
    return walk_element(walk, walk->svg->root, &context, NULL);
}
