// Refusing preprocessed text on which glslang would overflow its stack, or run for minutes.
#include "glsl_in/workarounds/size_limits.h"

#include "glsl_in/source_limits.h"
#include "glsl_in/token_map.h"
#include "spirv/spirv.h"

#include <stdlib.h>

typedef struct checker {
    const lm_globals *globals;
    const lm_listing *listing;
    const lm_source_map *map;
    lm_token_map names; // of the check that is running
    limn_error *error;
} checker;

#define REFUSE(c, token, ...)                \
    lm_fail_at((c)->error, LIMN_ERROR_LIMIT, \
               lm_listing_place((c)->listing, (c)->map, (token)->line), __VA_ARGS__)

// Whether the token is the name in "float x". The #version comes first, so one goes before it.
static bool is_declared(const lm_token *token) {
    return token->kind == LM_TOKEN_NAME && !token->in_directive &&
           token[-1].kind == LM_TOKEN_NAME && !lm_token_in(token - 1, "return else do case");
}

// ---- Expressions --------------------------------------------------------------------------------

// An open bracket. An expression is no deeper than its operators and its deepest bracket together.
typedef struct level {
    bool holds_list;         // of arguments or initialisers, whose commas are not operators
    bool declares;           // likewise, until the ';'
    size_t commas;           // that are operators, since the last ';'
    size_t parted;           // items of a list that a comma has ended
    size_t operators, inner; // since the last ',' or ';'
    size_t deepest;          // of the expressions before that
} level;

static size_t larger(size_t a, size_t b) { return a > b ? a : b; }

static void end_operand(level *in) {
    in->deepest = larger(in->deepest, in->commas + in->operators + in->inner);
    in->operators = in->inner = 0;
}

static void end_statement(level *in) {
    end_operand(in);
    *in = (level){.holds_list = in->holds_list, .deepest = in->deepest};
}

static bool opens_list(const lm_token *open, const level *around) {
    const lm_token *before = open - 1;
    if (lm_token_is(open, "{")) return lm_token_is(before, "=") || around->holds_list;
    return lm_token_is(open, "(") && (lm_token_is(before, "]") ||
                                      (before->kind == LM_TOKEN_NAME &&
                                       !lm_token_in(before, "return else do if for while switch")));
}

static bool check_expressions(checker *c) {
    level *levels = calloc(LM_MAX_EXPRESSION_DEPTH + 1, sizeof *levels), *top = levels;
    if (!levels) return lm_fail_memory(c->error);
    const lm_token *token = c->globals->tokens.items;
    for (; token->kind != LM_TOKEN_END; token++) {
        top->declares |= is_declared(token);
        if (token->kind != LM_TOKEN_SYMBOL || token->in_directive) continue;
        if (lm_token_opens(token)) {
            top->operators += lm_token_is(token, "[");
            top[1] = (level){.holds_list = opens_list(token, top)};
            top++;
        } else if (lm_token_closes(token) && top > levels) {
            end_operand(top--);
            top->inner = larger(top->inner, top[1].deepest + 1);
            if (lm_token_is(token, "}")) (top[1].holds_list ? end_operand : end_statement)(top);
        } else if (lm_token_is(token, ";")) {
            end_statement(top);
        } else if (lm_token_is(token, ",")) {
            end_operand(top);
            top->commas += !top->holds_list && !top->declares;
            if (top->holds_list && ++top->parted == LM_MAX_LIST_ITEMS) break;
        } else {
            top->operators++;
        }
        size_t depth = (size_t)(top - levels) + top->commas + top->operators + top->inner;
        if (depth >= LM_MAX_EXPRESSION_DEPTH) break;
    }
    bool is_too_long = top->parted == LM_MAX_LIST_ITEMS;
    free(levels);
    if (is_too_long)
        return REFUSE(c, token, "this list is past the limit of %d items; a texture can hold more",
                      LM_MAX_LIST_ITEMS);
    return token->kind == LM_TOKEN_END ||
           REFUSE(c, token,
                  "this expression is deeper than the limit of %d operations; split it into "
                  "several statements",
                  LM_MAX_EXPRESSION_DEPTH);
}

// ---- Functions and numbers ----------------------------------------------------------------------

typedef struct callee {
    lm_token name;
    const lm_global *latest_caller;
} callee;

static bool check_function(checker *c, const lm_global *function, size_t *callees) {
    size_t branches = 0;
    for (const lm_token *token = function->name + 1; token < function->end; token++) {
        if (lm_token_in(token, "if for while case ? && ||") && ++branches > LM_MAX_BRANCHES)
            return REFUSE(c, token, "'%.*s' is past the limit of %d branches in one function",
                          LM_SPELLING(function->name), LM_MAX_BRANCHES);
        callee *called = lm_token_is(token + 1, "(") ? lm_token_map_find(&c->names, token) : NULL;
        if (!called || called->latest_caller == function) continue;
        called->latest_caller = function;
        if (++*callees > LM_MAX_CALLEES)
            return REFUSE(c, token,
                          "the shader is past the limit of %d pairs of functions of which one "
                          "calls the other",
                          LM_MAX_CALLEES);
    }
    return true;
}

static bool check_functions(checker *c) {
    size_t callees = 0;
    for (size_t i = 0; i < c->globals->list.count; i++) {
        const lm_global *global = &c->globals->list.items[i];
        if (global->kind != LM_GLOBAL_FUNCTION && global->kind != LM_GLOBAL_PROTOTYPE) continue;
        if (!lm_token_map_add(&c->names, global->name, sizeof(callee)))
            return lm_fail_memory(c->error);
        if (!check_function(c, global, &callees)) return false;
    }
    return true;
}

static bool check_numbers(checker *c) {
    size_t count = 0;
    for (const lm_token *token = c->globals->tokens.items; token->kind != LM_TOKEN_END; token++)
        if (token->kind == LM_TOKEN_NUMBER && ++count > LM_MAX_NUMBERS)
            return REFUSE(c, token,
                          "the shader is past the limit of %d numbers written out; a texture can "
                          "hold more",
                          LM_MAX_NUMBERS);
    return true;
}

// ---- Arrays and structs -------------------------------------------------------------------------
// glslang visits every part of a type, and writes out a comparison for every element. Sizes here
// are lower bounds: lowering, which knows them exactly, refuses the rest.

typedef struct sized {
    lm_token name;
    double size; // a struct's numbers, or a constant's value
    int depth;   // a struct's, or 0
} sized;

// The value of a product of whole numbers and constants, or else 1.
static double product_of(const checker *c, const lm_token *token, const lm_token *end) {
    double product = 1;
    for (; token < end; token++) {
        const sized *constant = lm_token_map_find(&c->names, token);
        if (token->kind == LM_TOKEN_NUMBER && *token->text > '0')
            product *= (double)strtoul(token->text, NULL, 10);
        else if (constant && !constant->depth)
            product *= constant->size;
        else if (!lm_token_in(token, "* ( )"))
            return 1;
    }
    return product;
}

// The elements in the sizes that follow a token. An index gives fewer than its array has.
static double elements_after(const checker *c, const lm_token *token) {
    double elements = 1;
    while (lm_token_is(++token, "[")) {
        const lm_token *close = lm_closing_bracket(token);
        if (close->kind == LM_TOKEN_END) break;
        elements *= product_of(c, token + 1, close);
        token = close;
    }
    return elements;
}

// Scopes are ignored, so a name that is declared twice keeps the smaller size.
static bool note_size(checker *c, sized new) {
    sized *old = lm_token_map_add(&c->names, &new.name, sizeof *old);
    if (old && (old->size == 0 || new.size < old->size)) *old = new;
    return old || lm_fail_memory(c->error);
}

static sized type_named(const checker *c, const lm_token *name) {
    const sized *found = lm_token_map_find(&c->names, name);
    return found && found->depth ? *found : (sized){.size = 1};
}

static bool check_struct(checker *c, const lm_token *name, size_t *members) {
    sized whole = {*name, 0, 1}, member = {.size = 1};
    for (const lm_token *token = name + 2, *end = lm_closing_bracket(name + 1); token < end;
         token++) {
        if (is_declared(token)) member = type_named(c, token - 1);
        if (token->kind != LM_TOKEN_NAME || !lm_token_in(token + 1, ", ; [")) continue;
        if (!is_declared(token) && !lm_token_in(token - 1, ", ]")) continue;
        whole.size += member.size * elements_after(c, token);
        if (member.depth >= whole.depth) whole.depth = member.depth + 1;
        ++*members;
    }
    if (*members > LM_MAX_MEMBERS)
        return REFUSE(c, name, "the structs are past the limit of %d members in all",
                      LM_MAX_MEMBERS);
    if (whole.depth > LM_MAX_TYPE_DEPTH)
        return REFUSE(c, name, "structs are nested past the limit of %d", LM_MAX_TYPE_DEPTH);
    if (whole.size > LM_MAX_CELLS)
        return REFUSE(c, name, "'%.*s' is past the limit of %d numbers", LM_SPELLING(name),
                      LM_MAX_CELLS);
    return note_size(c, whole);
}

static bool check_sizes(checker *c) {
    size_t members = 0;
    for (const lm_token *token = c->globals->tokens.items; token->kind != LM_TOKEN_END; token++) {
        if (token->kind != LM_TOKEN_NAME || token->in_directive) continue;
        if (lm_token_is(token + 1, "{") && lm_token_in(token - 1, "struct uniform in out") &&
            !check_struct(c, token, &members))
            return false;
        if (lm_token_is(token + 1, "[") &&
            type_named(c, is_declared(token) ? token - 1 : token).size * elements_after(c, token) >
                LM_MAX_CELLS)
            return REFUSE(c, token, "the array '%.*s' is past the limit of %d numbers",
                          LM_SPELLING(token), LM_MAX_CELLS);
        if (!lm_token_in(token - 1, "int uint")) continue;
        bool is_constant = lm_token_is(token - 2, "const") && lm_token_is(token + 1, "=");
        double value = is_constant ? product_of(c, token + 2, lm_expression_end(token)) : 1;
        if (!note_size(c, (sized){*token, value, 0})) return false;
    }
    return true;
}

bool lm_check_sizes(const lm_globals *globals, const lm_listing *listing, const lm_source_map *map,
                    limn_error *error) {
    // Depth goes first, since it bounds the others' searches for a closing bracket.
    static bool (*const checks[])(checker *) = {check_expressions, check_functions, check_numbers,
                                                check_sizes};
    checker c = {globals, listing, map, .error = error};
    bool fits = true;
    for (size_t i = 0; fits && i < LM_COUNT(checks); i++) {
        fits = checks[i](&c);
        lm_token_map_free(&c.names);
    }
    return fits;
}
