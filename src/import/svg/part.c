// Building and measuring the tree of parts.
#include "import/svg/part.h"

#include "path/pen.h"

#include <math.h>

lm_svg_part *lm_svg_new_part(lm_svg *svg, limn_matrix matrix) {
    lm_svg_part *part = lm_svg_allocate(svg, sizeof *part);
    if (part) part->matrix = matrix;
    return part;
}

lm_svg_part *lm_svg_append(lm_svg_part *parent, lm_svg_part *child) {
    if (!parent || !child) return parent;
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    return parent;
}

lm_svg_part *lm_svg_wrap(lm_svg *svg, lm_svg_part *child, limn_matrix matrix) {
    return child ? lm_svg_append(lm_svg_new_part(svg, matrix), child) : NULL;
}

static bool measure_figure(lm_svg *svg, const lm_svg_figure *figure, lm_svg_box *box) {
    const lm_svg_run *run = &figure->run;
    if (run->font) {
        const limn_font_metrics *metrics = limn_font_measures(run->font);
        *box = (lm_svg_box){0, -metrics->ascent * run->size, run->advance,
                            (metrics->ascent + metrics->descent) * run->size};
        return true;
    }
    limn_pen *pen = lm_svg_contours(svg, figure->element, &figure->units);
    double ends[4];
    bool has_box = pen && lm_pen_bounds(pen, ends);
    if (has_box) *box = (lm_svg_box){ends[0], ends[1], ends[2] - ends[0], ends[3] - ends[1]};
    limn_pen_destroy(pen);
    return has_box;
}

static lm_svg_box joined(lm_svg_box a, lm_svg_box b) {
    double x = fmin(a.x, b.x), y = fmin(a.y, b.y);
    return (lm_svg_box){x, y, fmax(a.x + a.width, b.x + b.width) - x,
                        fmax(a.y + a.height, b.y + b.height) - y};
}

bool lm_svg_measure(lm_svg *svg, lm_svg_part *part, lm_svg_box *box) {
    if (!part->is_measured) {
        part->is_measured = true;
        part->has_box = part->figure && measure_figure(svg, part->figure, &part->box);
        for (lm_svg_part *child = part->first; child; child = child->next) {
            lm_svg_box inner;
            if (child->is_decoration || !lm_svg_measure(svg, child, &inner)) continue;
            inner = lm_svg_box_around(inner, child->matrix);
            part->box = part->has_box ? joined(part->box, inner) : inner;
            part->has_box = true;
        }
    }
    *box = part->box;
    return part->has_box;
}
