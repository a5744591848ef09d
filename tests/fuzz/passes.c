// Any bytes as shader files with the editor's directives and glslViewer's macros. A '$' ends each
// part of the input: the shader, the files a.glsl and b.glsl, a field, and a value for iChannel0.
#include "disk.h"
#include "target.h"

#include <limn/glsl.h>

#include <string.h>

enum { FILES = 3, FIELD = FILES, VALUE, PARTS };

static char *text_of(disk_file part) { return part.size ? strndup(part.bytes, part.size) : NULL; }

static void check_error(const limn_error *error) {
    require(error->status != LIMN_OK && error->status != LIMN_ERROR_MEMORY, error->message);
    require(!error->line || strstr(error->message, ": error: "), error->message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    disk_file parts[PARTS] = {{"shader"}, {"a.glsl"}, {"b.glsl"}};
    disk_split(data, size, parts, PARTS);
    char *field = text_of(parts[FIELD]), *value = text_of(parts[VALUE]);
    limn_shader shader = limn_default_shader("shader");
    shader.field = field;

    limn_error error = {0};
    disk_mount(parts, FILES);
    limn_pipeline *pipeline = limn_compile_pipeline(&shader, &error);
    if (!pipeline ||
        (value && !limn_pipeline_set_sampler(pipeline, NULL, "iChannel0", value, &shader, &error)))
        check_error(&error);
    disk_unmount();
    limn_pipeline_destroy(pipeline);
    free(value);
    free(field);
    return 0;
}
