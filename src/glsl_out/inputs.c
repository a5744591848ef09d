// What a generated shader takes from outside.
#include "glsl_out/inputs.h"

#include "glsl_out/spelling.h"
#include "render/frame.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAME = 100 };

// With LM_HOST_PREFIXED, the host need not set a sampler's filter or wrap.
static const char sampling_functions[] =
    "\nvec4 limn_texel(sampler2D image, int wrap, vec2 at, int level) {\n"
    "    vec2 size = vec2(textureSize(image, level)), centre = floor(at) + 0.5;\n"
    "    if (wrap == 0) centre = mod(centre, size);\n"
    "    if (wrap == 2) centre = size - abs(mod(centre, 2.0 * size) - size);\n"
    "    return texelFetch(image, ivec2(clamp(centre, vec2(0), size - 0.5)), level);\n"
    "}\n"
    "vec4 limn_bilinear(sampler2D image, int wrap, vec2 uv, int level) {\n"
    "    vec2 at = uv * vec2(textureSize(image, level)) - 0.5, t = fract(at);\n"
    "    vec4 below = mix(limn_texel(image, wrap, at, level),\n"
    "                     limn_texel(image, wrap, floor(at) + vec2(1, 0), level), t.x);\n"
    "    return mix(below, mix(limn_texel(image, wrap, floor(at) + vec2(0, 1), level),\n"
    "                          limn_texel(image, wrap, floor(at) + 1.0, level), t.x), t.y);\n"
    "}\n"
    "vec4 limn_textureLod(sampler2D image, int kind, int wrap, vec2 uv, float level) {\n"
    "    vec2 size = vec2(textureSize(image, 0));\n"
    "    if (kind == 1) return limn_texel(image, wrap, uv * size, 0);\n"
    "    if (kind == 0) return limn_bilinear(image, wrap, uv, 0);\n"
    "    float last = floor(log2(max(size.x, size.y) + 0.5));\n"
    "    level = clamp(level, 0.0, last);\n"
    "    return mix(limn_bilinear(image, wrap, uv, int(level)),\n"
    "               limn_bilinear(image, wrap, uv, int(min(level + 1.0, last))), fract(level));\n"
    "}\n"
    "vec4 limn_texture(sampler2D image, int kind, int wrap, vec2 uv, float bias) {\n"
    "    vec2 at = uv * vec2(textureSize(image, 0));\n"
    "    float level = log2(max(length(dFdx(at)), length(dFdy(at)))) + bias;\n"
    "    return limn_textureLod(image, kind, wrap, uv, level);\n"
    "}\n";
_Static_assert(LIMN_FILTER_NEAREST == 1 && LIMN_WRAP_MIRROR == 2,
               "those functions use the numbers");

// ---- Forms and names ----

// A DERIVED parameter is worked out from the host's uniforms, and has no declaration. Nor has
// a LITERAL, which is how WebGL 1 gets an array of constants.
typedef enum form { UNIFORM, CONSTANT, DERIVED, LITERAL } form;

bool lm_has_fixed_value(const limn_program *program, const limn_values *values, size_t index) {
    const limn_parameter_info *param = &program->params[index].info.param;
    return param->type != LIMN_PARAMETER_TEXTURE &&
           (lm_values_is_set(values, index) ||
            (param->has_initial_value && param->role == LIMN_ROLE_NONE));
}

static bool keeps_uniforms(lm_host_kind host) {
    return host == LM_HOST_ANY || host == LM_HOST_NAMED;
}

static form form_of(const lm_shader_inputs *in, size_t index) {
    const lm_program_param *param = &in->program->params[index];
    limn_role role = param->info.param.role;
    if (in->host == LM_HOST_LIMN || param->info.param.type == LIMN_PARAMETER_TEXTURE)
        return UNIFORM;
    if (param->is_view) return DERIVED;
    if (lm_has_fixed_value(in->program, in->frame.values, index))
        return in->is_webgl_1 && param->info.param.length ? LITERAL : CONSTANT;
    if (keeps_uniforms(in->host)) return UNIFORM;
    return role == LIMN_ROLE_RESOLUTION || role == LIMN_ROLE_TIME || role == LIMN_ROLE_DATE ||
                   role == LIMN_ROLE_TEXTURE_SIZE || role == LIMN_ROLE_TEXEL_SIZE
               ? DERIVED
               : CONSTANT;
}

// The new name keeps the old one's letters and digits, and the parameter's index makes it unique.
static char *made_up_name(lm_host_kind host, const char *name, size_t index) {
    char kept[MAX_NAME + 1], *made;
    size_t length = 0;
    for (const char *c = name; *c && length < MAX_NAME; c++) {
        if (isalnum((unsigned char)*c))
            kept[length++] = *c;
        else if (length && kept[length - 1] != '_')
            kept[length++] = '_';
    }
    kept[length] = '\0';
    int count = host != LM_HOST_PREFIXED ? asprintf(&made, "limn_%zu_%s", index, kept)
                : !strcmp(kept, name)    ? asprintf(&made, "p_%s", kept)
                                         : asprintf(&made, "p%zu_%s", index, kept);
    return count < 0 ? NULL : made;
}

static bool name_param(lm_shader_inputs *in, size_t index) {
    const lm_program_param *param = &in->program->params[index];
    const limn_parameter_info *own = &param->info.param;
    form f = form_of(in, index);
    bool leaves_struct = in->host == LM_HOST_NAMED && strpbrk(own->name, ".[") &&
                         (own->role || own->type == LIMN_PARAMETER_TEXTURE);
    bool is_kept = in->host != LM_HOST_PREFIXED && !param->is_view && !leaves_struct &&
                   (f == UNIFORM ? lm_name_tree_add(&in->tree, own) : lm_is_free_global(own->name));
    in->names[index] = is_kept ? strdup(own->name) : made_up_name(in->host, own->name, index);
    for (uint32_t i = 0; i < param->info.word_count; i++)
        in->params[param->info.slot + i] = (uint32_t)index;
    if (keeps_uniforms(in->host) && !in->has_own_size) {
        in->has_own_size = is_kept && f == UNIFORM && own->role == LIMN_ROLE_RESOLUTION;
        if (in->has_own_size)
            in->size = own->name;
        else if (!strcmp(own->name, in->size))
            in->size = LM_SIZE_UNIFORM;
    }
    return in->names[index] && !in->tree.failed;
}

bool lm_shader_inputs_init(lm_shader_inputs *in, const limn_program *program, lm_host_kind host,
                           const limn_frame *frame, limn_error *error) {
    *in = (lm_shader_inputs){program, host,
                             .names = (char **)calloc(program->param_count + 1, sizeof *in->names),
                             .params = calloc(program->word_count, sizeof *in->params),
                             .size = host == LM_HOST_LIMN ? LM_SIZE_UNIFORM : "u_resolution"};
    if (!lm_frame_read_for(program, &in->frame, frame, true, error) ||
        !lm_inputs_resolve(&in->values, program, &in->frame, error))
        return false;
    bool ok = in->names && in->params;
    for (size_t i = 0; ok && i < program->param_count; i++) ok = name_param(in, i);
    return ok || lm_fail_memory(error);
}

void lm_shader_inputs_free(lm_shader_inputs *in) {
    for (char **name = in->names; name && *name; name++) free(*name);
    free((void *)in->names);
    free(in->params);
    free(in->tree.nodes.items);
    lm_inputs_free(&in->values);
}

// ---- Declarations ----

// Declares the parameters of one form that the tree does not.
static void declare_each(lm_listing *out, const lm_shader_inputs *in, form wanted,
                         bool as_uniforms) {
    for (size_t i = 0; i < in->program->param_count; i++) {
        const lm_uniform_info *info = &in->program->params[i].info;
        if (form_of(in, i) != wanted ||
            (wanted == UNIFORM && !strcmp(in->names[i], info->param.name)))
            continue;
        lm_listing_print(out, "%s ", as_uniforms ? "uniform" : "const");
        lm_write_type(out, &info->param);
        lm_listing_print(out, " %s%s", in->names[i], as_uniforms ? "" : " = ");
        if (!as_uniforms) lm_write_param_value(out, info, in->values.words.items);
        lm_listing_print(out, ";\n");
    }
}

static void declare_pair(lm_listing *out, const char *name, double x, double y) {
    lm_listing_print(out, "const vec2 %s = vec2(", name);
    lm_write_literal(out, LM_FLOAT, lm_float_word((float)x));
    lm_listing_print(out, ", ");
    lm_write_literal(out, LM_FLOAT, lm_float_word((float)y));
    lm_listing_print(out, ");\n");
}

// lm_viewport_of, for a size that only the host knows.
void lm_declare_view(lm_listing *out, const lm_shader_inputs *in) {
    limn_bounds view = in->frame.view;
    declare_pair(out, "VIEW_CENTER", ((double)view.x0 + view.x1) / 2,
                 ((double)view.y0 + view.y1) / 2);
    declare_pair(out, "VIEW_SIZE", (double)view.x1 - view.x0, (double)view.y1 - view.y0);
    lm_listing_print(out,
                     "float limn_pixel() {\n"
                     "    return max(VIEW_SIZE.x / float(%s.x), VIEW_SIZE.y / float(%s.y));\n}\n",
                     in->size, in->size);
}

void lm_declare_inputs(lm_listing *out, const lm_shader_inputs *in, bool samples) {
    if (!in->has_own_size) lm_listing_print(out, "uniform vec2 %s;\n", in->size);
    if (in->host == LM_HOST_PREFIXED) lm_listing_print(out, "uniform float u_time;\n");
    if (in->host == LM_HOST_LIMN && in->program->texture_count)
        lm_listing_print(out, "uniform int " LM_LEVELS_UNIFORM "[%u];\n",
                         in->program->texture_count);
    lm_name_tree_declare(&in->tree, out);
    declare_each(out, in, UNIFORM, true);
    bool has_constant = false;
    for (size_t i = 0; i < in->program->param_count; i++)
        has_constant |= form_of(in, i) == CONSTANT;
    if (has_constant) {
        lm_listing_print(out, "\n#ifdef LIMN_UNIFORMS\n");
        declare_each(out, in, CONSTANT, true);
        lm_listing_print(out, "#else\n");
        declare_each(out, in, CONSTANT, false);
        lm_listing_print(out, "#endif\n");
    }
    if (in->host != LM_HOST_LIMN && lm_program_view(in->program)) {
        lm_listing_print(out, "\n");
        lm_declare_view(out, in);
    }
    if (in->host == LM_HOST_PREFIXED && samples) lm_listing_print(out, "%s", sampling_functions);
}

// ---- Expressions ----

const char *lm_sampler_name(const lm_shader_inputs *in, uint32_t texture) {
    const limn_program *program = in->program;
    size_t index = 0;
    while (program->params[index].info.param.type != LIMN_PARAMETER_TEXTURE ||
           program->params[index].info.texture != texture)
        index++;
    return in->names[index];
}

static const limn_texture *texture_in_frame(const lm_shader_inputs *in, uint32_t texture) {
    return in->values.textures.items[texture];
}

// A texture's size is the host's. Its filter is that of the frame's texture.
static void write_texture_quantity(lm_listing *out, const lm_shader_inputs *in, lm_default by) {
    const char *name = lm_sampler_name(in, (uint32_t)by.texture);
    const limn_texture *texture = texture_in_frame(in, (uint32_t)by.texture);
    if (by.quantity != LM_QUANTITY_TEXTURE_LEVELS)
        lm_listing_print(out, "textureSize(%s, 0).%c", name,
                         by.quantity == LM_QUANTITY_TEXTURE_WIDTH ? 'x' : 'y');
    else if (in->host == LM_HOST_LIMN)
        lm_listing_print(out, LM_LEVELS_UNIFORM "[%d]", by.texture);
    else if (texture && texture->filter == LIMN_FILTER_MIPMAP) // an exponent is an exact logarithm
        lm_listing_print(out,
                         "((floatBitsToInt(float(textureSize(%s, 0).x | textureSize(%s, 0).y)) >> "
                         "23) - 126)",
                         name, name);
    else
        lm_listing_print(out, "1");
}

// '$' stands for the size's uniform. A quantity with no formula keeps its value in the frame.
static void write_derived(lm_listing *out, const lm_shader_inputs *in, lm_default by, lm_type type,
                          uint32_t slot) {
    static const char *const formulas[LM_QUANTITY_COUNT] = {
        [LM_QUANTITY_WIDTH] = "float($.x)",
        [LM_QUANTITY_HEIGHT] = "float($.y)",
        [LM_QUANTITY_TEXEL_WIDTH] = "(1.0 / float($.x))",
        [LM_QUANTITY_TEXEL_HEIGHT] = "(1.0 / float($.y))",
        [LM_QUANTITY_TIME] = "u_time",
        [LM_QUANTITY_VIEW_X] = "VIEW_CENTER.x",
        [LM_QUANTITY_VIEW_Y] = "VIEW_CENTER.y",
        [LM_QUANTITY_PIXEL] = "limn_pixel()",
        [LM_QUANTITY_HALF_WIDTH] = "(0.5 * float($.x))",
        [LM_QUANTITY_HALF_HEIGHT] = "(0.5 * float($.y))",
        [LM_QUANTITY_SPAN] = "(limn_pixel() * float(min($.x, $.y)))"};
    bool is_of_texture = by.quantity >= LM_QUANTITY_TEXTURE_WIDTH && by.texture >= 0;
    if (!is_of_texture && !formulas[by.quantity]) {
        lm_write_literal(out, type, in->values.words.items[slot]);
        return;
    }
    bool is_converted = type != (is_of_texture ? LM_INT : LM_FLOAT);
    if (is_converted) lm_listing_print(out, "%s(", lm_type_spelling(type));
    if (is_of_texture) write_texture_quantity(out, in, by);
    for (const char *c = formulas[by.quantity]; c && *c; c++)
        lm_listing_write(out, *c == '$' ? in->size : c, *c == '$' ? strlen(in->size) : 1);
    if (is_converted) lm_listing_print(out, ")");
}

void lm_open_slice(lm_listing *out, const lm_shader_inputs *in, lm_array_slice slice) {
    const limn_parameter_info *own = &slice.param->info.param;
    lm_listing_print(out, "%s%s%s", own->type == LIMN_PARAMETER_UINT ? "int(" : "",
                     in->names[slice.param - in->program->params], own->length ? "[" : "");
}

void lm_close_slice(lm_listing *out, lm_array_slice slice) {
    const limn_parameter_info *own = &slice.param->info.param;
    uint32_t rows = (uint32_t)own->rows;
    if (own->columns > 1) lm_listing_print(out, "[%u]", slice.component / rows);
    if (rows > 1) lm_listing_print(out, ".%c", "xyzw"[slice.component % rows]);
    if (own->type == LIMN_PARAMETER_UINT) lm_listing_print(out, ")");
}

void lm_write_input(lm_listing *out, const lm_shader_inputs *in, uint32_t slot) {
    if (slot < LM_FIRST_UNIFORM_SLOT) {
        lm_quantity side = slot == LM_SLOT_WIDTH ? LM_QUANTITY_WIDTH : LM_QUANTITY_HEIGHT;
        write_derived(out, in, (lm_default){side, -1}, LM_FLOAT, slot);
        return;
    }
    const lm_program_param *param = &in->program->params[in->params[slot]];
    const limn_parameter_info *own = &param->info.param;
    uint32_t word = slot - param->info.slot, components = (uint32_t)(own->rows * own->columns);
    if (own->type == LIMN_PARAMETER_TEXTURE || form_of(in, in->params[slot]) == DERIVED) {
        write_derived(out, in, lm_default_of(param, word), lm_word_type(own), slot);
        return;
    }
    if (form_of(in, in->params[slot]) == LITERAL) {
        lm_write_literal(out, lm_word_type(own), in->values.words.items[slot]);
        return;
    }
    lm_array_slice slice = {param, word % components};
    lm_open_slice(out, in, slice);
    if (own->length) lm_listing_print(out, "%u]", word / components);
    lm_close_slice(out, slice);
}

lm_array_slice lm_find_slice(const lm_shader_inputs *in, const lm_graph *graph, uint32_t number) {
    lm_table table = graph->tables.items[number];
    const lm_id *entries = graph->table_entries.items + table.first;
    const lm_node *first = lm_node_at(graph, entries[0]);
    lm_array_slice none = {0};
    if (in->is_webgl_1 || first->op != LM_OP_UNIFORM || first->args[0] < LM_FIRST_UNIFORM_SLOT)
        return none;
    const lm_program_param *param = &in->program->params[in->params[first->args[0]]];
    uint32_t stride = param->info.word_count / table.count;
    if ((uint32_t)param->info.param.length != table.count ||
        form_of(in, in->params[first->args[0]]) == DERIVED)
        return none;
    for (uint32_t i = 0; i < table.count; i++) {
        const lm_node *entry = lm_node_at(graph, entries[i]);
        if (entry->op != LM_OP_UNIFORM || entry->args[0] != first->args[0] + i * stride)
            return none;
    }
    uint32_t component = first->args[0] - param->info.slot;
    return component < stride ? (lm_array_slice){param, component} : none;
}

void lm_open_sample(lm_listing *out, const lm_shader_inputs *in, uint32_t texture,
                    lm_sampling sampling) {
    static const char *const functions[] = {[LM_SAMPLE_BIAS] = "texture",
                                            [LM_SAMPLE_LEVEL] = "textureLod",
                                            [LM_SAMPLE_TEXEL] = "texelFetch"};
    const char *name = lm_sampler_name(in, texture);
    const limn_texture *own = texture_in_frame(in, texture);
    if (in->host != LM_HOST_PREFIXED || sampling == LM_SAMPLE_TEXEL)
        lm_listing_print(out, "%s(%s, ", in->is_webgl_1 ? "texture2D" : functions[sampling], name);
    else
        lm_listing_print(out, "limn_%s(%s, %d, %d, ", functions[sampling], name,
                         (int)(own ? own->filter : LIMN_FILTER_LINEAR),
                         (int)(own ? own->wrap : LIMN_WRAP_REPEAT));
}
