// Reading a shader's statements, to find its declarations and resolve its names by GLSL's rules of
// scope. Expressions are only searched for names. Statements nest on a stack, not by recursion.
#include "glsl_in/declarations.h"
#include "glsl_in/token_map.h"
#include "spirv/spirv.h"

#include <stdlib.h>

typedef enum scope_kind { BRACES, IF, DO, STATEMENT } scope_kind;

typedef struct scope {
    scope_kind kind;
    uint32_t first; // how many declarations were in view before it
    uint32_t loops; // around its statements
} scope;

typedef struct binding {
    lm_token name;
    uint32_t declaration;
} binding;

typedef struct parser {
    lm_declarations *all;
    const lm_token *at;
    lm_token_map bindings;
    LM_ARRAY(uint32_t) in_view; // the declarations of the open scopes
    LM_ARRAY(scope) scopes;     // none at the global level
    int struct_depth;
    bool failed;
} parser;

// ---- Names ----

static uint32_t look_up(const parser *p, const lm_token *name) {
    const binding *found = lm_token_map_find(&p->bindings, name);
    return found ? found->declaration : 0;
}

static void advance(parser *p) {
    if (p->at->kind == LM_TOKEN_END) return;
    if (p->at > p->all->tokens.items && lm_is_free_name(p->all, p->at))
        p->all->meanings[p->at - p->all->tokens.items] = look_up(p, p->at);
    p->at++;
}

static void advance_to(parser *p, const lm_token *end) {
    while (p->at < end) advance(p);
}

static bool accept(parser *p, const char *text) {
    if (!lm_token_is(p->at, text)) return false;
    p->at++;
    return true;
}

// Moves past a token, or past a bracket and all that it holds.
static void skip(parser *p) {
    if (lm_token_opens(p->at)) advance_to(p, lm_closing_bracket(p->at));
    advance(p);
}

static uint32_t loops_here(const parser *p) {
    return p->scopes.count ? p->scopes.items[p->scopes.count - 1].loops : 0;
}

// Returns the declaration's number.
static uint32_t declare(parser *p, lm_declaration new) {
    uint32_t number = (uint32_t)p->all->list.count + 1;
    new.depth = (uint32_t)p->scopes.count;
    new.loops = loops_here(p);
    p->failed |= !LM_PUSH(p->all->list, new);
    if (p->failed) return 0;
    if (new.name) p->all->meanings[new.name - p->all->tokens.items] = number;
    if (!new.name || new.kind == LM_DECLARES_MEMBER || new.instance) return number;
    binding *bound = lm_token_map_add(&p->bindings, new.name, sizeof *bound);
    if ((p->failed = !bound || !LM_PUSH(p->in_view, number))) return 0;
    p->all->list.items[number - 1].hidden = bound->declaration;
    return bound->declaration = number;
}

static void open_scope(parser *p, scope_kind kind, bool is_loop) {
    p->failed |=
        !LM_PUSH(p->scopes, (scope){kind, (uint32_t)p->in_view.count, loops_here(p) + is_loop});
}

static void close_scope(parser *p) {
    for (uint32_t first = p->scopes.items[--p->scopes.count].first; p->in_view.count > first;) {
        lm_declaration *ended = &p->all->list.items[p->in_view.items[--p->in_view.count] - 1];
        ended->scope_end = p->at - 1;
        ((binding *)lm_token_map_find(&p->bindings, ended->name))->declaration = ended->hidden;
    }
}

// ---- Declarations ----

static const lm_token *after_sizes(const lm_token *token) {
    while (lm_token_is(token, "[")) {
        token = lm_closing_bracket(token);
        token += token->kind != LM_TOKEN_END;
    }
    return token;
}

static bool skip_sizes(parser *p) {
    bool is_array = lm_token_is(p->at, "[");
    advance_to(p, after_sizes(p->at));
    return is_array;
}

static void read_qualifiers(parser *p, lm_declaration *new) {
    for (new->start = p->at;; skip(p)) {
        if (lm_token_is(p->at, "const"))
            new->storage = LM_STORAGE_CONST;
        else if (lm_token_in(p->at, "uniform buffer") && p->at[1].kind == LM_TOKEN_NAME)
            new->storage = LM_STORAGE_UNIFORM;
        else if (lm_token_in(p->at, "in varying"))
            new->storage = LM_STORAGE_IN;
        else if (lm_token_in(p->at, "out inout"))
            new->storage = LM_STORAGE_OUT;
        else if (lm_token_is(p->at, "layout") && lm_token_is(p->at + 1, "(") && !look_up(p, p->at))
            p->at++;
        else if (!lm_token_in(p->at, "lowp mediump highp flat smooth noperspective centroid sample "
                                     "invariant precise precision") ||
                 look_up(p, p->at))
            break;
    }
    new->type = p->at;
}

static bool read_declaration(parser *p, lm_declaration new);

// From a '{' to after its '}'. Returns the number of the first member.
static uint32_t read_members(parser *p, lm_declaration member) {
    const lm_token *close = lm_closing_bracket(p->at);
    uint32_t first = (uint32_t)p->all->list.count + 1;
    // This bounds the recursion. lm_check_sizes reports the limit once all is read.
    if (++p->struct_depth > LM_MAX_TYPE_DEPTH + 1) p->at = close;
    for (p->at += p->at < close; p->at < close && !p->failed; skip(p)) read_declaration(p, member);
    p->struct_depth--;
    accept(p, "}");
    return first;
}

static uint32_t read_struct(parser *p, lm_declaration new) {
    new.kind = LM_DECLARES_STRUCT;
    new.name = p->at->kind == LM_TOKEN_NAME ? p->at++ : NULL;
    if (!lm_token_is(p->at, "{")) return 0;
    new.first_member = read_members(p, (lm_declaration){.kind = LM_DECLARES_MEMBER});
    new.end = p->at - 1;
    new.instance = NULL;
    return declare(p, new);
}

static void read_block(parser *p, lm_declaration block) {
    const lm_token *close = lm_closing_bracket(++p->at);
    if (close->kind != LM_TOKEN_END && close[1].kind == LM_TOKEN_NAME) block.name = close + 1;
    block.kind = LM_DECLARES_BLOCK;
    block.first_member = read_members(
        p, (lm_declaration){.storage = block.storage, .instance = block.name, .is_in_block = true});
    p->at += p->at == block.name;
    block.is_array = skip_sizes(p);
    block.end = p->at;
    declare(p, block);
}

// A name comes into view after its initialiser. `shared` holds what its statement's names share.
static void read_declarator(parser *p, lm_declaration shared) {
    shared.name = p->at++;
    shared.is_array |= skip_sizes(p);
    shared.initialiser = lm_token_is(p->at, "=") ? p->at : NULL;
    if (shared.initialiser) advance_to(p, lm_expression_end(p->at));
    shared.end = p->at;
    declare(p, shared);
}

static bool read_type(parser *p, lm_declaration *new) {
    if (accept(p, "struct")) {
        new->structure = read_struct(p, *new);
    } else {
        if (p->at->kind != LM_TOKEN_NAME || after_sizes(p->at + 1)->kind != LM_TOKEN_NAME ||
            lm_token_is(p->at, "return"))
            return false;
        new->structure = look_up(p, p->at);
        advance(p);
    }
    const lm_declaration *type = lm_declaration_at(p->all, new->structure);
    if (type && type->kind != LM_DECLARES_STRUCT) new->structure = 0;
    new->is_array = skip_sizes(p);
    return true;
}

static void read_body(parser *p, const lm_token *end);

// The parameters share a scope with the body's outermost statements.
static void read_function(parser *p, lm_declaration function) {
    const lm_token *close = lm_closing_bracket(p->at + 1);
    const lm_token *next = close + (close->kind != LM_TOKEN_END);
    bool has_body = !p->scopes.count && !p->struct_depth && lm_token_is(next, "{");
    function.kind = has_body ? LM_DECLARES_FUNCTION : LM_DECLARES_PROTOTYPE;
    function.name = p->at;
    function.end = has_body ? lm_closing_bracket(next) : next;
    declare(p, function);
    size_t depth = p->scopes.count;
    open_scope(p, BRACES, false);
    for (p->at += 2; p->at < close && !p->failed;) {
        lm_declaration parameter = {.kind = LM_DECLARES_LOCAL};
        read_qualifiers(p, &parameter);
        if (read_type(p, &parameter) && p->at->kind == LM_TOKEN_NAME) read_declarator(p, parameter);
        if (!accept(p, ",")) skip(p);
    }
    if (has_body && p->at <= next) p->at = next + 1;
    if (has_body) read_body(p, function.end);
    advance_to(p, function.end);
    while (p->scopes.count > depth) close_scope(p);
}

// Reads up to a declaration's last token. If there is none here, it skips only qualifiers.
static bool read_declaration(parser *p, lm_declaration new) {
    read_qualifiers(p, &new);
    if (!p->scopes.count && !p->struct_depth && new.storage && p->at->kind == LM_TOKEN_NAME &&
        !lm_token_is(p->at, "struct") && lm_token_is(p->at + 1, "{")) {
        read_block(p, new);
        return true;
    }
    if (!read_type(p, &new)) return false;
    if (p->at->kind == LM_TOKEN_NAME && lm_token_is(p->at + 1, "("))
        read_function(p, new);
    else
        while (p->at->kind == LM_TOKEN_NAME) {
            read_declarator(p, new);
            if (!accept(p, ",")) break;
        }
    return true;
}

// ---- Statements ----

// Reads a declaration or an expression, up to the token that ends it.
static void read_clause(parser *p) {
    read_declaration(p, (lm_declaration){.kind = LM_DECLARES_LOCAL});
    do advance_to(p, lm_expression_end(p->at));
    while (accept(p, ","));
}

// A statement has ended, and with it each `if` or loop that has no braces around it.
static void end_statement(parser *p) {
    for (scope_kind kind; (kind = p->scopes.items[p->scopes.count - 1].kind) != BRACES;) {
        if (kind == DO && accept(p, "while")) {
            skip(p);
            accept(p, ";");
        }
        close_scope(p);
        if (kind == IF && accept(p, "else")) {
            open_scope(p, STATEMENT, false);
            return;
        }
    }
}

// A variable of a `for` loop's first clause does not count as inside the loop.
static void read_loop_head(parser *p, bool is_for) {
    open_scope(p, STATEMENT, false);
    if (p->failed || !accept(p, "(")) return;
    if (is_for) read_clause(p);
    p->scopes.items[p->scopes.count - 1].loops++;
    do read_clause(p);
    while (accept(p, ";"));
    accept(p, ")");
}

static void read_label(parser *p) {
    for (int open = 1; open && !lm_token_in(p->at, "; }") && p->at->kind != LM_TOKEN_END; skip(p))
        open += lm_token_is(p->at, "?") - lm_token_is(p->at, ":");
}

static void read_statement(parser *p) {
    const lm_token *first = p->at++;
    if (first->in_directive) return;
    if (lm_token_is(first, "{")) {
        open_scope(p, BRACES, false);
    } else if (lm_token_in(first, "for while")) {
        read_loop_head(p, lm_token_is(first, "for"));
    } else if (lm_token_is(first, "do")) {
        open_scope(p, DO, true);
    } else if (lm_token_in(first, "if switch")) {
        skip(p);
        open_scope(p, lm_token_is(first, "if") ? IF : STATEMENT, false);
    } else if (lm_token_in(first, "case default")) {
        read_label(p);
    } else if (lm_token_is(first, "}")) {
        if (p->scopes.count > 1) close_scope(p);
        end_statement(p);
    } else {
        p->at = first;
        read_clause(p);
        if (!accept(p, ";") && p->at == first) p->at++;
        if (!p->failed) end_statement(p);
    }
}

static void read_body(parser *p, const lm_token *end) {
    while (p->at < end && !p->failed) read_statement(p);
}

bool lm_declarations_scan(lm_declarations *all, char *text) {
    all->text = text;
    if (!text || !lm_tokenize(text, &all->tokens) ||
        !(all->meanings = calloc(all->tokens.count + 1, sizeof *all->meanings)))
        return false;
    parser p = {all, all->tokens.items, .failed = false};
    while (p.at->kind != LM_TOKEN_END && !p.failed) {
        if (!p.at->in_directive) read_declaration(&p, (lm_declaration){.kind = LM_DECLARES_GLOBAL});
        if (p.at->in_directive)
            p.at++;
        else
            skip(&p);
    }
    lm_token_map_free(&p.bindings);
    free(p.in_view.items);
    free(p.scopes.items);
    return !p.failed;
}
