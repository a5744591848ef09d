// A trial expansion of the macros, which only measures what comes out. It ignores conditions, so a
// name that is defined twice is tried with its latest definition, and then with its longest.
#include "glsl_in/workarounds/macro_limits.h"

#include "glsl_in/source_limits.h"
#include "glsl_in/token_map.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_STEPS = 4 * LM_MAX_SOURCE_BYTES };

typedef struct macro {
    lm_token name;
    const lm_token *parameters; // the '(', or NULL
    const lm_token *first, *end;
    bool is_expanding;
} macro;

// With no token, it marks the end of the innermost expansion.
typedef struct item {
    const lm_token *token;
    bool is_final; // it was met within its own expansion, and so never expands
} item;

typedef LM_ARRAY(item) items;

typedef enum verdict { FITS, TOO_LARGE, TOO_DEEP, LONG_CONDITION, NO_MEMORY } verdict;

typedef struct expander {
    lm_token_map macros;
    LM_ARRAY(lm_token *) joined; // made by "##"
    macro *open[LM_MAX_MACRO_DEPTH];
    int open_count, argument_depth;
    bool prefers_longest, has_shortened;
    size_t bytes, steps;
    uint32_t line;
    verdict verdict;
} expander;

static void stop(expander *e, verdict cause) {
    if (!e->verdict) e->verdict = cause;
}

static void push(expander *e, items *onto, item next) {
    if (++e->steps > MAX_STEPS) stop(e, TOO_LARGE);
    if (!e->verdict && !LM_PUSH(*onto, next)) stop(e, NO_MEMORY);
}

// Input is a stack, with the next token on top. This gives that token, or NULL, and leaves it
// there.
static const lm_token *peek(expander *e, items *input) {
    for (; input->count && !e->verdict; input->count--) {
        if (input->items[input->count - 1].token) return input->items[input->count - 1].token;
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): each marker has an open macro
        e->open[--e->open_count]->is_expanding = false;
    }
    return NULL;
}

static void reverse_from(items *list, size_t first) {
    for (size_t end = list->count; first + 1 < end; first++, end--) {
        item moved = list->items[first];
        list->items[first] = list->items[end - 1];
        list->items[end - 1] = moved;
    }
}

// A call's arguments, each as it was written and expanded.
typedef struct argument {
    items written, expanded;
} argument;

typedef LM_ARRAY(argument) arguments;

static void expand(expander *e, items *input, items *output);

static void take_arguments(expander *e, items *input, arguments *taken) {
    size_t depth = 0;
    for (const lm_token *token; (token = peek(e, input));) {
        item next = input->items[--input->count];
        if (lm_token_is(token, ")") && --depth == 0) return;
        bool starts_next = depth == 0 || (depth == 1 && lm_token_is(token, ","));
        depth += lm_token_is(token, "(");
        if (!starts_next)
            push(e, &taken->items[taken->count - 1].written, next);
        else if (!LM_PUSH(*taken, (argument){0}))
            stop(e, NO_MEMORY);
    }
}

static void expand_argument(expander *e, argument *a) {
    items input = {0};
    if (++e->argument_depth > LM_MAX_MACRO_DEPTH) stop(e, TOO_DEEP);
    for (size_t i = a->written.count; i--;) push(e, &input, a->written.items[i]);
    expand(e, &input, &a->expanded);
    e->argument_depth--;
    free(input.items);
}

static const argument *argument_for(expander *e, const macro *m, const arguments *given,
                                    const lm_token *name) {
    if (name->kind != LM_TOKEN_NAME) return NULL;
    for (size_t i = 0; i < given->count && m->parameters + 2 * i + 1 < m->first; i++, e->steps++)
        if (lm_tokens_equal(m->parameters + 2 * i + 1, name)) return &given->items[i];
    return NULL;
}

static void join(expander *e, item *left, const lm_token *right) {
    lm_token both = *left->token;
    both.length += right->length;
    if ((e->steps += sizeof both + both.length) > MAX_STEPS) stop(e, TOO_LARGE);
    if (e->verdict) return;
    lm_token *token = malloc(sizeof both + both.length);
    if (!token || !LM_PUSH(e->joined, token)) {
        free(token);
        stop(e, NO_MEMORY);
        return;
    }
    both.text = (char *)(token + 1);
    memcpy(mempcpy(token + 1, left->token->text, left->token->length), right->text, right->length);
    *token = both;
    *left = (item){token, false};
}

// Pushes the macro's text in the order of reading.
static void substitute(expander *e, const macro *m, const arguments *given, items *onto) {
    size_t first = onto->count;
    for (const lm_token *token = m->first; token < m->end && !e->verdict; token++) {
        if (lm_token_is(token, "##")) continue;
        bool joins = lm_token_is(token - 1, "##");
        items text = {&(item){token, false}, 1, 0};
        const argument *a = argument_for(e, m, given, token);
        if (a) text = joins || lm_token_is(token + 1, "##") ? a->written : a->expanded;
        for (size_t i = 0; i < text.count; i++) {
            if (joins && i == 0 && onto->count > first)
                join(e, &onto->items[onto->count - 1], text.items[0].token);
            else
                push(e, onto, text.items[i]);
        }
    }
}

static void call(expander *e, macro *m, items *input) {
    arguments given = {0};
    if (m->parameters) take_arguments(e, input, &given);
    for (size_t i = 0; i < given.count && !e->verdict; i++) expand_argument(e, &given.items[i]);
    if (e->open_count == LM_MAX_MACRO_DEPTH) stop(e, TOO_DEEP);
    push(e, input, (item){0});
    size_t first = input->count;
    substitute(e, m, &given, input);
    reverse_from(input, first);
    if (!e->verdict) (e->open[e->open_count++] = m)->is_expanding = true;
    for (size_t i = 0; i < given.count; i++) {
        free(given.items[i].written.items);
        free(given.items[i].expanded.items);
    }
    free(given.items);
}

// With no `output`, the tokens are only measured.
static void expand(expander *e, items *input, items *output) {
    for (const lm_token *token; (token = peek(e, input));) {
        item next = input->items[--input->count];
        if (!output && !e->open_count) e->line = token->line;
        macro *m = token->kind == LM_TOKEN_NAME ? lm_token_map_find(&e->macros, token) : NULL;
        next.is_final |= m && m->is_expanding;
        if (m && !next.is_final &&
            (!m->parameters || ((token = peek(e, input)) && lm_token_is(token, "("))))
            call(e, m, input);
        else if (output)
            push(e, output, next);
        else if ((e->bytes += next.token->length) > LM_MAX_SOURCE_BYTES)
            stop(e, TOO_LARGE);
    }
}

static void define(expander *e, const lm_token *name, const lm_token *end) {
    macro new = {.name = *name, .first = name + 1, .end = end};
    if (name->text[name->length] == '(') {
        new.parameters = name + 1;
        while (new.first < end && !lm_token_is(new.first - 1, ")")) new.first++;
    }
    macro *old = lm_token_map_add(&e->macros, name, sizeof *old);
    bool shortens = old && old->end && end - new.first < old->end - old->first;
    e->has_shortened |= shortens;
    if (!old)
        stop(e, NO_MEMORY);
    else if (!shortens || !e->prefers_longest)
        *old = new;
}

// glslang recurses through the operators and brackets of a condition.
static void expand_condition(expander *e, items *input) {
    items output = {0};
    expand(e, input, &output);
    if (output.count > LM_MAX_EXPRESSION_DEPTH) stop(e, LONG_CONDITION);
    free(output.items);
}

// Takes one directive, or the text up to the next.
static const lm_token *read_part(expander *e, const lm_token *first, items *input) {
    const lm_token *end = first;
    if (first->kind == LM_TOKEN_DIRECTIVE) end = lm_directive_end(first);
    while (!first->in_directive && !end->in_directive && end->kind != LM_TOKEN_END) end++;
    e->line = first->line;
    bool is_condition = first->in_directive && lm_token_in(first + 1, "if elif");
    if (is_condition || !first->in_directive) {
        for (const lm_token *token = end; token > first;) push(e, input, (item){--token, false});
        if (is_condition)
            expand_condition(e, input);
        else
            expand(e, input, NULL);
    } else if (lm_token_is(first + 1, "define") && first + 2 < end) {
        define(e, first + 2, end);
    }
    return end;
}

static void try_expanding(expander *e, const lm_token *token) {
    items input = {0};
    while (token->kind != LM_TOKEN_END && !e->verdict) token = read_part(e, token, &input);
    free(input.items);
    lm_token_map_free(&e->macros);
    for (size_t i = 0; i < e->joined.count; i++) free(e->joined.items[i]);
    free(e->joined.items);
}

bool lm_check_macros(const lm_body *body, limn_error *error) {
    expander e = {0};
    try_expanding(&e, body->tokens.items);
    if (!e.verdict && e.has_shortened) {
        e = (expander){.prefers_longest = true};
        try_expanding(&e, body->tokens.items);
    }
    lm_place place = lm_body_place(body, e.line);
    switch (e.verdict) {
    case FITS: return true;
    case TOO_LARGE:
        return lm_fail_at(error, LIMN_ERROR_LIMIT, place,
                          "macros expand past the limit of %d MiB here", LM_MAX_SOURCE_MIB);
    case TOO_DEEP:
        return lm_fail_at(error, LIMN_ERROR_LIMIT, place, "macros nest past the limit of %d here",
                          LM_MAX_MACRO_DEPTH);
    case LONG_CONDITION:
        return lm_fail_at(error, LIMN_ERROR_LIMIT, place,
                          "this condition is past the limit of %d tokens", LM_MAX_EXPRESSION_DEPTH);
    default: return lm_fail_memory(error);
    }
}
