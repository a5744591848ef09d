// The global declarations of a preprocessed shader. Text that is not valid GLSL gives a partial
// list and no error: glslang is the judge of that.
#pragma once

#include "glsl_in/token.h"

typedef enum lm_storage {
    LM_STORAGE_NONE,
    LM_STORAGE_CONST,
    LM_STORAGE_UNIFORM,
    LM_STORAGE_IN,
    LM_STORAGE_OUT,
} lm_storage;

typedef enum lm_global_kind {
    LM_GLOBAL_VARIABLE,
    LM_GLOBAL_FUNCTION, // with its body
    LM_GLOBAL_PROTOTYPE,
    LM_GLOBAL_BLOCK, // comes after its members; its `name` is the instance's, or NULL
} lm_global_kind;

typedef struct lm_global {
    lm_global_kind kind;
    lm_storage storage;
    const lm_token *start; // of the statement, whose qualifiers run up to `type`
    const lm_token *type, *name;
    const lm_token *initialiser; // its '=', or NULL
    const lm_token *end;         // the ',', ';' or '}' that ends it
    const lm_token *instance;    // for a member of a block, the block's `name`
    bool is_member, is_array;
} lm_global;

// A zeroed one is empty.
typedef struct lm_globals {
    char *text;
    lm_tokens tokens;
    LM_ARRAY(lm_global) list;
} lm_globals;

// Takes over `text`, which is from malloc. False when memory runs out.
bool lm_globals_scan(lm_globals *globals, char *text);
void lm_globals_free(lm_globals *globals);

// The first global of this kind that goes by `name` alone, or NULL.
const lm_global *lm_globals_find(const lm_globals *globals, lm_global_kind kind, const char *name);
bool lm_globals_declare(const lm_globals *globals, const char *name);

// The `out` variable at location 0, or NULL.
const lm_global *lm_globals_output(const lm_globals *globals);
