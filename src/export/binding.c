// Matching a shader's uniforms to a host's by their roles, such as the size and the time.
#include "export/binding.h"

#include "glsl_out/spelling.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The uniform that limn adds to a shader that needs the picture's size and has none.
static const lm_program_param added_size = {
    .info.param = {"", LIMN_PARAMETER_FLOAT, LIMN_ROLE_RESOLUTION, 2, 1, .is_read = true}};

static const limn_parameter_info *info_of(const lm_host_binding *one) {
    return &one->param->info.param;
}

lm_host_binding *lm_binding_named(const lm_host_bindings *b, const char *name) {
    LM_EACH_BINDING(one, b) {
        if (!strcmp(one->name, name)) return one;
    }
    return NULL;
}

char *lm_spare_name(const lm_frag_source *source, const char *name, int length) {
    for (int number = 0;; number++) {
        char *spare;
        if (asprintf(&spare, "limn_%.*s%.0d", length, name, number) < 0) return NULL;
        if (!lm_tokens_mention(&source->original.tokens, spare)) return spare;
        free(spare);
    }
}

// ---- The host's names ----

// The number of one of the host's samplers, or -1.
static int sampler_number(const lm_frag_host *host, const lm_token *name) {
    for (int number = 0; number < host->sampler_count; number++) {
        char own[32];
        (void)snprintf(own, sizeof own, "%s%d", host->sampler_stem, number);
        if (lm_token_is(name, own)) return number;
    }
    return -1;
}

static bool is_among(const lm_token *name, const char *words) {
    return words && lm_token_in(name, words);
}

bool lm_host_takes(const lm_host_bindings *b, const lm_token *name) {
    const lm_frag_host *host = b->host;
    bool is_taken = is_among(name, host->taken) || is_among(name, host->supplied) ||
                    is_among(name, host->varying) || sampler_number(host, name) >= 0;
    for (int role = 0; role < LM_ROLE_COUNT; role++)
        is_taken |= is_among(name, host->inputs[role].name);
    if (!is_taken) return false;
    LM_EACH_BINDING(one, b) {
        if (lm_token_is(name, one->name) && !one->new_name &&
            (one->kind == LM_BIND_HOST || info_of(one)->type == LIMN_PARAMETER_TEXTURE))
            return false;
    }
    return true;
}

// ---- Choosing ----

static const lm_host_binding *sampler_of(const lm_host_bindings *b, int texture) {
    LM_EACH_BINDING(one, b) {
        if (info_of(one)->type == LIMN_PARAMETER_TEXTURE &&
            (int)one->param->info.texture == texture)
            return one;
    }
    return NULL;
}

// Whether it has the name and the type under which the host gives the size of its texture.
static bool is_hosts_texture_size(const lm_host_bindings *b, const lm_host_binding *one) {
    const lm_host_binding *sampler = sampler_of(b, one->param->measures[0]);
    const char *formula = b->host->texture_size;
    if (!sampler || strncmp(formula, "$n", 2) != 0) return false;
    const char *stem = lm_bound_name(sampler);
    return !strncmp(one->name, stem, strlen(stem)) &&
           !strcmp(one->name + strlen(stem), formula + 2) &&
           lm_token_is(one->declaration->type, "vec2");
}

static lm_binding_kind kind_of(const lm_host_bindings *b, const lm_host_binding *one) {
    const lm_frag_host *host = b->host;
    const lm_declaration *own = one->declaration;
    limn_role role = info_of(one)->role;
    if (!own) return LM_BIND_USER;
    if (is_among(own->name, host->supplied) ||
        (info_of(one)->type == LIMN_PARAMETER_TEXTURE && is_among(own->name, host->canvas)) ||
        (is_among(own->name, host->inputs[role].name) &&
         lm_token_is(own->type, host->inputs[role].type)))
        return LM_BIND_HOST;
    if (role == LIMN_ROLE_NONE || (role == LIMN_ROLE_TEXTURE_SIZE && !host->texture_size))
        return LM_BIND_USER;
    return role == LIMN_ROLE_TEXTURE_SIZE && is_hosts_texture_size(b, one) ? LM_BIND_HOST
                                                                           : LM_BIND_VARIABLE;
}

static bool is_used(const lm_frag_source *source, const char *name) {
    size_t length = strcspn(name, ".["), mentions = 0;
    for (const lm_token *token = source->preprocessed.tokens.items; token->kind != LM_TOKEN_END;
         token++)
        mentions += token->length == length && !memcmp(token->text, name, length);
    return mentions != 1; // a block's own name may stand for its instance
}

static void add(lm_host_bindings *b, const lm_program_param *param, const char *name) {
    const lm_declaration *own = lm_find_original(b->source, LM_DECLARES_GLOBAL, name);
    if (own && (own->is_in_block || own->storage != LM_STORAGE_UNIFORM)) own = NULL;
    if (!own && param == &added_size) return;
    bool is_read = param->info.param.is_read || !strcmp(name, b->inputs->size);
    b->failed |= !LM_PUSH(b->list, (lm_host_binding){param, name, NULL, own, LM_BIND_USER,
                                                     is_read && is_used(b->source, name)});
}

// Those that the shader reads get the lowest numbers that are free.
static bool number_samplers(lm_host_bindings *b, limn_error *error) {
    const lm_frag_host *host = b->host;
    unsigned used = 0;
    LM_EACH_BINDING(one, b) {
        int number = one->declaration ? sampler_number(host, one->declaration->name) : -1;
        if (number >= 0 && info_of(one)->type == LIMN_PARAMETER_TEXTURE) used |= 1u << number;
    }
    for (int is_read = 1; is_read >= 0 && host->sampler_stem; is_read--) {
        LM_EACH_BINDING(one, b) {
            if (info_of(one)->type != LIMN_PARAMETER_TEXTURE || one->is_read != is_read ||
                !one->declaration || sampler_number(host, one->declaration->name) >= 0)
                continue;
            int number = __builtin_ctz(~used);
            if (number >= host->sampler_count && is_read)
                return lm_fail(error, LIMN_ERROR_LIMIT,
                               "%s has %d samplers, and none is left for '%s'", host->title,
                               host->sampler_count, one->name);
            if (number >= host->sampler_count) continue;
            used |= 1u << number;
            if (asprintf(&one->new_name, "%s%d", host->sampler_stem, number) >= 0) continue;
            one->new_name = NULL;
            return lm_fail_memory(error);
        }
    }
    return true;
}

// Under a guard macro nothing is renamed, so a shader that declares one of the host's names cannot
// be adapted. Nor can one for WebGL 2, which that host does not run.
static bool is_blocked(const lm_host_bindings *b) {
    LM_EACH_DECLARATION(one, &b->source->preprocessed) {
        if (one->name && !one->depth && lm_host_takes(b, one->name)) return true;
    }
    return lm_dialect_is_modern(b->source->dialect);
}

bool lm_bind_uniforms(lm_host_bindings *b, char *const *names, limn_error *error) {
    const limn_program *program = b->inputs->program;
    for (size_t i = 0; i < program->param_count; i++) {
        const lm_program_param *param = &program->params[i];
        if (!param->is_view && !lm_has_fixed_value(program, b->inputs->frame.values, i))
            add(b, param, names ? names[i] : param->info.param.name);
    }
    static const char *const added_names[] = {"u_resolution", LM_SIZE_UNIFORM};
    for (size_t i = 0; i < LM_COUNT(added_names); i++)
        if (!lm_binding_named(b, added_names[i])) add(b, &added_size, added_names[i]);
    if (!number_samplers(b, error)) return false;
    LM_EACH_BINDING(one, b) one->kind = kind_of(b, one);
    bool keeps_all = b->host->guard && is_blocked(b);
    LM_EACH_BINDING(one, b) {
        if (keeps_all) one->kind = LM_BIND_USER;
        if (b->host->guard || one->new_name || !one->declaration ||
            !lm_host_takes(b, one->declaration->name))
            continue;
        one->new_name = lm_spare_name(b->source, one->name, (int)strlen(one->name));
        b->failed |= !one->new_name;
    }
    return !b->failed || lm_fail_memory(error);
}

void lm_bindings_free(lm_host_bindings *b) {
    LM_EACH_BINDING(one, b) free(one->new_name);
    free(b->list.items);
    lm_listing_free(&b->sizes);
}

// ---- Formulas ----

// For each role: its letter in a formula, and how a host that lacks it can work it out. Every host
// has the time, the mouse, and one of the two sizes. $R is the frame's own rate.
static const struct {
    char letter;
    const char *otherwise;
} roles[LM_ROLE_COUNT] = {
    [LIMN_ROLE_RESOLUTION] = {'s', "floor(1.0 / $x + 0.5)"},
    [LIMN_ROLE_TEXEL_SIZE] = {'x', "1.0 / $s"},
    [LIMN_ROLE_TIME] = {'t', NULL},
    [LIMN_ROLE_TIME_STEP] = {'d', "1.0 / $R"},
    [LIMN_ROLE_FRAME] = {'f', "floor($t * $R + 0.5)"},
    [LIMN_ROLE_FRAME_RATE] = {'r', "$R"},
    [LIMN_ROLE_MOUSE] = {'m', NULL},
    [LIMN_ROLE_DATE] = {'y', "vec4(2000.0, 0.0, 1.0, $t)"},
};

static void write_role(lm_host_bindings *b, limn_role role, lm_listing *out) {
    const lm_frag_host_input *input = &b->host->inputs[role];
    b->needs[role] |= input->name != NULL;
    if (input->name)
        lm_listing_print(out, "%s%s", input->name, strcmp(input->type, "vec3") ? "" : ".xy");
    else
        lm_write_formula(b, roles[role].otherwise, out);
}

void lm_write_formula(lm_host_bindings *b, const char *formula, lm_listing *out) {
    for (const char *mark; (mark = strchr(formula, '$')); formula = mark + 2) {
        lm_listing_write(out, formula, (size_t)(mark - formula));
        if (mark[1] == 'R')
            lm_write_literal(out, LM_FLOAT, lm_float_word((float)b->inputs->frame.rate));
        for (limn_role role = 0; role < (limn_role)LM_ROLE_COUNT; role++)
            if (roles[role].letter == mark[1]) write_role(b, role, out);
    }
    lm_listing_print(out, "%s", formula);
}

static void write_texture_size(lm_host_bindings *b, int texture, lm_listing *out) {
    const lm_host_binding *sampler = sampler_of(b, texture);
    const char *formula = b->host->texture_size, *mark = strstr(formula, "$n");
    char *size = NULL;
    if (sampler && asprintf(&size, "%.*s%s%s", (int)(mark - formula), formula,
                            lm_bound_name(sampler), mark + 2) < 0) {
        out->failed = true;
        return;
    }
    lm_listing_print(out, "%s", size ? size : "vec2(0.0)");
    if (size && mark == formula && !lm_binding_named(b, size) &&
        !(b->sizes.text.count && strstr(b->sizes.text.items, size)))
        lm_listing_print(&b->sizes, "uniform highp vec2 %s;\n", size);
    free(size);
}

// The arguments of the variable's constructor.
static void write_value(lm_host_bindings *b, const lm_host_binding *variable, int element,
                        lm_listing *out) {
    static const char *const size_rest[] = {[2] = "", ", 1.0", ", 1.0, 0.0"};
    const limn_parameter_info *info = info_of(variable);
    if (info->role == LIMN_ROLE_TEXTURE_SIZE)
        write_texture_size(b, variable->param->measures[element], out);
    else
        write_role(b, info->role, out);
    if (info->role == LIMN_ROLE_RESOLUTION || info->role == LIMN_ROLE_TEXTURE_SIZE)
        lm_listing_print(out, "%s", size_rest[info->rows]);
    bool has_drag = !strcmp(b->host->inputs[LIMN_ROLE_MOUSE].type, "vec4");
    if (info->role != LIMN_ROLE_MOUSE || (info->rows == 4 && has_drag)) return;
    if (has_drag) lm_listing_print(out, ".xy");
    if (variable->param->quantities[0] == LM_QUANTITY_MOUSE_U) lm_write_formula(b, " / $s", out);
    for (int row = 2; row < info->rows; row++) lm_listing_print(out, ", 0.0");
}

void lm_write_assignment(lm_host_bindings *b, const lm_host_binding *variable, lm_listing *out) {
    int length = info_of(variable)->length;
    for (int element = 0; element < (length ? length : 1); element++) {
        lm_listing_print(out, length ? "    %s[%d] = " : "    %s = ", lm_bound_name(variable),
                         element);
        lm_write_element_type(out, info_of(variable));
        lm_listing_print(out, "(");
        write_value(b, variable, element, out);
        lm_listing_print(out, ");\n");
    }
}
