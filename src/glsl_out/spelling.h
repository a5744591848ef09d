// How GLSL ES 3.00 spells the graph's operations and numbers. Ints are `int`, and masks `bool`.
#pragma once

#include "base/listing.h"
#include "graph/op.h"

// How loosely a piece of text holds together, from tightest to loosest.
typedef enum lm_grip { LM_CALL, LM_PREFIX, LM_PRODUCT, LM_SUM, LM_LOGIC, LM_CHOICE } lm_grip;

typedef struct lm_spelling {
    const char *text; // $0, $1 and $2 stand for the operands, each of which appears once
    lm_grip grip;
    const char *definition; // of a function that the text calls, or NULL
} lm_spelling;

// Every plain operation has one, and so have X, Y, DDX and DDY.
extern const lm_spelling lm_spellings[LM_OP_COUNT];

const char *lm_type_spelling(lm_type type);

// The text can be any operator's operand. The locale must be "C".
void lm_write_literal(lm_listing *out, lm_type type, lm_word value);

// Between these two goes an expression of type `from`, whose bits then count as a `to`.
void lm_open_cast(lm_listing *out, lm_type from, lm_type to);
void lm_close_cast(lm_listing *out, lm_type from, lm_type to);
