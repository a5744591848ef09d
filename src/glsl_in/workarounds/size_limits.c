// Refusing preprocessed text on which glslang 12 and 16 would overflow its stack, or run for
// minutes.
#include "glsl_in/workarounds/size_limits.h"

#include "glsl_in/source_limits.h"
#include "spirv/spirv.h"

#include <stdlib.h>

typedef struct checker {
    const lm_declarations *declarations;
    const lm_listing *listing;
    const lm_source_map *map;
    uint32_t *latest_callers; // for each declaration of a function
    double *sizes;            // for each declaration: a struct's numbers, or a constant's value
    int *depths;              // for each declaration of a struct
    limn_error *error;
} checker;

#define REFUSE(c, token, ...)                \
    lm_fail_at((c)->error, LIMN_ERROR_LIMIT, \
               lm_listing_place((c)->listing, (c)->map, (token)->line), __VA_ARGS__)

// Whether the token is the name in "float x". A token precedes it, as #version comes first.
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
    size_t items;            // of a list, so far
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

// Stops at a token that is nested `limit` deep, or that starts too long a list, or else at the end.
// NULL when memory runs out.
static const lm_token *find_excess(const lm_tokens *tokens, size_t limit, bool *is_too_long) {
    level *levels = calloc(limit + 1, sizeof *levels), *top = levels;
    if (!levels) return NULL;
    const lm_token *token = tokens->items;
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
            if (lm_token_is(token, "}") && top[1].holds_list)
                end_operand(top);
            else if (lm_token_is(token, "}"))
                end_statement(top);
        } else if (lm_token_is(token, ";")) {
            end_statement(top);
        } else if (lm_token_is(token, ",")) {
            end_operand(top);
            top->commas += !top->holds_list && !top->declares;
            if (top->holds_list && ++top->items == LM_MAX_LIST_ITEMS) break;
        } else {
            top->operators++;
        }
        size_t depth = (size_t)(top - levels) + top->commas + top->operators + top->inner;
        if (depth >= limit) break;
    }
    *is_too_long = top->items == LM_MAX_LIST_ITEMS;
    free(levels);
    return token;
}

bool lm_nests_less_than(const lm_tokens *tokens, size_t limit) {
    bool is_too_long;
    const lm_token *token = find_excess(tokens, limit, &is_too_long);
    return token && token->kind == LM_TOKEN_END;
}

static bool check_expressions(checker *c) {
    bool is_too_long;
    const lm_token *token =
        find_excess(&c->declarations->tokens, LM_MAX_EXPRESSION_DEPTH, &is_too_long);
    if (!token) return lm_fail_memory(c->error);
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

static bool check_function(checker *c, const lm_declaration *function, size_t *callees) {
    size_t branches = 0;
    for (const lm_token *token = function->name + 1; token < function->end; token++) {
        if (lm_token_in(token, "if for while case ? && ||") && ++branches > LM_MAX_BRANCHES)
            return REFUSE(c, token, "'%.*s' is past the limit of %d branches in one function",
                          LM_SPELLING(function->name), LM_MAX_BRANCHES);
        const lm_declaration *list = c->declarations->list.items;
        const lm_declaration *called = lm_meaning_of(c->declarations, token);
        uint32_t caller = (uint32_t)(function - list) + 1;
        if (!called ||
            (called->kind != LM_DECLARES_FUNCTION && called->kind != LM_DECLARES_PROTOTYPE) ||
            c->latest_callers[called - list] == caller)
            continue;
        c->latest_callers[called - list] = caller;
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
    LM_EACH_DECLARATION(one, c->declarations) {
        if (one->kind == LM_DECLARES_FUNCTION && !check_function(c, one, &callees)) return false;
    }
    return true;
}

static bool check_numbers(checker *c) {
    size_t count = 0;
    for (const lm_token *token = c->declarations->tokens.items; token->kind != LM_TOKEN_END;
         token++)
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

// The value of a product of whole numbers and constants, or else 1.
static double product_of(const checker *c, const lm_token *token, const lm_token *end) {
    double product = 1;
    for (; token < end; token++) {
        const lm_declaration *constant = lm_meaning_of(c->declarations, token);
        if (token->kind == LM_TOKEN_NUMBER && *token->text > '0')
            product *= (double)strtoul(token->text, NULL, 10);
        else if (constant && constant->storage == LM_STORAGE_CONST)
            product *= c->sizes[constant - c->declarations->list.items];
        else if (!lm_token_in(token, "* ( )"))
            return 1;
    }
    return product;
}

// The elements in the sizes that follow a token.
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

static double numbers_in(const checker *c, const lm_declaration *variable) {
    return (variable->structure ? c->sizes[variable->structure - 1] : 1) *
           elements_after(c, variable->type) * elements_after(c, variable->name);
}

static bool check_struct(checker *c, size_t index, size_t *members) {
    const lm_declaration *list = c->declarations->list.items, *whole = &list[index];
    const lm_token *name = whole->name ? whole->name : whole->type;
    c->depths[index] = 1;
    for (const lm_declaration *member = &list[whole->first_member - 1]; member < whole; member++) {
        if (member->kind != LM_DECLARES_MEMBER && member->kind != LM_DECLARES_GLOBAL) continue;
        c->sizes[index] += numbers_in(c, member);
        if (member->structure && c->depths[member->structure - 1] >= c->depths[index])
            c->depths[index] = c->depths[member->structure - 1] + 1;
        ++*members;
    }
    if (*members > LM_MAX_MEMBERS)
        return REFUSE(c, name, "the structs are past the limit of %d members in all",
                      LM_MAX_MEMBERS);
    if (c->depths[index] > LM_MAX_TYPE_DEPTH)
        return REFUSE(c, name, "structs are nested past the limit of %d", LM_MAX_TYPE_DEPTH);
    return c->sizes[index] <= LM_MAX_CELLS ||
           REFUSE(c, name, "'%.*s' is past the limit of %d numbers", LM_SPELLING(name),
                  LM_MAX_CELLS);
}

static bool check_sizes(checker *c) {
    size_t members = 0;
    for (size_t i = 0; i < c->declarations->list.count; i++) {
        const lm_declaration *one = &c->declarations->list.items[i];
        if (one->first_member && !check_struct(c, i, &members)) return false;
        if (one->first_member) continue;
        if (one->is_array && numbers_in(c, one) > LM_MAX_CELLS)
            return REFUSE(c, one->name, "the array '%.*s' is past the limit of %d numbers",
                          LM_SPELLING(one->name), LM_MAX_CELLS);
        c->sizes[i] = one->initialiser ? product_of(c, one->initialiser + 1, one->end) : 1;
    }
    return true;
}

bool lm_check_sizes(const lm_declarations *declarations, const lm_listing *listing,
                    const lm_source_map *map, limn_error *error) {
    size_t count = declarations->list.count + 1;
    checker c = {declarations,
                 listing,
                 map,
                 calloc(count, sizeof(uint32_t)),
                 calloc(count, sizeof(double)),
                 calloc(count, sizeof(int)),
                 error};
    // Depth goes first, since it limits the others' searches for a closing bracket.
    bool fits = ((c.latest_callers && c.sizes && c.depths) || lm_fail_memory(error)) &&
                check_expressions(&c) && check_functions(&c) && check_numbers(&c) &&
                check_sizes(&c);
    free(c.latest_callers);
    free(c.sizes);
    free(c.depths);
    return fits;
}
