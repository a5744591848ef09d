// A tape of point operations at one point, by their scalar definitions.
#pragma once

#include "eval/tape.h"

static inline lm_word operand_in(const lm_word *values, const lm_instr *instr, int arg) {
    return lm_is_immediate(instr, arg) ? (lm_word){.u = instr->args[arg]}
                                       : values[instr->args[arg]];
}

// Fills in a value for each instruction but the output, and returns that.
static inline lm_word walk_tape(lm_tape tape, float x, float y, lm_word *values) {
    for (uint32_t at = 0; at + 1 < tape.length; at++) {
        const lm_instr *instr = &tape.instrs[at];
        values[at] = lm_is_point_op(instr->op)
                         ? lm_op_apply(instr->op, operand_in(values, instr, 0),
                                       operand_in(values, instr, 1), operand_in(values, instr, 2))
                         : (lm_word){.f = instr->op == LM_OP_X ? x : y};
    }
    return operand_in(values, lm_last_output(tape), 0);
}
