// Warning of what an input lacks.
#include "cli/input_warnings.h"

#include "cli/float_text.h"
#include "cli/messages.h"
#include "cli/mipmap_warning.h"
#include "pipeline/pipeline.h"

#include <stdio.h>
#include <string.h>

enum { LISTED_BYTES = 1200, MAX_WARNINGS = 8 };

typedef struct pass_list {
    const lm_pipeline_pass *items[LIMN_MAX_PASSES];
    size_t count;
} pass_list;

static void add_with_sources(pass_list *list, const lm_pipeline_pass *pass) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == pass) return;
    list->items[list->count++] = pass;
    for (uint32_t i = 0; i < pass->info.program->texture_count; i++)
        if (pass->connections[i].source) add_with_sources(list, pass->connections[i].source);
}

static bool is_unset(const lm_pipeline_pass *pass, size_t index) {
    const lm_uniform_info *info = &pass->info.program->params[index].info;
    return info->param.is_read && !lm_values_is_set(pass->info.values, index) &&
           !(info->param.type == LIMN_PARAMETER_TEXTURE && pass->connections[info->texture].source);
}

// Whether one of the first `count` passes has no value for a uniform of this name.
static bool is_unset_before(const pass_list *list, size_t count, const char *name) {
    for (size_t n = 0; n < count; n++) {
        const limn_parameter_info *param;
        for (size_t i = 0; (param = limn_program_parameter(list->items[n]->info.program, i)); i++)
            if (strcmp(param->name, name) == 0 && is_unset(list->items[n], i)) return true;
    }
    return false;
}

// `pass` is NULL if it is the only one.
static void warn_of_no_value(const limn_parameter_info *param, const char *pass) {
    static const char *const vectors[] = {"VALUE", "X,Y", "X,Y,Z", "X,Y,Z,W"};
    bool is_texture = param->type == LIMN_PARAMETER_TEXTURE;
    bool is_list = param->length > 0 || param->columns > 1;
    const char *value = is_texture ? "FILE.png" : is_list ? "V,V,..." : vectors[param->rows - 1];
    lm_warn("uniform '%s' is read%s%s but never set, so it is %s; set it with --set %s%s=%s",
            param->name, pass ? " in " : "", pass ? pass : "", is_texture ? "black" : "zero",
            param->name, is_texture && param->length > 0 ? "[0]" : "", value);
}

static double number_of(limn_parameter_type type, lm_word word) {
    if (type == LIMN_PARAMETER_FLOAT) return lm_shortest_decimal(word.f);
    return type == LIMN_PARAMETER_UINT ? (double)word.u : (double)word.i;
}

static void warn_of_overridden(const lm_uniform_info *info) {
    static const char *const meanings[] = {[LIMN_ROLE_RESOLUTION] = "the picture's size",
                                           [LIMN_ROLE_TIME] = "the time",
                                           [LIMN_ROLE_TIME_STEP] = "the time between frames",
                                           [LIMN_ROLE_FRAME] = "the frame's number",
                                           [LIMN_ROLE_FRAME_RATE] = "the frame rate",
                                           [LIMN_ROLE_MOUSE] = "the mouse's position",
                                           [LIMN_ROLE_DATE] = "the date",
                                           [LIMN_ROLE_TEXTURE_SIZE] = "a texture's size"};
    const limn_parameter_info *param = &info->param;
    char value[LISTED_BYTES] = "";
    for (size_t i = 0, length = 0; i < info->word_count && length < sizeof value; i++)
        length += (size_t)snprintf(value + length, sizeof value - length, "%s%.10g", i ? "," : "",
                                   number_of(param->type, info->initial[i]));
    lm_warn("uniform '%s' holds %s because of its name, and not its initialiser; to keep that "
            "value, rename it or give --set %s=%s",
            param->name,
            param->role < LM_COUNT(meanings) ? meanings[param->role] : "a value from limn",
            param->name, value);
}

static void warn_of_uniforms(const pass_list *list) {
    size_t unset = 0;
    for (size_t n = 0; n < list->count; n++) {
        const limn_pass_info *pass = &list->items[n]->info;
        const limn_parameter_info *param;
        for (size_t i = 0; (param = limn_program_parameter(pass->program, i)); i++) {
            bool has_role = param->role != LIMN_ROLE_NONE;
            if (has_role != param->has_initial_value || !is_unset(list->items[n], i) ||
                is_unset_before(list, n, param->name))
                continue;
            if (has_role)
                warn_of_overridden(&pass->program->params[i].info);
            else if (++unset <= MAX_WARNINGS)
                warn_of_no_value(param, list->count > 1 ? pass->name : NULL);
        }
    }
    if (unset > MAX_WARNINGS)
        lm_warn("%zu more uniforms are read but never set", unset - MAX_WARNINGS);
}

static bool is_said_before(const pass_list *list, size_t count, const char *warning) {
    for (size_t n = 0; n < count; n++) {
        const char *said;
        for (size_t i = 0; (said = limn_program_warning(list->items[n]->info.program, i)); i++)
            if (strcmp(said, warning) == 0) return true;
    }
    return false;
}

void lm_warn_of_input(const lm_input *input) {
    pass_list list = {0};
    add_with_sources(&list, lm_find_pass(input->pipeline, input->pass, NULL));
    warn_of_uniforms(&list);
    for (size_t n = 0; n < list.count; n++) {
        lm_warn_of_missing_mipmaps(list.items[n], input->pipeline->count == 1);
        const char *warning;
        for (size_t i = 0; (warning = limn_program_warning(list.items[n]->info.program, i)); i++)
            if (!is_said_before(&list, n, warning)) lm_warn("%s", warning);
    }
}
