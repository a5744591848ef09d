// A tape as micro-ops, each of which is about one SIMD instruction.
//
// A micro-op belongs to the section of its axes. The uniform section runs once for a tile, those of
// x and y once for each column and row, and the wide one at every pixel.
#pragma once

#include "eval/tape.h"

// Only the second operand may be in memory, so an operation on one value takes it there.
typedef enum lm_micro_op {
    // These are in memory already.
    LM_MICRO_CONSTANT,   // word `data` of the constants
    LM_MICRO_CONSTANTS,  // a vector of them, from that word on
    LM_MICRO_IMMEDIATE,  // operand `data % 3` of instruction `data / 3` of the tape
    LM_MICRO_TABLE_SIZE, // of table `data`
    LM_MICRO_COORDINATE,

    LM_MICRO_COPY,
    LM_MICRO_ADD,
    LM_MICRO_SUBTRACT,
    LM_MICRO_MULTIPLY,
    LM_MICRO_DIVIDE,
    LM_MICRO_FUSED, // a * b + c
    LM_MICRO_ROOT,
    LM_MICRO_ROUND_DOWN,
    LM_MICRO_ROUND_EVEN,
    LM_MICRO_LOWER,
    LM_MICRO_HIGHER,
    LM_MICRO_LEAST, // this and the next are only for AVX-512
    LM_MICRO_GREATEST,
    LM_MICRO_LESS,
    LM_MICRO_LESS_EQUAL,
    LM_MICRO_EQUAL,
    LM_MICRO_EITHER_NAN,
    LM_MICRO_INT_GREATER,
    LM_MICRO_INT_EQUAL,
    LM_MICRO_CHOOSE, // b where c, and a elsewhere
    LM_MICRO_AND,
    LM_MICRO_OR,
    LM_MICRO_XOR,
    LM_MICRO_AND_NOT, // ~a & b
    LM_MICRO_INT_ADD,
    LM_MICRO_INT_SUBTRACT,
    LM_MICRO_INT_MULTIPLY,
    LM_MICRO_INT_LOWER,
    LM_MICRO_INT_HIGHER,
    LM_MICRO_SHIFT_LEFT, // a by b, or without an a, b by `data`
    LM_MICRO_SHIFT_RIGHT,
    LM_MICRO_SHIFT_RIGHT_SIGNED,
    LM_MICRO_TO_INT,
    LM_MICRO_FROM_INT,
    LM_MICRO_EVEN_LANES, // each twice
    LM_MICRO_ODD_LANES,
    LM_MICRO_PERMUTE, // the lanes of b at the indices a
    LM_MICRO_READ,    // table `data` at the indices a, which are within it
    // The same at the indices a + b, where b is the same in every lane. Unless some lane of c is
    // true, all of a are less than the width, and the words from b on are one load.
    LM_MICRO_READ_NEAR,
    LM_MICRO_DDY, // of a wide b

    LM_MICRO_VARIABLE, // a value that ASSIGN sets
    LM_MICRO_ASSIGN,   // the variable a becomes b; `data` is set if this is a loop's next value
    LM_MICRO_OUTPUT,   // b goes to target `data`
    LM_MICRO_FAIL_IF,  // some lane of b is true
    LM_MICRO_IF,       // skips to its END_IF unless some lane of b is true; these do not nest
    LM_MICRO_END_IF,
    LM_MICRO_LOOP,  // skips past its REPEAT unless some lane of b is true; a step weighs `data`
    LM_MICRO_WHILE, // leaves the loop likewise
    LM_MICRO_REPEAT,
} lm_micro_op;

typedef struct lm_micro {
    uint8_t op, axes;
    bool is_number;   // surely not NaN
    bool is_hidden;   // its loop or IF has ended
    uint32_t args[3]; // 0 for none: no program uses its first micro-op
    uint32_t data;
    uint32_t last_user, sibling; // for finding common subexpressions
} lm_micro;

// A zeroed one is empty, and its memory serves one tape after another.
typedef struct lm_micro_program {
    // The caller sets these two. A program that is not complete fails at the rare operands that
    // need long code of their own, such as the sine of a huge angle.
    int width; // of a vector: 8 for AVX2 with FMA, or 16 for AVX-512 F and DQ
    bool is_complete;

    LM_ARRAY(lm_micro) ops;
    LM_ARRAY(uint32_t) constants;
    LM_ARRAY(uint32_t) values; // of the tape's instructions
    LM_ARRAY(uint32_t) constant_ops;
    bool failed;
} lm_micro_program;

static inline bool lm_micro_is_leaf(const lm_micro *micro) {
    return micro->op <= LM_MICRO_COORDINATE;
}

static inline bool lm_micro_commutes(lm_micro_op op) {
    switch (op) {
    case LM_MICRO_ADD:
    case LM_MICRO_MULTIPLY:
    case LM_MICRO_FUSED:
    case LM_MICRO_LEAST:
    case LM_MICRO_GREATEST:
    case LM_MICRO_EQUAL:
    case LM_MICRO_EITHER_NAN:
    case LM_MICRO_INT_EQUAL:
    case LM_MICRO_AND:
    case LM_MICRO_OR:
    case LM_MICRO_XOR:
    case LM_MICRO_INT_ADD:
    case LM_MICRO_INT_MULTIPLY:
    case LM_MICRO_INT_LOWER:
    case LM_MICRO_INT_HIGHER: return true;
    default: return false;
    }
}

// The tape must have no CALL. The program depends only on its structure. False when memory runs
// out.
bool lm_expand_tape(lm_micro_program *program, lm_tape tape, const lm_table_data *tables);
void lm_micro_program_free(lm_micro_program *program);
