// Setting the uniforms of a pipeline's passes, from --set and from the viewer's requests.
#include "cli/uniforms.h"

#include "cli/messages.h"
#include "cli/pass_name.h"
#include "cli/uniform_value.h"
#include "passes/compiled.h"

#include <limn/picture.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LISTED_BYTES = 1200 };

// How well a pass's uniform suits a bare name. Only the best are set.
typedef enum match { TAKEN, UNREAD, HAS_VALUE, LACKS_PICTURE } match;

typedef struct target {
    const lm_pipeline_pass *pass;
    const lm_uniform_info *uniform; // valid until a sampler is set, which may compile a pass again
    bool is_sampler;
} target;

// The uniforms that a name means.
typedef struct targets {
    char *text;       // a copy of the whole name, cut at the colon
    const char *name; // within that
    target items[LIMN_MAX_PASSES];
    size_t count;
} targets;

static char *trim(char *text) {
    text += strspn(text, " ");
    for (size_t length = strlen(text); length > 0 && text[length - 1] == ' ';) text[--length] = 0;
    return text;
}

// Finds "weights" for "weights[2]" too.
static const lm_uniform_info *find_uniform(const limn_program *program, const char *name) {
    const limn_parameter_info *param;
    for (size_t i = 0; (param = limn_program_parameter(program, i)); i++) {
        size_t length = strlen(param->name);
        if (strncmp(name, param->name, length) == 0 && strchr("[ ", name[length]))
            return &program->params[i].info;
    }
    return NULL;
}

// With --field, a pass is compiled twice: for its field and for its buffer. Its name means both.
// A NULL `named` means every pass.
static bool is_meant(const limn_pipeline *pipeline, const lm_pipeline_pass *pass,
                     const lm_pipeline_pass *named) {
    return !named || pass == named || lm_field_pass_of(pipeline, pass) == named;
}

static bool is_listed(const limn_pipeline *pipeline, size_t count, const lm_pipeline_pass *named,
                      const char *name) {
    for (size_t n = 0; n < count; n++)
        if (is_meant(pipeline, pipeline->passes[n], named) &&
            find_uniform(pipeline->passes[n]->info.program, name))
            return true;
    return false;
}

static bool fail_unknown(const limn_pipeline *pipeline, const lm_pipeline_pass *named,
                         const char *name, limn_error *error) {
    char known[LISTED_BYTES] = "none";
    size_t length = 0;
    for (size_t n = 0; n < pipeline->count; n++) {
        if (!is_meant(pipeline, pipeline->passes[n], named)) continue;
        const limn_program *program = pipeline->passes[n]->info.program;
        const limn_parameter_info *param;
        for (size_t i = 0; length < sizeof known && (param = limn_program_parameter(program, i));
             i++)
            if (!is_listed(pipeline, n, named, param->name))
                length += (size_t)snprintf(known + length, sizeof known - length, "%s%s",
                                           length ? ", " : "", param->name);
    }
    return lm_fail_usage(error, "%s has no uniform '%s'; it has %s%s",
                         named ? named->info.name : "the shader", name, known,
                         length < sizeof known ? "" : "...");
}

static bool fail_taken(target t, const char *name, limn_error *error) {
    const lm_pipeline_pass *source = t.pass->connections[t.uniform->texture].source;
    return lm_fail_usage(
        error, "%s of %s reads %s; to replace that, name the pass, as in --set '%s:%s=...'", name,
        t.pass->info.name, source ? source->info.name : "the keyboard", t.pass->info.name, name);
}

static match match_of(target t) {
    if (!t.is_sampler) return HAS_VALUE;
    const lm_connection *connection = &t.pass->connections[t.uniform->texture];
    if (connection->source || connection->is_keyboard) return TAKEN;
    if (!lm_program_needs(t.pass->info.program, t.uniform->param.name)) return UNREAD;
    if (t.uniform->param.length) return HAS_VALUE;
    return connection->warning || !t.pass->info.values->textures[t.uniform->texture] ? LACKS_PICTURE
                                                                                     : HAS_VALUE;
}

static bool keep_best_matches(targets *found, limn_error *error) {
    match best = TAKEN;
    target taken = {0};
    for (size_t i = 0; i < found->count; i++) {
        match own = match_of(found->items[i]);
        if (own > best) best = own;
        if (own == TAKEN) taken = found->items[i];
    }
    if (taken.pass && best <= UNREAD) return fail_taken(taken, found->name, error);
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++)
        if (match_of(found->items[i]) == best) found->items[kept++] = found->items[i];
    found->count = kept;
    return true;
}

// `name` may go on with "=VALUE". Whatever the result, free the targets' text after.
static bool find_targets(targets *found, const limn_pipeline *pipeline, const char *name,
                         limn_error *error) {
    *found = (targets){.text = strndup(name, strcspn(name, "="))};
    if (!found->text) return lm_fail_memory(error);
    char *colon = strrchr(found->text, ':');
    if (colon) *colon = 0;
    found->name = trim(colon ? colon + 1 : found->text);
    const lm_pipeline_pass *named = NULL;
    if (colon && !(named = lm_pass_named(pipeline, trim(found->text), error))) return false;
    for (size_t i = 0; i < pipeline->count; i++) {
        const lm_pipeline_pass *pass = pipeline->passes[i];
        const lm_uniform_info *uniform = find_uniform(pass->info.program, found->name);
        if (uniform && is_meant(pipeline, pass, named))
            found->items[found->count++] =
                (target){pass, uniform, uniform->param.type == LIMN_PARAMETER_TEXTURE};
    }
    if (found->count == 0) return fail_unknown(pipeline, named, found->name, error);
    return named || keep_best_matches(found, error);
}

static bool set_numbers(const limn_pass_info *pass, const char *name, const char *text,
                        lm_length unit, limn_error *error) {
    const limn_parameter_info *param = &find_uniform(pass->program, name)->param;
    lm_numbers numbers = {0};
    bool ok = lm_parse_uniform_value(text, param, unit, &numbers, error) &&
              limn_values_set(pass->values, name, numbers.items, numbers.count, error);
    if (!ok && param->rows == 1 && !param->length) lm_explain_comma(text, error);
    free(numbers.items);
    return ok;
}

// The value may name a pass, as loosely as --pass does. A name with a dot or a slash is a file's.
static bool set_sampler(limn_pipeline *pipeline, const char *pass, const char *sampler,
                        const char *value, const limn_shader *shader, limn_error *error) {
    limn_texture_options unused = limn_default_texture_options();
    size_t length = lm_split_sampling(value, &unused);
    char *name = strndup(value, length), *full;
    if (!name) return lm_fail_memory(error);
    bool may_be_short = !strpbrk(name, "./") && strcmp(name, "self") != 0 && !lm_is_file(name);
    const lm_pipeline_pass *source = may_be_short ? lm_pass_named(pipeline, name, NULL) : NULL;
    int printed = asprintf(&full, "%s%s", source ? source->info.name : name, value + length);
    free(name);
    if (printed < 0) return lm_fail_memory(error);
    bool ok = limn_pipeline_set_sampler(pipeline, pass, sampler, full, shader, error);
    free(full);
    return ok;
}

// `is_early` sets only a sampler that is read, and leaves any other assignment for later. Since the
// viewer started, an edit may have removed a uniform or changed its type. Its page reports that.
static bool assign(limn_pipeline *pipeline, const char *assignment,
                   const lm_shared_options *options, const limn_shader *shader, bool is_early,
                   bool *is_done, limn_error *error) {
    targets found;
    const char *value = strchr(assignment, '=') + 1;
    bool ok = find_targets(&found, pipeline, assignment, error);
    *is_done = ok ? !is_early || (found.items[0].is_sampler && match_of(found.items[0]) != UNREAD)
                  : !is_early && !options->request;
    for (size_t i = 0; *is_done && ok && i < found.count; i++) {
        target t = found.items[i];
        ok = t.is_sampler
                 ? set_sampler(pipeline, t.pass->info.name, found.name, value, shader, error)
                 : set_numbers(&t.pass->info, found.name, value, options->unit, error) ||
                       options->request;
    }
    free(found.text);
    // An error in a shader file starts with its place, for an editor to go to.
    return ok || !*is_done || (!error->line && lm_blame(error, "--set %s", assignment));
}

// Samplers go first, since a shader file adds a pass with uniforms of its own.
static bool assign_all(limn_pipeline *pipeline, const lm_shared_options *options,
                       const limn_shader *shader, limn_error *error) {
    const lm_strings *list = &options->assignments;
    bool *is_done = calloc(list->count + 1, sizeof *is_done);
    bool ok = is_done || lm_fail_memory(error);
    for (size_t i = 0; ok && i < list->count; i++)
        if (!lm_overriding_assignment(list, i))
            ok = assign(pipeline, list->items[i], options, shader, true, &is_done[i], error);
    for (size_t i = 0; ok && i < list->count; i++)
        if (!is_done[i] && !lm_overriding_assignment(list, i))
            ok = assign(pipeline, list->items[i], options, shader, false, &is_done[i], error);
    free(is_done);
    return ok;
}

static bool set_requested_numbers(const limn_pipeline *pipeline, const lm_request *request,
                                  const lm_request_uniform *uniform, limn_error *error) {
    const double *numbers = request->numbers + uniform->first;
    targets found;
    bool ok = find_targets(&found, pipeline, uniform->name, error);
    for (size_t i = 0; ok && i < found.count; i++)
        ok = limn_values_set(found.items[i].pass->info.values, found.name, numbers, uniform->count,
                             error);
    free(found.text);
    return ok || lm_blame(error, "--set %s=%g%s", uniform->name, numbers[0],
                          uniform->count > 1 ? ",..." : "");
}

static limn_texture *requested_texture(target t, const lm_request_texture *requested,
                                       limn_error *error) {
    const limn_texture *own =
        t.is_sampler ? t.pass->info.values->textures[t.uniform->texture] : NULL;
    if (!t.is_sampler || (requested->file < 0 && !own)) {
        lm_fail_usage(error, "it is not a sampler with a picture");
        return NULL;
    }
    if (requested->file < 0) return lm_texture_copy(own, requested->filter, requested->wrap, error);
    char path[32];
    (void)snprintf(path, sizeof path, "/dev/fd/%d", requested->file);
    limn_texture_options options = {sizeof options, requested->filter, requested->wrap,
                                    lm_sampler_options(t.pass, t.uniform->texture).flags};
    limn_texture *texture = limn_texture_load(path, &options, error);
    if (texture) return texture;
    limn_error cause = *error;
    const char *name = strstr(cause.message, path);
    if (name) // in quotes
        lm_error_set(error, cause.status, "%.*sthe chosen file%s",
                     (int)(name - cause.message) - (name > cause.message), cause.message,
                     name + strlen(path) + (name[strlen(path)] == '\''));
    return NULL;
}

static bool set_requested_texture(limn_pipeline *pipeline, const lm_request_texture *requested,
                                  limn_error *error) {
    targets found;
    bool ok = find_targets(&found, pipeline, requested->name, error);
    for (size_t i = 0; ok && i < found.count; i++) {
        target t = found.items[i];
        limn_texture *texture = requested_texture(t, requested, error);
        ok = texture &&
             (!t.pass->connections[t.uniform->texture].source ||
              limn_pipeline_connect(pipeline, t.pass->info.name, found.name, NULL, NULL, error)) &&
             limn_values_set_texture(t.pass->info.values, found.name, texture, error);
        limn_texture_destroy(texture);
    }
    free(found.text);
    return ok || lm_blame(error, "the texture for %s", requested->name);
}

bool lm_set_uniforms(limn_pipeline *pipeline, const lm_shared_options *options,
                     const limn_shader *shader, limn_error *error) {
    const lm_request *request = options->request;
    bool ok = assign_all(pipeline, options, shader, error);
    for (size_t i = 0; ok && request && i < request->uniform_count; i++)
        ok = set_requested_numbers(pipeline, request, &request->uniforms[i], error);
    for (size_t i = 0; ok && request && i < request->texture_count; i++)
        ok = set_requested_texture(pipeline, &request->textures[i], error);
    return ok;
}
