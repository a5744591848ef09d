// The stages of a routine, and the *home* in memory of each value that passes between them.
//
// Each narrow section is one stage. A long wide section is cut into several, each of which runs
// along a whole row of groups before the next. Its code then stays in the processor's cache of
// decoded instructions.
#pragma once

#include "jit/steps.h"
#include "jit/x86.h"

// What the processor's integer registers hold. RAX and RCX are free for any step.
#define LM_FRAME LM_RDI
#define LM_TAPE LM_RSI
#define LM_CONSTANTS LM_RDX
#define LM_COLUMN LM_R8 // the frame's address, plus four bytes for each column so far
#define LM_ROW LM_R9
#define LM_TARGET_OFFSET LM_R10
#define LM_TABLES LM_R11

#define LM_IN_FRAME(member) lm_memory(LM_FRAME, offsetof(lm_jit_frame, member))

// A zeroed one is empty, and its memory serves one program after another.
typedef struct lm_routine_layout {
    LM_ARRAY(lm_stage) wide_stages;
    LM_ARRAY(lm_location) homes; // of each micro-op; LM_IN_REGISTER unless another stage reads it
    size_t frame_bytes;

    LM_ARRAY(uint32_t) last_users;
    LM_ARRAY(uint32_t) home_owners; // for each wide home, the micro-op that last had it
} lm_routine_layout;

// False when memory runs out.
bool lm_lay_out_routine(lm_routine_layout *layout, const lm_micro_program *program);
// The home of one of lm_value_of's values, as a stage with these axes sees it.
lm_location lm_home_of(const lm_routine_layout *layout, const lm_micro *ops, uint32_t value,
                       uint8_t axes);
void lm_routine_layout_free(lm_routine_layout *layout);
