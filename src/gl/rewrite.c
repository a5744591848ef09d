// Rewriting an assembled shader so that a driver draws what the CPU does. It starts from glslang's
// preprocessed text, so the driver's own macros and its reading of comments decide nothing.
//
// Inputs and outputs become plain globals. A new `main` fills them in, runs the initialisers of
// globals, calls the shader's `main`, and stores the colour.
#include "gl/rewrite.h"

#include "gl/overloads.h"
#include "gl/startup.h"
#include "gl/statements.h"
#include "glsl_in/glslang.h"
#include "glsl_in/workarounds/surplus.h"
#include "glsl_in/zeroing.h"

#include <stdlib.h>
#include <string.h>

typedef struct rewriter {
    lm_globals globals;
    lm_dialect dialect;
    lm_edits edits;
    lm_listing start; // the statements that run before the shader's `main`
    const char *position;
    bool counts_steps;
} rewriter;

#define POSITION "(gl_FragCoord + limn_origin + limn_offset)"
#define COORDINATE "vec2" POSITION " / limn_size"

// A shader may declare gl_FragCoord again, to count from the top or from pixels' corners.
static const char *position_for(const lm_globals *globals) {
    static const char *const positions[] = {
        POSITION, "(vec4(0.0, limn_size.y, 0.0, 0.0) + vec4(1.0, -1.0, 1.0, 1.0) * " POSITION ")",
        "(" POSITION " - vec4(0.5, 0.5, 0.0, 0.0))",
        "(vec4(-0.5, limn_size.y - 0.5, 0.0, 0.0) + vec4(1.0, -1.0, 1.0, 1.0) * " POSITION ")"};
    return positions[lm_tokens_mention(&globals->tokens, "origin_upper_left") +
                     2 * lm_tokens_mention(&globals->tokens, "pixel_center_integer")];
}

static void rename_tokens(rewriter *r) {
    for (const lm_token *token = r->globals.tokens.items; token->kind != LM_TOKEN_END; token++) {
        if (token->kind != LM_TOKEN_NAME || token->in_directive) continue;
        if (lm_token_is(token, "gl_FragCoord"))
            lm_edit_replace(&r->edits, token, "%s", r->position);
        if (lm_token_in(token, "gl_FragColor gl_FragData gl_TexCoord gl_Color"))
            lm_edit_replace(&r->edits, token, "limn_gl%.*s", (int)token->length - 3,
                            token->text + 3);
        if (lm_token_is(token, "main")) lm_edit_replace(&r->edits, token, "limn_main");
        if (lm_token_in(token, "lowp mediump") && r->dialect.is_es)
            lm_edit_replace(&r->edits, token, "highp");
        // It applies only to inputs and outputs, which are about to be neither.
        if (lm_token_is(token, "invariant") && token[1].kind == LM_TOKEN_NAME &&
            lm_token_in(token + 2, ", ;")) {
            const lm_token *first = token;
            while (token[1].kind != LM_TOKEN_END && !lm_token_is(token, ";")) token++;
            lm_edit_remove(&r->edits, first, token + 1);
        }
    }
}

// The inputs that old desktop shaders take from the fixed pipeline.
static void fill_built_in_inputs(rewriter *r) {
    if (lm_tokens_mention(&r->globals.tokens, "gl_TexCoord"))
        lm_listing_print(&r->start, "for (int i = 0; i < 8; i++) "
                                    "limn_glTexCoord[i] = vec4(" COORDINATE ", 0.0, 1.0);\n");
    if (lm_tokens_mention(&r->globals.tokens, "gl_Color"))
        lm_listing_print(&r->start, "limn_glColor = vec4(1.0);\n");
}

// All on the line of the first token, so that no line moves.
static void declare_names(rewriter *r) {
    const lm_token *first = r->globals.tokens.items;
    while (first->in_directive) first++;
    lm_edit_prepend(
        &r->edits, first, "%s%s%s%s",
        r->dialect.is_es ? "precision highp float; precision highp int; precision highp sampler2D; "
                         : "",
        "uniform vec4 limn_origin, limn_offset; uniform vec2 limn_size; "
        "vec4 limn_glFragColor, limn_glFragData[8], limn_glTexCoord[8], limn_glColor; "
        "int limn_steps = 0; ",
        lm_dialect_is_modern(r->dialect) ? "out vec4 limn_output; " : "",
        r->counts_steps ? "uniform int limn_limit; uniform bool limn_report; "
                          "int limn_stuck = 0; bool limn_step(int line) { "
                          "if (++limn_steps > limn_limit && limn_stuck == 0) limn_stuck = line; "
                          "return limn_stuck == 0; } "
                        : "");
}

// NULL if the shader writes to a built-in output.
static const lm_global *own_output(const rewriter *r) {
    const lm_tokens *tokens = &r->globals.tokens;
    if (lm_tokens_mention(tokens, "gl_FragColor") || lm_tokens_mention(tokens, "gl_FragData"))
        return NULL;
    return lm_globals_output(&r->globals);
}

// The variable that holds the colour, and what makes it a vec4.
static const char *write_output(const rewriter *r, lm_listing *name) {
    const lm_global *output = own_output(r);
    if (!output) {
        bool has_data = lm_tokens_mention(&r->globals.tokens, "gl_FragData");
        lm_listing_print(name, "%s", has_data ? "limn_glFragData[0]" : "limn_glFragColor");
        return "";
    }
    lm_gl_write_name(output, name);
    if (output->is_array) lm_listing_print(name, "[0]");
    switch (output->type->text[output->type->length - 1]) {
    case '4': return "";
    case '3': return ", 1.0";
    case '2': return ", 0.0, 1.0";
    default: return ", 0.0, 0.0, 1.0";
    }
}

static void write_main(const rewriter *r, lm_listing *text) {
    const lm_global *output = own_output(r);
    lm_token type = output ? *output->type : (lm_token){.text = "vec4", .length = 4};
    lm_listing name = {0};
    const char *padding = write_output(r, &name);
    const char *target = lm_dialect_is_modern(r->dialect) ? "limn_output" : "gl_FragColor";
    text->failed |= name.failed;
    if (!name.failed)
        lm_listing_print(text,
                         "\nvoid main() {\n"
                         "%s = %.*s(vec4(0.0, 0.0, 0.0, 1.0));\n"
                         "%s"
                         "limn_main();\n"
                         "%s = vec4(%s%s);\n",
                         name.text.items, LM_SPELLING(&type),
                         r->start.text.count ? r->start.text.items : "", target, name.text.items,
                         padding);
    lm_listing_free(&name);
    if (r->counts_steps)
        lm_listing_print(text,
                         "if (limn_stuck != 0) %s = vec4(%u, %u, %u, %u) / 255.0;\n"
                         "vec3 limn_line = floor(float(limn_stuck) / vec3(1.0, 256.0, 65536.0));\n"
                         "if (limn_report) %s = vec4(mod(limn_line, 256.0) / 255.0, 0.0);\n",
                         target, LM_GL_STUCK & 255, LM_GL_STUCK >> 8 & 255, LM_GL_STUCK >> 16 & 255,
                         LM_GL_STUCK >> 24, target);
    lm_listing_print(text, "}\n");
}

static char *write_fragment(rewriter *r) {
    r->position = position_for(&r->globals);
    rename_tokens(r);
    lm_zero_all_variables(&r->globals, &r->edits, &r->start);
    lm_gl_keep_built_ins(&r->globals, r->dialect, &r->edits);
    if (!r->dialect.is_es) lm_gl_convert_returns(&r->globals, &r->edits);
    r->counts_steps = lm_gl_count_steps(&r->globals.tokens, &r->edits);
    lm_startup startup = {&r->globals, &r->edits, &r->start, "vec2" POSITION, "limn_size"};
    lm_gl_make_plain(&startup, LM_STORAGE_IN);
    lm_gl_make_plain(&startup, LM_STORAGE_OUT);
    fill_built_in_inputs(r);
    lm_gl_defer_initialisers(&startup);
    declare_names(r);

    lm_listing text = {.failed = r->edits.failed || r->start.failed};
    lm_edits_write(&r->edits, r->globals.text, &text);
    write_main(r, &text);
    return lm_listing_take(&text);
}

static char *write_vertex(lm_dialect dialect) {
    lm_listing text = {0};
    lm_dialect_write(dialect, &text);
    lm_listing_print(&text, "%s vec2 corner;\nvoid main() { gl_Position = vec4(corner, 0, 1); }\n",
                     lm_dialect_is_modern(dialect) ? "in" : "attribute");
    return lm_listing_take(&text);
}

static bool read_shader(rewriter *r, const char *assembled) {
    char *log, *text = lm_glslang_preprocess(assembled, &log);
    bool blanked = text && lm_blank_surplus(text, r->dialect);
    free(log);
    return lm_globals_scan(&r->globals, text) && blanked;
}

bool lm_gl_rewrite(const char *assembled, lm_gl_source *source, limn_error *error) {
    rewriter r = {.dialect = lm_dialect_of_assembled(assembled)};
    *source = (lm_gl_source){0};
    // The text has compiled already, so only memory can fail here.
    if (read_shader(&r, assembled) && lm_edits_init(&r.edits, &r.globals.tokens)) {
        source->fragment = write_fragment(&r);
        source->vertex = write_vertex(r.dialect);
        source->is_es = r.dialect.is_es;
        source->counts_steps = r.counts_steps;
    }
    lm_edits_free(&r.edits);
    lm_listing_free(&r.start);
    lm_globals_free(&r.globals);
    if (source->fragment && source->vertex) return true;
    lm_gl_source_free(source);
    return lm_fail_memory(error);
}

void lm_gl_source_free(lm_gl_source *source) {
    free(source->fragment);
    free(source->vertex);
    *source = (lm_gl_source){0};
}
