// A run of micro-ops from one section, with a step for each row of a group.
#pragma once

#include "jit/frame.h"
#include "jit/micro.h"

#define LM_NEVER UINT32_MAX

// Values are numbered by lm_value_of, and 0 is none.
typedef struct lm_jit_step {
    uint32_t op, data;
    uint32_t row;
    uint32_t result, args[3];
    uint32_t next_uses[3]; // of the operands: a later step's index, or LM_NEVER
} lm_jit_step;

typedef LM_ARRAY(lm_jit_step) lm_jit_steps;

// The micro-ops from `first` up to `end` that have these axes.
typedef struct lm_stage {
    uint32_t first, end;
    uint8_t axes;
} lm_stage;

static inline uint32_t lm_value_of(uint32_t micro, uint32_t row) {
    return micro * LM_GROUP_ROWS + row;
}

// It leaves out `next_uses`. False when memory runs out.
bool lm_list_steps(lm_jit_steps *steps, const lm_micro *ops, lm_stage stage);
