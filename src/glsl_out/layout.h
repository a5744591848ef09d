// Laying code out for a written shader: what is needed, and which values get a variable.
#pragma once

#include "eval/code.h"

// An instruction whose operands are literals or earlier values.
typedef struct lm_laid_instr {
    uint8_t op, type;
    bool is_literal[3];
    uint32_t args[3];
} lm_laid_instr;

typedef struct lm_laid_value {
    lm_laid_instr instr;
    uint32_t uses;      // 0 if nothing needs it
    uint32_t loop;      // tells apart the loops in which operands are read; 0 outside all
    uint32_t user_loop; // that of a user
    uint32_t variable;  // its number; 0 if the value is written where it is used
    uint8_t size;       // how many operations its expression holds
} lm_laid_value;

typedef struct lm_laid_table {
    bool is_read, is_constant;
    lm_type type; // int, if it is read as several types
} lm_laid_table;

typedef struct lm_laid_code {
    lm_laid_value *values; // the prelude, then the tape
    uint32_t count;
    lm_laid_table *tables;
    uint32_t *entries; // for each table word: 1 + the value that it holds, or 0 for a constant
    size_t operations; // the needed values, and the words of the needed tables
} lm_laid_code;

// False when memory runs out. Call lm_laid_code_free whatever happens.
bool lm_lay_out(lm_laid_code *laid, const lm_code *code);
void lm_laid_code_free(lm_laid_code *laid);
