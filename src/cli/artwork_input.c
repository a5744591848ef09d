// Making a program of an artwork.
#include "cli/artwork_input.h"

#include "cli/messages.h"
#include "import/artwork.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_PIPED_MIB = 256 };

static bool refuse_shader_options(const char *name, const lm_shared_options *options,
                                  limn_error *error) {
    const char *option = options->field                   ? "--field"
                         : options->defines.count         ? "-D"
                         : options->include_folders.count ? "-I"
                         : options->common_files.count    ? "--common"
                         : options->host                  ? "--host"
                         : options->assignments.count     ? "--set"
                                                          : NULL;
    return !option || lm_fail_usage(error,
                                    "%s is for a shader, and '%s' is a drawing; a shader can use "
                                    "one through sdFile",
                                    option, name);
}

bool lm_load_artwork(lm_input *input, const char *name, const lm_shared_options *options,
                     limn_error *error) {
    if (!refuse_shader_options(name, options, error)) return false;
    limn_artwork *artwork = lm_artwork_load_named(name, options->dpi, error);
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
bool lm_load_piped_artwork(lm_input *input, char *bytes, size_t count,
                           const lm_shared_options *options, limn_error *error) {
    const size_t most = (size_t)MAX_PIPED_MIB << 20;
    FILE *copy = tmpfile();
    size_t total = 0;
    for (size_t part = count; copy && part && total <= most; part = fread(bytes, 1, count, stdin))
        total += fwrite(bytes, 1, part, copy);
    bool ok = (copy && !ferror(stdin) && fflush(copy) == 0 && !ferror(copy) &&
               fseek(copy, 0, SEEK_SET) == 0 && dup2(fileno(copy), STDIN_FILENO) >= 0) ||
              lm_fail(error, LIMN_ERROR_FILE, "cannot keep a copy of standard input: %s",
                      strerror(errno));
    if (copy) (void)fclose(copy);
    if (total > most)
        return lm_fail(error, LIMN_ERROR_LIMIT, "standard input has more than %d MiB",
                       MAX_PIPED_MIB);
    return ok && lm_load_artwork(input, "/dev/stdin", options, error);
}
