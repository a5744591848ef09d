// Binding one paint layer, and finding its intervals.
#include "render/layers/worker.h"

#include "base/platform/memory.h"

#include <stdlib.h>
#include <string.h>

void lm_layer_worker_free(lm_layer_worker *w) {
    lm_binder_free(&w->binder);
    lm_pruner_free(&w->pruner);
    lm_pruned_free(&w->pruned);
    lm_pruned_free(&w->within_reach);
    lm_evaluator_free(&w->evaluator);
    for (size_t i = 0; i < LM_COUNT(w->surfaces); i++) lm_free_aligned(w->surfaces[i]);
    free(w->shown.items);
}

lm_bound_layer lm_worker_bind(lm_layer_worker *w, uint32_t index) {
    const lm_layer *layer = &w->job->layers[index];
    lm_binder_slot *slot = lm_bind_layer(&w->binder, w->job->cache, layer);
    if (!slot) return (lm_bound_layer){0};
    const lm_binding *binding = &slot->binding;
    bool has_tables = binding->code->tables.count > 0;
    return (lm_bound_layer){lm_binding_tape(binding), binding->tables.items,
                            has_tables || binding->may_hold_nan ? NULL : &slot->memo, has_tables,
                            layer->blend};
}

static void set_up_pruner(lm_layer_worker *w, const lm_table_data *tables) {
    w->pruner.kernels = w->job->canvas->kernels;
    w->pruner.tables = tables;
}

bool lm_limit_layer(lm_layer_worker *w, lm_bound_layer *bound, lm_rect r, lm_pruned *pruned) {
    if (!bound->needs_reaches || !w->job->prunes) return true;
    bound->needs_reaches = false;
    lm_boxes boxes;
    lm_set_boxes(&boxes, w->job->canvas->request, r);
    set_up_pruner(w, bound->tables);
    return lm_limit_reaches(&w->pruner, bound->tables, &boxes, &bound->tape, pruned);
}

bool lm_classify_ink(lm_layer_worker *w, lm_bound_layer bound, const lm_boxes *boxes,
                     lm_lanes lanes, lm_ink_verdict *found) {
    set_up_pruner(w, bound.tables);
    if (!lm_evaluate_intervals(&w->pruner, bound.tape, boxes, lanes)) return false;
    w->interval_operations += (uint64_t)bound.tape.length * (unsigned)__builtin_popcount(lanes);
    const lm_verdict *verdicts = w->pruner.findings.verdicts + bound.tape.length - LM_PLANES;
    const lm_interval *intervals = w->pruner.findings.intervals + bound.tape.length - LM_PLANES;
    found->flat = lanes;
    for (int i = 0; i < LM_PLANES; i++) {
        found->flat &= verdicts[i].constant;
        memcpy(found->ink[i], intervals[i].low, sizeof found->ink[i]);
    }
    found->clear = found->solid = 0;
    EACH_LANE (lane, bound.blend == LM_BLEND_COPY ? 0 : lanes & verdicts->constant) {
        found->clear |= (lm_lanes)((found->ink[0][lane] <= 0) << lane);
        found->solid |= (lm_lanes)((found->ink[0][lane] >= 1) << lane);
    }
    found->flat &= (lm_lanes)~found->clear;
    return true;
}
