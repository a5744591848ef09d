// Running a tape on scattered points, a block at a time.
#include "query/sampler.h"

#include "render/instance.h"

bool lm_run_points(lm_field_sampler *sampler, size_t count, const lm_target *targets) {
    lm_run run = {&sampler->plan,
                  sampler->pruner.tables,
                  targets,
                  (int)(count / LM_LANES),
                  lm_step_limit(sampler->max_steps),
                  0};
    bool ended = sampler->pruner.kernels->run(&run);
    sampler->endless_line = run.endless_line;
    return ended;
}

static bool run_block(lm_field_sampler *sampler, const lm_sample *samples, size_t count,
                      const lm_answer_arrays *answers) {
    // Spare lanes repeat a real point, where the tape holds and its loops end.
    size_t lanes = lm_padded_count(count);
    float *xs = (float *)(void *)(sampler->plan.registers + LM_X_REGISTER);
    float *ys = (float *)(void *)(sampler->plan.registers + LM_Y_REGISTER);
    for (size_t i = 0; i < count; i++) xs[i] = samples[i].x, ys[i] = samples[i].y;
    for (size_t i = count; i < lanes; i++) xs[i] = samples->x, ys[i] = samples->y;

    alignas(64) float results[LM_MAX_ANSWERS][LM_BLOCK_POINTS];
    lm_target targets[LM_MAX_ANSWERS];
    for (int n = 0; n < LM_MAX_ANSWERS; n++) targets[n] = (lm_target){results[n], LM_NARROW_BYTES};
    bool ended = lm_run_points(sampler, lanes, targets);
    for (int n = 0; n < LM_MAX_ANSWERS && ended; n++) {
        float *array = answers->arrays[n];
        size_t stride = answers->strides[n];
        // Adding zero hides which zero it was, since that may depend on pruning.
        for (size_t i = 0; array && i < count; i++)
            array[samples[i].index * stride] = results[n][i] + 0.0f;
    }
    return ended;
}

limn_status lm_sample_tape(lm_field_sampler *sampler, lm_tape tape, const lm_sample *samples,
                           size_t count, const lm_answer_arrays *answers) {
    if (sampler->planned != tape.instrs) {
        sampler->planned = NULL;
        if (!lm_plan_tape(&sampler->plan, tape)) return LIMN_ERROR_MEMORY;
        sampler->planned = tape.instrs;
    }
    for (size_t done = 0; done < count; done += LM_BLOCK_POINTS) {
        size_t left = count - done;
        if (!lm_work_goes_on(sampler->work)) return LIMN_ERROR_CANCELLED;
        if (!run_block(sampler, samples + done, left < LM_BLOCK_POINTS ? left : LM_BLOCK_POINTS,
                       answers))
            return LIMN_ERROR_STEPS;
    }
    return LIMN_OK;
}

void lm_field_sampler_free(lm_field_sampler *sampler) {
    lm_pruner_free(&sampler->pruner);
    lm_pruned_free(&sampler->pruned);
    lm_plan_free(&sampler->plan);
}

lm_grid lm_grid_over(limn_bounds box) {
    lm_grid grid;
    for (int i = 0; i <= 4; i++) {
        grid.xs[i] = (float)(box.x0 * (1 - i / 4.0) + box.x1 * (i / 4.0));
        grid.ys[i] = (float)(box.y0 * (1 - i / 4.0) + box.y1 * (i / 4.0));
    }
    return grid;
}

limn_bounds lm_grid_box(const lm_grid *grid, int lane) {
    return (limn_bounds){grid->xs[lane % 4], grid->ys[lane / 4], grid->xs[lane % 4 + 1],
                         grid->ys[lane / 4 + 1]};
}

bool lm_evaluate_grid_intervals(lm_field_sampler *sampler, lm_tape tape, const lm_grid *grid) {
    lm_boxes boxes;
    for (int lane = 0; lane < LM_LANES; lane++) {
        limn_bounds box = lm_grid_box(grid, lane);
        boxes.x_low[lane] = box.x0, boxes.x_high[lane] = box.x1;
        boxes.y_low[lane] = box.y0, boxes.y_high[lane] = box.y1;
    }
    return lm_evaluate_intervals(&sampler->pruner, tape, &boxes, UINT16_MAX);
}
