// Loading a drawing, and compiling it as a shape.
#include "cli/artwork_input.h"

#include "cli/messages.h"
#include "cli/standard_input.h"
#include "import/artwork.h"

#include <stdlib.h>
#include <string.h>

static bool refuse_shader_options(const char *name, const lm_shared_options *options,
                                  limn_error *error) {
    const char *host_option = options->host_option ? options->host_option : "--host";
    const char *option = options->defines.count           ? "-D"
                         : options->include_folders.count ? "-I"
                         : options->common_files.count    ? "--common"
                         : options->host                  ? host_option
                         : options->assignments.count     ? "--set"
                                                          : NULL;
    return !option || lm_fail_usage(error,
                                    "%s is for a shader, and '%s' is a drawing; a shader can use "
                                    "one through sdFile",
                                    option, name);
}

// A drawing's fields are its elements and layers.
static limn_artwork *load(const char *name, const lm_shared_options *options, limn_error *error) {
    if (!options->field) return lm_artwork_load_named(name, options->dpi, error);
    if (name[lm_artwork_file_length(name)]) {
        lm_error_set(error, LIMN_ERROR_ARGUMENT,
                     "'%s' and the field '%s' each name a part of the drawing; give only one", name,
                     options->field);
        return NULL;
    }
    limn_importing importing = limn_default_importing();
    importing.id = options->field;
    importing.dpi = options->dpi;
    return limn_artwork_load(name, &importing, error);
}

bool lm_load_artwork(lm_input *input, const char *name, const lm_shared_options *options,
                     limn_error *error) {
    if (!refuse_shader_options(name, options, error)) return false;
    limn_artwork *artwork = load(name, options, error);
    if (!artwork) return false;
    const char *warning;
    for (size_t i = 0; (warning = limn_artwork_warning(artwork, i)); i++) lm_warn("%s", warning);
    input->page = limn_artwork_page(artwork);
    input->unit = LIMN_UNIT_MM;
    limn_scene *scene = limn_scene_create();
    limn_program *program = limn_compile_shape(limn_path_shape(scene, limn_artwork_path(artwork)),
                                               options->style, error);
    limn_scene_destroy(scene);
    limn_artwork_destroy(artwork);
    return lm_input_take_program(input, program, error);
}

// The readers take a file, so standard input becomes one.
bool lm_load_piped_artwork(lm_input *input, const char *bytes, size_t count,
                           const lm_shared_options *options, limn_error *error) {
    return lm_keep_standard_input(bytes, count, error) &&
           lm_load_artwork(input, "/dev/stdin", options, error);
}
