// Picking: going down a stack, and measuring each paint layer whose box is near the point.
#include "render/layers/picker.h"

#include "base/platform/denormals.h"
#include "render/bounds.h"
#include "render/evaluator.h"
#include "render/instance.h"
#include "render/layers/binder.h"
#include "render/layers/placement.h"

#include <stdlib.h>

struct lm_picker {
    uint32_t max_steps;
    lm_code_cache cache;
    lm_binder binder;
    lm_evaluator evaluator;
};

lm_picker *lm_picker_create(uint64_t max_steps) {
    lm_picker *picker = calloc(1, sizeof *picker);
    if (!picker) return NULL;
    picker->max_steps = lm_step_limit(max_steps);
    picker->cache.part = LM_LAYER_HIT;
    return picker;
}

void lm_picker_destroy(lm_picker *picker) {
    if (!picker) return;
    lm_code_cache_free(&picker->cache);
    lm_binder_free(&picker->binder);
    lm_evaluator_free(&picker->evaluator);
    free(picker);
}

// At the canvas's first pixel, in the view's units.
static bool measure(lm_picker *p, const lm_canvas *canvas, const lm_layer *layer, float *distance,
                    limn_error *error) {
    if (!lm_prepare_layer(&p->binder, &p->cache, layer, error)) return false;
    const lm_binder_slot *slot = lm_bind_layer(&p->binder, &p->cache, layer);
    if (!slot) return lm_fail_memory(error);
    lm_shading shading = {lm_binding_tape(&slot->binding), slot->binding.tables.items, NULL, false};
    limn_status status = lm_evaluator_shade(&p->evaluator, canvas, &shading, canvas->quads);
    *distance = (lm_word){.u = p->evaluator.scratch[0]}.f;
    return lm_check_draw_status(canvas, status, p->evaluator.endless_line, error);
}

static bool search(lm_picker *p, const lm_canvas *canvas, limn_vec2 point, float reach,
                   uint64_t *id, limn_error *error) {
    const lm_stack *stack = p->cache.stack;
    lm_view_map map = lm_view_map_of(canvas->request);
    lm_box near = lm_box_widen((lm_box){point.x, point.y, point.x, point.y}, reach);
    const lm_layer *best = NULL;
    double least = INFINITY;
    for (size_t i = stack->layers.count; i-- > 0 && least > 0;) {
        const lm_layer *layer = &stack->layers.items[i];
        if (!stack->ids[i]) continue;
        lm_box box = lm_place_layer(&map, layer->box);
        float distance;
        if (!lm_boxes_meet(&box, &near)) continue;
        if (!measure(p, canvas, layer, &distance, error)) return false;
        double pixels = distance * map.scale.x;
        if (!(pixels <= reach && pixels < least)) continue;
        // A button that lies on this nearer layer stays the answer. This layer still hides those
        // below it.
        if (!best || !lm_bounds_contain(layer->box, best->box)) best = layer, *id = stack->ids[i];
        least = pixels;
    }
    return true;
}

bool lm_pick(lm_picker *picker, lm_draw_request request, limn_vec2 point, float reach, uint64_t *id,
             limn_error *error) {
    if (!request.program->stack || !request.program->stack->ids) return true;
    request.region = (limn_region){0, request.height - 1, 1, 1};
    request.offset_x = point.x - 0.5f;
    request.offset_y = point.y - 0.5f;
    lm_canvas canvas = lm_canvas_for(&request, lm_kernels_at(0), NULL, picker->max_steps);
    canvas.jit_mode = LM_JIT_NEVER;
    if (!lm_evaluator_prepare(&picker->evaluator, &canvas) ||
        !lm_code_cache_start(&picker->cache, &request))
        return lm_fail_memory(error);
    lm_float_mode mode = lm_flush_denormals();
    bool ok = search(picker, &canvas, point, reach, id, error);
    lm_float_mode_restore(mode);
    return ok;
}
