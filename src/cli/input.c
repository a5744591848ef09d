// Loading a shader or an artwork from a file or standard input, and setting its uniforms.
#include "cli/input.h"

#include "cli/artwork_input.h"
#include "cli/messages.h"
#include "cli/signals.h"
#include "cli/uniforms.h"
#include "glsl_in/source_limits.h"
#include "import/artwork.h"
#include "pipeline/pipeline.h"
#include "shape/shader.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// It stops one byte past the limit, which is enough for the compiler to refuse. The caller frees
// `*text`.
static bool read_standard_input(char **text, size_t *length, limn_error *error) {
    if (!(*text = calloc(LM_MAX_SOURCE_BYTES + 1, 1))) return lm_fail_memory(error);
    *length = fread(*text, 1, LM_MAX_SOURCE_BYTES + 1, stdin);
    return !ferror(stdin) ||
           lm_fail(error, LIMN_ERROR_FILE, "cannot read standard input: %s", strerror(errno));
}

static bool remember_file(lm_input *input, const char *path, limn_error *error) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return true;
    return LM_PUSH(input->files, status) || lm_fail_memory(error);
}

limn_shader lm_shader_of(const lm_shared_options *options) {
    limn_shader shader = limn_default_shader(options->input);
    shader.defines = options->defines.items;
    shader.include_folders = options->include_folders.items;
    shader.common_files = options->common_files.items;
    shader.expression = options->expression;
    shader.field = options->field;
    shader.host = options->host;
    shader.style = options->style;
    return shader;
}

bool lm_input_take_program(lm_input *input, limn_program *program, limn_error *error) {
    bool ok = program && (input->pipeline = limn_pipeline_create(error)) &&
              limn_pipeline_add(input->pipeline, "Image", program, NULL, error);
    limn_program_destroy(program);
    return ok;
}

static bool compile(lm_input *input, const limn_shader *shader, const lm_shared_options *options,
                    limn_error *error) {
    if (options->dpi > 0)
        return lm_fail_usage(error, "--dpi is for an SVG file or a bitmap, and not for a shader");
    lm_report_crashes(true);
    limn_program *program = limn_compile_shader(shader, error);
    lm_report_crashes(false);
    return lm_input_take_program(input, program, error);
}

static bool load_standard_input(lm_input *input, const lm_shared_options *options,
                                limn_error *error) {
    limn_shader shader = lm_shader_of(options);
    char *text = NULL;
    bool ok = read_standard_input(&text, &shader.length, error) &&
              remember_file(input, "/dev/stdin", error);
    shader.path = "<stdin>";
    shader.text = text;
    ok = ok && (lm_is_artwork_start(text, shader.length)
                    ? lm_load_piped_artwork(input, text, shader.length, options, error)
                    : compile(input, &shader, options, error));
    free(text);
    return ok;
}

static bool load_program(lm_input *input, const lm_shared_options *options, limn_error *error) {
    const char *name = options->input;
    if (name && strcmp(name, "-") == 0) return load_standard_input(input, options, error);
    limn_shader shader = lm_shader_of(options);
    if (!name || !lm_is_artwork(name)) return compile(input, &shader, options, error);
    char *path = strndup(name, lm_artwork_file_length(name));
    bool ok = (path || lm_fail_memory(error)) && remember_file(input, path, error) &&
              lm_load_artwork(input, name, options, error);
    free(path);
    return ok;
}

static lm_size size_of_page(limn_bounds page) {
    double width = page.x1 - page.x0, height = page.y1 - page.y0;
    double scale = LM_DEFAULT_SIZE / fmax(width, height);
    return (lm_size){(int)fmax(1, round(width * scale)), (int)fmax(1, round(height * scale))};
}

static bool assign(lm_input *input, const char *assignment, limn_error *error) {
    char *file = NULL;
    bool ok = lm_set_uniform(input->program, input->values, assignment, &file, error) &&
              (!file || remember_file(input, file, error));
    free(file);
    return ok;
}

bool lm_input_load(lm_input *input, lm_shared_options *options, limn_error *error) {
    *input = (lm_input){0};
    if (!load_program(input, options, error)) return false;
    const limn_pass_info *pass = &lm_find_pass(input->pipeline, NULL, NULL)->info;
    input->pass = pass->name;
    input->program = pass->program;
    input->values = pass->values;
    if (!options->has_size && lm_input_has_page(input)) options->size = size_of_page(input->page);
    const char *path;
    for (size_t i = 0; (path = limn_program_file(input->program, i)); i++)
        if (!remember_file(input, path, error)) return false;

    for (size_t i = 0; i < options->assignments.count; i++) {
        const char *assignment = options->assignments.items[i];
        // An edit may have removed a uniform since the viewer started.
        if (options->request && !lm_has_uniform(input->program, assignment)) continue;
        if (!assign(input, assignment, error)) return false;
    }
    if (options->request &&
        !lm_set_requested_uniforms(input->program, input->values, options->request, error))
        return false;
    lm_warn_of_unset_uniforms(input->program, input->values);
    const char *warning;
    for (size_t i = 0; (warning = limn_program_warning(input->program, i)); i++)
        lm_warn("%s", warning);
    return true;
}

void lm_input_free(lm_input *input) {
    limn_pipeline_destroy(input->pipeline);
    free(input->files.items);
}

bool lm_input_require_field(const lm_input *input, const char *user, limn_error *error) {
    if (limn_program_has_field(input->program)) return true;
    const char *candidates = lm_shader_candidates(input->program);
    if (*candidates)
        return lm_fail_usage(error,
                             "%s needs a field, and this shader is a picture; name one with "
                             "--field: %s",
                             user, candidates);
    return lm_fail_usage(error,
                         "%s needs a field, and this picture has none for --field to name: no "
                         "function float NAME(vec2), and no float variable in its entry",
                         user);
}

limn_frame lm_input_frame(const lm_input *input, const lm_shared_options *options) {
    limn_frame frame = limn_default_frame(options->size.width, options->size.height);
    frame.time = options->time;
    frame.values = input->values;
    return frame;
}

bool lm_input_protect(const lm_input *input, const char *output, limn_error *error) {
    struct stat status;
    if (stat(output, &status) != 0) return true;
    for (size_t i = 0; i < input->files.count; i++)
        if (input->files.items[i].st_dev == status.st_dev &&
            input->files.items[i].st_ino == status.st_ino)
            return lm_fail_usage(error, "'%s' is one of the inputs; send the output elsewhere",
                                 output);
    return true;
}
