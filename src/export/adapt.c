// The shader's uniforms become variables, and a new entry fills them from the host's and then calls
// the old `main`. Whatever the host has declared already is removed or renamed.
#include "export/adapt.h"

#include "export/uniform_list.h"
#include "export/unused.h"
#include "glsl_in/edits.h"
#include "glsl_in/entry.h"
#include "glsl_in/glslang.h"
#include "glsl_in/hosts.h"
#include "glsl_out/spelling.h"

#include <stdlib.h>
#include <string.h>

typedef struct adapter {
    lm_adaptation how;
    lm_frag_source source;
    lm_host_bindings bindings;
    lm_edits edits;
    lm_listing head, start, tail; // declarations, the entry's first statements, and the entry
    bool keeps_entry;             // the shader has the host's own, a mainImage
} adapter;

#define EACH_TOKEN(token, a)                                                                     \
    for (const lm_token *token = (a)->source.original.tokens.items; token->kind != LM_TOKEN_END; \
         token++)

// ---- Names ----

static void rename_all(adapter *a, const char *name, size_t length, const char *new_name) {
    a->edits.failed |= !new_name;
    EACH_TOKEN(token, a) {
        if (new_name && token->length == length && !memcmp(token->text, name, length))
            lm_edit_replace(&a->edits, token, "%s", new_name);
    }
}

// Returns the new name, from malloc.
static char *rename_to_spare(adapter *a, const char *name, size_t length) {
    size_t prefix = strncmp(name, "gl_", 3) ? 0 : 3;
    char *spare = lm_spare_name(&a->source, name + prefix, (int)(length - prefix));
    rename_all(a, name, length, spare);
    return spare;
}

static void rename_clashes(adapter *a) {
    EACH_TOKEN(token, a) {
        const lm_declaration *meaning = lm_meaning_of(&a->source.original, token);
        bool is_global = meaning && meaning->name == token && !meaning->depth;
        bool is_macro =
            token->in_directive && token->kind == LM_TOKEN_NAME && lm_token_is(token - 1, "define");
        if ((is_global || is_macro) && lm_host_takes(&a->bindings, token) &&
            !(a->keeps_entry && lm_token_is(token, "mainImage")))
            free(rename_to_spare(a, token->text, token->length));
    }
    LM_EACH_BINDING(one, &a->bindings) {
        if (one->new_name) rename_all(a, one->name, strlen(one->name), one->new_name);
    }
}

// ---- Uniforms ----

static bool is_moved(const adapter *a, const lm_host_binding *one) {
    const lm_frag_host *host = a->how.host;
    if (!one->declaration) return false;
    bool is_sampler = one->param->info.param.type == LIMN_PARAMETER_TEXTURE;
    return one->kind == LM_BIND_VARIABLE ||
           (host->supplied && lm_word_in(one->name, host->supplied)) ||
           (host->is_closed && (one->kind == LM_BIND_HOST ||
                                (is_sampler && !strncmp(lm_bound_name(one), host->sampler_stem,
                                                        strlen(host->sampler_stem)))));
}

static bool is_declarator_moved(const adapter *a, const lm_declaration *declarator) {
    LM_EACH_BINDING(one, &a->bindings) {
        if (one->declaration == declarator) return is_moved(a, one);
    }
    return false;
}

// A declarator goes with the comma before it, or with the one after if none stays before it.
static void remove_moved(adapter *a) {
    const lm_token *statement = NULL;
    bool has_kept = false;
    LM_EACH_DECLARATION(one, &a->source.original) {
        if (one->start != statement) statement = one->start, has_kept = false;
        if (one->storage != LM_STORAGE_UNIFORM || !is_declarator_moved(a, one))
            has_kept = true;
        else if (has_kept)
            lm_edit_remove(&a->edits, one->name - 1, one->end);
        else
            lm_edit_remove(&a->edits, lm_token_is(one->end, ";") ? one->start : one->name,
                           one->end + 1);
    }
}

static void declare_variables(adapter *a, const char *storage) {
    LM_EACH_BINDING(one, &a->bindings) {
        const limn_parameter_info *info = &one->param->info.param;
        if (one->kind != LM_BIND_VARIABLE) continue;
        lm_listing_print(&a->head, "%shighp ", storage);
        lm_write_element_type(&a->head, info);
        lm_listing_print(&a->head, info->length ? " %s[%d];\n" : " %s;\n", lm_bound_name(one),
                         info->length);
    }
}

static void declare_inputs(adapter *a) {
    const lm_frag_host *host = a->how.host;
    for (int role = 0; role < LM_ROLE_COUNT && !host->is_closed; role++) {
        const lm_frag_host_input *input = &host->inputs[role];
        const lm_host_binding *own =
            input->name ? lm_binding_named(&a->bindings, input->name) : NULL;
        if (a->bindings.needs[role] && !(own && own->kind == LM_BIND_HOST))
            lm_listing_print(&a->head, "uniform highp %s %s;\n", input->type, input->name);
    }
}

static void replace_pixel(adapter *a) {
    static const char own[] = "gl_FragCoord";
    const lm_frag_host *host = a->how.host;
    if (!host->pixel || a->keeps_entry || !lm_relies_on(&a->source.preprocessed, own)) return;
    char *name = rename_to_spare(a, own, strlen(own));
    if (!name) return;
    if (host->varying)
        lm_listing_print(&a->head, "%s highp vec2 %s;\n",
                         lm_dialect_is_modern(a->source.dialect) ? "in" : "varying", host->varying);
    lm_listing_print(&a->head, "highp vec4 %s;\n", name);
    lm_listing_print(&a->start, "    %s = vec4(", name);
    lm_write_formula(&a->bindings, host->pixel, &a->start);
    lm_listing_print(&a->start, ", 0.5, 1.0);\n");
    free(name);
}

static bool has_variables(const adapter *a) {
    LM_EACH_BINDING(one, &a->bindings) {
        if (one->kind == LM_BIND_VARIABLE) return true;
    }
    return false;
}

static void supply_inputs(adapter *a) {
    const char *guard = has_variables(a) ? a->how.host->guard : NULL;
    if (guard) {
        lm_listing_print(&a->head, "#ifdef %s // %s\n", guard, a->how.host->title);
        lm_listing_print(&a->start, "#ifdef %s\n", guard);
    }
    replace_pixel(a);
    LM_EACH_BINDING(one, &a->bindings) {
        if (one->kind == LM_BIND_VARIABLE && one->is_read)
            lm_write_assignment(&a->bindings, one, &a->start);
    }
    lm_listing_append(&a->head, &a->bindings.sizes);
    declare_inputs(a);
    declare_variables(a, "");
    if (!guard) return;
    lm_listing_print(&a->head, "#else\n");
    declare_variables(a, "uniform ");
    lm_listing_print(&a->head, "#endif\n");
    lm_listing_print(&a->start, "#endif\n");
}

// ---- The entry ----

// Whether `main` is the one that limn writes around a mainImage, with nothing added.
static bool only_calls_image(const adapter *a, const lm_declaration *main) {
    return lm_token_is(lm_closing_bracket(main->name + 1) + 3, LM_IMAGE_VARIABLE) &&
           !lm_tokens_mention(&a->source.preprocessed.tokens, LM_ASSERTED_FUNCTION);
}

// Where the host owns the output, the shader's becomes a variable. Returns its name, from malloc.
static char *take_output(adapter *a, const lm_declaration *output) {
    if (!output) return strdup("gl_FragColor");
    if (!a->how.host->output) return strndup(output->name->text, output->name->length);
    char *name = lm_spare_name(&a->source, "output", (int)strlen("output"));
    rename_all(a, output->name->text, output->name->length, name);
    rename_all(a, "gl_FragColor", strlen("gl_FragColor"), name);
    lm_edit_remove(&a->edits, output->start, a->keeps_entry ? output->end + 1 : output->type);
    EACH_TOKEN(token, a) {
        if (token->kind == LM_TOKEN_DIRECTIVE && lm_token_is(token + 1, "define") &&
            lm_token_is(token + 2, "gl_FragColor"))
            lm_edit_remove(&a->edits, token, lm_directive_end(token));
    }
    return name;
}

static void write_entry(adapter *a, const lm_declaration *main, const lm_declaration *output) {
    const lm_frag_host *host = a->how.host;
    if (!a->start.text.count && !host->entry && !host->cuts_at_main && !a->how.premultiplies)
        return;
    char *inner = rename_to_spare(a, "main", strlen("main")), *color = take_output(a, output);
    const char *index = output && output->is_array ? "[0]" : "";
    a->edits.failed |= !color;
    if (a->keeps_entry) {
        lm_edit_remove(&a->edits, main->start, main->end + 1);
    } else if (inner && color) {
        lm_listing_print(&a->tail, "\n%s {\n", host->entry ? host->entry : "void main()");
        lm_listing_append(&a->tail, &a->start);
        lm_listing_print(&a->tail, "    %s();\n", inner);
        if (a->how.premultiplies)
            lm_listing_print(&a->tail,
                             "    vec4 limn_straight = clamp(%s%s, 0.0, 1.0);\n"
                             "    %s%s = vec4(vec3(limn_straight) * limn_straight[3], "
                             "limn_straight[3]);\n",
                             color, index, color, index);
        if (host->output)
            lm_listing_print(&a->tail, "    %s = %s%s;\n", host->output, color, index);
        lm_listing_print(&a->tail, "}\n");
    }
    free(inner);
    free(color);
}

// ---- The whole text ----

// WebGL 1 needs no #version, and hosts put lines of their own before the text.
static char *write_text(adapter *a) {
    const lm_frag_host *host = a->how.host;
    bool is_modern = lm_dialect_is_modern(a->source.dialect);
    const char *body = strchr(a->source.original.text, '\n') + 1;
    lm_listing text = {.failed = a->edits.failed};
    if (is_modern && !host->preamble) lm_dialect_write(a->source.dialect, &text);
    lm_listing_print(&text, "%s", host->usage[is_modern]);
    lm_list_uniforms(&a->bindings, &text);
    lm_listing_print(&text, "\n");
    if (!strncmp(body, "#extension", strlen("#extension"))) {
        size_t length = strcspn(body, "\n") + 1;
        lm_listing_write(&text, body, length);
        body += length;
    }
    lm_listing_append(&text, &a->head);
    lm_edits_write(&a->edits, body, &text);
    lm_listing_append(&text, &a->tail);
    return lm_listing_take(&text);
}

// With and without its guard. When memory runs out, the answer is false.
static bool compiles(const adapter *a, const char *text) {
    const lm_frag_host *host = a->how.host;
    bool is_modern = lm_dialect_is_modern(a->source.dialect), is_accepted = true;
    for (int is_guarded = 0; is_guarded <= (host->guard && has_variables(a)); is_guarded++) {
        lm_listing whole = {0};
        if (!is_modern || host->preamble) lm_dialect_write(a->source.dialect, &whole);
        if (is_guarded) lm_listing_print(&whole, "#define %s\n", host->guard);
        if (host->preamble) lm_listing_print(&whole, "precision highp float;\n%s", host->preamble);
        lm_listing_print(&whole, "%s", text);
        is_accepted &= !whole.failed && lm_glslang_accepts_strictly(whole.text.items, !is_modern);
        lm_listing_free(&whole);
    }
    return is_accepted;
}

// In a shader's own text, a macro or a block can hide what has to be edited.
static bool can_edit(const adapter *a, const lm_declaration *output) {
    if (a->how.names || a->how.host->guard) return true;
    LM_EACH_BINDING(one, &a->bindings) {
        const limn_parameter_info *info = &one->param->info.param;
        if (!one->declaration && (info->role || info->type == LIMN_PARAMETER_TEXTURE)) return false;
    }
    size_t outputs = 0;
    LM_EACH_DECLARATION(one, &a->source.preprocessed)
    outputs += !one->depth && one->storage == LM_STORAGE_OUT;
    return outputs == (output != NULL) && !lm_relies_on(&a->source.preprocessed, "gl_FragData");
}

static bool name_uniforms(const adapter *a, lm_adapted *adapted) {
    const limn_program *program = a->how.inputs->program;
    if (!(adapted->names = (char **)calloc(program->param_count + 1, sizeof *adapted->names)))
        return false;
    adapted->name_count = program->param_count;
    LM_EACH_BINDING(one, &a->bindings) {
        const limn_parameter_info *info = &one->param->info.param;
        bool is_wanted = one->kind == LM_BIND_USER || a->how.host->guard;
        if (*info->name && is_wanted && (one->is_read || info->type == LIMN_PARAMETER_TEXTURE) &&
            !(adapted->names[one->param - program->params] = strdup(lm_bound_name(one))))
            return false;
    }
    return true;
}

static bool adapt(adapter *a, lm_adapted *adapted) {
    const lm_frag_host *host = a->how.host;
    const lm_declaration *main = lm_find_original(&a->source, LM_DECLARES_FUNCTION, "main");
    const lm_declaration *output =
        lm_original_of(&a->source, lm_find_output(&a->source.preprocessed));
    if (!main || !can_edit(a, output)) return true;
    a->keeps_entry = host->is_closed && !has_variables(a) && only_calls_image(a, main);
    if (!host->guard) rename_clashes(a);
    supply_inputs(a);
    remove_moved(a);
    write_entry(a, main, output);
    if (!(adapted->text = write_text(a)) || !name_uniforms(a, adapted)) return false;
    lm_close_gaps(adapted->text);
    if (!compiles(a, adapted->text)) lm_adapted_free(adapted);
    return true;
}

bool lm_adapt(const char *text, lm_adaptation how, lm_adapted *adapted, limn_error *error) {
    *adapted = (lm_adapted){0};
    adapter a = {.how = how};
    a.bindings = (lm_host_bindings){how.host, &a.source, how.inputs, .failed = false};
    bool ok = (lm_frag_source_read(&a.source, text) &&
               lm_edits_init(&a.edits, &a.source.original.tokens)) ||
              lm_fail_memory(error);
    ok = ok && lm_bind_uniforms(&a.bindings, how.names, error) &&
         (adapt(&a, adapted) || lm_fail_memory(error));
    lm_listing_free(&a.head);
    lm_listing_free(&a.start);
    lm_listing_free(&a.tail);
    lm_edits_free(&a.edits);
    lm_bindings_free(&a.bindings);
    lm_frag_source_free(&a.source);
    return ok;
}

void lm_adapted_free(lm_adapted *adapted) {
    free(adapted->text);
    for (size_t i = 0; i < adapted->name_count; i++) free(adapted->names[i]);
    free((void *)adapted->names);
    *adapted = (lm_adapted){0};
}
