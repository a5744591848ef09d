// What a routine of machine code is called with.
#pragma once

#include "base/platform/compiler.h"
#include "eval/kernels.h"

// A routine draws a rectangle of up to this many pixels on a side. Its wide section works on
// a *group* of pixels at a time: one vector across, and a few rows up. Their instructions
// alternate, so that the processor always has some that do not wait for each other.
enum { LM_JIT_SIDE = 64, LM_GROUP_ROWS = 4 };

// The routine's own values follow this in memory.
typedef struct lm_jit_frame {
    alignas(64) float xs[LM_JIT_SIDE], ys[LM_JIT_SIDE];
    const lm_instr *instrs;
    const lm_table_data *tables;
    const lm_target *targets; // all of one stride
    // The frame's address, plus four bytes for each column or row. Both are whole groups.
    const char *columns_end, *rows_end;
    ptrdiff_t stride;
    ptrdiff_t group_stride; // from the end of one row of groups to the start of the next
    uint64_t max_steps, steps_left;
} lm_jit_frame;

// False if its program is not complete enough for some pixel, or if a stage's loops took more than
// `max_steps` steps for some group. A group's pixels count together, so none need be past the
// limit.
typedef LM_KERNEL_CALL bool lm_jit_function(lm_jit_frame *frame);
