// Shortening a tape for each of up to 16 boxes. Inside its box, a shortened tape computes the same
// outputs as the whole one.
#pragma once

#include "eval/kernels.h"

// Scratch memory for one thread. Zero it, and set the first two members.
typedef struct lm_pruner {
    const lm_kernels *kernels;
    const lm_table_data *tables;

    size_t capacity;
    lm_findings findings;
} lm_pruner;

// The tapes for the boxes. A zeroed one is empty, and its memory serves one call after another.
typedef struct lm_pruned {
    lm_tape tapes[LM_LANES];  // each is in `instrs`, or is the tape that was pruned
    lm_lanes alike[LM_LANES]; // the lanes that have the very same tape
    uint64_t saved;           // by all lanes together, in additions on a block
    size_t written;           // instructions
    LM_ARRAY(lm_instr) instrs;
} lm_pruned;

// Finds the interval of every instruction of a tape over the boxes in `lanes`. False when memory
// runs out.
bool lm_evaluate_intervals(lm_pruner *pruner, lm_tape tape, const lm_boxes *boxes, lm_lanes lanes);

// How much use the shortened tapes will have, which decides how little gain is worth writing one
// for.
typedef enum lm_use { LM_FOR_ONE_BLOCK, LM_FOR_MORE, LM_AT_ANY_COST } lm_use;

// After lm_evaluate_intervals on the same tape, whose intervals it uses up: shortens the tape for
// some of those lanes. False when memory runs out.
bool lm_prune(lm_pruner *pruner, lm_tape tape, lm_lanes lanes, lm_use use, lm_pruned *pruned);

// Finds how far from each path the tape can see its distance, anywhere in the first of the boxes,
// and sets the `reach` of the tables to that. An edge sees only half a pixel, so the search for the
// nearest piece can end there. From then on only the tape that it leaves in `*tape` is right.
// False when memory runs out.
bool lm_limit_reaches(lm_pruner *pruner, lm_table_data *tables, const lm_boxes *boxes,
                      lm_tape *tape, lm_pruned *pruned);

void lm_pruner_free(lm_pruner *pruner);
void lm_pruned_free(lm_pruned *pruned);
