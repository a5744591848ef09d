// Running a tape on a rectangle of pixels.
#include "render/evaluator.h"

#include "base/platform/memory.h"
#include "render/instance.h"

#include <string.h>

bool lm_evaluator_prepare(lm_evaluator *evaluator, const lm_canvas *canvas) {
    size_t bytes = LM_MAX_OUTPUTS * LM_SCRATCH_WORDS * sizeof(uint32_t);
    if (!evaluator->scratch && (evaluator->scratch = lm_allocate_aligned(bytes)))
        memset(evaluator->scratch, 0, bytes);
    if (!evaluator->jit) evaluator->jit = lm_jit_create(canvas->kernels, canvas->jit_mode);
    return evaluator->scratch && evaluator->jit;
}

void lm_evaluator_free(lm_evaluator *evaluator) {
    lm_plan_free(&evaluator->plan);
    lm_jit_destroy(evaluator->jit);
    lm_free_aligned(evaluator->scratch);
}

void lm_evaluator_collect_stats(lm_evaluator *evaluator, limn_stats *stats) {
    stats->point_operations += evaluator->point_operations;
    stats->filled_samples += evaluator->filled_samples;
    evaluator->point_operations = evaluator->filled_samples = 0;
}

bool lm_evaluator_interpret(lm_evaluator *evaluator, const lm_canvas *canvas,
                            const lm_table_data *tables, lm_rect block, const lm_target *targets) {
    const lm_plan *plan = &evaluator->plan;
    lm_canvas_centres(canvas, plan->registers + LM_X_REGISTER, plan->registers + LM_Y_REGISTER,
                      block);
    lm_run run = {plan, tables, targets, block.height, canvas->max_steps, 0};
    bool ended = canvas->kernels->run(&run);
    evaluator->endless_line = run.endless_line;
    evaluator->point_operations +=
        LM_LANES * (plan->narrow_count + (uint64_t)(plan->tape.length - plan->narrow_count - 1) *
                                             (uint64_t)block.height);
    return ended;
}

bool lm_evaluator_run(lm_evaluator *evaluator, const lm_canvas *canvas, lm_shading s, lm_rect r,
                      const lm_target *targets) {
    lm_rect groups = lm_whole_groups(s.routine, r);
    lm_jit_frame *frame = lm_jit_frame_of(evaluator->jit);
    lm_canvas_centres(canvas, frame->xs, frame->ys, r);
    evaluator->point_operations +=
        (uint64_t)s.routine->wide_count * (uint64_t)(groups.width * groups.height);
    return lm_jit_run(evaluator->jit,
                      &(lm_jit_call){s.routine, s.tape, s.tables, targets, groups.width,
                                     groups.height, canvas->max_steps});
}

static void target_scratch(const lm_evaluator *evaluator, int x, int y,
                           lm_target targets[LM_PLANES]) {
    for (int i = 0; i < LM_PLANES; i++)
        targets[i] = (lm_target){evaluator->scratch + i * LM_SCRATCH_WORDS + y * LM_JIT_SIDE + x,
                                 LM_JIT_SIDE * sizeof(uint32_t)};
}

limn_status lm_evaluator_shade(lm_evaluator *evaluator, const lm_canvas *canvas, lm_shading *s,
                               lm_rect r) {
    lm_target targets[LM_PLANES];
    target_scratch(evaluator, 0, 0, targets);
    if (s->routine && lm_evaluator_run(evaluator, canvas, *s, r, targets)) return LIMN_OK;
    if (!s->is_planned && !lm_plan_tape(&evaluator->plan, s->tape)) return LIMN_ERROR_MEMORY;
    s->is_planned = true;
    for (int y = 0; y < r.height; y += LM_ROWS) {
        for (int x = 0; x < r.width; x += LM_LANES) {
            target_scratch(evaluator, x, y, targets);
            lm_rect block = lm_overlap((lm_rect){r.x + x, r.y + y, LM_LANES, LM_ROWS}, r);
            if (!lm_evaluator_interpret(evaluator, canvas, s->tables, block, targets))
                return LIMN_ERROR_STEPS;
        }
    }
    return LIMN_OK;
}
