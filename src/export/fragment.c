// The exported .frag: the shader's own text where WebGL can take that, and else one written anew.
#include "export/fragment.h"

#include "base/listing.h"
#include "export/webgl.h"

#include <limn/glsl.h>

#include <stdlib.h>
#include <string.h>

// The author's comments, a licence among them, stay with the shader.
static void quote_files(const lm_source_map *map, lm_listing *text) {
    for (const lm_source_file *file = map->files.items; file < map->files.items + map->files.count;
         file++) {
        if (!file->on_disk && file != map->files.items) continue;
        lm_listing_print(text, "\n// ---- Written from this source ----\n");
        for (const char *line = file->text; *line;) {
            size_t length = strcspn(line, "\n");
            lm_listing_print(text, "//%s%.*s\n", length ? " " : "", (int)length, line);
            line += length + (line[length] == '\n');
        }
        lm_listing_print(text, "//\n"); // for a last backslash to carry on to
    }
}

char *lm_export_fragment(const limn_program *program, const limn_frame *frame, bool *is_rewritten,
                         limn_error *error) {
    char *shader;
    if (!lm_webgl_adapt(program, frame, LM_WEBGL_ANY, &shader, error)) return NULL;
    *is_rewritten = !shader;
    if (shader || !(shader = limn_program_glsl(program, frame, error))) return shader;
    lm_listing text = {0};
    lm_listing_print(&text, "%s", shader);
    free(shader);
    quote_files(&program->source.map, &text);
    if (!(shader = lm_listing_take(&text))) lm_fail_memory(error);
    return shader;
}
