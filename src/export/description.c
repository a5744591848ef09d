// Describing a program to the page: its shader, its uniforms and the fields that it offers.
//
// jansson's constructors and setters pass a NULL on as a failure, so one check at the end serves.
#include "export/description.h"

#include "export/base64.h"
#include "export/image.h"
#include "glsl_out/writer.h"
#include "render/frame.h"
#include "render/values.h"
#include "shape/shader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Gives up the array if the item cannot be added.
static json_t *append(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0) return array;
    json_decref(array);
    return NULL;
}

// For each word, the quantity that fills it and the texture that this describes.
static json_t *describe_defaults(const lm_program_param *param) {
#define NAME_OF(NAME, name) #name,
    static const char *const names[] = {LM_QUANTITIES(NAME_OF)};
    json_t *defaults = json_array();
    for (uint32_t i = 0; i < param->info.word_count; i++) {
        lm_default by = lm_default_of(param, i);
        if (by.quantity != LM_QUANTITY_NONE)
            defaults = append(defaults, json_pack("[si]", names[by.quantity], by.texture));
    }
    return defaults;
}

static json_t *describe_params(const limn_program *program, const limn_values *values,
                               char *const *names) {
    static const char *const types[] = {"float", "int", "uint", "bool", "texture"};
    json_t *params = json_array();
    for (size_t i = 0; i < program->param_count; i++) {
        const lm_uniform_info *info = &program->params[i].info;
        const limn_parameter_info *own = &info->param;
        bool is_set = lm_values_is_set(values, i);
        bool is_filled = !is_set && own->type != LIMN_PARAMETER_TEXTURE;
        params = append(params,
                        json_pack("{ss ss ss so si si si sb sb si si si}", "name", own->name,
                                  "uniform", names[i], "type", types[own->type], "defaults",
                                  is_filled ? describe_defaults(&program->params[i]) : json_array(),
                                  "rows", own->rows, "columns", own->columns, "length", own->length,
                                  "isRead", own->is_read, "isSet", is_set, "slot", (int)info->slot,
                                  "count", (int)info->word_count, "texture", (int)info->texture));
    }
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

// A slider can make a loop endless.
static bool write_shader(const limn_program *program, lm_written *written, limn_error *error) {
    char head[128];
    (void)snprintf(head, sizeof head,
                   "int limn_steps = 0;\n"
                   "bool limn_step(int line, bool is_finite) { return ++limn_steps <= %d; }\n",
                   LIMN_DEFAULT_MAX_STEPS);
    lm_write_options options = {LM_HOST_LIMN, .checked_loops = LM_CHECK_UNBOUNDED, .head = head};
    return lm_write_shader(program, options, written, error);
}

static json_t *describe_paths(const lm_texels *paths) {
    lm_listing text = {0};
    lm_write_base64(&text, paths->items, paths->count * sizeof *paths->items);
    json_t *described = text.failed ? NULL : json_string(paths->count ? text.text.items : "");
    lm_listing_free(&text);
    return described;
}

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
    lm_written written = {0};
    json_t *described = NULL;
    if (lm_frame_read(&whole, frame, false, error) &&
        lm_inputs_resolve(&inputs, program, &whole, error) &&
        write_shader(program, &written, error)) {
        described = json_pack(
            "{so sb so so so so ss so sf}", "view", describe_view(program, whole.view), "hasField",
            limn_program_has_field(program), "fields", describe_fields(program), "params",
            describe_params(program, whole.values, written.names), "words",
            describe_words(program, &inputs), "textures", describe_textures(&inputs), "shader",
            written.text, "paths", describe_paths(&written.paths), "frameRate", whole.rate);
        if (!described) lm_fail_memory(error);
    }
    lm_written_free(&written);
    lm_inputs_free(&inputs);
    return described;
}
