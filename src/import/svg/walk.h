// The walk over a document that builds its tree of parts.
#pragma once

#include "import/svg/fonts.h"
#include "import/svg/part.h"
#include "import/svg/style.h"

typedef struct lm_svg_walk {
    lm_svg *svg;
    lm_svg_fonts fonts;
    bool has_page;
    size_t element_count, size; // so far, with each use counted
    // What the walk has met, which tells why a drawing is empty.
    bool has_painted, has_unpainted, has_hidden;
    const lm_element *unsupported;
} lm_svg_walk;

// What an element hands down to those within it.
typedef struct lm_svg_context {
    lm_svg_style style;
    lm_svg_units units;
    lm_svg_paint context_fill, context_stroke;
    int depth;
    bool is_in_clip;
    bool is_seeking;  // only what is chosen by "#id" is drawn, and this is not yet within that
    bool is_measured; // an ancestor may need its bounding box
} lm_svg_context;

// Whether such an element is drawn at its place in the file, and not only by reference.
bool lm_svg_is_graphic(lm_tag tag);

// Functions that return a part return NULL when there is nothing to draw, and on failure.

// The outermost element, in a viewport of the size in `units`.
lm_svg_part *lm_svg_walk_root(lm_svg_walk *walk, lm_svg_units units, bool is_seeking);

// Adds `count` elements and `size` bytes to the work so far, and fails past either limit.
bool lm_svg_count_work(lm_svg_walk *walk, const lm_element *element, size_t count, size_t size);
// Turns the parent's context into that of `element`. False if that is not displayed.
bool lm_svg_enter(lm_svg_walk *walk, lm_svg_context *context, const lm_element *element);
// The context of a clip path or a marker, which inherit from where they stand in the file.
bool lm_svg_enter_in_place(lm_svg_walk *walk, lm_svg_context *context, lm_element *element);
// What a property of `from` refers to, if that has the right tag and is not being drawn.
lm_element *lm_svg_resource(lm_svg_walk *walk, const lm_element *from, const char *reference,
                            lm_tag tag);

// Warns of an element that cannot be a shape, unless it is hidden.
lm_svg_part *lm_svg_leave_out(lm_svg_walk *walk, const lm_element *element,
                              const lm_svg_context *context, const char *why);
lm_svg_part *lm_svg_walk_children(lm_svg_walk *walk, const lm_element *parent,
                                  const lm_svg_context *context);
// The children of an <svg>, <symbol> or <marker>, fitted into `port`.
lm_svg_part *lm_svg_walk_viewport(lm_svg_walk *walk, const lm_element *element,
                                  lm_svg_context *context, lm_svg_box port, bool is_clipped);
lm_svg_part *lm_svg_walk_text(lm_svg_walk *walk, const lm_element *text,
                              const lm_svg_context *context);
lm_svg_part *lm_svg_walk_markers(lm_svg_walk *walk, const lm_svg_figure *figure,
                                 const lm_svg_context *context);

// LM_SVG_FILL or LM_SVG_STROKE as none, white or a colour.
lm_svg_paint lm_svg_resolve_paint(lm_svg_walk *walk, const lm_element *element,
                                  const lm_svg_context *context, lm_svg_property property);
// The element with its paint, and with no run of text yet. NULL on failure.
lm_svg_figure *lm_svg_new_figure(lm_svg_walk *walk, const lm_element *element,
                                 const lm_svg_context *context);
