// The files that a program was compiled from, the warnings that came of them, and its host.
#include "glsl_in/host_table.h"
#include "render/program.h"

#include <limn/glsl.h>

const char *limn_program_file(const limn_program *program, size_t index) {
    if (!program) return NULL;
    const lm_source_map *map = &program->source.map;
    for (size_t i = 0; i < map->files.count; i++)
        if (map->files.items[i].on_disk && index-- == 0) return map->files.items[i].name;
    const lm_imports *imports = &program->source.imports;
    return index < imports->files.count ? imports->files.items[index] : NULL;
}

const char *limn_program_warning(const limn_program *program, size_t index) {
    return program && index < program->source.imports.warnings.count
               ? program->source.imports.warnings.items[index]
               : NULL;
}

const char *limn_program_host(const limn_program *program) {
    return program ? program->source.host : NULL;
}

limn_texture_options limn_program_texture_options(const limn_program *program) {
    const char *name = limn_program_host(program);
    return name ? lm_host_texture_options(lm_host_named(name)) : limn_default_texture_options();
}
