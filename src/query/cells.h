// A tree of pruned tapes that grows where points are asked for, so that a point in a large scene
// costs only the shapes near it, whether it comes alone or in a batch.
#pragma once

#include "query/sampler.h"
#include "render/instance.h"

typedef struct lm_cell {
    lm_tape tape;
    lm_instr *owned;   // the tapes of its children, or NULL
    uint32_t children; // the first of 16, or 0
    uint32_t cost;     // of the points that it has answered, for each instruction
    uint8_t failures;  // how many splits in a row above it shortened nothing
} lm_cell;

// A zeroed one is empty.
typedef struct lm_cells {
    LM_ARRAY(lm_cell) cells;
    limn_bounds box; // of the first cell
    size_t bytes;
    LM_ARRAY(lm_sample) samples;
} lm_cells;

// Forgets the tapes, as is needed when the whole one changes.
void lm_cells_clear(lm_cells *cells, lm_field_sampler *sampler);
void lm_cells_free(lm_cells *cells, lm_field_sampler *sampler);

// Denormals must be flushed. LIMN_ERROR_ARGUMENT means that a point is not finite.
limn_status lm_cells_answer(lm_cells *cells, lm_field_sampler *sampler, lm_tape tape,
                            const limn_vec2 *points, size_t count, lm_answer_arrays answers);
