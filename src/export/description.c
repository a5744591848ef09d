// Describing a pipeline to the page: its shaders, their uniforms and the fields that they offer.
//
// jansson's constructors and setters pass a NULL on as a failure, so one check at the end serves.
#include "export/description.h"

#include "export/base64.h"
#include "export/json.h"
#include "export/picture_data.h"
#include "export/uniform_notes.h"
#include "glsl_out/writer.h"
#include "passes/compiled.h"
#include "render/frame.h"
#include "shape/shader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// For each word, the quantity that fills it and the texture that this describes.
static json_t *describe_defaults(const lm_program_param *param) {
#define NAME_OF(NAME, name) #name,
    static const char *const names[] = {LM_QUANTITIES(NAME_OF)};
    json_t *defaults = json_array();
    for (uint32_t i = 0; i < param->info.word_count; i++) {
        lm_default by = lm_default_of(param, i);
        if (by.quantity != LM_QUANTITY_NONE)
            defaults = lm_json_append(defaults, json_pack("[si]", names[by.quantity], by.texture));
    }
    return defaults;
}

static json_t *describe_words(const lm_uniform_info *info, const lm_inputs *inputs) {
    json_t *words = json_array();
    for (uint32_t i = 0; i < info->word_count; i++)
        words = lm_json_append(words, json_integer(inputs->words.items[info->slot + i].u));
    return words;
}

static json_t *describe_four(const double numbers[4]) {
    return json_pack("[ffff]", numbers[0], numbers[1], numbers[2], numbers[3]);
}

static json_t *describe_range(const lm_pipeline_pass *pass, size_t index,
                              const lm_uniform_note *note) {
    const lm_parameter_range *range =
        pass->ranges && pass->ranges[index].is_given ? &pass->ranges[index] : &note->range;
    json_t *described = !range->is_given ? NULL
                                         : json_pack("{so so so}", "low", describe_four(range->low),
                                                     "high", describe_four(range->high), "step",
                                                     describe_four(range->step));
    return described ? described : json_null(); // also for an end that is not finite
}

static json_t *describe_loading(const lm_pipeline_pass *pass, const lm_uniform_info *info) {
    if (info->param.type != LIMN_PARAMETER_TEXTURE) return json_null();
    limn_texture_options usual = lm_sampler_options(pass, info->texture);
    return json_pack("{si si sb sb}", "filter", (int)usual.filter, "wrap", (int)usual.wrap, "flips",
                     !(usual.flags & LIMN_TEXTURE_NO_FLIP), "isSrgb",
                     (usual.flags & LIMN_TEXTURE_SRGB) != 0);
}

static json_t *describe_params(const lm_pipeline_pass *pass, const lm_inputs *inputs,
                               char *const *names) {
    static const char *const types[] = {"float", "int", "uint", "bool", "texture"};
    const limn_program *program = pass->info.program;
    lm_uniform_note *notes = lm_read_uniform_notes(program);
    json_t *params = notes ? json_array() : NULL;
    for (size_t i = 0; params && i < program->param_count; i++) {
        const lm_uniform_info *info = &program->params[i].info;
        const limn_parameter_info *own = &info->param;
        bool is_set = lm_values_is_set(pass->info.values, i);
        bool is_filled = !is_set && own->type != LIMN_PARAMETER_TEXTURE;
        params = lm_json_append(
            params,
            json_pack("{ss ss ss so si si si sb sb so so so si si s[ii]}", "name", own->name,
                      "uniform", names[i], "type", types[own->type], "defaults",
                      is_filled ? describe_defaults(&program->params[i]) : json_array(), "rows",
                      own->rows, "columns", own->columns, "length", own->length, "isRead",
                      own->is_read, "isSet", is_set, "words", describe_words(info, inputs), "range",
                      describe_range(pass, i, &notes[i]), "loading", describe_loading(pass, info),
                      "pass", (int)pass->index, "texture", (int)info->texture, "place",
                      (int)notes[i].line, (int)notes[i].column));
    }
    free(notes);
    return params;
}

// Samplers that read the same picture share it. Returns its index, or -1 when memory runs out.
static int add_picture(json_t *pictures, const limn_texture *texture) {
    json_t *picture = lm_describe_picture(texture);
    size_t index = 0, count = json_array_size(pictures);
    while (index < count && !json_equal(json_array_get(pictures, index), picture)) index++;
    if (index == count) return json_array_append_new(pictures, picture) == 0 ? (int)index : -1;
    json_decref(picture);
    return (int)index;
}

static json_t *describe_sampler(const lm_connection *connection, const limn_texture *texture,
                                json_t *pictures) {
    if (!connection->source && !texture) return json_null();
    const lm_pipeline_pass *source = connection->source;
    const char *kind = source ? "buffer" : connection->is_keyboard ? "keyboard" : "picture";
    int index = source                    ? (int)source->index
                : connection->is_keyboard ? 0
                                          : add_picture(pictures, texture);
    if (index < 0) return NULL;
    return json_pack("{ss si si si}", "kind", kind, "index", index, "filter",
                     (int)(source ? connection->filter : texture->filter), "wrap",
                     (int)(source ? connection->wrap : texture->wrap));
}

static json_t *describe_samplers(const lm_pipeline_pass *pass, json_t *pictures) {
    json_t *samplers = json_array();
    for (uint32_t i = 0; i < pass->info.program->texture_count; i++)
        samplers =
            lm_json_append(samplers, describe_sampler(&pass->connections[i],
                                                      pass->info.values->textures[i], pictures));
    return samplers;
}

// A slider can make a loop endless, so the shader counts its steps and stops at the limit.
static bool write_shader(const limn_program *program, lm_written *written, limn_error *error) {
    char head[128];
    (void)snprintf(head, sizeof head,
                   "int limn_steps = 0;\n"
                   "bool limn_step(int line, bool is_finite) { return ++limn_steps <= %d; }\n",
                   LIMN_DEFAULT_MAX_STEPS);
    lm_write_options options = {LM_HOST_LIMN, .checked_loops = LM_CHECK_UNBOUNDED, .head = head};
    return lm_write_shader(program, options, written, error);
}

static json_t *describe_fields(const limn_program *program) {
    json_t *fields = json_array();
    if (!program->source.glsl) return fields;
    char list[LM_FIELD_LIST_SIZE];
    (void)snprintf(list, sizeof list, "%s", lm_shader_candidates(program));
    for (char *rest = list, *name; (name = strsep(&rest, ","));) {
        name += strspn(name, " ");
        name[strcspn(name, " ")] = '\0';
        if (*name) fields = lm_json_append(fields, json_string(name));
    }
    return fields;
}

// Bytes outside ASCII become '?', since JSON holds only UTF-8 and the page only compares lines.
static json_t *describe_source(const lm_source_file *file) {
    char *text = strdup(file->text);
    for (char *c = text; c && *c; c++)
        if ((unsigned char)*c > 0x7f) *c = '?';
    json_t *described = json_pack("{so? ss}", "name", json_string(file->name), "text", text);
    free(text);
    return described;
}

// The main file, and then the includes that a user can edit.
static json_t *describe_sources(const limn_program *program) {
    const lm_source_map *map = &program->source.map;
    json_t *sources = json_array();
    for (size_t i = 0; i < map->files.count; i++)
        if (i == 0 || map->files.items[i].on_disk)
            sources = lm_json_append(sources, describe_source(&map->files.items[i]));
    return sources;
}

static json_t *describe_view(const limn_program *program, limn_bounds view) {
    if (!limn_program_has_view(program)) return json_null();
    return json_pack("[ffff]", (double)view.x0, (double)view.y0, (double)view.x1, (double)view.y1);
}

static json_t *describe_pass(const lm_pipeline_pass *pass, limn_frame frame, json_t *pictures,
                             limn_error *error) {
    lm_inputs inputs = {0};
    lm_written written = {0};
    json_t *described = NULL;
    frame.values = pass->info.values;
    if (lm_inputs_resolve(&inputs, pass->info.program, &frame, error) &&
        write_shader(pass->info.program, &written, error)) {
        described = json_pack(
            "{so so ss so si si}", "params", describe_params(pass, &inputs, written.names),
            "samplers", describe_samplers(pass, pictures), "shader", written.text, "paths",
            lm_base64_json(written.paths.items, written.paths.count * sizeof *written.paths.items),
            "lag", pass->lag, "buffers", !!pass->buffers[0] + !!pass->buffers[1]);
        if (!described) lm_fail_memory(error);
    }
    lm_written_free(&written);
    lm_inputs_free(&inputs);
    return described;
}

static json_t *describe_goal(const lm_pipeline_pass *goal, const lm_pipeline_pass *asked,
                             const limn_frame *frame, bool is_for_viewer) {
    const limn_program *program = goal->info.program;
    return json_pack("{si si so sb so sf so}", "goal", (int)goal->index, "asked", (int)asked->index,
                     "view", describe_view(program, frame->view), "hasField",
                     limn_program_has_field(program), "fields",
                     describe_fields(asked->info.program), "frameRate", frame->rate, "sources",
                     is_for_viewer ? describe_sources(asked->info.program) : json_array());
}

json_t *lm_describe(const limn_pipeline *pipeline, const char *asked, const limn_frame *frame,
                    bool is_for_viewer, limn_error *error) {
    limn_frame whole;
    if (!lm_frame_read(&whole, frame, false, error)) return NULL;
    json_t *names = json_array(), *passes = json_array(), *pictures = json_array();
    bool ok = true;
    for (size_t i = 0; ok && i < pipeline->count; i++) {
        const lm_pipeline_pass *pass = pipeline->passes[i];
        bool matters = pass == pipeline->goal || pass->lag != LM_LAG_NEVER;
        json_t *own = matters ? describe_pass(pass, whole, pictures, error) : json_null();
        ok = own != NULL;
        passes = lm_json_append(passes, own);
        names = lm_json_append(names, json_string(pass->info.name));
    }
    json_t *described =
        json_pack("{so so so}", "names", names, "passes", passes, "pictures", pictures);
    json_t *goal =
        describe_goal(pipeline->goal, lm_find_pass(pipeline, asked, NULL), &whole, is_for_viewer);
    if (json_object_update_new(described, goal) == 0) return described;
    json_decref(described);
    if (ok) lm_fail_memory(error);
    return NULL;
}
