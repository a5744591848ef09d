// Running a tape on scattered points.
#pragma once

#include "base/work.h"
#include "eval/prune.h"

enum { LM_BLOCK_POINTS = LM_ROWS * LM_LANES, LM_MAX_ANSWERS = 3 };

typedef struct lm_sample {
    float x, y;
    uint32_t index; // of its answers
} lm_sample;

// Answer n of the sample with index i goes to `arrays[n][i * strides[n]]`, unless that is NULL.
typedef struct lm_answer_arrays {
    float *arrays[LM_MAX_ANSWERS];
    size_t strides[LM_MAX_ANSWERS];
} lm_answer_arrays;

// Scratch memory for one thread. Zero it, and set the pruner's kernels and tables.
typedef struct lm_field_sampler {
    lm_pruner pruner;
    lm_pruned pruned;
    lm_plan plan;
    const lm_instr *planned; // the tape behind the plan; clear it when that tape changes or goes
    uint64_t max_steps;      // as in limn_engine_options
    uint32_t endless_line;   // after LIMN_ERROR_STEPS
    lm_work *work;           // or NULL; after its cancel, sampling gives LIMN_ERROR_CANCELLED
} lm_field_sampler;

// Denormals must be flushed.
limn_status lm_sample_tape(lm_field_sampler *sampler, lm_tape tape, const lm_sample *samples,
                           size_t count, const lm_answer_arrays *answers);
void lm_field_sampler_free(lm_field_sampler *sampler);

// Chains run on whole multiples of this many points.
static inline size_t lm_padded_count(size_t count) {
    enum { CHAIN_POINTS = LM_MAX_CHAIN_ROWS * LM_LANES };
    return (count + CHAIN_POINTS - 1) / CHAIN_POINTS * CHAIN_POINTS;
}

// Runs the plan on a padded count of points that are in its registers. False after too many steps.
bool lm_run_points(lm_field_sampler *sampler, size_t count, const lm_target *targets);

// A square of 4x4 boxes, by its five edges along each axis. Box n is in column n % 4 and row n / 4.
typedef struct lm_grid {
    float xs[5], ys[5];
} lm_grid;

lm_grid lm_grid_over(limn_bounds box);
limn_bounds lm_grid_box(const lm_grid *grid, int lane);
// Finds a tape's intervals over the grid's boxes, ready for lm_prune. False when memory runs out.
bool lm_evaluate_grid_intervals(lm_field_sampler *sampler, lm_tape tape, const lm_grid *grid);
