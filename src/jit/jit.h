// Machine code for the tapes that run most. It computes the same bits as the kernels, which run
// whatever has none.
#pragma once

#include "jit/frame.h"

// One thread's routines. Denormals must be flushed around every call.
typedef struct lm_jit lm_jit;

typedef struct lm_routine {
    lm_jit_function *function;
    int group_width;
    uint32_t stage_count;
    uint32_t wide_count; // how many of its tape's instructions are wide
    bool has_failed;
} lm_routine;

typedef enum lm_jit_mode { LM_JIT_WHEN_HOT, LM_JIT_NEVER, LM_JIT_ALWAYS } lm_jit_mode;

// NULL when memory runs out.
lm_jit *lm_jit_create(const lm_kernels *kernels, lm_jit_mode mode);
void lm_jit_destroy(lm_jit *jit);

// Finds the routine for a tape that is about to run on so many blocks, or NULL. One is compiled
// once the kernels have spent long enough on the tape's structure. It is valid until the next call.
// False when memory runs out.
bool lm_jit_find(lm_jit *jit, lm_tape tape, const lm_table_data *tables, uint32_t blocks,
                 lm_routine **routine);

// What lm_jit_find last gave for tapes that the caller knows to have one structure. Zero it at
// first.
typedef struct lm_jit_memo {
    lm_routine *routine;
    uint64_t version;
} lm_jit_memo;

// The same, and quicker after the first time.
bool lm_jit_find_again(lm_jit *jit, lm_tape tape, const lm_table_data *tables, uint32_t blocks,
                       lm_jit_memo *memo);

// After lm_jit_find has given a routine: where its points' x and y go.
lm_jit_frame *lm_jit_frame_of(lm_jit *jit);

typedef struct lm_jit_call {
    lm_routine *routine;
    lm_tape tape;
    const lm_table_data *tables;
    const lm_target *targets; // all of one stride
    int columns, rows;        // whole groups, and at most LM_JIT_SIDE
    uint32_t max_steps;
} lm_jit_call;

// False if the kernels must draw the rectangle after all, since some pixel has a rare operand or
// may be past the limit on steps.
bool lm_jit_run(lm_jit *jit, const lm_jit_call *call);
