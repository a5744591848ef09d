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

// An instruction's bits, with those of its immediates cleared or summed up.
typedef struct lm_structure {
    uint64_t halves[2];
} lm_structure;

static inline uint64_t lm_operand_structure(const lm_instr *instr, int arg) {
    return instr->args[arg] & -(uint32_t)!lm_is_immediate(instr, arg);
}

static inline lm_structure lm_structure_of(const lm_instr *instr, const lm_table_data *tables,
                                           int width) {
    uint32_t head;
    memcpy(&head, instr, sizeof head);
    head &= ~((uint32_t)LM_NARROWS << 8 * offsetof(lm_instr, flags));
    uint64_t a = lm_operand_structure(instr, 0), b = lm_operand_structure(instr, 1),
             c = lm_operand_structure(instr, 2);
    if (instr->op == LM_OP_MIN || instr->op == LM_OP_MAX) {
        c = lm_is_known_number(instr, 0) + 2u * lm_is_known_number(instr, 1);
    } else if (instr->op == LM_OP_READ) {
        b = instr->args[1];
        c = lm_permuted_vectors(tables[b], width) | tables[b].planes_before << 8;
    } else if (instr->op == LM_OP_LOOP) {
        c = instr->args[2];
    } else if (instr->op == LM_OP_OUTPUT) {
        b = instr->args[1];
    }
    return (lm_structure){{head | a << 32, b | c << 32}};
}
