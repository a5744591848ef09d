// What a preprocessed shader declares, and which declaration each of its names refers to. Text that
// is not valid GLSL gives a partial list and no error, since glslang reports the error.
#pragma once

#include "glsl_in/token.h"

typedef enum lm_storage {
    LM_STORAGE_NONE,
    LM_STORAGE_CONST,
    LM_STORAGE_UNIFORM,
    LM_STORAGE_IN,
    LM_STORAGE_OUT,
} lm_storage;

typedef enum lm_declaration_kind {
    LM_DECLARES_GLOBAL, // a variable, or a member of a block
    LM_DECLARES_LOCAL,  // a variable or a parameter
    LM_DECLARES_FUNCTION,
    LM_DECLARES_PROTOTYPE,
    LM_DECLARES_STRUCT, // comes after its members
    LM_DECLARES_MEMBER, // of a struct
    LM_DECLARES_BLOCK,  // comes after its members; its `name` is the instance's
} lm_declaration_kind;

typedef struct lm_declaration {
    lm_declaration_kind kind;
    lm_storage storage;
    const lm_token *start;       // of the statement, whose qualifiers run up to `type`
    const lm_token *type, *name; // a struct or a block may have no name
    const lm_token *initialiser; // its '=', or NULL
    const lm_token *end;         // the ',', ';', ')' or '}' that ends it
    const lm_token *scope_end;   // of a local
    const lm_token *instance;    // for a member of a block, the block's `name`
    bool is_in_block, is_array;
    uint32_t depth, loops; // how many scopes and loops enclose it

    // These count declarations from 1, and are 0 for none.
    uint32_t structure;    // its type, or that of its elements
    uint32_t first_member; // of a struct or block: the members run from here to itself
    uint32_t hidden;       // what its name meant before
} lm_declaration;

// A zeroed one is empty.
typedef struct lm_declarations {
    char *text;
    lm_tokens tokens;
    LM_ARRAY(lm_declaration) list;
    uint32_t *meanings; // for each token
} lm_declarations;

#define LM_EACH_DECLARATION(one, declarations)                   \
    for (const lm_declaration *one = (declarations)->list.items; \
         one && one < (declarations)->list.items + (declarations)->list.count; one++)

// Takes over `text`, which is from malloc. False when memory runs out, or if `text` is NULL.
bool lm_declarations_scan(lm_declarations *declarations, char *text);
void lm_declarations_free(lm_declarations *declarations);

// The declaration with this number, or NULL for 0.
static inline const lm_declaration *lm_declaration_at(const lm_declarations *all, uint32_t number) {
    return number ? &all->list.items[number - 1] : NULL;
}

// What a name declares or refers to. NULL for a built-in name, and for the one after a '.'. Of
// several functions with one name, it gives the latest.
static inline const lm_declaration *lm_meaning_of(const lm_declarations *all,
                                                  const lm_token *token) {
    return lm_declaration_at(all, all->meanings[token - all->tokens.items]);
}

// Whether a token is a keyword or a name that the shader does not declare.
bool lm_is_free_name(const lm_declarations *all, const lm_token *token);
// Whether the shader uses this name without declaring it, and no global has it.
bool lm_relies_on(const lm_declarations *all, const char *name);

// The first declaration of this kind that goes by `name` alone, or NULL.
const lm_declaration *lm_find_declaration(const lm_declarations *all, lm_declaration_kind kind,
                                          const char *name);
// The `out` variable at the lowest location, or NULL.
const lm_declaration *lm_find_output(const lm_declarations *all);
