// Which value is in which vector register, as a stage's steps are written one after another.
//
// When registers run out, the value whose next use is furthest off goes to memory. That is Belady's
// rule, which needs no search in straight code.
#pragma once

#include "jit/steps.h"
#include "jit/x86.h"

enum { LM_MAX_VECTOR_REGISTERS = 32 };

typedef struct lm_jit_value {
    lm_location home; // LM_IN_REGISTER until it has one
    uint32_t next_use;
    uint32_t defined_at; // the index of its step
    uint32_t assignment; // that of a step which makes it a variable's next value, or 0
    int reg;             // or -1
    bool is_stored;      // at home
    bool owns_slot;      // its home is free for others once it is dead
} lm_jit_value;

typedef struct lm_registers {
    lm_assembler *assembler;
    const lm_jit_step *steps;
    LM_ARRAY(lm_jit_value) values;
    uint32_t holders[LM_MAX_VECTOR_REGISTERS]; // values, or 0
    uint32_t pinned;                           // a bit for each register that this step reads
    uint32_t at;                               // this step's index
    uint32_t loop_start;                       // that of the innermost loop around it, or 0
    size_t frame_bytes;
    LM_ARRAY(int32_t) free_slots;
    LM_ARRAY(uint32_t) kept_for_loop; // dead values that a loop's next step will read again
} lm_registers;

// A vector of the frame that nothing else is using.
lm_location lm_take_slot(lm_registers *r);
void lm_give_back_slot(lm_registers *r, lm_location slot);

// The value's register, into which it is loaded if need be. It stays there for this step.
int lm_register_of(lm_registers *r, uint32_t value);
// The same, or else its home if the step can read that and a register would not pay.
lm_location lm_operand_location(lm_registers *r, const lm_jit_step *step, uint32_t value,
                                uint32_t next_use);
// Notes that the step has read its operands, and frees those that are dead.
void lm_use_operands(lm_registers *r, const lm_jit_step *step);
// The same, and returns a register for the step's result: if it can, the last of `operands` that is
// now dead. Those are registers, or -1.
int lm_result_register(lm_registers *r, const lm_jit_step *step, const int operands[3]);
void lm_hold(lm_registers *r, int reg, uint32_t value);

// Gives the value in a register a home, and stores it there.
void lm_save(lm_registers *r, int reg);
// Empties a register without storing it.
void lm_drop(lm_registers *r, int reg);
void lm_free_if_dead(lm_registers *r, uint32_t value);
// Frees what was kept only for a loop that has ended.
void lm_leave_loop(lm_registers *r, uint32_t outer_start);
