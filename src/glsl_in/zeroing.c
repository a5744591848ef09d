// Starting variables at zero. A scalar, vector or matrix gets an initialiser. Old GLSL has none for
// an array, so arrays and structs get statements, which set each part.
#include "glsl_in/zeroing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// These bound the work and the recursion, since structs within structs can double at each level.
enum { MAX_PARTS = 1 << 15, MAX_PATH = 256 };

#define PRECISIONS "lowp mediump highp precise"

typedef struct braces {
    const lm_token *open, *close;
} braces;

typedef struct zeroer {
    lm_edits *edits;
    LM_ARRAY(braces) structs; // the definitions in scope
    size_t parts;
} zeroer;

static const lm_token *after(const lm_token *token) {
    return token + (token->kind != LM_TOKEN_END);
}

static const lm_token *skip_sizes(const lm_token *token) {
    while (lm_token_is(token, "[")) token = after(lm_closing_bracket(token));
    return token;
}

// The name in the declarator that follows this one, or else a token that is no name.
static const lm_token *next_name(const lm_token *name) {
    const lm_token *end = lm_expression_end(name);
    return end + lm_token_is(end, ",");
}

// A type is a name, or the '}' that ends a struct's definition. Returns the struct's '{', or NULL.
static const lm_token *find_struct(const zeroer *z, const lm_token *type) {
    for (size_t i = z->structs.count; i--;) {
        braces found = z->structs.items[i];
        if (found.close == type || (found.close < type && lm_tokens_equal(found.open - 1, type)))
            return found.open;
    }
    return NULL;
}

// If a struct's definition starts here, returns its '}'.
static const lm_token *read_struct(zeroer *z, const lm_token *token) {
    if (!lm_token_is(token, "struct")) return token;
    const lm_token *open = token + 1 + (token[1].kind == LM_TOKEN_NAME);
    if (!lm_token_is(open, "{")) return token;
    const lm_token *close = lm_closing_bracket(open);
    if (!LM_PUSH(z->structs, (braces){open, close})) z->edits->failed = true;
    return close;
}

// Opens a loop over each array size that starts at `open`, and adds its index to `path`.
static void write_loops(const lm_token *open, char path[MAX_PATH], lm_listing *text) {
    for (; lm_token_is(open, "["); open = after(lm_closing_bracket(open))) {
        size_t length = strlen(path);
        if (lm_token_is(open + 1, "]")) path[0] = '\0'; // unsized, so left as it is
        if (!*path) return;
        lm_listing_print(text, "for (int limn_%zu = 0; limn_%zu < int(", length, length);
        for (const lm_token *token = open + 1, *end = lm_closing_bracket(open); token < end;
             token++)
            lm_listing_print(text, "%.*s ", LM_SPELLING(token));
        lm_listing_print(text, "); limn_%zu++) ", length);
        (void)snprintf(path + length, MAX_PATH - length, "[limn_%zu]", length);
    }
}

// Writes one statement. `owner` is empty, or the path of a struct and a '.'.
static void write_zeroing(zeroer *z, const char *owner, const lm_token *type, const lm_token *name,
                          lm_listing *text) {
    if (++z->parts > MAX_PARTS) return;
    char path[MAX_PATH + 1];
    (void)snprintf(path, MAX_PATH, "%s%.*s", owner, LM_SPELLING(name));
    write_loops(name + 1, path, text);
    write_loops(type + 1, path, text);
    size_t length = strlen(path);
    bool is_whole = length && length < MAX_PATH - 1;
    const lm_token *open = is_whole ? find_struct(z, type) : NULL;
    lm_listing_print(text, "{ ");
    if (is_whole && lm_token_is_numeric_type(type))
        lm_listing_print(text, "%s = %.*s(0); ", path, LM_SPELLING(type));
    memcpy(path + length, ".", 2);
    for (const lm_token *member = open; member && lm_token_in(member, "{ ;");) {
        const lm_token *member_type = member + 1 + lm_token_in(member + 1, PRECISIONS);
        if (member_type->kind != LM_TOKEN_NAME) break;
        for (member = skip_sizes(member_type + 1); member->kind == LM_TOKEN_NAME;
             member = next_name(member))
            write_zeroing(z, path, member_type, member, text);
    }
    lm_listing_print(text, "} ");
}

static void append_listing(zeroer *z, const lm_token *token, lm_listing *text) {
    if (text->text.count) lm_edit_append(z->edits, token, " %s", text->text.items);
    z->edits->failed |= text->failed;
    lm_listing_free(text);
}

// `later` is NULL where no statement can follow. Returns the token that ends the declaration.
static const lm_token *zero_declaration(zeroer *z, const lm_token *type, lm_listing *later) {
    const lm_token *name = skip_sizes(type + 1);
    bool is_plain = lm_token_is_numeric_type(type) && name == type + 1;
    for (; name->kind == LM_TOKEN_NAME; name = next_name(name)) {
        if (!lm_token_in(skip_sizes(name + 1), ", ;")) continue;
        if (is_plain && !lm_token_is(name + 1, "["))
            lm_edit_append(z->edits, name, " = %.*s(0)", LM_SPELLING(type));
        else if (later)
            write_zeroing(z, "", type, name, later);
    }
    return name;
}

static bool starts_declaration(const zeroer *z, const lm_token *token) {
    return (token->kind == LM_TOKEN_NAME || lm_token_is(token, "}")) &&
           skip_sizes(token + 1)->kind == LM_TOKEN_NAME &&
           (lm_token_is_numeric_type(token) || find_struct(z, token));
}

// At or past the last token of the loop that starts here.
static const lm_token *loop_end(const lm_token *token) {
    for (; token->kind != LM_TOKEN_END; token = after(token)) {
        if (lm_token_opens(token)) token = lm_closing_bracket(token);
        if (lm_token_in(token, "; }") && !lm_token_is(token + 1, "else")) break;
    }
    return token;
}

static void zero_parameters(zeroer *z, const lm_token *open) {
    const lm_token *close = lm_closing_bracket(open);
    lm_listing text = {0};
    for (const lm_token *token = open; token < close; token++) {
        if (!lm_token_is(token, "out")) continue;
        const lm_token *type = token + 1 + lm_token_in(token + 1, PRECISIONS);
        const lm_token *name = skip_sizes(after(type));
        if (name->kind == LM_TOKEN_NAME) write_zeroing(z, "", type, name, &text);
    }
    append_listing(z, after(close), &text);
}

static void zero_function(zeroer *z, const lm_global *function, bool everywhere) {
    zero_parameters(z, function->name + 1);
    size_t outer_structs = z->structs.count;
    const lm_token *token = lm_closing_bracket(function->name + 1);
    for (const lm_token *until = everywhere ? function->end : token; token < function->end;
         token++) {
        if (token >= until && lm_token_in(token, "for while do")) until = loop_end(token);
        const lm_token *before = token - 1 - lm_token_in(token - 1, PRECISIONS);
        token = read_struct(z, token);
        if (token >= until || !starts_declaration(z, token) || lm_token_is(before, "const"))
            continue;
        lm_listing later = {0};
        append_listing(z, zero_declaration(z, token, lm_token_in(before, "{ } ;") ? &later : NULL),
                       &later);
    }
    z->structs.count = outer_structs;
}

static void zero_variables(const lm_globals *globals, lm_edits *edits, lm_listing *start) {
    zeroer z = {.edits = edits};
    const lm_token *token = globals->tokens.items;
    for (size_t i = 0; i < globals->list.count; i++) {
        const lm_global *global = &globals->list.items[i];
        const lm_token *type = NULL; // stays so for the later names of one declaration
        for (; token <= global->type && token->kind != LM_TOKEN_END; token = after(type))
            type = read_struct(&z, token);
        if (global->kind == LM_GLOBAL_FUNCTION) {
            zero_function(&z, global, start != NULL);
            token = global->end;
        } else if (start && type && global->storage == LM_STORAGE_NONE &&
                   starts_declaration(&z, type)) {
            zero_declaration(&z, type, start);
        }
    }
    free(z.structs.items);
}

void lm_zero_reused_variables(const lm_globals *globals, lm_edits *edits) {
    zero_variables(globals, edits, NULL);
}

void lm_zero_all_variables(const lm_globals *globals, lm_edits *edits, lm_listing *start) {
    zero_variables(globals, edits, start);
}
