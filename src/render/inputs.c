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

// The first four numbers of one element of a parameter that has a role.
static void role_numbers(const lm_inputs *inputs, const lm_program_param *param, uint32_t element,
                         const limn_frame *frame, double numbers[4]) {
    switch (param->info.param.role) {
    case LIMN_ROLE_RESOLUTION:
        numbers[0] = frame->width, numbers[1] = frame->height, numbers[2] = 1;
        break;
    case LIMN_ROLE_TIME: numbers[0] = frame->time; break;
    case LIMN_ROLE_TIME_STEP: numbers[0] = 1 / frame->rate; break;
    case LIMN_ROLE_FRAME: numbers[0] = frame->index; break;
    case LIMN_ROLE_FRAME_RATE: numbers[0] = frame->rate; break;
    case LIMN_ROLE_DATE: numbers[0] = 2000, numbers[2] = 1, numbers[3] = frame->time; break;
    case LIMN_ROLE_TEXTURE_SIZE: {
        int number = element < LM_COUNT(param->measures) ? param->measures[element] : -1;
        const limn_texture *texture = number < 0 ? NULL : inputs->textures.items[number];
        numbers[0] = texture ? texture->width : 1, numbers[1] = texture ? texture->height : 1,
        numbers[2] = 1;
        break;
    }
    default: break;
    }
}

static void describe_sampler(const limn_texture *texture, lm_word *words) {
    words[LM_SAMPLER_WIDTH].i = texture ? texture->width : 1;
    words[LM_SAMPLER_HEIGHT].i = texture ? texture->height : 1;
    words[LM_SAMPLER_LEVELS].i = texture ? texture->levels : 1;
    words[LM_SAMPLER_FILTER].u = texture ? texture->filter : LIMN_FILTER_NEAREST;
    words[LM_SAMPLER_WRAP].u = texture ? texture->wrap : LIMN_WRAP_CLAMP;
}

static void describe_view(const limn_frame *frame, lm_word *words) {
    lm_viewport v = lm_viewport_of(frame->view, frame->width, frame->height);
    double numbers[LM_VIEW_WORDS] = {
        [LM_VIEW_X] = v.x,
        [LM_VIEW_Y] = v.y,
        [LM_VIEW_PIXEL] = v.pixel,
        [LM_VIEW_HALF_WIDTH] = v.half_width,
        [LM_VIEW_HALF_HEIGHT] = v.half_height,
        [LM_VIEW_SPAN] = v.pixel * fmin(frame->width, frame->height),
    };
    for (int i = 0; i < LM_VIEW_WORDS; i++) words[i] = lm_float_word((float)numbers[i]);
}

static void resolve_param(lm_inputs *inputs, const lm_program_param *param,
                          const limn_frame *frame) {
    const lm_uniform_info *info = &param->info;
    lm_word *words = inputs->words.items + info->slot;
    if (info->param.type == LIMN_PARAMETER_TEXTURE) {
        describe_sampler(inputs->textures.items[info->texture], words);
        return;
    }
    if (param->is_view) {
        describe_view(frame, words);
        return;
    }
    uint32_t components = (uint32_t)(info->param.rows * info->param.columns);
    for (uint32_t i = 0; i < info->word_count; i++) {
        if (frame->values && frame->values->is_set[info->slot + i]) {
            words[i] = frame->values->words[info->slot + i];
        } else if (info->param.role != LIMN_ROLE_NONE && i % components < 4) {
            double numbers[4] = {0};
            role_numbers(inputs, param, i / components, frame, numbers);
            words[i] = lm_param_word(info->param.type, numbers[i % components]);
        } else if (info->initial) {
            words[i] = info->param.type == LIMN_PARAMETER_FLOAT ? lm_float_word(info->initial[i].f)
                                                                : info->initial[i];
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
    for (size_t i = 0; i < program->param_count; i++)
        resolve_param(inputs, &program->params[i], frame);
    return true;
}
