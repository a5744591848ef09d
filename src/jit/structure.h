// A tape's structure is all that its machine code depends on. The code reads the other immediates
// from the tape, so it serves every tile and frame whose tape has the same structure.
#pragma once

#include "eval/tape.h"

#include <string.h>

// A table of up to so many vectors is read by permuting them.
enum { LM_MAX_PERMUTED = 4 };

// How many vectors hold a table, or 0 if too many do.
static inline uint32_t lm_permuted_vectors(lm_table_data table, int width) {
    uint32_t vectors = (table.count - 1) / (uint32_t)width + 1;
    return vectors <= LM_MAX_PERMUTED ? vectors : 0;
}

// Whether the structure shows that an operand is not NaN.
static inline bool lm_is_known_number(const lm_instr *instr, int arg) {
    return (instr->op == LM_OP_MIN || instr->op == LM_OP_MAX) && lm_is_immediate(instr, arg) &&
           (instr->args[arg] & 0x7fffffffu) <= 0x7f800000u;
}

// An instruction's four words, with those of its immediates cleared or summed up.
typedef int32_t lm_structure __attribute__((vector_size(sizeof(lm_instr))));

// It runs for every instruction of every tile, and so has no branch that is hard to foresee.
static inline lm_structure lm_structure_of(const lm_instr *instr, const lm_table_data *tables,
                                           int width) {
    const int flags_shift = 8 * offsetof(lm_instr, flags);
    const lm_structure operand_axes = {0, LM_ON_POINT, LM_ON_POINT << 2, LM_ON_POINT << 4};
    lm_structure words;
    memcpy(&words, instr, sizeof words);
    lm_structure is_index = (operand_axes & instr->flags) != 0;
    lm_structure kept = is_index | (lm_structure){~(LM_NARROWS << flags_shift)};
    int32_t chooses = -((instr->op == LM_OP_MIN) | (instr->op == LM_OP_MAX));
    lm_structure is_nan = (words & (lm_structure){0, INT32_MAX, INT32_MAX}) > 0x7f800000;
    lm_structure structure = (words & kept) | (is_nan & chooses);
    if (instr->op < LM_OP_READ) return structure;

    if (instr->op == LM_OP_READ || instr->op == LM_OP_OUTPUT) structure[2] = words[2];
    if (instr->op == LM_OP_LOOP) structure[3] = words[3];
    if (instr->op == LM_OP_READ) {
        lm_table_data table = tables[instr->args[1]];
        structure[3] = (int32_t)(lm_permuted_vectors(table, width) | table.planes_before << 8);
    }
    return structure;
}
