// Writing the paths' part of a shader.
#include "glsl_out/paths.h"

#include "glsl_out/names.h"
#include "glsl_out/path_list.h"
#include "glsl_out/spelling.h"

#include <stdlib.h>

enum { GEOMETRY, TREE_SEARCH, LIST_SEARCH }; // in the order of CMakeLists.txt

static const struct {
    const char *path;
    size_t length;
    const char *bytes;
} files[] = {
#include "path_distance.inc"
};

bool lm_add_written_path(lm_written_paths *paths, const lm_graph *graph, uint32_t table,
                         limn_error *error) {
    const lm_table *tables = graph->tables.items;
    if (!paths->starts && !(paths->starts = calloc(graph->tables.count, sizeof *paths->starts)))
        return lm_fail_memory(error);
    if (paths->starts[table]) return true;
    // No path starts at 0.
    if (!paths->texels.count && !LM_PUSH(paths->texels, (lm_texel){0}))
        return lm_fail_memory(error);
    for (size_t i = 0; i < graph->tables.count; i++)
        if (tables[i].path == tables[table].path) paths->starts[i] = (uint32_t)paths->texels.count;
    return lm_pack_path(&paths->texels, tables[table].path, error);
}

static void write_constants(lm_listing *out, const lm_texels *texels) {
    size_t first = 0;
    for (; first < texels->count; first += LM_WEBGL_LONGEST_ARRAY) {
        lm_listing_print(out, "const vec4 limn_texels%zu[] = vec4[](", first);
        for (size_t i = first; i < texels->count && i < first + LM_WEBGL_LONGEST_ARRAY; i++) {
            lm_listing_print(out, i > first ? ",\n    " : "\n    ");
            lm_texel texel = texels->items[i];
            lm_write_vector(out, (float[]){texel.x, texel.y, texel.z, texel.w});
        }
        lm_listing_print(out, ");\n");
    }
    lm_listing_print(out, "vec4 limn_texel(int i) {\n");
    while (first -= LM_WEBGL_LONGEST_ARRAY)
        lm_listing_print(out, "    if (i >= %zu) return limn_texels%zu[i - %zu];\n", first, first,
                         first);
    lm_listing_print(out, "    return limn_texels0[i];\n}\n");
}

void lm_declare_paths(lm_listing *out, const lm_written_paths *paths, bool reads_texture,
                      const char *step) {
    if (reads_texture)
        lm_listing_print(out,
                         "uniform sampler2D " LM_PATHS_UNIFORM ";\n"
                         "vec4 limn_texel(int i) { return texelFetch(" LM_PATHS_UNIFORM
                         ", ivec2(i & %d, i >> %d), 0); }\n",
                         LM_PATH_TEXTURE_WIDTH - 1, __builtin_ctz(LM_PATH_TEXTURE_WIDTH));
    else
        write_constants(out, &paths->texels);
    lm_listing_print(out, "#define LIMN_PATH_STACK %d\n#define LIMN_PATH_STEP %s\n%s%s\n",
                     LM_MAX_TREE_DEPTH + 9, step, files[GEOMETRY].bytes, files[TREE_SEARCH].bytes);
}

void lm_declare_path_lists(lm_listing *out, const lm_written_paths *paths, const lm_graph *graph) {
    lm_listing_print(out, "%s%s\n", files[GEOMETRY].bytes, files[LIST_SEARCH].bytes);
    for (size_t i = 0; i < graph->tables.count; i++) {
        size_t first = 0;
        while (paths->starts[first] != paths->starts[i]) first++;
        if (paths->starts[i] && first == i)
            lm_write_path_list(out, graph->tables.items[i].path, paths->starts[i]);
    }
}
