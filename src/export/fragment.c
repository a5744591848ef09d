// The exported .frag: the shader's own text where WebGL can take that, and else one written anew.
#include "export/fragment.h"

#include "export/own_text.h"
#include "glsl_in/host_table.h"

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

// The inputs that showed the host are gone, and it decides how pictures are sampled.
static void name_host(const limn_program *program, lm_listing *text) {
    bool matters = false;
    for (size_t i = 0; i < program->param_count; i++) {
        const limn_parameter_info *param = &program->params[i].info.param;
        matters |= param->type == LIMN_PARAMETER_TEXTURE || param->role == LIMN_ROLE_TEXEL_SIZE;
    }
    if (!matters || !program->source.host) return;
    lm_listing_print(text,
                     "\n// It expects a picture's top row at texture coordinate %d.\n"
                     "#undef " LM_HOST_MACRO "\n#define " LM_HOST_MACRO " %s\n",
                     lm_host_named(program->source.host)->flips, program->source.host);
}

bool lm_export_fragment(const limn_program *program, const limn_frame *frame, lm_written *written,
                        limn_error *error) {
    *written = (lm_written){0};
    if (!lm_export_own_text(program, frame, &written->text, error)) return false;
    bool is_own = written->text != NULL;
    if (!is_own &&
        !lm_write_shader(program, (lm_write_options){LM_HOST_ANY, .frame = frame}, written, error))
        return false;
    lm_listing text = {0};
    lm_listing_print(&text, "%s", written->text);
    name_host(program, &text);
    if (!is_own) quote_files(&program->source.map, &text);
    free(written->text);
    return (written->text = lm_listing_take(&text)) || lm_fail_memory(error);
}
