// Finding the calls that take strings, and giving GLSL something that it can compile.
#include "glsl_in/path_calls.h"

#include <math.h>
#include <stdlib.h>

typedef struct function {
    const char *name, *usage;
    lm_path_source source;
    int max_strings;
    bool takes_point;
} function;

static const function functions[] = {
    {"sdText", "p, \"text\"[, \"font\"[, \"options\"]]", LM_FROM_TEXT, 3, true},
    {"sdPath", "p, \"M0 0H4V3z\"[, \"option\"]", LM_FROM_DATA, 2, true},
    {"sdFile", "p, \"logo.svg\"[, \"option\"]", LM_FROM_FILE, 2, true},
    {"textBounds", "\"text\"[, \"font\"[, \"options\"]]", LM_FROM_TEXT, 3, false},
    {"pathBounds", "\"M0 0H4V3z\"[, \"option\"]", LM_FROM_DATA, 2, false},
    {"fileBounds", "\"logo.svg\"[, \"option\"]", LM_FROM_FILE, 2, false}};

typedef struct resolver {
    lm_path_loader *loader;
    const lm_body *body;
    const lm_declarations *all;
    const lm_listing *listing;
    lm_edits *edits;
    limn_error *error;
} resolver;

// A call of one of the functions.
typedef struct call {
    const function *function;
    const lm_token *name, *strings, *close; // `strings` is the first argument after the point
} call;

static bool is_string(const resolver *r, const lm_token *token) {
    return lm_string_of(&r->body->strings, token) != NULL;
}

static lm_place place_of(const resolver *r, const lm_token *token) {
    return lm_listing_place(r->listing, &r->body->files.map, token->line);
}

// Its `function` is NULL if the token starts no such call.
static call call_at(const resolver *r, const lm_token *token) {
    call found = {.name = token};
    if (token->kind != LM_TOKEN_NAME || !lm_token_is(token + 1, "(")) return found;
    for (size_t i = 0; i < LM_COUNT(functions); i++)
        if (lm_token_is(token, functions[i].name)) found.function = &functions[i];
    if (!found.function) return found;
    found.close = lm_closing_bracket(token + 1);
    found.strings = token + 2;
    if (found.function->takes_point) {
        const lm_token *end = lm_expression_end(token + 2);
        found.strings = lm_token_is(end, ",") && !is_string(r, token + 2) ? end + 1 : found.close;
    }
    bool is_own = !lm_is_free_name(r->all, token) && !is_string(r, found.strings);
    if (is_own || found.close->kind == LM_TOKEN_END) found.function = NULL;
    return found;
}

static bool fail_usage(const resolver *r, const call *c, const lm_token *at) {
    bool is_bare = at->kind == LM_TOKEN_NAME && lm_is_free_name(r->all, at) && !is_string(r, at);
    return lm_fail_at(r->error, LIMN_ERROR_SOURCE, place_of(r, c->name),
                      "this is written %s(%s), with strings in double quotes%s", c->function->name,
                      c->function->usage,
                      is_bare ? "; on the command line, keep them from the shell: -D 'NAME=\"Ada\"'"
                              : "");
}

// Strings next to each other are one, as in C.
static bool read_arguments(const resolver *r, const call *c, lm_listing *arguments,
                           uint32_t *file) {
    const lm_token *token = c->strings;
    for (int i = 0;; i++, token++) {
        if (i == c->function->max_strings || !is_string(r, token)) return fail_usage(r, c, token);
        lm_path_source source = c->function->source;
        bool names_file = (source == LM_FROM_FILE && i == 0) || (source == LM_FROM_TEXT && i == 1);
        if (names_file) *file = lm_string_of(&r->body->strings, token)->file;
        for (const lm_string *string; (string = lm_string_of(&r->body->strings, token)); token++) {
            limn_error failure;
            if (source == LM_FROM_FILE)
                lm_read_file_name(string, &arguments[i]);
            else if (!lm_read_string(string, &arguments[i], &failure))
                return lm_fail_at(r->error, failure.status, place_of(r, token), "%s",
                                  failure.message);
        }
        if (token == c->close) return true;
        if (!lm_token_is(token, ",")) return fail_usage(r, c, token);
    }
}

static bool load(const resolver *r, const call *c, size_t *number) {
    lm_listing arguments[LM_MAX_PATH_STRINGS] = {0};
    lm_path_request request = {.source = c->function->source};
    bool ok = read_arguments(r, c, arguments, &request.file), has_memory = true;
    for (int i = 0; i < LM_MAX_PATH_STRINGS; i++) {
        lm_listing_write(&arguments[i], "", 0);
        has_memory &= (request.strings[i] = lm_listing_take(&arguments[i])) != NULL;
    }
    if (!ok || !has_memory) {
        lm_path_request_free(&request);
        return ok && lm_fail_memory(r->error);
    }
    limn_error failure;
    return lm_load_path(r->loader, request, number, &failure) ||
           lm_fail_at(r->error,
                      failure.status == LIMN_ERROR_ARGUMENT ? LIMN_ERROR_SOURCE : failure.status,
                      place_of(r, c->name), "%s", failure.message);
}

// The number has the fewest digits that give this float, since glslang folds in 64 bits. It has no
// decimal point, which the locale could change.
static void append_number(lm_edits *edits, const lm_token *token, float value) {
    int exponent = value != 0 ? (int)floor(log10(fabs((double)value))) : 0;
    for (int last = exponent - 8; exponent > last; exponent--)
        if ((float)(round(value / pow(10, exponent)) * pow(10, exponent)) == value) break;
    lm_edit_append(edits, token, "%.0fe%d", round(value / pow(10, exponent)), exponent);
}

static void write_bounds(lm_edits *edits, const lm_token *token, limn_bounds bounds) {
    const float sides[] = {bounds.x0, bounds.y0, bounds.x1, bounds.y1};
    lm_edit_replace(edits, token, "vec4");
    for (int i = 0; i < 4; i++) {
        lm_edit_append(edits, token, i ? ", " : "(");
        append_number(edits, token, sides[i]);
    }
}

static void edit_call(const resolver *r, const call *c, size_t number) {
    lm_edit_remove(r->edits, c->function->takes_point ? c->strings : c->name + 1, c->close);
    if (c->function->takes_point)
        lm_edit_replace(r->edits, c->strings, "limn_path(%zu)", number);
    else
        write_bounds(r->edits, c->name, limn_path_bounds(r->loader->imports.paths.items[number]));
}

// The point of one call may hold others, so the search goes on inside it.
static bool resolve(const resolver *r, bool *is_taken) {
    const lm_token *first = r->all->tokens.items;
    for (const lm_token *token = first; token->kind != LM_TOKEN_END; token++) {
        if (is_string(r, token) && !is_taken[token - first])
            return lm_fail_at(r->error, LIMN_ERROR_SOURCE, place_of(r, token),
                              "GLSL has no strings, except as the arguments of sdText, sdPath, "
                              "sdFile and their bounds; to name one, use #define");
        call c = call_at(r, token);
        size_t number;
        if (!c.function) continue;
        if (!load(r, &c, &number)) return false;
        for (const lm_token *taken = c.strings; taken < c.close; taken++)
            is_taken[taken - first] = true;
        if (r->edits) edit_call(r, &c, number);
    }
    return true;
}

bool lm_resolve_path_calls(lm_path_loader *loader, const lm_body *body, const lm_declarations *all,
                           const lm_listing *listing, lm_edits *edits, limn_error *error) {
    bool *is_taken = calloc(all->tokens.count + 1, sizeof *is_taken);
    bool ok = is_taken ? resolve(&(resolver){loader, body, all, listing, edits, error}, is_taken)
                       : lm_fail_memory(error);
    free(is_taken);
    return ok;
}

// src/spirv recognises LM_PATH_FUNCTION by its name, and replaces its body.
void lm_declare_path_functions(const lm_body *body, const lm_declarations *all,
                               lm_listing *listing) {
    if (lm_relies_on(all, "sdBounds"))
        lm_listing_print(listing, "float sdBounds(vec2 p, vec4 bounds) {\n"
                                  "    vec2 d = max(bounds.xy - p, p - bounds.zw);\n"
                                  "    return length(max(d, 0.0)) + min(max(d.x, d.y), 0.0);\n}\n");
    bool has_string = false;
    for (size_t i = 0; body->strings.count && i < all->tokens.count; i++)
        has_string |= lm_string_of(&body->strings, &all->tokens.items[i]) != NULL;
    if (!has_string) return;
    lm_listing_print(listing, "struct limn_path { int number; };\n"
                              "float " LM_PATH_FUNCTION
                              "(const in vec2 p, const in int number) { return 0.0; }\n");
    for (size_t i = 0; i < LM_COUNT(functions); i++)
        if (functions[i].takes_point && lm_tokens_mention(&all->tokens, functions[i].name) &&
            !lm_find_declaration(all, LM_DECLARES_GLOBAL, functions[i].name))
            lm_listing_print(listing,
                             "float %s(vec2 p, limn_path path) { return " LM_PATH_FUNCTION
                             "(p, path.number); }\n",
                             functions[i].name);
}
