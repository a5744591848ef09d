// Describing a program to the page: its shaders, its uniforms and the fields that it offers.
//
// jansson's constructors and setters pass a NULL on as a failure, so one check at the end serves.
#include "export/description.h"

#include "export/image.h"
#include "export/webgl.h"
#include "glsl_out/writer_inputs.h"
#include "render/frame.h"
#include "render/values.h"
#include "shape/shader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A written shader that is only a stand-by may add this much to the page.
enum { MAX_STAND_BY_BYTES = 256 * 1024 };

// Gives up the array if the item cannot be added.
static json_t *append(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0) return array;
    json_decref(array);
    return NULL;
}

static json_t *describe_param(const lm_program_param *param, const limn_values *values,
                              size_t index) {
    static const char *const types[] = {"float", "int", "uint", "bool", "texture"};
    static const char *const roles[] = {[LIMN_ROLE_NONE] = "none",
                                        [LIMN_ROLE_RESOLUTION] = "resolution",
                                        [LIMN_ROLE_TIME] = "time",
                                        [LIMN_ROLE_TIME_STEP] = "timeStep",
                                        [LIMN_ROLE_FRAME] = "frame",
                                        [LIMN_ROLE_FRAME_RATE] = "frameRate",
                                        [LIMN_ROLE_MOUSE] = "mouse",
                                        [LIMN_ROLE_DATE] = "date",
                                        [LIMN_ROLE_TEXTURE_SIZE] = "textureSize"};
    const limn_parameter_info *own = &param->info.param;
    bool is_set = lm_values_is_set(values, index);
    const char *role = param->is_view ? "view" : roles[is_set ? LIMN_ROLE_NONE : own->role];
    const int *sized = param->measures;
    return json_pack("{ss ss ss si si si sb sb si si si s[iiii]}", "name", own->name, "type",
                     types[own->type], "role", role, "rows", own->rows, "columns", own->columns,
                     "length", own->length, "isRead", own->is_read, "isSet", is_set, "slot",
                     (int)param->info.slot, "count", (int)param->info.word_count, "texture",
                     (int)param->info.texture, "measures", sized[0], sized[1], sized[2], sized[3]);
}

static json_t *describe_params(const limn_program *program, const limn_values *values) {
    json_t *params = json_array();
    for (size_t i = 0; i < program->param_count; i++)
        params = append(params, describe_param(&program->params[i], values, i));
    return params;
}

static json_t *describe_texture(const limn_texture *texture) {
    if (!texture) return json_null();
    char *png = lm_texture_as_base64(texture);
    json_t *described = json_pack("{ss si si}", "png", png, "filter", (int)texture->filter, "wrap",
                                  (int)texture->wrap);
    free(png);
    return described;
}

static json_t *describe_textures(const lm_inputs *inputs) {
    json_t *textures = json_array();
    for (size_t i = 0; i < inputs->textures.count; i++)
        textures = append(textures, describe_texture(inputs->textures.items[i]));
    return textures;
}

static json_t *describe_words(const limn_program *program, const lm_inputs *inputs) {
    json_t *words = json_array();
    for (uint32_t i = 0; i < program->word_count; i++)
        words = append(words, json_integer(inputs->words.items[i].u));
    return words;
}

// ---- Shaders ----

static json_t *describe_written(const lm_subject *subject, const lm_written *written) {
    bool *is_guarded = lm_find_guarded_words(subject);
    json_t *guards = is_guarded ? json_array() : NULL;
    for (uint32_t i = 0; is_guarded && i < subject->program->word_count; i++)
        if (is_guarded[i]) guards = append(guards, json_integer(i));
    free(is_guarded);
    char *text = lm_webgl_limit_steps(written->text.text.items);
    json_t *described = json_pack("{ss sb so}", "text", text, "isWritten", true, "guards", guards);
    free(text);
    return described;
}

// The shader's own text, and then one written from its graph, for a browser that refuses the first.
static bool add_shaders(json_t **shaders, const limn_program *program, const limn_frame *frame,
                        const lm_inputs *inputs, limn_error *error) {
    char *own;
    if (!lm_webgl_adapt(program, frame, LM_WEBGL_PAGE, &own, error)) return false;
    if (own)
        *shaders =
            append(*shaders, json_pack("{ss sb s[]}", "text", own, "isWritten", false, "guards"));
    lm_output_kind kind = lm_color_output(program);
    lm_code *code = lm_compile_output(&kind, program, inputs->words.items, error);
    lm_subject subject = {.program = program, .code = code};
    lm_written written = {0};
    bool is_written = code && lm_write_shader(&subject, &written, error);
    if (is_written && (!own || written.text.text.count <= MAX_STAND_BY_BYTES))
        *shaders = append(*shaders, describe_written(&subject, &written));
    bool has_shader = own || is_written;
    lm_written_free(&written);
    lm_code_destroy(code);
    free(own);
    return has_shader;
}

// ---- Fields ----

static json_t *describe_fields(const limn_program *program) {
    json_t *fields = json_array();
    if (!program->source.glsl) return fields;
    char list[LM_FIELD_LIST_SIZE];
    (void)snprintf(list, sizeof list, "%s", lm_shader_candidates(program));
    for (char *rest = list, *name; (name = strsep(&rest, ","));) {
        name += strspn(name, " ");
        name[strcspn(name, " ")] = '\0';
        if (*name) fields = append(fields, json_string(name));
    }
    return fields;
}

static json_t *describe_view(const limn_program *program, limn_bounds view) {
    if (!limn_program_has_view(program)) return json_null();
    return json_pack("[ffff]", (double)view.x0, (double)view.y0, (double)view.x1, (double)view.y1);
}

json_t *lm_describe(const limn_program *program, const limn_frame *frame, limn_error *error) {
    limn_frame whole;
    lm_inputs inputs = {0};
    json_t *shaders = json_array(), *described = NULL;
    if (lm_frame_read(&whole, frame, false, error) &&
        lm_inputs_resolve(&inputs, program, &whole, error) &&
        add_shaders(&shaders, program, &whole, &inputs, error)) {
        described = json_pack(
            "{so sb so so so so sO}", "view", describe_view(program, whole.view), "hasField",
            limn_program_has_field(program), "fields", describe_fields(program), "params",
            describe_params(program, whole.values), "words", describe_words(program, &inputs),
            "textures", describe_textures(&inputs), "shaders", shaders);
        if (!described) lm_fail_memory(error);
    }
    json_decref(shaders);
    lm_inputs_free(&inputs);
    return described;
}
