// glslang checks the rules of GLSL ES. These are the ones that the WebGL 1 and 2 specifications
// add, and the limits of ANGLE, the compiler in Chromium, Firefox and Safari.
#include "export/rules.h"

#include "glsl_in/dialect.h"
#include "glsl_in/glslang.h"
#include "glsl_in/workarounds/size_limits.h"
#include "glsl_out/names.h"
#include "spirv/module.h"

#include <stdlib.h>

enum {
    MAX_NAME = 256,
    MAX_PARAMETERS = 255,
    MAX_TREE_DEPTH = 220, // ANGLE allows 256, and counts some levels that limn does not
};

typedef struct struct_facts {
    int depth;
    bool has_array;
} struct_facts;

typedef struct checker {
    lm_declarations all;
    struct_facts *structs; // by a declaration's number; the first is for no struct
} checker;

static bool is_function(const lm_declaration *one) {
    return one->kind == LM_DECLARES_FUNCTION || one->kind == LM_DECLARES_PROTOTYPE;
}

static bool check_declarations(checker *c) {
    size_t parameters = 0;
    const lm_token *parameters_end = NULL;
    LM_EACH_DECLARATION(one, &c->all) {
        if (one->name &&
            (one->name->length > MAX_NAME || lm_webgl_reserves(one->name->text, one->name->length)))
            return false;
        if (is_function(one)) parameters = 0, parameters_end = lm_closing_bracket(one->name + 1);
        if (parameters_end && one->name && one->name < parameters_end &&
            ++parameters > MAX_PARAMETERS)
            return false;
        if (one->kind != LM_DECLARES_STRUCT) continue;
        struct_facts *own = &c->structs[one - c->all.list.items + 1];
        for (const lm_declaration *member = lm_declaration_at(&c->all, one->first_member);
             member < one; member++) {
            struct_facts part = c->structs[member->structure];
            if (part.depth >= own->depth) own->depth = part.depth + 1;
            own->has_array |= member->is_array || part.has_array;
        }
        if (own->depth > LM_WEBGL_STRUCT_DEPTH) return false;
    }
    return true;
}

// Each `else if` takes two levels of the syntax tree.
static bool check_depth(const checker *c) {
    size_t longest = 0;
    LM_EACH_DECLARATION(one, &c->all) {
        size_t levels = 0;
        for (const lm_token *token = one->name;
             one->kind == LM_DECLARES_FUNCTION && token < one->end; token++)
            levels += lm_token_is(token, "else") && lm_token_is(token + 1, "if") ? 2 : 0;
        if (levels > longest) longest = levels;
    }
    return longest < MAX_TREE_DEPTH && lm_nests_less_than(&c->all.tokens, MAX_TREE_DEPTH - longest);
}

// ---- The operands of ?: and of the comma ----

// A name with the calls, indices and members that follow it.
typedef struct operand {
    const lm_token *end;
    uint32_t structure;
    bool is_array, is_void;
} operand;

static const lm_declaration *find_member(const checker *c, uint32_t structure,
                                         const lm_token *name) {
    const lm_declaration *whole = lm_declaration_at(&c->all, structure);
    for (const lm_declaration *member = whole ? lm_declaration_at(&c->all, whole->first_member)
                                              : NULL;
         member && member < whole; member++)
        if (member->name && lm_tokens_equal(member->name, name)) return member;
    return NULL;
}

// Overloads are not told apart, so a call has the most restricted of their result types.
static operand read_operand(const checker *c, const lm_token *name) {
    const lm_declaration *meaning = lm_meaning_of(&c->all, name);
    operand found = {name + 1, 0, false, false};
    bool is_type = !meaning || meaning->kind == LM_DECLARES_STRUCT;
    if (meaning && meaning->first_member)
        found.structure = (uint32_t)(meaning - c->all.list.items) + 1;
    for (; meaning;
         meaning = is_function(meaning) ? lm_declaration_at(&c->all, meaning->hidden) : NULL) {
        if (meaning->structure) found.structure = meaning->structure;
        found.is_array |= meaning->is_array;
        found.is_void |= lm_token_is(meaning->type, "void");
    }
    for (; lm_token_in(found.end, "( [ ."); found.end++) {
        if (lm_token_is(found.end, ".")) {
            const lm_declaration *member = find_member(c, found.structure, ++found.end);
            found = (operand){found.end, member ? member->structure : 0, member && member->is_array,
                              false};
            continue;
        }
        if (lm_token_is(found.end, "[")) found.is_array = is_type && found.end == name + 1;
        found.end = lm_closing_bracket(found.end);
    }
    return found;
}

// ?: takes no struct, array or void call, and the comma no array or void call. `in_list` says that
// commas here separate arguments or declarators.
static bool is_allowed_operand(const checker *c, const lm_token *name, bool in_list) {
    operand o = read_operand(c, name);
    if ((!o.structure && !o.is_array && !o.is_void) || o.end->kind == LM_TOKEN_NAME ||
        lm_token_in(o.end, "== !="))
        return true;
    const lm_token *before = name - 1, *after = lm_expression_end(o.end);
    while (lm_token_is(before, "(") && before[-1].kind != LM_TOKEN_NAME &&
           !lm_token_is(before - 1, "]"))
        before--, after += lm_token_is(after, ")");
    if (lm_token_is(before, "?") ||
        (lm_token_is(before, ":") && !o.is_void && !lm_token_is(o.end, "=")))
        return false;
    return in_list || !(o.is_void || o.is_array || c->structs[o.structure].has_array) ||
           !(lm_token_is(before, ",") || lm_token_is(after, ","));
}

// The depth has been checked, and the #version comes before any bracket.
static bool check_operands(const checker *c) {
    bool in_list[MAX_TREE_DEPTH + 2] = {false};
    size_t depth = 0;
    for (const lm_token *token = c->all.tokens.items; token->kind != LM_TOKEN_END; token++) {
        if (token->in_directive) continue;
        if (lm_token_opens(token))
            in_list[++depth] = lm_token_is(token, "(") &&
                               !lm_token_in(token - 1, "for while if switch return") &&
                               (token[-1].kind == LM_TOKEN_NAME || lm_token_is(token - 1, "]"));
        depth -= lm_token_closes(token);
        const lm_declaration *meaning = lm_meaning_of(&c->all, token);
        if (meaning && meaning->name == token) in_list[depth] = true;
        if (lm_token_in(token, "; }")) in_list[depth] = false;
        bool is_value = meaning ? meaning->name != token : lm_token_is_numeric_type(token);
        if (is_value && !is_allowed_operand(c, token, in_list[depth])) return false;
    }
    return true;
}

// Only the compiler knows an array's length. A type has no fewer numbers than elements.
static bool check_sizes(const lm_module *module) {
    LM_EACH_INSTRUCTION(at, module) {
        bool is_aggregate = lm_opcode(at) == SpvOpTypeArray || lm_opcode(at) == SpvOpTypeStruct;
        if (is_aggregate && module->ids[at[1]].size >= LM_WEBGL_ARRAY_LIMIT) return false;
    }
    return true;
}

bool lm_webgl_accepts(const char *text, const lm_module *module) {
    if (!check_sizes(module) ||
        !lm_glslang_accepts_strictly(text, lm_dialect_of_assembled(text).version == 100))
        return false;
    checker c = {0};
    char *log;
    bool is_accepted = lm_declarations_scan(&c.all, lm_glslang_preprocess(text, &log)) &&
                       (c.structs = calloc(c.all.list.count + 1, sizeof *c.structs)) &&
                       check_declarations(&c) && check_depth(&c) && check_operands(&c);
    free(log);
    free(c.structs);
    lm_declarations_free(&c.all);
    return is_accepted;
}
