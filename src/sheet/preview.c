// A sheet as a scene. Whatever has one colour is one path, so a large sheet makes a small scene.
#include "sheet/sheet.h"

#include "base/error.h"
#include "path/edge.h"
#include "render/frame.h"
#include "render/viewport.h"
#include "shape/scene.h"

#include <stdlib.h>

// Parts that follow each other in the order of work, and so lie near each other, differ in tint.
static const uint32_t tints[] = {0xf3d9a4, 0xb5d8eb, 0xc5e3b4, 0xf2c1c1,
                                 0xd5c6e8, 0xb6e2dc, 0xe9e6a5};

enum { TABLE = 0xdcdcdc, PAGE = 0xffffff, MARK = 0xe0007a };
#define MARGIN 0.05 // of the longer side
#define LINE_PIXELS 1.2f
#define MARK_PIXELS 11.0f

// It takes the edges over. Without `ok`, their making ran out of memory.
static limn_shape shape_of(limn_scene *scene, lm_edges *edges, bool ok) {
    limn_error error = {0};
    limn_path *path = lm_path_create(edges, &error);
    limn_shape shape =
        path && (ok || lm_fail_memory(&error))
            ? limn_path_shape(scene, path)
            : lm_scene_fail(scene, error.status, "limn_sheet_preview", "%s", error.message);
    limn_path_destroy(path);
    return shape;
}

// Every `period`th part of a layer, from the one numbered `first`.
static void fill_parts(limn_scene *scene, const lm_polylines *polylines, size_t first,
                       size_t period, uint32_t color) {
    lm_edges edges = {0};
    bool ok = true;
    for (size_t i = 0, part = 0; ok && i < polylines->roles.count;
         part += polylines->roles.items[i++].ends_part)
        ok = part % period != first || lm_loop_to_edges(&polylines->loops, i, &edges);
    if (edges.count || !ok) limn_fill(scene, shape_of(scene, &edges, ok), limn_hex(color));
}

static void draw_lines(limn_scene *scene, const lm_sheet_layer *layer, float pixel) {
    const lm_loops *loops = &layer->polylines.loops;
    lm_edges edges = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < loops->ends.count; i++)
        ok = layer->info.mode == LIMN_LAYER_HATCH ? LM_PUSH(edges, lm_loop_edge(loops, i, 0))
                                                  : lm_loop_to_edges(loops, i, &edges);
    for (size_t i = 0; i < edges.count; i++) edges.items[i].kind = LM_HAIRLINE_OUTSIDE;
    limn_stroke(scene, shape_of(scene, &edges, ok), LINE_PIXELS * pixel,
                limn_hex((uint32_t)layer->info.color));
}

// A path's edges must not cross, and rings could. So the path has a speck for each finding, and the
// rings are a level of its distance.
static void mark_findings(limn_scene *scene, const lm_findings_list *findings, float pixel) {
    lm_edges edges = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < findings->count; i++) {
        const limn_finding *f = &findings->items[i];
        ok = LM_PUSH(edges, (lm_edge){f->x - pixel / 4, f->y, f->x + pixel / 4, f->y, 0,
                                      LM_HAIRLINE_OUTSIDE});
    }
    limn_stroke(scene, limn_grow(shape_of(scene, &edges, ok), MARK_PIXELS * pixel),
                2 * LINE_PIXELS * pixel, limn_hex(MARK));
}

// A layer with no name is an outline that was traced to be cut.
static bool is_cut(const lm_sheet_layer *layer) {
    return layer->info.mode == LIMN_LAYER_CUT ||
           (layer->info.mode == LIMN_LAYER_FILL && !layer->info.name);
}

static void draw_sheet(limn_scene *scene, const limn_sheet *sheet, float pixel) {
    lm_sheet_layer *const *layers = sheet->layers;
    float x = (float)sheet->page.x1 / 2, y = (float)sheet->page.y1 / 2;
    limn_background(scene, limn_hex(lm_sheet_has_page(sheet) ? TABLE : PAGE));
    if (lm_sheet_has_page(sheet))
        limn_fill(scene, limn_translate(limn_box(scene, x, y), x, y), limn_hex(PAGE));
    // Later layers are tinted first, since the last cut is usually the plate that holds the rest.
    for (size_t i = sheet->count, next_tint = 0; i-- > 0;) {
        for (size_t k = 0; is_cut(layers[i]) && k < LM_COUNT(tints) &&
                           k < layers[i]->info.outline->measures.parts;
             k++)
            fill_parts(scene, &layers[i]->polylines, k, LM_COUNT(tints),
                       tints[next_tint++ % LM_COUNT(tints)]);
    }
    for (size_t i = 0; i < sheet->count; i++) {
        if (layers[i]->info.mode == LIMN_LAYER_FILL && !is_cut(layers[i]))
            fill_parts(scene, &layers[i]->polylines, 0, 1, (uint32_t)layers[i]->info.color);
        else
            draw_lines(scene, layers[i], pixel);
    }
    for (size_t i = 0; i < sheet->count; i++)
        if (layers[i]->findings.count) mark_findings(scene, &layers[i]->findings, pixel);
}

limn_program *limn_sheet_preview(const limn_sheet *sheet, limn_frame *frame, limn_error *error) {
    limn_frame ours;
    if (!lm_sheet_check(sheet, error) || !lm_frame_read(&ours, frame, false, error)) return NULL;
    lm_box box = lm_box_join(lm_sheet_box(sheet), sheet->bounds);
    box = lm_box_widen(box, MARGIN * lm_greater(box.x1 - box.x0, box.y1 - box.y0));
    frame->view = (limn_bounds){(float)box.x0, (float)box.y0, (float)box.x1, (float)box.y1};
    limn_scene *scene = limn_scene_create();
    draw_sheet(scene, sheet, (float)lm_viewport_of(frame->view, ours.width, ours.height).pixel);
    limn_program *program = limn_compile(scene, error);
    limn_scene_destroy(scene);
    return program;
}
