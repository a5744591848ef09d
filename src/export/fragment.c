// The exported .frag: the shader's own text where WebGL can take that, and else a generated one.
// Both are tried for WebGL 1 before WebGL 2.
#include "export/fragment.h"

#include "base/platform/denormals.h"
#include "export/own_text.h"
#include "glsl_in/host_table.h"

#include <stdlib.h>
#include <string.h>

// The author's comments, a licence among them, stay with the shader.
static void quote_files(const lm_source_map *map, lm_listing *text) {
    for (const lm_source_file *file = map->files.items; file < map->files.items + map->files.count;
         file++) {
        if (!file->on_disk && file != map->files.items) continue;
        lm_listing_print(text, "\n// ---- Written from this source ----\n");
        for (const char *line = file->text; *line;) {
            size_t length = strcspn(line, "\n");
            // Hosts search the whole text for this line, to choose their version.
            if (strncmp(line, "#version", strlen("#version")) != 0)
                lm_listing_print(text, "//%s%.*s\n", length ? " " : "", (int)length, line);
            line += length + (line[length] == '\n');
        }
        lm_listing_print(text, "//\n"); // in case the last line ends with a backslash
    }
}

static bool reads_sampler(const limn_program *program) {
    for (size_t i = 0; i < program->param_count; i++) {
        const limn_parameter_info *param = &program->params[i].info.param;
        if (param->type == LIMN_PARAMETER_TEXTURE && param->is_read) return true;
    }
    return false;
}

static bool depends_on_host(const limn_program *program) {
    for (size_t i = 0; i < program->param_count; i++) {
        const limn_parameter_info *param = &program->params[i].info.param;
        if (param->type == LIMN_PARAMETER_TEXTURE || param->role == LIMN_ROLE_TEXEL_SIZE)
            return true;
    }
    return false;
}

// limn detects a shader's host from inputs that a .frag no longer has. The macro names it instead,
// so that limn samples pictures in the same way if it reads the .frag.
static void name_host(const char *host, lm_listing *text) {
    lm_listing_print(text,
                     "\n// It expects a picture's top row at texture coordinate %d.\n"
                     "#undef " LM_HOST_MACRO "\n#define " LM_HOST_MACRO " %s\n",
                     lm_host_named(host)->flips, host);
}

// A second space hides each "void main" but the last one in the first `code_length` characters.
// Takes over `text`.
static char *hide_other_mains(char *text, size_t code_length) {
    static const char words[] = "void main";
    const char *entry = NULL, *rest = text;
    for (const char *at = text; (at = strstr(at, words)) && at < text + code_length; at++)
        entry = at;
    lm_listing out = {0};
    for (const char *at; (at = strstr(rest, words)); rest = at + strlen("void")) {
        lm_listing_write(&out, rest, (size_t)(at - rest));
        lm_listing_print(&out, at == entry ? "void" : "void ");
    }
    lm_listing_print(&out, "%s", rest);
    free(text);
    return lm_listing_take(&out);
}

// When in doubt, the answer is false.
static bool is_opaque(const limn_program *program) {
    lm_graph graph;
    lm_id color[LM_PLANES];
    lm_float_mode mode = lm_flush_denormals();
    lm_graph_init(&graph, NULL);
    graph.backend = LM_BACKEND_GLSL;
    bool is_one = program->lower_picture(program, &graph, color, NULL) &&
                  lm_graph_check(&graph, NULL) && lm_is_const(&graph, color[3]) &&
                  lm_node_at(&graph, color[3])->value.f >= 1;
    lm_graph_free(&graph);
    lm_float_mode_restore(mode);
    return is_one;
}

// An author who wrote such a #version has a vertex shader to match, which would not link with a
// fragment shader for WebGL 1.
static bool asks_for_webgl_2(const limn_program *program) {
    const lm_source_map *map = &program->source.map;
    lm_tokens tokens = {0};
    bool asks = false;
    if (map->files.count && lm_tokenize(map->files.items[0].text, &tokens))
        for (const lm_token *token = tokens.items; token->kind != LM_TOKEN_END; token++)
            asks |= token->kind == LM_TOKEN_DIRECTIVE && lm_token_is(token + 1, "version") &&
                    lm_token_in(token + 2, "300 310 320");
    free(tokens.items);
    return asks;
}

// Takes over `text`, which may be NULL.
static bool try_text(char *text, lm_adaptation how, lm_fragment *f, limn_error *error) {
    bool has_derivatives = text && f->webgl == 1 && strstr(text, "\n#extension GL_OES");
    if (has_derivatives && how.host->lacks_extensions) f->obstacle = "derivatives";
    how.names = f->written.names;
    bool ok = !text || (has_derivatives && how.host->lacks_extensions) ||
              lm_adapt(text, how, &f->adapted, error);
    free(text);
    return ok;
}

// Leaves the text NULL if this version cannot take the shader.
static bool try_version(lm_adaptation how, const limn_frame *frame, lm_fragment *f,
                        limn_error *error) {
    const limn_program *program = how.inputs->program;
    char *text = NULL;
    lm_written_free(&f->written);
    if (!f->is_flipped && !(lm_export_own_text(program, frame, f->webgl == 1, &text, error) &&
                            try_text(text, how, f, error)))
        return false;
    if (f->adapted.text) return true;
    lm_write_options options = {how.host->guard ? LM_HOST_ANY : LM_HOST_NAMED, frame,
                                .is_webgl_1 = f->webgl == 1, .flips_textures = f->is_flipped};
    if (!lm_write_shader(program, options, &f->written, error)) return false;
    if (f->written.obstacle) f->obstacle = f->written.obstacle;
    text = f->written.obstacle ? NULL : f->written.text;
    if (text) f->written.text = NULL;
    return try_text(text, how, f, error);
}

static bool fail_version(const lm_fragment_options *options, const lm_fragment *f,
                         limn_error *error) {
    if (f->webgl == 2)
        return lm_fail(error, LIMN_ERROR_UNSUPPORTED,
                       "%s would refuse the name or the type of one of this shader's uniforms",
                       options->host->guard ? "WebGL" : options->host->title);
    return lm_fail(error, LIMN_ERROR_UNSUPPORTED, "this shader needs WebGL 2 for %s, and %s %s",
                   f->obstacle, options->webgl ? "--webgl" : options->host->title,
                   options->webgl ? "asks for 1" : "has only WebGL 1");
}

static bool choose_text(lm_adaptation how, const limn_frame *frame, lm_fragment_options options,
                        lm_fragment *f, limn_error *error) {
    int first = how.host->oldest_webgl, last = how.host->newest_webgl;
    if (options.webgl && (options.webgl < first || options.webgl > last))
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "%s takes only WebGL %d, so leave out --webgl",
                       how.host->title, first);
    if (options.webgl) first = last = options.webgl;
    for (f->webgl = asks_for_webgl_2(how.inputs->program) ? last : first;; f->webgl++) {
        limn_error own = {0};
        // A shader that is too large to be generated may still keep its own text.
        if (!try_version(how, frame, f, &own) &&
            (f->webgl == last || own.status != LIMN_ERROR_LIMIT)) {
            if (error) *error = own;
            return false;
        }
        if (f->adapted.text) return true;
        if (!f->obstacle) f->obstacle = own.status ? "its size" : "its uniforms";
        if (f->webgl == last) return fail_version(&options, f, error);
    }
}

bool lm_export_fragment(const limn_program *program, const limn_frame *frame,
                        lm_fragment_options options, lm_fragment *f, limn_error *error) {
    const lm_frag_host *host = options.host;
    const char *from = program->source.host ? program->source.host : "plain";
    const char *to = host->guard ? from : host->name;
    *f = (lm_fragment){.is_flipped = reads_sampler(program) &&
                                     lm_host_named(from)->flips != lm_host_named(to)->flips};
    // A shader that was written for such a host has multiplied already.
    bool is_premultiplied = !strcmp(from, "glslcanvas") || !strncmp(from, "p5", 2);
    lm_shader_inputs inputs;
    lm_adaptation how = {host, &inputs,
                         .premultiplies = host->premultiplies && !options.is_buffer &&
                                          !is_premultiplied && !is_opaque(program)};
    bool ok = lm_shader_inputs_init(&inputs, program, LM_HOST_ANY, frame, error) &&
              choose_text(how, frame, options, f, error);
    lm_shader_inputs_free(&inputs);
    if (!ok) return false;
    if (f->written.names && f->webgl < host->newest_webgl) {
        char *own;
        if (!lm_export_own_text(program, frame, false, &own, error)) return false;
        f->has_newer_text = own != NULL;
        free(own);
    }
    lm_listing text = {0};
    lm_listing_print(&text, "%s", f->adapted.text);
    if (program->source.host && depends_on_host(program)) name_host(to, &text);
    if (f->written.names) quote_files(&program->source.map, &text);
    char *whole = lm_listing_take(&text);
    if (whole && host->cuts_at_main) whole = hide_other_mains(whole, strlen(f->adapted.text));
    free(f->adapted.text);
    return (f->adapted.text = whole) || lm_fail_memory(error);
}

void lm_fragment_free(lm_fragment *fragment) {
    lm_adapted_free(&fragment->adapted);
    lm_written_free(&fragment->written);
}
