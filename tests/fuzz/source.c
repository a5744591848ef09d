// Any bytes as a shader's files: encodings, includes, macros, the choice of a dialect and a host,
// and diagnostics. A '$' ends each part of the input: the shader, the files a, b and c, a field to
// take out, and a define.
#include "disk.h"
#include "target.h"

#include <limn/glsl.h>

#include <string.h>

enum { FILES = 4, FIELD = FILES, DEFINE, PARTS };

static char *text_of(disk_file part) { return part.size ? strndup(part.bytes, part.size) : NULL; }

static void check_error(const limn_error *error) {
    const char *message = error->message;
    require(error->status != LIMN_OK && error->status != LIMN_ERROR_MEMORY, message);
    require(*message && memchr(message, '\0', sizeof error->message), "");
    require(!error->line || strstr(message, ": error: "), message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    disk_file parts[PARTS] = {{"shader"}, {"a"}, {"b"}, {"c"}};
    disk_split(data, size, parts, PARTS);
    char *field = text_of(parts[FIELD]), *define = text_of(parts[DEFINE]), *expression = NULL;
    limn_shader shader = limn_default_shader("shader");
    shader.field = field;
    shader.defines = (const char *const[]){define, NULL};
    shader.include_folders = (const char *const[]){"folder", NULL};
    shader.common_files = (const char *const[]){parts[FILES - 1].size ? "c" : NULL, NULL};
    if (!parts[0].size) {
        shader.path = NULL;
        shader.expression = expression = text_of(parts[1]);
    }

    limn_error error = {0};
    disk_mount(parts, FILES);
    limn_program *program = limn_compile_shader(&shader, &error);
    disk_unmount();
    if (!program) check_error(&error);
    limn_program_destroy(program);
    free(expression);
    free(define);
    free(field);
    return 0;
}
