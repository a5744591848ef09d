// From a tape to the bytes of a routine.
#pragma once

#include "jit/layout.h"
#include "jit/registers.h"

// A zeroed one is ready, and its memory serves one tape after another.
typedef struct lm_compiler {
    lm_assembler assembler; // its bytes run at any address that is aligned to a vector
    size_t entry;           // where the lm_jit_function starts among them
    size_t frame_bytes;

    lm_micro_program program;
    lm_routine_layout layout;
    lm_jit_steps steps;
    lm_registers registers;
} lm_compiler;

// jit/micro.h explains the arguments. False when memory runs out.
bool lm_compile_tape(lm_compiler *compiler, int width, bool is_complete, lm_tape tape,
                     const lm_table_data *tables);
void lm_compiler_free(lm_compiler *compiler);
