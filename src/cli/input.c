// Loading a shader or a drawing from a file or standard input, and setting its uniforms.
#include "cli/input.h"

#include "cli/artwork_input.h"
#include "cli/buffer_view.h"
#include "cli/frame_options.h"
#include "cli/input_warnings.h"
#include "cli/messages.h"
#include "cli/pass_name.h"
#include "cli/signals.h"
#include "cli/uniforms.h"
#include "glsl_in/source_limits.h"
#include "import/artwork.h"
#include "passes/compiled.h"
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

// With no name, it is the last pass that the shader's author wrote.
static const lm_pipeline_pass *own_pass(const limn_pipeline *pipeline, const char *name,
                                        limn_error *error) {
    const lm_pipeline_pass *pass = lm_pass_named(pipeline, name, error);
    return pass && !name && lm_is_screen(pass) ? pipeline->passes[pass->index - 1] : pass;
}

// Whether --field means channels of the pass's buffer. `pass` is NULL if --pass names none.
static bool reads_channels(const limn_pipeline *pipeline, const lm_pipeline_pass *pass,
                           const lm_shared_options *options) {
    if (!options->field || !pass) return false;
    bool is_buffer = pass->index + 1 < pipeline->count;
    return lm_is_formula(options->field) ? is_buffer || options->pass
                                         : is_buffer && lm_is_channel(options->field);
}

// What --field means can depend on the passes, so those are first compiled without it. That fails
// for a file that has only a field.
static limn_pipeline *compile_passes(limn_shader shader, const lm_shared_options *options,
                                     limn_error *error) {
    const char *field = shader.field, *name = options->pass;
    bool may_read_channels = field && (lm_is_formula(field) || lm_is_channel(field));
    if (!field || (!name && !may_read_channels)) return limn_compile_pipeline(&shader, error);
    shader.field = NULL;
    limn_pipeline *whole = limn_compile_pipeline(&shader, error);
    const lm_pipeline_pass *pass = whole ? own_pass(whole, name, NULL) : NULL;
    if (whole ? !pass || reads_channels(whole, pass, options) : name && may_read_channels)
        return whole;
    shader.field = field;
    shader.pass = pass ? pass->info.name : NULL;
    limn_pipeline *pipeline = limn_compile_pipeline(&shader, error);
    limn_pipeline_destroy(whole);
    return pipeline;
}

static bool compile(lm_input *input, const limn_shader *shader, const lm_shared_options *options,
                    limn_error *error) {
    if (options->dpi > 0 && !options->given_size.is_physical && !options->records_dpi)
        return lm_fail_usage(error,
                             "--dpi is for an SVG file or a bitmap, for a --size in lengths, or "
                             "to record in a .png, .jpg or .exr from render");
    lm_report_crashes(true);
    bool ok = (input->pipeline = compile_passes(*shader, options, error)) &&
              lm_set_uniforms(input->pipeline, options, shader, error);
    lm_report_crashes(false);
    return ok;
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

static bool load_pipeline(lm_input *input, const lm_shared_options *options, limn_error *error) {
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

static void take_pass(lm_input *input, const lm_pipeline_pass *pass) {
    input->pass = pass->info.name;
    input->program = pass->info.program;
    input->values = pass->info.values;
}

static bool choose_pass(lm_input *input, const lm_shared_options *options, limn_error *error) {
    const lm_pipeline_pass *pass =
        (options->field || options->skips_screen ? own_pass : lm_pass_named)(input->pipeline,
                                                                             options->pass, error);
    if (!pass) return lm_blame(error, "--pass %s", options->pass);
    take_pass(input, pass);
    input->label = input->pass;
    if (!options->field || (!options->pass && limn_program_has_field(input->program))) return true;
    input->is_channel = reads_channels(input->pipeline, pass, options);
    if (!input->is_channel)
        return limn_program_has_field(input->program) ||
               lm_fail_usage(error,
                             "the pass '%s' comes from --set, so --field %s cannot look inside it; "
                             "give its file as the input",
                             input->pass, options->field);
    if (!lm_add_channel_field(input->pipeline, input->pass, options->field, options->style, error))
        return false;
    take_pass(input, lm_find_pass(input->pipeline, NULL, NULL));
    return true;
}

static bool remember_files(lm_input *input, limn_error *error) {
    const limn_pass_info *pass;
    const char *path;
    for (size_t n = 0; (pass = limn_pipeline_pass(input->pipeline, n)); n++)
        for (size_t i = 0; (path = limn_program_file(pass->program, i)); i++)
            if (!remember_file(input, path, error)) return false;
    return true;
}

bool lm_input_load(lm_input *input, lm_shared_options *options, limn_error *error) {
    *input = (lm_input){0};
    if (!load_pipeline(input, options, error) || !remember_files(input, error) ||
        !choose_pass(input, options, error))
        return false;
    if (!options->has_size && lm_input_has_page(input)) options->size = size_of_page(input->page);
    lm_warn_of_input(input);
    return true;
}

void lm_input_free(lm_input *input) {
    limn_pipeline_destroy(input->pipeline);
    free(input->files.items);
}

bool lm_input_is_buffer(const lm_input *input) {
    return lm_find_pass(input->pipeline, input->pass, NULL)->index + 1 < input->pipeline->count &&
           !limn_program_has_field(input->program);
}

bool lm_input_show_buffer(lm_input *input, limn_error *error) {
    if (!lm_input_is_buffer(input) || !input->program->lower_discarding) return true;
    if (!lm_add_buffer_copy(input->pipeline, input->pass, error)) return false;
    take_pass(input, lm_find_pass(input->pipeline, NULL, NULL));
    return true;
}

bool lm_input_require_field(const lm_input *input, const char *user, limn_error *error) {
    if (limn_program_has_field(input->program)) return true;
    const char *candidates = lm_shader_candidates(input->program);
    if (lm_input_is_buffer(input))
        return lm_fail_usage(error, "%s needs a field; name one of %s with --field: r, g, b, a%s%s",
                             user, input->pass, *candidates ? ", " : "", candidates);
    if (input->pipeline->count > 1)
        return lm_fail_usage(
            error, "%s needs a field; take a buffer's channel, as in --pass '%s' --field r%s%s",
            user, input->pipeline->passes[0]->info.name,
            *candidates ? ", or name one of the picture's with --field: " : "", candidates);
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
    return lm_film_frame(frame, options->frame > 0 ? options->frame : 0, options->rate);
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
