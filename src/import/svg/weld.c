// Turns the tree of parts into one path: fills, strokes, clips and unites them.
#include "import/svg/part.h"

#include "import/svg/color_warnings.h"
#include "path/path.h"
#include "path/pen.h"

#include <math.h>
#include <stdlib.h>

typedef LM_ARRAY(limn_path *) paths;

typedef struct welding {
    lm_svg *svg;
    limn_matrix to_page;
    size_t edge_count; // of all that has been painted
    int clip_depth;
    lm_svg_colors colors;
} welding;

static void fail(welding *w, const lm_element *element, const limn_error *error) {
    if (error->status == LIMN_ERROR_MEMORY)
        lm_svg_fail_memory(w->svg);
    else
        lm_svg_fail(w->svg, error->status, element, "cannot be drawn: %s", error->message);
}

// Takes ownership of the path. NULL stands for the failure in `error`.
static void add(welding *w, paths *list, limn_path *path, const lm_element *element,
                const limn_error *error) {
    if (!path)
        fail(w, element, error);
    else if (path->edges.count && (LM_PUSH(*list, path) || lm_svg_fail_memory(w->svg)))
        return;
    limn_path_destroy(path);
}

static void free_paths(paths *list) {
    for (size_t i = 0; i < list->count; i++) limn_path_destroy(list->items[i]);
    free(list->items);
}

// Frees the list.
static limn_path *unite(paths *list, limn_error *error) {
    limn_path *whole = list->count == 1 ? lm_path_retain(list->items[0])
                                        : limn_path_union((const limn_path *const *)list->items,
                                                          list->count, error);
    free_paths(list);
    return whole;
}

// ---- Figures ------------------------------------------------------------------------------------

static void add_paint(welding *w, paths *list, limn_path *path, const lm_svg_figure *figure,
                      bool is_fill, const limn_error *error) {
    if (path && !w->clip_depth)
        lm_svg_note_paint(&w->colors, path, figure->element,
                          is_fill ? figure->fill : figure->stroke, is_fill);
    if (path && (w->edge_count += path->edges.count) > LM_MAX_EDGES)
        lm_svg_fail(w->svg, LIMN_ERROR_LIMIT, figure->element,
                    "is past the limit of %d lines and arcs before welding", LM_MAX_EDGES);
    add(w, list, path, figure->element, error);
}

// pathLength gives dashes a unit of their own.
static void scale_dashes(welding *w, const lm_svg_figure *figure, const limn_pen *pen,
                         limn_stroking *stroking) {
    const char *text = lm_svg_attribute(figure->element, "pathLength");
    double stated;
    if (!text || !stroking->dashes || !lm_svg_scan_number(text, &stated) || stated <= 0) return;
    double *dashes = lm_svg_allocate(w->svg, stroking->dash_count * sizeof *dashes);
    double scale = lm_pen_length(pen) / stated;
    if (!dashes || scale <= 0) return;
    for (size_t i = 0; i < stroking->dash_count; i++) dashes[i] = stroking->dashes[i] * scale;
    stroking->dashes = dashes;
    stroking->dash_offset *= scale;
}

static void add_stroke(welding *w, paths *list, const lm_svg_figure *figure, limn_pen *pen,
                       limn_matrix matrix) {
    if (figure->is_stroke_unscaled) {
        lm_pen_transform(pen, &matrix);
        matrix = LM_SVG_IDENTITY;
    }
    limn_stroking stroking = figure->stroking;
    scale_dashes(w, figure, pen, &stroking);
    matrix = lm_svg_product(w->to_page, matrix);
    limn_error error;
    add_paint(w, list, limn_path_stroke(pen, &stroking, &matrix, &error), figure, false, &error);
}

static void add_shape(welding *w, paths *list, const lm_svg_figure *figure, limn_matrix matrix) {
    limn_pen *pen = lm_svg_contours(w->svg, figure->element, &figure->units);
    limn_matrix to_page = lm_svg_product(w->to_page, matrix);
    limn_error error;
    if (pen && figure->fill)
        add_paint(w, list, limn_path_fill(pen, figure->rule, &to_page, &error), figure, true,
                  &error);
    if (pen && figure->stroke) add_stroke(w, list, figure, pen, matrix);
    limn_pen_destroy(pen);
}

// The edge of text that is in ems with y up, as contours in pixels with y down.
static limn_pen *contours_of_text(const limn_path *text, double size) {
    limn_pen *pen = limn_pen_create();
    const lm_edge *start = NULL;
    for (size_t i = 0; i < text->edges.count; i++) {
        const lm_edge *e = &text->edges.items[i];
        if (!start || e->x0 != e[-1].x1 || e->y0 != e[-1].y1) {
            start = e;
            limn_move_to(pen, e->x0 * size, -e->y0 * size);
        }
        double chord = size * hypot(e->x1 - e->x0, e->y1 - e->y0), bulge = fabs(e->bulge);
        double radius = bulge > 1e-9 ? chord * (1 + bulge * bulge) / (4 * bulge) : 0; // 0 is a line
        limn_arc_to(pen, radius, radius, 0, false, e->bulge < 0, e->x1 * size, -e->y1 * size);
        if (e->x1 != start->x0 || e->y1 != start->y0) continue;
        limn_close(pen);
        start = NULL;
    }
    return pen;
}

static void add_run(welding *w, paths *list, const lm_svg_figure *figure, limn_matrix matrix) {
    const lm_svg_run *run = &figure->run;
    limn_typesetting typesetting = limn_default_typesetting();
    typesetting.letter_spacing = run->spacing / run->size;
    limn_error error;
    limn_path *text = limn_text_path(run->font, run->text, &typesetting, &error);
    limn_matrix to_page =
        lm_svg_product(lm_svg_product(w->to_page, matrix), lm_svg_scaling(run->size, -run->size));
    if (!text || figure->fill)
        add_paint(w, list, text ? limn_path_transform(text, &to_page, &error) : NULL, figure, true,
                  &error);
    limn_pen *pen = text && figure->stroke ? contours_of_text(text, run->size) : NULL;
    if (pen)
        add_stroke(w, list, figure, pen, matrix);
    else if (text && figure->stroke)
        lm_svg_fail_memory(w->svg);
    limn_pen_destroy(pen);
    limn_path_destroy(text);
}

// ---- Parts --------------------------------------------------------------------------------------

static limn_path *fill_viewport(const welding *w, lm_svg_box box, limn_matrix matrix,
                                limn_error *error) {
    limn_pen *pen = limn_pen_create();
    limn_move_to(pen, box.x, box.y);
    limn_line_to(pen, box.x + box.width, box.y);
    limn_line_to(pen, box.x + box.width, box.y + box.height);
    limn_line_to(pen, box.x, box.y + box.height);
    matrix = lm_svg_product(w->to_page, matrix);
    limn_path *path = limn_path_fill(pen, LIMN_FILL_NONZERO, &matrix, error);
    limn_pen_destroy(pen);
    return path;
}

// Replaces the paths from `first` on with what they have in `clip`, which it takes over.
static void clip_paths(welding *w, paths *list, size_t first, limn_path *clip, limn_error *error) {
    limn_path *whole = NULL;
    if (clip)
        whole = limn_path_union((const limn_path *const *)list->items + first, list->count - first,
                                error);
    while (list->count > first) limn_path_destroy(list->items[--list->count]);
    add(w, list, whole ? limn_path_intersect(whole, clip, error) : NULL, NULL, error);
    limn_path_destroy(whole);
    limn_path_destroy(clip);
}

// `matrix` goes from the parent's coordinates to the page's pixels.
static void add_part(welding *w, paths *list, const lm_svg_part *part, limn_matrix matrix) {
    matrix = lm_svg_product(matrix, part->matrix);
    if (part->is_left_out || matrix.a * matrix.d == matrix.b * matrix.c) return;
    size_t first = list->count;
    const lm_svg_figure *figure = part->figure;
    if (figure && (figure->fill || figure->stroke))
        (figure->run.font ? add_run : add_shape)(w, list, figure, matrix);
    for (const lm_svg_part *child = part->first; child && !w->svg->has_failed; child = child->next)
        add_part(w, list, child, matrix);

    limn_error error;
    if (part->viewport && list->count > first && !w->svg->has_failed)
        clip_paths(w, list, first, fill_viewport(w, *part->viewport, matrix, &error), &error);
    if (part->clip && list->count > first && !w->svg->has_failed) {
        paths clip = {0};
        w->clip_depth++;
        add_part(w, &clip, part->clip, matrix);
        w->clip_depth--;
        clip_paths(w, list, first, unite(&clip, &error), &error);
    }
}

limn_path *lm_svg_weld(lm_svg *svg, const lm_svg_part *root, limn_matrix to_page,
                       limn_bounds page) {
    welding w = {.svg = svg, .to_page = to_page, .colors = {.page = page}};
    paths list = {0};
    if (root) add_part(&w, &list, root, LM_SVG_IDENTITY);
    if (svg->has_failed) {
        free_paths(&list);
        return NULL;
    }
    limn_error error;
    limn_path *whole = unite(&list, &error);
    if (!whole)
        fail(&w, NULL, &error);
    else if (whole->edges.count)
        lm_svg_warn_of_colors(svg, &w.colors);
    return whole;
}
