// Setting a program's parameters by name.
#include "render/values.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

limn_values *limn_values_create(const limn_program *program, limn_error *error) {
    if (!program) {
        lm_error_set(error, LIMN_ERROR_ARGUMENT, "the program is NULL");
        return NULL;
    }
    limn_values *values = malloc(sizeof *values);
    if (values) {
        *values =
            (limn_values){lm_program_retain(program), calloc(program->word_count, sizeof(lm_word)),
                          calloc(program->word_count, sizeof(bool)),
                          calloc(program->texture_count + 1, sizeof(limn_texture *))};
        if (values->words && values->is_set && values->textures) return values;
    }
    limn_values_destroy(values);
    lm_fail_memory(error);
    return NULL;
}

void limn_values_destroy(limn_values *values) {
    if (!values) return;
    for (uint32_t i = 0; values->textures && i < values->program->texture_count; i++)
        limn_texture_destroy(values->textures[i]);
    limn_program_destroy(values->program);
    free(values->words);
    free(values->is_set);
    free(values->textures);
    free(values);
}

bool lm_index_params(limn_program *program, limn_error *error) {
    const limn_parameter_info *param;
    for (size_t i = 0; (param = limn_program_parameter(program, i)); i++)
        if (!lm_name_index_add(&program->param_names, param->name)) return lm_fail_memory(error);
    return true;
}

static const char *name_in_program(const void *program, size_t item) {
    return limn_program_parameter(program, item)->name;
}

static const lm_uniform_info *named(const limn_program *program, const char *name, size_t length) {
    size_t item = lm_name_index_find(&program->param_names, name, length, name_in_program, program);
    return item == LM_NO_ITEM ? NULL : &program->params[item].info;
}

// The array of which a name such as "weights[2]" is an element, or NULL.
static const lm_uniform_info *array_of(const limn_program *program, const char *name,
                                       unsigned long *element) {
    const char *bracket = strrchr(name, '[');
    if (!bracket || !isdigit((unsigned char)bracket[1])) return NULL;
    char *end;
    *element = strtoul(bracket + 1, &end, 10);
    const lm_uniform_info *info = named(program, name, (size_t)(bracket - name));
    return info && info->param.length && strcmp(end, "]") == 0 ? info : NULL;
}

// The words that a name stands for: a whole parameter, or one element of an array.
typedef struct selection {
    const lm_uniform_info *info;
    uint32_t slot, count;
} selection;

static bool find(const limn_values *values, const char *name, selection *found, limn_error *error) {
    if (!values || !name)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "the values or the name are NULL");
    const lm_uniform_info *info = named(values->program, name, strlen(name));
    if (info) {
        *found = (selection){info, info->slot, info->word_count};
        return true;
    }
    unsigned long element;
    if (!(info = array_of(values->program, name, &element)))
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "there is no parameter named '%s'", name);
    if (element >= (unsigned long)info->param.length)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "there is no '%s': '%s' has %d elements", name,
                       info->param.name, info->param.length);
    uint32_t count = info->word_count / (uint32_t)info->param.length;
    *found = (selection){info, info->slot + (uint32_t)element * count, count};
    return true;
}

lm_word lm_param_word(limn_parameter_type type, double number) {
    switch (type) {
    case LIMN_PARAMETER_FLOAT: return lm_float_word((float)number);
    case LIMN_PARAMETER_BOOL: return lm_mask_word(number != 0.0);
    case LIMN_PARAMETER_UINT: return (lm_word){.u = (uint32_t)fmin(fmax(number, 0.0), UINT32_MAX)};
    default: return (lm_word){.i = (int32_t)fmin(fmax(number, INT32_MIN), INT32_MAX)};
    }
}

// What a number would have to be to suit the type, or NULL if it does.
static const char *unmet_requirement(limn_parameter_type type, double number) {
    bool is_whole = number == trunc(number);
    switch (type) {
    case LIMN_PARAMETER_FLOAT:
        return fabs(number) <= FLT_MAX ? NULL : "a finite number that fits a float";
    case LIMN_PARAMETER_BOOL:
        return number == 0.0 || number == 1.0 ? NULL : "true (1) or false (0)";
    case LIMN_PARAMETER_UINT:
        return is_whole && number >= 0 && number <= UINT32_MAX ? NULL
                                                               : "a whole number that fits a uint";
    default:
        return is_whole && number >= INT32_MIN && number <= INT32_MAX
                   ? NULL
                   : "a whole number that fits an int";
    }
}

bool limn_values_set(limn_values *values, const char *name, const double *numbers, size_t count,
                     limn_error *error) {
    selection found;
    if (!find(values, name, &found, error)) return false;
    limn_parameter_type type = found.info->param.type;
    if (type == LIMN_PARAMETER_TEXTURE)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "'%s' takes a texture, not numbers", name);
    if (count != found.count || !numbers)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "'%s' takes %u number%s, not %zu", name,
                       found.count, found.count == 1 ? "" : "s", numbers ? count : 0);
    for (size_t i = 0; i < count; i++) {
        const char *need = unmet_requirement(type, numbers[i]);
        if (need)
            return lm_fail(error, LIMN_ERROR_ARGUMENT, "'%s' takes %s, not %g", name, need,
                           numbers[i]);
    }
    for (size_t i = 0; i < count; i++) {
        values->words[found.slot + i] = lm_param_word(type, numbers[i]);
        values->is_set[found.slot + i] = true;
    }
    return true;
}

bool limn_values_set_float(limn_values *values, const char *name, float number, limn_error *error) {
    return limn_values_set(values, name, &(double){number}, 1, error);
}

bool limn_values_set_texture(limn_values *values, const char *name, const limn_texture *texture,
                             limn_error *error) {
    selection found;
    if (!find(values, name, &found, error)) return false;
    if (found.info->param.type != LIMN_PARAMETER_TEXTURE)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "'%s' takes numbers, not a texture", name);
    limn_texture *old = values->textures[found.info->texture];
    values->textures[found.info->texture] = texture ? lm_texture_retain(texture) : NULL;
    values->is_set[found.slot] = texture != NULL;
    limn_texture_destroy(old);
    return true;
}

bool lm_values_is_set(const limn_values *values, size_t index) {
    if (!values || index >= values->program->param_count) return false;
    const lm_uniform_info *info = &values->program->params[index].info;
    return memchr(values->is_set + info->slot, true, info->word_count) != NULL;
}
