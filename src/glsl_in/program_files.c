// The files that a program was compiled from.
#include "render/program.h"

#include <limn/glsl.h>

const char *limn_program_file(const limn_program *program, size_t index) {
    if (!program) return NULL;
    const lm_source_map *map = &program->source.map;
    for (size_t i = 0; i < map->files.count; i++)
        if (map->files.items[i].on_disk && index-- == 0) return map->files.items[i].name;
    return NULL;
}
