// What a written shader takes from outside.
#include "glsl_out/writer_inputs.h"

#include "glsl_out/spelling.h"
#include "render/values.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAME = 100 };

static const lm_program_param *param_at(const limn_program *program, uint32_t slot) {
    for (size_t i = 0; i < program->param_count; i++)
        if (slot - program->params[i].info.slot < program->params[i].info.word_count)
            return &program->params[i];
    return NULL;
}

static const lm_program_param *sampler_of(const limn_program *program, uint32_t texture) {
    const lm_program_param *param = program->params;
    while (param->info.param.type != LIMN_PARAMETER_TEXTURE || param->info.texture != texture)
        param++;
    return param;
}

// Nothing else in the shader starts with "p_", or with "p" and a digit. A name that GLSL would
// refuse keeps its letters and digits, and the parameter's number tells it from any other.
static void write_name(lm_listing *out, const limn_program *program,
                       const lm_program_param *param) {
    const char *name = param->info.param.name;
    char kept[MAX_NAME + 1];
    size_t length = 0;
    for (const char *c = name; *c && length < MAX_NAME; c++) {
        if (isalnum((unsigned char)*c))
            kept[length++] = *c;
        else if (length && kept[length - 1] != '_')
            kept[length++] = '_';
    }
    kept[length] = '\0';
    if (!strcmp(kept, name))
        lm_listing_print(out, "p_%s", kept);
    else
        lm_listing_print(out, "p%td_%s", param - program->params, kept);
}

static lm_type word_type(const limn_parameter_info *param) {
    return param->type == LIMN_PARAMETER_FLOAT  ? LM_FLOAT
           : param->type == LIMN_PARAMETER_BOOL ? LM_MASK
                                                : LM_INT;
}

static void write_element_type(lm_listing *out, const limn_parameter_info *param) {
    static const char *const scalars[] = {"float", "int", "uint", "bool"};
    static const char *const vectors[] = {"vec", "ivec", "uvec", "bvec"};
    if (param->columns > 1 && param->columns == param->rows)
        lm_listing_print(out, "mat%d", param->rows);
    else if (param->columns > 1)
        lm_listing_print(out, "mat%dx%d", param->columns, param->rows);
    else if (param->rows > 1)
        lm_listing_print(out, "%s%d", vectors[param->type], param->rows);
    else
        lm_listing_print(out, "%s", scalars[param->type]);
}

static void write_type(lm_listing *out, const limn_parameter_info *param) {
    write_element_type(out, param);
    if (param->length) lm_listing_print(out, "[%d]", param->length);
}

void lm_write_param_value(lm_listing *out, const lm_uniform_info *info, const lm_word *words) {
    const limn_parameter_info *param = &info->param;
    uint32_t components = (uint32_t)(param->rows * param->columns);
    if (param->length) {
        write_type(out, param);
        lm_listing_print(out, "(");
    }
    for (uint32_t i = 0; i < info->word_count; i++) {
        if (i) lm_listing_print(out, ", ");
        if (components > 1 && i % components == 0) {
            write_element_type(out, param);
            lm_listing_print(out, "(");
        }
        if (param->type == LIMN_PARAMETER_UINT)
            lm_listing_print(out, "%uu", words[info->slot + i].u);
        else
            lm_write_literal(out, word_type(param), words[info->slot + i]);
        if (components > 1 && (i + 1) % components == 0) lm_listing_print(out, ")");
    }
    if (param->length) lm_listing_print(out, ")");
}

// Whether the shader works a parameter out for itself, from the host's uniforms.
static bool follows_host(const lm_subject *subject, const lm_program_param *param) {
    limn_role role = param->info.param.role;
    return (role == LIMN_ROLE_RESOLUTION || role == LIMN_ROLE_TIME || role == LIMN_ROLE_DATE ||
            role == LIMN_ROLE_TEXTURE_SIZE) &&
           !lm_values_is_set(subject->frame->values, (size_t)(param - subject->program->params));
}

bool *lm_find_guarded_words(const lm_subject *subject) {
    const lm_code *code = subject->code;
    bool *words = calloc(subject->program->word_count + code->prelude.count, sizeof *words);
    if (!words) return NULL;
    bool *values = words + subject->program->word_count;
    for (size_t i = 0; i < code->checks.count; i++) values[code->checks.items[i].value] = true;
    for (size_t i = code->prelude.count; i--;) {
        const lm_instr *instr = &code->prelude.items[i];
        if (!values[i]) continue;
        if (instr->op == LM_OP_UNIFORM) words[instr->args[0]] = true;
        for (int arg = 0; arg < 3; arg++)
            if (!lm_is_immediate(instr, arg)) values[instr->args[arg]] = true;
    }
    return words;
}

typedef enum form { FIXED, CONSTANT, UNIFORM } form;

// The parameters that a guard depends on are FIXED, and the others have the other two forms.
static void declare_params(lm_listing *out, const lm_subject *subject, const bool *is_guarded,
                           form wanted) {
    const limn_program *program = subject->program;
    for (size_t i = 0; i < program->param_count; i++) {
        const lm_program_param *param = &program->params[i];
        const lm_uniform_info *info = &param->info;
        if (param->is_view || info->param.type == LIMN_PARAMETER_TEXTURE ||
            follows_host(subject, param) ||
            !memchr(is_guarded + info->slot, true, info->word_count) == (wanted == FIXED))
            continue;
        lm_listing_print(out, "%s ", wanted == UNIFORM ? "uniform" : "const");
        write_type(out, &info->param);
        lm_listing_print(out, " ");
        write_name(out, program, param);
        if (wanted != UNIFORM) {
            lm_listing_print(out, " = ");
            lm_write_param_value(out, info, subject->words);
        }
        lm_listing_print(out, ";%s\n", wanted == FIXED ? " // the code is for this value" : "");
    }
}

static void declare_numbers(lm_listing *out, const lm_subject *subject) {
    bool *is_guarded = lm_find_guarded_words(subject);
    out->failed |= !is_guarded;
    if (!is_guarded) return;
    if (subject->code->checks.count)
        lm_listing_print(
            out, "\n// Some loops are written for the length that they had in one frame.\n");
    declare_params(out, subject, is_guarded, FIXED);
    lm_listing uniforms = {0};
    declare_params(&uniforms, subject, is_guarded, UNIFORM);
    out->failed |= uniforms.failed;
    if (uniforms.text.count) {
        lm_listing_print(out, "\n#ifdef LIMN_UNIFORMS\n%s#else\n", uniforms.text.items);
        declare_params(out, subject, is_guarded, CONSTANT);
        lm_listing_print(out, "#endif\n");
    }
    lm_listing_free(&uniforms);
    free(is_guarded);
}

static void declare_pair(lm_listing *out, const char *name, double x, double y) {
    lm_listing_print(out, "const vec2 %s = vec2(", name);
    lm_write_literal(out, LM_FLOAT, lm_float_word((float)x));
    lm_listing_print(out, ", ");
    lm_write_literal(out, LM_FLOAT, lm_float_word((float)y));
    lm_listing_print(out, ");\n");
}

void lm_declare_view(lm_listing *out, limn_bounds view, const char *center, const char *size) {
    declare_pair(out, center, ((double)view.x0 + view.x1) / 2, ((double)view.y0 + view.y1) / 2);
    declare_pair(out, size, (double)view.x1 - view.x0, (double)view.y1 - view.y0);
}

static void declare_view(lm_listing *out, limn_bounds view) {
    lm_listing_print(out, "\n");
    lm_declare_view(out, view, "VIEW_CENTER", "VIEW_SIZE");
    lm_listing_print(out, "float pixelSize() { return max(VIEW_SIZE.x / u_resolution.x, "
                          "VIEW_SIZE.y / u_resolution.y); }\n");
}

static void write_sampler(lm_listing *out, const lm_subject *subject, uint32_t texture) {
    if (subject->frame)
        write_name(out, subject->program, sampler_of(subject->program, texture));
    else
        lm_listing_print(out, LM_WRITTEN_TEXTURE, texture);
}

void lm_declare_inputs(lm_listing *out, const lm_subject *subject) {
    const limn_program *program = subject->program;
    if (subject->frame)
        lm_listing_print(out, "uniform vec2 u_resolution;\nuniform float u_time;\n");
    else
        lm_listing_print(out, "uniform ivec4 " LM_WRITTEN_WORDS "[%u];\n",
                         (program->word_count + 3) / 4);
    for (uint32_t i = 0; i < program->texture_count; i++) {
        lm_listing_print(out, "uniform sampler2D ");
        write_sampler(out, subject, i);
        lm_listing_print(out, ";\n");
    }
    if (!subject->frame) return;
    declare_numbers(out, subject);
    if (lm_program_view(program)) declare_view(out, subject->frame->view);
}

static void write_texture_side(lm_listing *out, const lm_subject *subject, uint32_t texture,
                               uint32_t axis) {
    lm_listing_print(out, "textureSize(");
    write_sampler(out, subject, texture);
    lm_listing_print(out, ", 0).%c", "xy"[axis]);
}

// The size is the host's, and the manner of sampling is that of the frame's texture.
static void write_sampler_word(lm_listing *out, const lm_subject *subject,
                               const lm_uniform_info *info, uint32_t word) {
    const limn_values *values = subject->frame->values;
    const limn_texture *texture = values ? values->textures[info->texture] : NULL;
    limn_filter filter = texture ? texture->filter : LIMN_FILTER_LINEAR;
    if (word == LM_SAMPLER_WIDTH || word == LM_SAMPLER_HEIGHT) {
        write_texture_side(out, subject, info->texture, word - LM_SAMPLER_WIDTH);
    } else if (word == LM_SAMPLER_FILTER) {
        lm_listing_print(out, "%d", (int)filter);
    } else if (word == LM_SAMPLER_WRAP) {
        lm_listing_print(out, "%d", (int)(texture ? texture->wrap : LIMN_WRAP_REPEAT));
    } else if (filter == LIMN_FILTER_MIPMAP) {
        // A float's exponent is an exact logarithm.
        lm_listing_print(out, "((floatBitsToInt(float(");
        write_texture_side(out, subject, info->texture, 0);
        lm_listing_print(out, " | ");
        write_texture_side(out, subject, info->texture, 1);
        lm_listing_print(out, ")) >> 23) - 126)");
    } else {
        lm_listing_print(out, "1");
    }
}

static void write_role_word(lm_listing *out, const lm_subject *subject,
                            const lm_program_param *param, uint32_t word) {
    const limn_parameter_info *own = &param->info.param;
    uint32_t element = word / (uint32_t)own->rows, row = word % (uint32_t)own->rows;
    bool is_float = own->type == LIMN_PARAMETER_FLOAT;
    if (own->role == LIMN_ROLE_RESOLUTION && row < 2) {
        lm_listing_print(out, is_float ? "u_resolution.%c" : "int(u_resolution.%c)", "xy"[row]);
    } else if (own->role == LIMN_ROLE_TIME || (own->role == LIMN_ROLE_DATE && row == 3)) {
        lm_listing_print(out, "%s", is_float ? "u_time" : "int(u_time)");
    } else if (own->role == LIMN_ROLE_TEXTURE_SIZE && row < 2 &&
               element < LM_COUNT(param->measures) && param->measures[element] >= 0) {
        lm_listing_print(out, "%s(", lm_type_spelling(word_type(own)));
        write_texture_side(out, subject, (uint32_t)param->measures[element], row);
        lm_listing_print(out, ")");
    } else {
        lm_write_literal(out, word_type(own), subject->words[param->info.slot + word]);
    }
}

static void write_param_word(lm_listing *out, const limn_program *program,
                             const lm_program_param *param, int word) {
    const limn_parameter_info *own = &param->info.param;
    if (own->type == LIMN_PARAMETER_UINT) lm_listing_print(out, "int(");
    write_name(out, program, param);
    if (own->length) lm_listing_print(out, "[%d]", word / own->rows / own->columns);
    if (own->columns > 1) lm_listing_print(out, "[%d]", word / own->rows % own->columns);
    if (own->rows > 1) lm_listing_print(out, ".%c", "xyzw"[word % own->rows]);
    if (own->type == LIMN_PARAMETER_UINT) lm_listing_print(out, ")");
}

static void write_frame_word(lm_listing *out, const lm_subject *subject,
                             const lm_program_param *param, uint32_t slot) {
    static const char *const view[LM_VIEW_WORDS] = {
        [LM_VIEW_X] = "VIEW_CENTER.x",
        [LM_VIEW_Y] = "VIEW_CENTER.y",
        [LM_VIEW_PIXEL] = "pixelSize()",
        [LM_VIEW_HALF_WIDTH] = "(0.5 * u_resolution.x)",
        [LM_VIEW_HALF_HEIGHT] = "(0.5 * u_resolution.y)",
        [LM_VIEW_SPAN] = "(pixelSize() * min(u_resolution.x, u_resolution.y))"};
    uint32_t word = param ? slot - param->info.slot : 0;
    if (slot == LM_SLOT_WIDTH || slot == LM_SLOT_HEIGHT)
        lm_listing_print(out, "u_resolution.%c", slot == LM_SLOT_WIDTH ? 'x' : 'y');
    else if (!param)
        lm_write_literal(out, LM_FLOAT, subject->words[slot]);
    else if (param->is_view)
        lm_listing_print(out, "%s", view[word]);
    else if (param->info.param.type == LIMN_PARAMETER_TEXTURE)
        write_sampler_word(out, subject, &param->info, word);
    else if (follows_host(subject, param))
        write_role_word(out, subject, param, word);
    else
        write_param_word(out, subject->program, param, (int)word);
}

void lm_write_input(lm_listing *out, const lm_subject *subject, uint32_t slot, lm_type type) {
    const lm_program_param *param = param_at(subject->program, slot);
    lm_type own = !subject->frame ? LM_INT : param ? word_type(&param->info.param) : LM_FLOAT;
    lm_open_cast(out, own, type);
    if (subject->frame)
        write_frame_word(out, subject, param, slot);
    else
        lm_listing_print(out, LM_WRITTEN_WORDS "[%u].%c", slot / 4, "xyzw"[slot % 4]);
    lm_close_cast(out, own, type);
}

void lm_write_texture(lm_listing *out, const lm_subject *subject, uint32_t texture) {
    write_sampler(out, subject, texture);
    lm_listing_print(out, ", ");
    lm_write_input(out, subject,
                   sampler_of(subject->program, texture)->info.slot + LM_SAMPLER_LEVELS, LM_INT);
}
