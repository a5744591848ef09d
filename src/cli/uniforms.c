// Setting uniforms from --set, and warning of those whose value may surprise.
#include "cli/uniforms.h"

#include "cli/float_text.h"
#include "cli/messages.h"
#include "cli/uniform_value.h"
#include "render/values.h"

#include <limn/picture.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LISTED_BYTES = 1200, MAX_WARNINGS = 8 };

static char *trim(char *text) {
    text += strspn(text, " ");
    for (size_t length = strlen(text); length > 0 && text[length - 1] == ' ';) text[--length] = 0;
    return text;
}

// Finds "weights" for "weights[2]" and "weights = 1" too.
static const limn_parameter_info *find_param(const limn_program *program, const char *name) {
    const limn_parameter_info *param;
    for (size_t i = 0; (param = limn_program_parameter(program, i)); i++) {
        size_t length = strlen(param->name);
        if (strncmp(name, param->name, length) == 0 && strchr("[ =", name[length])) return param;
    }
    return NULL;
}

bool lm_has_uniform(const limn_program *program, const char *assignment) {
    return find_param(program, assignment + strspn(assignment, " ")) != NULL;
}

static bool fail_unknown(const limn_program *program, const char *name, limn_error *error) {
    char known[LISTED_BYTES] = "none";
    size_t length = 0;
    const limn_parameter_info *param;
    for (size_t i = 0; length < sizeof known && (param = limn_program_parameter(program, i)); i++)
        length += (size_t)snprintf(known + length, sizeof known - length, "%s%s", i ? ", " : "",
                                   param->name);
    return lm_fail_usage(error, "the shader has no uniform '%s'; it has %s%s", name, known,
                         length < sizeof known ? "" : "...");
}

static bool set_numbers(limn_values *values, const limn_parameter_info *param, const char *name,
                        const char *text, limn_error *error) {
    lm_numbers numbers = {0};
    bool ok = lm_parse_uniform_value(text, param, &numbers, error) &&
              limn_values_set(values, name, numbers.items, numbers.count, error);
    if (!ok && param->rows == 1 && !param->length) lm_explain_comma(text, error);
    free(numbers.items);
    return ok;
}

static bool load_texture(limn_values *values, const char *name, const char *path,
                         const limn_texture_options *options, limn_error *error) {
    limn_texture *texture = limn_texture_load(path, options, error);
    bool ok = texture && limn_values_set_texture(values, name, texture, error);
    limn_texture_destroy(texture);
    return ok;
}

static bool set_texture(limn_values *values, const char *name, const char *text, char **file,
                        limn_error *error) {
    limn_texture_options options = limn_default_texture_options();
    if (!(*file = strndup(text, lm_split_sampling(text, &options)))) return lm_fail_memory(error);
    if (load_texture(values, name, *file, &options, error)) return true;
    const char *comma = strrchr(*file, ',');
    return comma && !strpbrk(comma, "./") &&
           lm_fail_usage(error,
                         "'%s' is not a filter (linear, nearest, mipmap), a wrap (repeat, "
                         "clamp, mirror), flip, noflip or srgb",
                         comma + 1);
}

bool lm_set_uniform(const limn_program *program, limn_values *values, const char *assignment,
                    char **file, limn_error *error) {
    char *copy = strdup(assignment);
    if (!copy) return lm_fail_memory(error);
    char *text = copy;
    const char *name = trim(strsep(&text, "="));
    const limn_parameter_info *param = find_param(program, name);
    bool ok;
    if (!param)
        ok = fail_unknown(program, name, error);
    else if (param->type == LIMN_PARAMETER_TEXTURE)
        ok = set_texture(values, name, text, file, error);
    else
        ok = set_numbers(values, param, name, text, error);
    free(copy);
    return ok || lm_blame(error, "--set %s", assignment);
}

bool lm_set_requested_uniforms(const limn_program *program, limn_values *values,
                               const lm_request *request, limn_error *error) {
    for (size_t i = 0; i < request->uniform_count; i++) {
        const lm_request_uniform *uniform = &request->uniforms[i];
        const double *numbers = request->numbers + uniform->first;
        bool ok = find_param(program, uniform->name)
                      ? limn_values_set(values, uniform->name, numbers, uniform->count, error)
                      : fail_unknown(program, uniform->name, error);
        if (!ok)
            return lm_blame(error, "--set %s=%g%s", uniform->name, numbers[0],
                            uniform->count > 1 ? ",..." : "");
    }
    for (size_t i = 0; i < request->texture_count; i++) {
        const lm_request_texture *texture = &request->textures[i];
        char path[32];
        (void)snprintf(path, sizeof path, "/dev/fd/%d", texture->file);
        limn_texture_options options = {sizeof options, texture->filter, texture->wrap, 0};
        if (!load_texture(values, texture->name, path, &options, error))
            return lm_blame(error, "the texture for %s", texture->name);
    }
    return true;
}

static void warn_of_no_value(const limn_parameter_info *param) {
    static const char *const vectors[] = {"VALUE", "X,Y", "X,Y,Z", "X,Y,Z,W"};
    bool is_texture = param->type == LIMN_PARAMETER_TEXTURE;
    bool is_list = param->length > 0 || param->columns > 1;
    const char *value = is_texture ? "FILE.png" : is_list ? "V,V,..." : vectors[param->rows - 1];
    lm_warn("uniform '%s' is read but never set, so it is %s; set it with --set %s%s=%s",
            param->name, is_texture ? "black" : "zero", param->name,
            is_texture && param->length > 0 ? "[0]" : "", value);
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

void lm_warn_of_unset_uniforms(const limn_program *program, const limn_values *values) {
    size_t unset = 0;
    const limn_parameter_info *param;
    for (size_t i = 0; (param = limn_program_parameter(program, i)); i++) {
        if (!param->is_read || lm_values_is_set(values, i)) continue;
        bool has_role = param->role != LIMN_ROLE_NONE;
        if (has_role && param->has_initial_value) warn_of_overridden(&program->params[i].info);
        if (has_role || param->has_initial_value) continue;
        if (++unset <= MAX_WARNINGS) warn_of_no_value(param);
    }
    if (unset > MAX_WARNINGS)
        lm_warn("%zu more uniforms are read but never set", unset - MAX_WARNINGS);
}
