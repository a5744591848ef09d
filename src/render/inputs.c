// Working out every uniform word for a frame.
#include "render/values.h"
#include "render/viewport.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void lm_inputs_free(lm_inputs *inputs) {
    free(inputs->words.items);
    free((void *)inputs->textures.items);
    *inputs = (lm_inputs){0};
}

// A sampler that is not set reads one black texel.
static double texture_quantity(const limn_texture *texture, lm_quantity quantity) {
    switch (quantity) {
    case LM_QUANTITY_TEXTURE_WIDTH: return texture ? texture->width : 1;
    case LM_QUANTITY_TEXTURE_HEIGHT: return texture ? texture->height : 1;
    case LM_QUANTITY_TEXTURE_LEVELS: return texture ? texture->levels : 1;
    case LM_QUANTITY_TEXTURE_FILTER: return texture ? texture->filter : LIMN_FILTER_NEAREST;
    case LM_QUANTITY_TEXTURE_IS_FLOAT: return texture && texture->is_float;
    default: return texture ? texture->wrap : LIMN_WRAP_CLAMP;
    }
}

// The mouse stays at zero.
static void measure_frame(const limn_frame *frame, double values[LM_QUANTITY_COUNT]) {
    lm_viewport v = lm_viewport_of(frame->view, frame->width, frame->height);
    values[LM_QUANTITY_ONE] = 1;
    values[LM_QUANTITY_WIDTH] = frame->width;
    values[LM_QUANTITY_HEIGHT] = frame->height;
    values[LM_QUANTITY_TEXEL_WIDTH] = 1.0 / frame->width;
    values[LM_QUANTITY_TEXEL_HEIGHT] = 1.0 / frame->height;
    values[LM_QUANTITY_TIME] = frame->time;
    values[LM_QUANTITY_TIME_STEP] = 1 / frame->rate;
    values[LM_QUANTITY_FRAME] = frame->index;
    values[LM_QUANTITY_FRAME_RATE] = frame->rate;
    values[LM_QUANTITY_YEAR] = 2000;
    values[LM_QUANTITY_VIEW_X] = v.x;
    values[LM_QUANTITY_VIEW_Y] = v.y;
    values[LM_QUANTITY_PIXEL] = v.pixel;
    values[LM_QUANTITY_HALF_WIDTH] = v.half_width;
    values[LM_QUANTITY_HALF_HEIGHT] = v.half_height;
    values[LM_QUANTITY_SPAN] = v.pixel * fmin(frame->width, frame->height);
}

static void resolve_param(lm_inputs *inputs, const lm_program_param *param,
                          const limn_values *values, const double *quantities) {
    const lm_uniform_info *info = &param->info;
    limn_parameter_type type = info->param.type;
    lm_word *words = inputs->words.items + info->slot;
    for (uint32_t i = 0; i < info->word_count; i++) {
        lm_default by = lm_default_of(param, i);
        if (type != LIMN_PARAMETER_TEXTURE && values && values->is_set[info->slot + i]) {
            words[i] = values->words[info->slot + i];
        } else if (by.quantity >= LM_QUANTITY_TEXTURE_WIDTH) {
            const limn_texture *texture =
                by.texture < 0 ? NULL : inputs->textures.items[by.texture];
            words[i] = lm_param_word(type, texture_quantity(texture, by.quantity));
        } else if (by.quantity != LM_QUANTITY_NONE) {
            words[i] = lm_param_word(type, quantities[by.quantity]);
        } else if (info->initial) {
            words[i] =
                type == LIMN_PARAMETER_FLOAT ? lm_float_word(info->initial[i].f) : info->initial[i];
        }
    }
}

bool lm_inputs_resolve(lm_inputs *inputs, const limn_program *program, const limn_frame *frame,
                       limn_error *error) {
    if (frame->values && frame->values->program != program)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "these values were made for another program");
    if (!LM_RESERVE(inputs->words, program->word_count) ||
        !LM_RESERVE(inputs->textures, program->texture_count))
        return lm_fail_memory(error);
    inputs->textures.count = program->texture_count;
    for (uint32_t i = 0; i < program->texture_count; i++)
        inputs->textures.items[i] = frame->values ? frame->values->textures[i] : NULL;

    lm_word *words = memset(inputs->words.items, 0, program->word_count * sizeof(lm_word));
    words[LM_SLOT_WIDTH].f = (float)frame->width;
    words[LM_SLOT_HEIGHT].f = (float)frame->height;
    double quantities[LM_QUANTITY_COUNT] = {0};
    measure_frame(frame, quantities);
    for (size_t i = 0; i < program->param_count; i++)
        resolve_param(inputs, &program->params[i], frame->values, quantities);
    return true;
}
