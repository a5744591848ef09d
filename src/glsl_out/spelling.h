// How GLSL ES 3.00 spells the graph's operations, numbers and parameters. Ints are `int`, and masks
// `bool`.
#pragma once

#include "base/listing.h"
#include "spirv/spirv.h"

// From the operators that bind most tightly to the loosest.
typedef enum lm_precedence {
    LM_CALL,
    LM_PREFIX,
    LM_PRODUCT,
    LM_SUM,
    LM_LOGIC,
    LM_CHOICE
} lm_precedence;

typedef struct lm_spelling {
    const char *text; // $0, $1 and $2 stand for the operands, each of which appears once
    lm_precedence precedence;
    const char *definition; // of a function that the text calls, or NULL
} lm_spelling;

// Every plain operation has one, and so have X, Y, DDX and DDY.
extern const lm_spelling lm_spellings[LM_OP_COUNT];

const char *lm_type_spelling(lm_type type);

// The text can be any operator's operand. The locale must be "C".
void lm_write_literal(lm_listing *out, lm_type type, lm_word value);
void lm_write_vector(lm_listing *out, const float parts[4]);

// The type of each of a parameter's words.
lm_type lm_word_type(const limn_parameter_info *param);
void lm_write_element_type(lm_listing *out, const limn_parameter_info *param);
void lm_write_type(lm_listing *out, const limn_parameter_info *param);
// A constant expression for a parameter, out of all of a frame's `words`.
void lm_write_param_value(lm_listing *out, const lm_uniform_info *info, const lm_word *words);
