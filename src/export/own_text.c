// Editing a shader's text for WebGL. Macros can disguise what the edits look for, so the result is
// checked against WebGL's rules before it is used.
#include "export/own_text.h"

#include "export/own_main.h"
#include "export/rules.h"
#include "export/unused.h"
#include "glsl_in/hosts.h"
#include "glsl_in/workarounds/surplus.h"
#include "glsl_out/spelling.h"
#include "shape/shader.h"
#include "shape/style.h"

#include <stdlib.h>
#include <string.h>

static const lm_dialect es_100 = {100, true, false}, es_300 = {300, true, false};

typedef struct editor {
    const limn_program *program;
    lm_shader_inputs inputs;
    lm_frag_source source;
    lm_dialect target;
    lm_edits edits; // of the original tokens
} editor;

// ---- The version ----

// Writes the edited text from its second line on, and takes over `head`, which replaces the first.
static char *finish_text(const editor *e, lm_listing *head) {
    head->failed |= e->edits.failed;
    lm_edits_write(&e->edits, strchr(e->source.original.text, '\n') + 1, head);
    return lm_listing_take(head);
}

static bool takes_derivatives(const lm_declarations *preprocessed) {
    return lm_relies_on(preprocessed, "dFdx") || lm_relies_on(preprocessed, "dFdy") ||
           lm_relies_on(preprocessed, "fwidth");
}

// What ES 1.00 only spells in another way: the output, `texture`, and a float with a suffix.
static void edit_for_webgl_1(editor *e) {
    const lm_declarations *preprocessed = &e->source.preprocessed;
    const lm_declaration *output = lm_original_of(&e->source, lm_find_output(preprocessed));
    if (output && !output->is_array) lm_edit_remove(&e->edits, output->start, output->end + 1);
    bool samples = lm_relies_on(preprocessed, "texture");
    for (const lm_token *token = e->source.original.tokens.items; token->kind != LM_TOKEN_END;
         token++) {
        if (token->kind == LM_TOKEN_DIRECTIVE && lm_token_is(token + 1, "define") &&
            lm_token_in(token + 2, "gl_FragColor texture2D varying") &&
            lm_token_in(token + 3, "pc_fragColor texture in")) {
            lm_edit_remove(&e->edits, token, lm_directive_end(token));
            token = lm_directive_end(token) - 1;
        } else if (token->kind == LM_TOKEN_NUMBER) {
            if (strchr("fF", token->text[token->length - 1]) && !strchr("xX", token->text[1]))
                lm_edit_replace(&e->edits, token, "%.*s", (int)token->length - 1, token->text);
        } else if (samples && lm_token_is(token, "texture")) {
            lm_edit_replace(&e->edits, token, "texture2D");
        } else if (output && token != output->name &&
                   lm_meaning_of(&e->source.original, token) == output) {
            lm_edit_replace(&e->edits, token, "gl_FragColor");
        }
    }
}

// Conditions must give what they gave for limn, whatever the version and the browser's extensions.
static void edit_condition(editor *e, const lm_token *token) {
    static const char granted[] = "GL_OES_standard_derivatives GL_EXT_shader_texture_lod";
    lm_dialect own = e->source.dialect;
    if (own.is_es && lm_token_in(token, granted)) lm_edit_replace(&e->edits, token, "GL_ES");
    if (!own.is_es && lm_token_is(token, "GL_ES")) lm_edit_replace(&e->edits, token, "LIMN_ES");
    if (own.version != e->target.version && lm_token_is(token, "__VERSION__") &&
        !lm_token_in(token - 1, "ifdef ifndef defined"))
        lm_edit_replace(&e->edits, token, "%d", own.version);
}

static void edit_tokens(editor *e) {
    for (const lm_token *token = e->source.original.tokens.items; token->kind != LM_TOKEN_END;
         token++) {
        if (token->kind == LM_TOKEN_DIRECTIVE && lm_token_is(token + 1, "extension")) {
            lm_edit_remove(&e->edits, token, lm_directive_end(token));
            token = lm_directive_end(token) - 1;
        } else if (lm_token_in(token, "lowp mediump") && !lm_token_is(token - 1, "define")) {
            if (e->source.dialect.is_es || lm_dialect_is_modern(e->source.dialect))
                lm_edit_replace(&e->edits, token, "highp");
        } else if (token->in_directive || lm_token_is(token, "__VERSION__")) {
            edit_condition(e, token);
        }
    }
}

static void write_head(const editor *e, lm_listing *head) {
    lm_dialect_write(e->target, head);
    if (e->target.version == 100 && takes_derivatives(&e->source.preprocessed))
        lm_listing_print(head, "#extension GL_OES_standard_derivatives : enable\n");
    // An ES shader has these lines, but the aliases come before them.
    if (!e->source.dialect.is_es || e->source.dialect.version < e->target.version)
        lm_listing_print(head, "precision highp float;\nprecision highp int;\n");
    if (e->target.version == 300 && !lm_dialect_lacks_legacy(e->source.dialect))
        lm_hosts_write_aliases(
            &e->source.preprocessed, e->target,
            limn_program_has_field(e->program) && !lm_find_output(&e->source.preprocessed), head);
}

// ---- Uniforms that become constants ----

static bool is_fixed(const editor *e, size_t index) {
    return lm_has_fixed_value(e->program, e->inputs.frame.values, index);
}

static bool can_fix_uniforms(const editor *e) {
    for (size_t i = 0; i < e->program->param_count; i++) {
        if (!is_fixed(e, i)) continue;
        const char *name = e->program->params[i].info.param.name;
        const lm_declaration *uniform = lm_find_original(&e->source, LM_DECLARES_GLOBAL, name);
        if (!uniform || uniform->is_in_block) return false;
    }
    return true;
}

// The uniform's index among the parameters, or -1 if it does not become a constant.
static ptrdiff_t fixed_param(const editor *e, const lm_declaration *uniform) {
    for (size_t i = 0; i < e->program->param_count; i++)
        if (lm_token_is(uniform->name, e->program->params[i].info.param.name) && is_fixed(e, i))
            return (ptrdiff_t)i;
    return -1;
}

// Gives one of a statement's declarators a statement of its own, as a constant or as a uniform.
static void declare_alone(editor *e, const lm_declaration *uniform) {
    ptrdiff_t index = fixed_param(e, uniform);
    const lm_token *first = uniform->type + 1;
    if (lm_token_is(first, "[")) first = lm_closing_bracket(first) + 1;
    const char *storage = index >= 0 ? "const" : "uniform";
    if (uniform->name == first) {
        lm_edit_remove(&e->edits, uniform->start + 1, uniform->type);
        lm_edit_replace(&e->edits, uniform->start, "%s", storage);
    } else {
        int length = (int)(first[-1].text + first[-1].length - uniform->type->text);
        lm_edit_replace(&e->edits, uniform->name - 1, "; %s %.*s ", storage, length,
                        uniform->type->text);
    }
    if (index < 0) return;
    lm_listing value = {0};
    lm_write_param_value(&value, &e->program->params[index].info, e->inputs.values.words.items);
    e->edits.failed |= value.failed;
    const lm_token *last = (uniform->initialiser ? uniform->initialiser : uniform->end) - 1;
    if (!value.failed) lm_edit_append(&e->edits, last, " = %s", value.text.items);
    lm_listing_free(&value);
}

static void edit_uniforms(editor *e) {
    const lm_declaration *list = e->source.original.list.items;
    for (size_t first = 0, end, count = e->source.original.list.count; first < count; first = end) {
        bool has_constant = false;
        for (end = first; end < count && list[end].start == list[first].start; end++) {
            if (list[end].kind != LM_DECLARES_GLOBAL || list[end].storage != LM_STORAGE_UNIFORM)
                continue;
            has_constant |= fixed_param(e, &list[end]) >= 0;
            if (list[end].initialiser)
                lm_edit_remove(&e->edits, list[end].initialiser, list[end].end);
        }
        for (size_t i = first; has_constant && i < end; i++) declare_alone(e, &list[i]);
    }
}

// ---- The whole text ----

// NULL when memory runs out.
static char *edit_text(editor *e) {
    lm_declarations *original = &e->source.original;
    if (!lm_edits_init(&e->edits, &original->tokens)) return NULL;
    lm_remove_surplus(&original->tokens, e->source.dialect, &e->edits);
    e->source.has_unfolded_const = lm_remove_unfolded_const(original, &e->edits);
    if (e->inputs.is_webgl_1 && e->source.dialect.version != 100) edit_for_webgl_1(e);
    edit_tokens(e);
    edit_uniforms(e);
    lm_edit_main(&e->source, &e->inputs, &e->edits);
    // Otherwise limn would add that tail a second time, when it reads this text.
    if (lm_tokens_mention(&original->tokens, "LIMN_AFTER_SHADER"))
        lm_edit_append(&e->edits, &original->tokens.items[original->tokens.count],
                       "#undef LIMN_AFTER_SHADER\n");
    lm_listing head = {0};
    write_head(e, &head);
    return finish_text(e, &head);
}

static bool export(editor *e, char **text) {
    const lm_source *source = &e->program->source;
    const char *style = limn_program_has_field(e->program)
                            ? lm_style_function(lm_shader_style(e->program))
                            : "main";
    char *used = lm_blank_unused(source->glsl, &source->map, style);
    bool has_memory = used && lm_frag_source_read(&e->source, used);
    free(used);
    if (!has_memory || !lm_can_edit_main(&e->source) || !can_fix_uniforms(e)) return has_memory;
    if (!(*text = edit_text(e))) return false;
    lm_close_gaps(*text);
    if (lm_webgl_accepts(*text, lm_shader_module(e->program))) return true;
    free(*text);
    *text = NULL;
    return true;
}

bool lm_export_own_text(const limn_program *program, const limn_frame *frame, bool is_webgl_1,
                        char **text, limn_error *error) {
    *text = NULL;
    if (!program->source.glsl || program->source.imports.paths.count) return true;
    editor e = {.program = program, .target = is_webgl_1 ? es_100 : es_300};
    bool ok = lm_shader_inputs_init(&e.inputs, program, LM_HOST_ANY, frame, error);
    e.inputs.is_webgl_1 = is_webgl_1;
    ok = ok && (export(&e, text) || lm_fail_memory(error));
    lm_edits_free(&e.edits);
    lm_frag_source_free(&e.source);
    lm_shader_inputs_free(&e.inputs);
    return ok;
}
