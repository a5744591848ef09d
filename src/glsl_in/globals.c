// Finding the global declarations of a preprocessed shader.
#include "glsl_in/globals.h"

#include <stdlib.h>

typedef struct scanner {
    lm_globals *globals;
    const lm_token *at;
    bool failed;
} scanner;

static void advance(scanner *s) {
    if (s->at->kind != LM_TOKEN_END) s->at++;
}

static void skip_brackets(scanner *s) {
    s->at = lm_closing_bracket(s->at);
    advance(s);
}

static bool skip_array_sizes(scanner *s) {
    bool is_array = lm_token_is(s->at, "[");
    while (lm_token_is(s->at, "[")) skip_brackets(s);
    return is_array;
}

static void record(scanner *s, lm_global global) {
    if (!LM_PUSH(s->globals->list, global)) s->failed = true;
}

static void read_qualifiers(scanner *s, lm_global *global) {
    global->start = s->at;
    for (;; s->at++) {
        if (lm_token_is(s->at, "const"))
            global->storage = LM_STORAGE_CONST;
        else if (lm_token_in(s->at, "uniform buffer"))
            global->storage = LM_STORAGE_UNIFORM;
        else if (lm_token_in(s->at, "in varying"))
            global->storage = LM_STORAGE_IN;
        else if (lm_token_is(s->at, "out"))
            global->storage = LM_STORAGE_OUT;
        else if (lm_token_is(s->at, "layout") && lm_token_is(s->at + 1, "(") &&
                 lm_closing_bracket(s->at + 1)->kind != LM_TOKEN_END)
            s->at = lm_closing_bracket(s->at + 1);
        else if (!lm_token_in(s->at, "lowp mediump highp flat smooth noperspective centroid sample "
                                     "invariant precise precision"))
            break;
    }
    global->type = s->at;
}

static void read_function(scanner *s, lm_global global) {
    skip_brackets(s);
    global.kind = lm_token_is(s->at, "{") ? LM_GLOBAL_FUNCTION : LM_GLOBAL_PROTOTYPE;
    if (global.kind == LM_GLOBAL_FUNCTION) s->at = lm_closing_bracket(s->at);
    global.end = s->at;
    record(s, global);
}

// Reads from the type to the statement's last token.
static void read_declarators(scanner *s, lm_global global) {
    if (lm_token_is(s->at, "struct")) {
        while (s->at->kind == LM_TOKEN_NAME) s->at++;
        if (lm_token_is(s->at, "{")) skip_brackets(s);
    } else if (s->at->kind == LM_TOKEN_NAME) {
        s->at++;
    }
    bool type_is_array = skip_array_sizes(s);
    while (s->at->kind == LM_TOKEN_NAME) {
        global.name = s->at++;
        if (lm_token_is(s->at, "(")) {
            read_function(s, global);
            return;
        }
        global.is_array = skip_array_sizes(s) || type_is_array;
        global.initialiser = lm_token_is(s->at, "=") ? s->at : NULL;
        if (global.initialiser) s->at = lm_expression_end(s->at);
        global.end = s->at;
        record(s, global);
        if (!lm_token_is(s->at, ",")) return;
        s->at++;
    }
}

static void read_block(scanner *s, lm_global block) {
    const lm_token *close = lm_closing_bracket(s->at + 1);
    if (close->kind != LM_TOKEN_END && close[1].kind == LM_TOKEN_NAME) block.name = close + 1;
    for (s->at += 2; s->at < close; advance(s)) {
        lm_global member = {.storage = block.storage, .instance = block.name, .is_member = true};
        read_qualifiers(s, &member);
        read_declarators(s, member);
    }
    if (s->at == close) advance(s);
    if (block.name) advance(s);
    block.kind = LM_GLOBAL_BLOCK;
    block.is_array = skip_array_sizes(s);
    block.end = s->at;
    record(s, block);
}

bool lm_globals_scan(lm_globals *globals, char *text) {
    globals->text = text;
    if (!text || !lm_tokenize(text, &globals->tokens)) return false;
    scanner s = {globals, globals->tokens.items, false};
    for (; s.at->kind != LM_TOKEN_END; advance(&s)) {
        if (s.at->in_directive) continue;
        lm_global global = {0};
        read_qualifiers(&s, &global);
        if (global.storage && s.at->kind == LM_TOKEN_NAME && !lm_token_is(s.at, "struct") &&
            lm_token_is(s.at + 1, "{"))
            read_block(&s, global);
        else
            read_declarators(&s, global);
    }
    return !s.failed;
}

void lm_globals_free(lm_globals *globals) {
    free(globals->text);
    free(globals->tokens.items);
    free(globals->list.items);
    *globals = (lm_globals){0};
}

const lm_global *lm_globals_find(const lm_globals *globals, lm_global_kind kind, const char *name) {
    for (size_t i = 0; i < globals->list.count; i++) {
        const lm_global *global = &globals->list.items[i];
        if (global->kind == kind && global->name && !global->instance &&
            lm_token_is(global->name, name))
            return global;
    }
    return NULL;
}

bool lm_globals_declare(const lm_globals *globals, const char *name) {
    return lm_globals_find(globals, LM_GLOBAL_VARIABLE, name) ||
           lm_globals_find(globals, LM_GLOBAL_FUNCTION, name) ||
           lm_globals_find(globals, LM_GLOBAL_BLOCK, name);
}

static long location_of(const lm_global *global) {
    for (const lm_token *token = global->start; token + 2 < global->type; token++)
        if (lm_token_is(token, "location")) return strtol(token[2].text, NULL, 0);
    return 0;
}

const lm_global *lm_globals_output(const lm_globals *globals) {
    const lm_global *output = NULL;
    for (size_t i = 0; i < globals->list.count; i++) {
        const lm_global *global = &globals->list.items[i];
        if (global->kind == LM_GLOBAL_VARIABLE && global->storage == LM_STORAGE_OUT &&
            (!output || location_of(global) < location_of(output)))
            output = global;
    }
    return output;
}
