// Adapting a shader's text to WebGL. The edits are made on text that macros can disguise, so each
// attempt is compiled under WebGL's rules before it is believed.
#include "export/webgl.h"

#include "export/rules.h"
#include "export/source.h"
#include "export/unused.h"
#include "gl/startup.h"
#include "gl/statements.h"
#include "glsl_in/hosts.h"
#include "glsl_out/writer_inputs.h"
#include "render/frame.h"
#include "render/values.h"
#include "shape/shader.h"

#include <stdlib.h>
#include <string.h>

static const lm_dialect es_100 = {100, true, false}, es_300 = {300, true, false};

typedef struct adapter {
    const limn_program *program;
    const limn_frame *frame;
    const lm_word *words;
    lm_webgl_host host;
    lm_written_source source;
    const lm_global *main;

    // Of the current attempt.
    lm_dialect target;
    lm_edits edits;
    lm_listing start; // the statements that open `main`
} adapter;

// ---- What no edit mends ----

// Whether the parameter's value must be written into the text.
static bool is_fixed(const adapter *a, size_t index) {
    const limn_parameter_info *param = &a->program->params[index].info.param;
    if (a->host == LM_WEBGL_PAGE || param->type == LIMN_PARAMETER_TEXTURE ||
        a->program->params[index].is_view)
        return false;
    return lm_values_is_set(a->frame->values, index) ||
           (param->has_initial_value && param->role == LIMN_ROLE_NONE);
}

static const lm_global *find_written(const adapter *a, lm_global_kind kind, const char *name) {
    return lm_as_written(&a->source, lm_globals_find(&a->source.seen, kind, name));
}

static bool has_plain_interface(const adapter *a) {
    const lm_globals *seen = &a->source.seen;
    for (size_t i = 0; i < seen->list.count; i++) {
        const lm_global *global = &seen->list.items[i];
        if (global->storage == LM_STORAGE_IN && !lm_as_written(&a->source, global)) return false;
        if (global->storage == LM_STORAGE_UNIFORM && global->is_member && a->host == LM_WEBGL_PAGE)
            return false;
    }
    for (size_t i = 0; i < a->program->param_count; i++) {
        if (!is_fixed(a, i)) continue;
        const char *name = a->program->params[i].info.param.name;
        const lm_global *uniform = find_written(a, LM_GLOBAL_VARIABLE, name);
        if (!uniform || uniform->is_member) return false;
    }
    const lm_global *output = lm_globals_output(seen);
    if (!output) return true;
    for (const lm_token *token = output->start; token < output->type; token++)
        if (lm_token_is(token, "location") && !lm_token_is(token + 2, "0")) return false;
    return lm_token_is(output->type, "vec4");
}

// ---- The version ----

static bool keeps_derivatives_extension(const adapter *a) {
    return a->host == LM_WEBGL_ANY && a->target.version == 100;
}

// Conditions must fall as they did for limn, whatever the version and the browser's extensions.
static void edit_condition(adapter *a, const lm_token *token) {
    static const char granted[] = "GL_OES_standard_derivatives GL_EXT_shader_texture_lod";
    lm_dialect own = a->source.dialect;
    if (own.is_es && lm_token_in(token, granted) && !keeps_derivatives_extension(a))
        lm_edit_replace(&a->edits, token, "GL_ES");
    if (!own.is_es && lm_token_is(token, "GL_ES")) lm_edit_replace(&a->edits, token, "LIMN_ES");
    if (own.version != a->target.version && lm_token_is(token, "__VERSION__") &&
        !lm_token_in(token - 1, "ifdef ifndef defined"))
        lm_edit_replace(&a->edits, token, "%d", own.version);
}

static void edit_tokens(adapter *a) {
    const lm_token *token = a->source.written.tokens.items;
    while (token->kind != LM_TOKEN_END) {
        if (token->kind == LM_TOKEN_DIRECTIVE && lm_token_is(token + 1, "extension")) {
            if (!keeps_derivatives_extension(a) ||
                !lm_token_is(token + 2, "GL_OES_standard_derivatives"))
                lm_edit_remove(&a->edits, token, lm_directive_end(token));
            token = lm_directive_end(token);
            continue;
        }
        if (lm_token_in(token, "lowp mediump") && !lm_token_is(token - 1, "define"))
            lm_edit_replace(&a->edits, token, "highp");
        if (token->in_directive) edit_condition(a, token);
        token++;
    }
}

// A slider can make a loop endless.
static void limit_steps(const lm_tokens *tokens, lm_edits *edits, lm_listing *head) {
    lm_gl_count_steps(tokens, edits);
    lm_listing_print(head,
                     "highp int limn_steps = 0;\n"
                     "bool limn_step(highp int line) { return ++limn_steps <= %d; }\n",
                     LIMN_DEFAULT_MAX_STEPS);
}

// What takes the place of the #version line.
static void write_head(adapter *a, lm_listing *text) {
    lm_dialect_write(a->target, text);
    if (a->source.dialect.version != a->target.version)
        lm_listing_print(text, "precision highp float;\nprecision highp int;\n");
    if (!lm_dialect_lacks_legacy(a->source.dialect) && a->target.version == 300)
        lm_hosts_write_declarations(&a->source.seen, a->target, false, text);
    // In ES 1.00, WebGL takes no loop that could be endless.
    if (a->host == LM_WEBGL_PAGE && a->target.version == 300)
        limit_steps(&a->source.written.tokens, &a->edits, text);
}

// ---- Uniforms ----

static const lm_uniform_info *fixed_param(const adapter *a, const lm_global *uniform) {
    for (size_t i = 0; i < a->program->param_count; i++)
        if (lm_token_is(uniform->name, a->program->params[i].info.param.name) && is_fixed(a, i))
            return &a->program->params[i].info;
    return NULL;
}

// Gives one of a statement's declarators a statement of its own, as a constant or as a uniform.
static void declare_alone(adapter *a, const lm_global *uniform) {
    const lm_uniform_info *info = fixed_param(a, uniform);
    const lm_token *first = uniform->type + 1;
    if (lm_token_is(first, "[")) first = lm_closing_bracket(first) + 1;
    const char *storage = info ? "const" : "uniform";
    if (uniform->name == first) {
        lm_edit_remove(&a->edits, uniform->start + 1, uniform->type);
        lm_edit_replace(&a->edits, uniform->start, "%s", storage);
    } else {
        int length = (int)(first[-1].text + first[-1].length - uniform->type->text);
        lm_edit_replace(&a->edits, uniform->name - 1, "; %s %.*s ", storage, length,
                        uniform->type->text);
    }
    if (!info) return;
    lm_listing value = {0};
    lm_write_param_value(&value, info, a->words);
    a->edits.failed |= value.failed;
    const lm_token *last = (uniform->initialiser ? uniform->initialiser : uniform->end) - 1;
    if (!value.failed) lm_edit_append(&a->edits, last, " = %s", value.text.items);
    lm_listing_free(&value);
}

static void edit_uniforms(adapter *a) {
    const lm_global *list = a->source.written.list.items;
    for (size_t first = 0, end; first < a->source.written.list.count; first = end) {
        bool has_constant = false;
        for (end = first;
             end < a->source.written.list.count && list[end].start == list[first].start; end++) {
            if (list[end].storage != LM_STORAGE_UNIFORM || !list[end].name) continue;
            has_constant |= fixed_param(a, &list[end]) != NULL;
            if (list[end].initialiser)
                lm_edit_remove(&a->edits, list[end].initialiser, list[end].end);
        }
        for (size_t i = first; has_constant && i < end; i++) declare_alone(a, &list[i]);
    }
}

// The shader's own uniform for the picture's size, if `main` can read it; else NULL.
static const char *own_resolution(const adapter *a) {
    for (size_t i = 0; i < a->program->param_count; i++) {
        const limn_parameter_info *param = &a->program->params[i].info.param;
        const lm_global *uniform = find_written(a, LM_GLOBAL_VARIABLE, param->name);
        if (param->role == LIMN_ROLE_RESOLUTION && uniform && uniform < a->main && !is_fixed(a, i))
            return param->name;
    }
    return NULL;
}

// ---- The statements that open `main` ----

static void fix_view(adapter *a) {
    const lm_global *view = find_written(a, LM_GLOBAL_VARIABLE, LM_VIEW_UNIFORM);
    if (a->host == LM_WEBGL_PAGE || !view || !lm_program_view(a->program)) return;
    lm_edit_remove(&a->edits, view->start, view->type);
    lm_declare_view(&a->start, a->frame->view, "limn_center", "limn_extent");
    lm_listing_print(
        &a->start,
        "float limn_scale = max(limn_extent.x / limn_size.x, limn_extent.y / limn_size.y);\n"
        "%s[0] = vec3(limn_center, limn_scale);\n"
        "%s[1] = vec3(0.5 * limn_size, limn_scale * min(limn_size.x, limn_size.y));\n",
        LM_VIEW_UNIFORM, LM_VIEW_UNIFORM);
}

// limn's own `main` writes the whole colour.
static void start_opaque(adapter *a) {
    if (!lm_source_map_find(&a->program->source.map, a->main->name->line).line) return;
    const lm_global *output = lm_globals_output(&a->source.seen);
    if (lm_tokens_mention(&a->source.seen.tokens, "gl_FragData"))
        lm_listing_print(&a->start, "gl_FragData[0]");
    else if (!output || lm_tokens_mention(&a->source.seen.tokens, "gl_FragColor"))
        lm_listing_print(&a->start, "gl_FragColor");
    else
        lm_listing_print(&a->start, "%.*s%s", LM_SPELLING(output->name),
                         output->is_array ? "[0]" : "");
    lm_listing_print(&a->start, " = vec4(0.0, 0.0, 0.0, 1.0);\n");
}

static void declare_size(adapter *a, const lm_token *brace) {
    if (a->host == LM_WEBGL_PAGE) {
        lm_edit_prepend(&a->edits, a->main->start, "uniform vec2 limn_size;\n");
        return;
    }
    const char *own = own_resolution(a);
    if (!own) lm_edit_prepend(&a->edits, a->main->start, "uniform vec2 u_resolution;\n");
    lm_edit_append(&a->edits, brace, "\n    vec2 limn_size = vec2(%s);",
                   own ? own : "u_resolution");
}

static void open_main(adapter *a, bool defers) {
    lm_startup startup = {&a->source.written, &a->edits, &a->start, "gl_FragCoord.xy", "limn_size"};
    fix_view(a);
    lm_gl_make_plain(&startup, LM_STORAGE_IN);
    start_opaque(a);
    if (defers) lm_gl_defer_initialisers(&startup);
    if (a->start.failed || !a->start.text.count) return;
    const lm_token *brace = lm_closing_bracket(a->main->name + 1) + 1;
    if (strstr(a->start.text.items, "limn_size")) declare_size(a, brace);
    for (const char *line = a->start.text.items; *line; line = strchr(line, '\n') + 1)
        lm_edit_append(&a->edits, brace, "\n    %.*s", (int)strcspn(line, "\n"), line);
}

// ---- Attempts ----

// NULL when memory runs out.
static char *attempt(adapter *a, lm_dialect target, bool defers) {
    const lm_globals *written = &a->source.written;
    lm_listing text = {0};
    a->target = target;
    if (!lm_edits_init(&a->edits, &written->tokens)) return NULL;
    edit_tokens(a);
    write_head(a, &text);
    edit_uniforms(a);
    open_main(a, defers);
    text.failed |= a->edits.failed || a->start.failed;
    lm_edits_write(&a->edits, strchr(written->text, '\n') + 1, &text);
    // Otherwise limn would add that tail a second time, when it reads this text.
    if (lm_tokens_mention(&written->tokens, "LIMN_AFTER_SHADER"))
        lm_listing_print(&text, "#undef LIMN_AFTER_SHADER\n");
    lm_edits_free(&a->edits);
    lm_listing_free(&a->start);
    return lm_listing_take(&text);
}

// A field's style takes derivatives, which only ES 3.00 has with no help from the host.
static bool stays_es_100(const adapter *a) {
    const char *own = a->program->source.map.files.items[0].text;
    return a->source.dialect.version == 100 &&
           (!limn_program_has_field(a->program) || strstr(own, "#version 100"));
}

// From the fewest changes to the most. False when memory runs out.
static bool search(adapter *a, char **text) {
    a->main = find_written(a, LM_GLOBAL_FUNCTION, "main");
    if (!a->main || !has_plain_interface(a)) return true;
    for (int i = stays_es_100(a) ? 0 : 2; i < 4; i++) {
        if (!(*text = attempt(a, i < 2 ? es_100 : es_300, i % 2))) return false;
        if (lm_webgl_accepts(*text)) return true;
        free(*text);
        *text = NULL;
    }
    return true;
}

bool lm_webgl_adapt(const limn_program *program, const limn_frame *frame, lm_webgl_host host,
                    char **text, limn_error *error) {
    *text = NULL;
    if (!program->source.glsl) return true;
    limn_frame whole;
    lm_inputs inputs = {0};
    bool ok = lm_frame_read(&whole, frame, false, error) &&
              lm_inputs_resolve(&inputs, program, &whole, error);
    adapter a = {.program = program, .frame = &whole, .words = inputs.words.items, .host = host};
    char *used = ok ? lm_blank_unused(program->source.glsl, &program->source.map) : NULL;
    ok = ok && ((used && lm_written_source_read(&a.source, used) && search(&a, text)) ||
                lm_fail_memory(error));
    if (*text) lm_close_gaps(*text);
    free(used);
    lm_written_source_free(&a.source);
    lm_inputs_free(&inputs);
    return ok;
}

char *lm_webgl_limit_steps(const char *written) {
    lm_tokens tokens = {0};
    lm_edits edits = {0};
    lm_listing text = {0};
    if (lm_tokenize(written, &tokens) && lm_edits_init(&edits, &tokens)) {
        lm_dialect_write(es_300, &text);
        limit_steps(&tokens, &edits, &text);
        lm_edits_write(&edits, strchr(written, '\n') + 1, &text);
        text.failed |= edits.failed;
    }
    lm_edits_free(&edits);
    free(tokens.items);
    return lm_listing_take(&text);
}
