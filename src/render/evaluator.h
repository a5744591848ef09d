// Running a tape on a rectangle of pixels, by the kernels or by machine code.
#pragma once

#include "render/canvas.h"

enum { LM_SCRATCH_WORDS = LM_JIT_SIDE * LM_JIT_SIDE };

// Each worker has its own. A zeroed one is ready for lm_evaluator_prepare.
typedef struct lm_evaluator {
    lm_plan plan;
    lm_jit *jit;
    uint32_t *scratch; // for each output, LM_JIT_SIDE rows that cannot go straight to the canvas
    uint64_t filled_samples, point_operations;
    uint32_t endless_line; // after LIMN_ERROR_STEPS
} lm_evaluator;

// False when memory runs out.
bool lm_evaluator_prepare(lm_evaluator *evaluator, const lm_canvas *canvas);
void lm_evaluator_free(lm_evaluator *evaluator);
// Moves its counts into `stats`.
void lm_evaluator_collect_stats(lm_evaluator *evaluator, limn_stats *stats);

// Runs the evaluator's plan on one block. False past the limit on steps.
bool lm_evaluator_interpret(lm_evaluator *evaluator, const lm_canvas *canvas,
                            const lm_table_data *tables, lm_rect block, const lm_target *targets);

// A tape, and how it is run.
typedef struct lm_shading {
    lm_tape tape;
    const lm_table_data *tables;
    lm_routine *routine; // or NULL
    bool is_planned;
} lm_shading;

// The pixels that a routine computes for a rectangle.
static inline lm_rect lm_whole_groups(const lm_routine *routine, lm_rect r) {
    return (lm_rect){r.x, r.y, (r.width + routine->group_width - 1) & -routine->group_width,
                     (r.height + LM_GROUP_ROWS - 1) & -LM_GROUP_ROWS};
}

// As lm_jit_run, for a rectangle of up to LM_JIT_SIDE on a side.
bool lm_evaluator_run(lm_evaluator *evaluator, const lm_canvas *canvas, lm_shading shading,
                      lm_rect r, const lm_target *targets);

// Computes the outputs for such a rectangle into `scratch`, by the routine or else by the kernels.
limn_status lm_evaluator_shade(lm_evaluator *evaluator, const lm_canvas *canvas,
                               lm_shading *shading, lm_rect r);
