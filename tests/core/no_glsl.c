// In place of liblimn-glsl. The golden shaders come from SPIR-V that the build made, and a test
// that needs anything else of that library is skipped.
#include "path/edge_tree.h"
#include "shape/shader.h"
#include "support/test.h"

#include <limn/glsl.h>
#include <limn/probe.h>

static const uint32_t floats[] = {
#include "floats.inc"
};
static const uint32_t ints[] = {
#include "ints.inc"
};
static const uint32_t loops[] = {
#include "loops.inc"
};
static const uint32_t paths[] = {
#include "paths.inc"
};
static const uint32_t textures[] = {
#include "textures.inc"
};

#define FILE_ROW(name) \
    { "/" #name ".frag", name, LM_COUNT(name) }

static const struct golden_file {
    const char *name;
    const uint32_t *words;
    size_t word_count;
} files[] = {FILE_ROW(floats), FILE_ROW(ints), FILE_ROW(loops), FILE_ROW(paths),
             FILE_ROW(textures)};

static void assign_no_roles(limn_program *program) {}

static void add_path(lm_imports *imports, const char *data, double stroke) {
    limn_stroking stroking = limn_default_stroking(stroke);
    stroking.cap = LIMN_CAP_ROUND, stroking.join = LIMN_JOIN_ROUND;
    limn_pen *pen = limn_pen_create();
    limn_path_data(pen, data);
    limn_path *path = stroke > 0 ? limn_path_stroke(pen, &stroking, NULL, NULL)
                                 : limn_path_fill(pen, LIMN_FILL_EVEN_ODD, NULL, NULL);
    limn_pen_destroy(pen);
    assert_true(path && lm_edge_tree_of(path) && LM_PUSH(imports->paths, path));
}

limn_program *limn_compile_shader(const limn_shader *shader, limn_error *error) {
    const struct golden_file *file = files;
    while (!shader->path || strcmp(shader->path, file->name) != 0)
        if (++file == files + LM_COUNT(files)) skip();
    lm_source source = {0};
    if (file->words == paths) {
        add_path(&source.imports, "M-6-3C-4 9 0-9 2 3A3 2 25 1 1 5-2Q0 4-6-3z", 0);
        add_path(&source.imports, "M-8 5L-3 7Q0 9 2 6", 0.5);
    }
    lm_compiled_shader compiled = {.words = file->words,
                                   .word_count = file->word_count,
                                   .assign_roles = assign_no_roles,
                                   .field.function = "main",
                                   .other_fields = ""};
    return lm_program_from_shader(&compiled, &source, error);
}

limn_shape limn_load_shape(limn_scene *scene, const limn_shader *shader) { skip(); }
limn_engine *limn_engine_create_gl(const limn_engine_options *options, limn_error *error) {
    skip();
}

limn_probe *limn_probe_pixel(const limn_program *program, const limn_frame *frame,
                             const limn_probing *probing, limn_error *error) {
    skip();
}

void limn_probe_destroy(limn_probe *probe) { skip(); }
