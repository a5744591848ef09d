// Finds a background that spans the page, and white that was meant as a hole.
#include "import/svg/color_warnings.h"

#include "path/path.h"
#include "render/bounds.h"

#include <math.h>

static float area_of(limn_bounds box) { return (box.x1 - box.x0) * (box.y1 - box.y0); }

static bool is_background(const lm_svg_colors *colors, const limn_path *path) {
    float x = colors->page.x1 / 100, y = colors->page.y1 / 100;
    limn_bounds most = {x, y, colors->page.x1 - x, colors->page.y1 - y};
    return area_of(colors->page) > 0 && path->edges.count <= 8 &&
           lm_bounds_contain(path->bounds, most);
}

// Comparing boxes is enough, since what the warning says is true of any white element.
void lm_svg_note_paint(lm_svg_colors *colors, const limn_path *path, const lm_element *element,
                       lm_svg_paint paint, bool is_fill) {
    if (!path->edges.count) return;
    limn_bounds box = path->bounds;
    if (!colors->first && is_fill && is_background(colors, path)) colors->background = element;
    if (!colors->first) colors->first = element;
    colors->has_more |= element != colors->first;

    bool is_white = paint == LM_SVG_PAINT_WHITE;
    if (!colors->lost_white && is_white && colors->color.element &&
        lm_bounds_contain(colors->color.all, box))
        colors->lost_white = element;
    if (!colors->lost_white && !is_white && colors->white.element != colors->background &&
        (element == colors->white.element || lm_bounds_contain(colors->white.largest, box)))
        colors->lost_white = colors->white.element;

    lm_svg_tone *own = is_white ? &colors->white : &colors->color;
    if (!own->element) own->all = box;
    own->all = (limn_bounds){fminf(own->all.x0, box.x0), fminf(own->all.y0, box.y0),
                             fmaxf(own->all.x1, box.x1), fmaxf(own->all.y1, box.y1)};
    if (!own->element || area_of(box) > area_of(own->largest))
        own->largest = box, own->element = element;
}

void lm_svg_warn_of_colors(lm_svg *svg, const lm_svg_colors *colors) {
    static const char advice[] = "To take one element or layer, put #id after the file's name";
    if (colors->background && colors->has_more)
        lm_svg_warn(svg, colors->background,
                    "spans the page, and what is drawn on it is welded into it. %s", advice);
    else if (colors->lost_white)
        lm_svg_warn(
            svg, colors->lost_white,
            "is white, which counts as paint: it is welded to the rest, and makes no hole. %s",
            advice);
}
