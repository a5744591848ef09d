// Running a tape on a rectangle of pixels.
#include "render/brush.h"

#include "base/platform/memory.h"
#include "render/instance.h"

#include <string.h>

bool lm_brush_prepare(lm_brush *brush, const lm_canvas *canvas) {
    size_t bytes = LM_MAX_OUTPUTS * LM_ASIDE_WORDS * sizeof(uint32_t);
    if (!brush->aside && (brush->aside = lm_allocate_aligned(bytes)))
        memset(brush->aside, 0, bytes);
    if (!brush->jit) brush->jit = lm_jit_create(canvas->kernels, canvas->jit_mode);
    return brush->aside && brush->jit;
}

void lm_brush_free(lm_brush *brush) {
    lm_plan_free(&brush->plan);
    lm_jit_destroy(brush->jit);
    lm_free_aligned(brush->aside);
}

void lm_brush_report(lm_brush *brush, limn_stats *stats) {
    stats->point_operations += brush->point_operations;
    stats->filled_samples += brush->filled_samples;
    brush->point_operations = brush->filled_samples = 0;
}

bool lm_brush_interpret(lm_brush *brush, const lm_canvas *canvas, const lm_table_data *tables,
                        lm_rect block, const lm_target *targets) {
    const lm_plan *plan = &brush->plan;
    lm_canvas_centres(canvas, plan->registers + LM_X_REGISTER, plan->registers + LM_Y_REGISTER,
                      block);
    lm_run run = {plan, tables, targets, block.height, canvas->max_steps, 0};
    bool ended = canvas->kernels->run(&run);
    brush->endless_line = run.endless_line;
    brush->point_operations +=
        LM_LANES * (plan->narrow_count + (uint64_t)(plan->tape.length - plan->narrow_count - 1) *
                                             (uint64_t)block.height);
    return ended;
}

bool lm_brush_run(lm_brush *brush, const lm_canvas *canvas, lm_shading s, lm_rect r,
                  const lm_target *targets) {
    lm_rect groups = lm_whole_groups(s.routine, r);
    lm_jit_frame *frame = lm_jit_frame_of(brush->jit);
    lm_canvas_centres(canvas, frame->xs, frame->ys, r);
    brush->point_operations +=
        (uint64_t)s.routine->wide_count * (uint64_t)(groups.width * groups.height);
    return lm_jit_run(brush->jit, &(lm_jit_call){s.routine, s.tape, s.tables, targets, groups.width,
                                                 groups.height, canvas->max_steps});
}

static void aim_aside(const lm_brush *brush, int x, int y, lm_target targets[LM_PLANES]) {
    for (int i = 0; i < LM_PLANES; i++)
        targets[i] = (lm_target){brush->aside + i * LM_ASIDE_WORDS + y * LM_JIT_SIDE + x,
                                 LM_JIT_SIDE * sizeof(uint32_t)};
}

limn_status lm_brush_shade(lm_brush *brush, const lm_canvas *canvas, lm_shading *s, lm_rect r) {
    lm_target targets[LM_PLANES];
    aim_aside(brush, 0, 0, targets);
    if (s->routine && lm_brush_run(brush, canvas, *s, r, targets)) return LIMN_OK;
    if (!s->is_planned && !lm_plan_tape(&brush->plan, s->tape)) return LIMN_ERROR_MEMORY;
    s->is_planned = true;
    for (int y = 0; y < r.height; y += LM_ROWS) {
        for (int x = 0; x < r.width; x += LM_LANES) {
            aim_aside(brush, x, y, targets);
            lm_rect block = lm_overlap((lm_rect){r.x + x, r.y + y, LM_LANES, LM_ROWS}, r);
            if (!lm_brush_interpret(brush, canvas, s->tables, block, targets))
                return LIMN_ERROR_STEPS;
        }
    }
    return LIMN_OK;
}
